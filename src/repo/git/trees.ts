import type { TreeEntry } from '../../domain/change';
import { toText } from '../../domain/text';
import { fieldsOf } from './command';
import { commitMemo, Memo } from './memo';
import type { GitObject, Objects } from './objects';

export const MODES = {
  folder: '40000',
  file: '100644',
  program: '100755',
  link: '120000',
  submodule: '160000',
};

type Folder = Map<string, { mode: string; oid: string }>;

const MOST_ENTRIES = 200_000;
const SPARE_ENTRIES = 5000;

const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0'));

/** Only what a full id names can be remembered: a branch moves. */
export const isId = (name: string): boolean => /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/.test(name);

/** A tree is a row of `mode name\0id`, with the id in binary. */
function parseFolder({ oid, bytes }: GitObject): Folder {
  const folder: Folder = new Map();
  for (let start = 0; start < bytes.length;) {
    const idStart = bytes.indexOf(0, start) + 1;
    const label = toText(bytes.subarray(start, idStart - 1));
    const space = label.indexOf(' ');
    start = idStart + oid.length / 2;
    // Joined, not added up: a string made by `+` keeps each of its twenty pieces in memory.
    const id = Array.from(bytes.subarray(idStart, start), (byte) => HEX[byte]).join('');
    folder.set(label.slice(space + 1), { mode: label.slice(0, space).replace(/^0/, ''), oid: id });
  }
  return folder;
}

/** Reads one item of `ls-tree -z` (mode, type, id) or of `ls-files --stage -z` (mode, id, stage). */
export function parseEntry(line: string): TreeEntry {
  const tab = line.indexOf('\t');
  const [mode = '', second = '', third = ''] = line.slice(0, tab).split(' ');
  return { path: line.slice(tab + 1), mode, oid: isId(second) ? second : third };
}

export const parseEntries = (output: string): TreeEntry[] => fieldsOf(output).map(parseEntry);

export const sameEntry = (a: TreeEntry | undefined, b: TreeEntry | undefined): boolean =>
  a?.oid === b?.oid && a?.mode === b?.mode;

/** What commits hold. Wherever a commit is asked for, a tree does as well. */
export class Trees {
  private readonly roots = commitMemo<string>();
  private readonly folders = new Memo<Folder>(MOST_ENTRIES, (folder) => folder.size + 1);
  private readonly listings = commitMemo<TreeEntry[]>(2 * MOST_ENTRIES, (files) => files.length);
  private mostFiles = 0;

  constructor(private readonly objects: Objects) {}

  treeOf(commit: string): Promise<string> {
    const resolve = async (): Promise<string> => (await this.objects.read(`${commit}^{tree}`)).oid;
    return isId(commit) ? this.roots.get(commit, resolve) : resolve();
  }

  async files(commit: string): Promise<TreeEntry[]> {
    const tree = await this.treeOf(commit);
    const files = await this.listings.get(tree, () => this.filesIn(tree, ''));
    // Room for the whole repository and its recent changes. More would only hold folders of old commits.
    this.mostFiles = Math.max(this.mostFiles, files.length);
    this.folders.capacity = Math.min(MOST_ENTRIES, 3 * this.mostFiles + SPARE_ENTRIES);
    return [...files];
  }

  /** Reads only the folders on the way. A folder itself has no entry. */
  async entry(commit: string, path: string): Promise<TreeEntry | undefined> {
    let found = { mode: MODES.folder, oid: await this.treeOf(commit) };
    for (const name of path.split('/')) {
      const next = found.mode === MODES.folder && (await this.folder(found.oid)).get(name);
      if (!next) return undefined;
      found = next;
    }
    return found.mode === MODES.folder ? undefined : { path, ...found };
  }

  /** From remembered folders, since one commit differs from the last in only a few. */
  private async filesIn(oid: string, prefix: string): Promise<TreeEntry[]> {
    const parts: (TreeEntry[] | Promise<TreeEntry[]>)[] = [];
    let files: TreeEntry[] = [];
    for (const [name, entry] of await this.folder(oid)) {
      if (entry.mode !== MODES.folder) {
        files.push({ path: prefix + name, mode: entry.mode, oid: entry.oid });
        continue;
      }
      parts.push(files, this.filesIn(entry.oid, `${prefix}${name}/`));
      files = [];
    }
    return (await Promise.all([...parts, files].map(async (part) => part))).flat();
  }

  private folder(oid: string): Promise<Folder> {
    return this.folders.get(oid, async () => parseFolder(await this.objects.read(oid)));
  }
}
