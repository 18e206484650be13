import { isTestPath } from '../../domain/paths';
import { ANONYMOUS } from '../../repo/code/functions';
import type { FileOutline } from '../../repo/code/outline';
import { mostAlike, type Placed } from '../../repo/code/similarity';
import type { ChangedSource } from './changed';

/** A function after the change, and the one that it came from, if any. */
export interface Lineage {
  now: Placed;
  was?: Placed;
}

/** How alike, in percent, a function must be to one that is gone to count as its renamed self. */
const RENAMED = 60;

/** Ways to know a function again, the surest first. Both sides carry the path after the change. */
const IDENTITIES: ((found: Placed) => string | false)[] = [
  ({ path, name, hash }) => `${path} ${name} ${hash}`,
  ({ path, name }) => name !== ANONYMOUS && `${path} ${name}`,
  ({ hash }) => `${hash}`,
  ({ path, name }) => `${path} ${name}`,
  ({ name }) => name !== ANONYMOUS && name,
];

/** Tells the lines of the tests that Rust keeps in a module of the same file. */
export function testLinesOf(outline: FileOutline | undefined): (line: number) => boolean {
  const tests = outline?.symbols.filter(({ kind, name }) => kind === 'module' && /^tests?$/.test(name)) ?? [];
  return (line) => tests.some((range) => range.line <= line && line <= range.endLine);
}

/** A file's functions, without its tests. */
export function functionsIn(path: string, outline: FileOutline | undefined): Placed[] {
  const isTest = testLinesOf(outline);
  return (outline?.functions ?? []).filter(({ line }) => !isTest(line)).map((found) => ({ ...found, path }));
}

/** Tests repeat themselves on purpose, and nobody maintains generated code. */
export const isMaintained = (path: string, outline: FileOutline | undefined): boolean =>
  !isTestPath(path) && !outline?.generated;

/** Follows each function through edits, moves and renames. An old function has at most one heir. */
export function lineagesOf(sources: ChangedSource[]): Lineage[] {
  const side = (name: 'before' | 'after'): Placed[] =>
    sources
      .flatMap((source) => functionsIn(source.path, source[name]))
      .sort((a, b) => b.complexity - a.complexity);
  const unclaimed = new Set(side('before'));
  const lineages = side('after').map((now): Lineage => ({ now }));
  const claim = (find: (now: Placed) => Placed | undefined): void => {
    for (const lineage of lineages.filter(({ was }) => !was)) {
      lineage.was = find(lineage.now);
      if (lineage.was) unclaimed.delete(lineage.was);
    }
  };
  for (const identityOf of IDENTITIES) {
    const known = Map.groupBy(unclaimed, identityOf);
    known.delete(false);
    claim((now) => known.get(identityOf(now))?.shift());
  }
  claim((now) => mostAlike(now, unclaimed, RENAMED)?.original);
  return lineages;
}

/** The lineages in maintained code. A change cannot excuse a file by calling it generated. */
export function maintainedLineages(sources: ChangedSource[]): Lineage[] {
  const paths = new Set(
    sources.filter(({ path, before }) => isMaintained(path, before)).map(({ path }) => path),
  );
  return lineagesOf(sources).filter(({ now }) => paths.has(now.path));
}
