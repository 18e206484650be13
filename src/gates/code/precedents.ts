import { isTestPath } from '../../domain/paths';
import { ecosystemOfFile, type SourceTree } from '../../repo/code/source-tree';
import { Memo } from '../../repo/git/memo';
import type { BrokenImport } from './broken-imports';
import { isSample } from './changed';

/** For each undeclared package, the files that import it. */
type Importers = Map<string, { path: string }[]>;

/** By ecosystem. It reads all the code, and every fault of every round on that base asks. */
const known = new WeakMap<SourceTree, Memo<Importers>>();

async function importersIn(tree: SourceTree, paths: string[]): Promise<Importers> {
  const outlines = await tree.outlines(paths.filter((path) => !isSample(path)));
  const uses = [...outlines].flatMap(([path, { imports }]) =>
    imports
      .filter(({ optional, inline, specifier }) => !optional && !inline && !specifier.startsWith('.'))
      .map((request) => tree.resolve(path, request))
      .flatMap((found) => (found.kind === 'package' && !found.declared ? { name: found.name, path } : [])),
  );
  return Map.groupBy(uses, ({ name }) => name);
}

/** An undeclared package that the base imports too comes from somewhere: a host, or another package. */
export async function hasPrecedent(base: SourceTree, { path, key }: BrokenImport): Promise<boolean> {
  const ecosystem = ecosystemOfFile(path);
  const memo = known.get(base) ?? new Memo<Importers>(Infinity);
  known.set(base, memo);
  const importers = await memo.get(String(ecosystem), () => importersIn(base, base.pathsOf(ecosystem)));
  return !!importers.get(key)?.some((peer) => isTestPath(path) || !isTestPath(peer.path));
}
