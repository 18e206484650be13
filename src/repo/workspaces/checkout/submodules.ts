import { join, resolve } from 'pathe';
import type { TreeEntry } from '../../../domain/change';
import { EnvironmentError } from '../../../domain/errors';
import { hashOf } from '../../../domain/hash';
import { exists, fileInfo, remove } from '../../../system/files';
import type { Repository } from '../../git/repository';
import { MODES, parseEntries } from '../../git/trees';
import { WorkTree } from './work-tree';

async function gitFolderOf(repo: Repository, { path, oid }: TreeEntry): Promise<string> {
  const cwd = join(repo.root, path);
  const fetched =
    (await exists(join(cwd, '.git'))) && (await repo.tryGit(['cat-file', '-e', oid], { cwd })).code === 0;
  if (!fetched) {
    throw new EnvironmentError(
      `The submodule ${path} is not checked out at ${oid.slice(0, 8)}.`,
      'Run `git submodule update --init --recursive` in the repository.',
    );
  }
  return resolve(cwd, await repo.git(['rev-parse', '--git-common-dir'], { cwd }));
}

/** Fills each submodule, and those within it, from the user's own copy. Their indexes go in `indexes`. */
export async function placeSubmodules(
  repo: Repository,
  root: string,
  indexes: string,
  submodules: TreeEntry[],
): Promise<void> {
  for (const submodule of submodules) {
    const { path, oid } = submodule;
    const folder = join(root, path);
    if ((await fileInfo(folder))?.kind !== 'folder') await remove(folder);
    const tree = new WorkTree(repo, folder, join(indexes, hashOf(path)), await gitFolderOf(repo, submodule));
    await tree.checkOut(oid, []);
    const nested = parseEntries(await tree.git(['ls-files', '-z', '--stage']))
      .filter(({ mode }) => mode === MODES.submodule)
      .map((entry) => ({ ...entry, path: `${path}/${entry.path}` }));
    await placeSubmodules(repo, root, indexes, nested);
  }
}
