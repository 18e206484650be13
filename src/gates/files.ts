import type { FileChange, TreeEntry } from '../domain/change';
import { isTestPath } from '../domain/paths';
import { firstFew, toText } from '../domain/text';
import { languageOf } from '../repo/code/parse';
import type { Repository } from '../repo/git/repository';
import { MODES } from '../repo/git/trees';

/** Source in a language that Reins does not parse. */
export const isOtherCode = (path: string): boolean =>
  /\.(c|cc|cpp|cs|dart|ex|exs|h|hpp|hs|java|kt|lua|m|php|pl|r|rb|scala|sh|sql|svelte|swift|vue|zig)$/i.test(
    path,
  );

/** Source in any language, apart from tests. */
export const isProductCode = (path: string): boolean =>
  (languageOf(path) !== undefined || isOtherCode(path)) && !isTestPath(path);

export async function textAt(repo: Repository, commit: string, path: string): Promise<string | undefined> {
  const bytes = await repo.readFile(commit, path);
  return bytes && toText(bytes);
}

/** A missing file is empty. */
export async function textOf(repo: Repository, entry: TreeEntry | undefined): Promise<string> {
  return entry && entry.mode !== MODES.submodule ? toText(await repo.readBlob(entry.oid)) : '';
}

/** The changes path by path: a rename becomes a deletion and an addition. */
export function byPath(changes: FileChange[]): FileChange[] {
  return changes.flatMap(({ path, before, after }): FileChange[] =>
    before && before.path !== path
      ? [
          { path: before.path, before },
          { path, after },
        ]
      : [{ path, before, after }],
  );
}

export const listOf = (names: string[]): string => firstFew([...new Set(names)], 3);

/** Gives a test that accepts each of the items once, so that a second copy counts as new. */
export function onceEach(items: string[]): (item: string) => boolean {
  const left = new Map<string, number>();
  for (const item of items) left.set(item, (left.get(item) ?? 0) + 1);
  return (item) => {
    const count = left.get(item) ?? 0;
    left.set(item, count - 1);
    return count > 0;
  };
}
