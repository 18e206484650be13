import { join } from 'pathe';
import type { TreeEntry } from '../../../domain/change';
import { toText } from '../../../domain/text';
import { copy, exists, remove, setMode } from '../../../system/files';
import { fieldsOf } from '../../git/command';
import type { Repository } from '../../git/repository';
import { inside } from './folders';

const POINTER = 'version https://git-lfs.github.com/spec/v1';
const POINTER_BYTES = 1024;

async function storedCopy(repo: Repository, { oid }: TreeEntry): Promise<string | undefined> {
  const bytes = await repo.readBlob(oid);
  const text = bytes.length < POINTER_BYTES ? toText(bytes) : '';
  const id = text.startsWith(POINTER) ? /^oid sha256:([0-9a-f]{64})$/m.exec(text)?.[1] : undefined;
  const path = id && join(repo.gitDir, 'lfs/objects', id.slice(0, 2), id.slice(2, 4), id);
  return path && (await exists(path)) ? path : undefined;
}

/** The Git LFS files whose content the user has fetched. Others stay pointers, as in the user's checkout. */
export async function largeFilesIn(repo: Repository, tree: string, files: TreeEntry[]): Promise<TreeEntry[]> {
  if (!(await exists(join(repo.gitDir, 'lfs/objects')))) return [];
  const { stdout } = await repo.tryGit(['grep', '-lzF', '-e', POINTER, tree, '--']);
  const paths = new Set(fieldsOf(toText(stdout)).map((match) => match.slice(tree.length + 1)));
  const pointers = files.filter(({ path }) => paths.has(path));
  const copies = await Promise.all(pointers.map((entry) => storedCopy(repo, entry)));
  return pointers.filter((_, index) => copies[index] !== undefined);
}

/** Takes the content from the user's LFS store, so that no filter program has to run. */
export async function placeLargeFiles(repo: Repository, root: string, files: TreeEntry[]): Promise<void> {
  for (const entry of files) {
    const stored = await storedCopy(repo, entry);
    if (!stored) continue;
    const path = inside(root, entry.path);
    await remove(path);
    await copy(stored, path);
    await setMode(path, parseInt(entry.mode, 8));
  }
}
