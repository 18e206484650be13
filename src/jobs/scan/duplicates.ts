import { lengthOf } from '../../context/code/source-file';
import { reusableFunctions } from '../../gates/code/duplicates';
import { findDuplicates, type Likeness, type Placed } from '../../repo/code/similarity';
import { ecosystemOfFile } from '../../repo/code/source-tree';
import { findingOf, type ScanFinding, type Subject } from './finding';

/** The versions of one file for several platforms are never compiled together. */
const PLATFORM =
  /[_/](windows|unix|linux|darwin|macos|posix|js|wasm|(free|open|net)?bsd|other)(?=\.(go|rs)$)/;

/** `Client.read` and `AsyncClient.aread`, which cannot share a body. */
function areSyncAndAsync({ copy, original }: Likeness): boolean {
  const bare = (name: string): string => name.replace(/a?sync|_/gi, '').replace(/(?<=^|\.)a/g, '');
  return (
    copy.name !== original.name && bare(copy.name) === bare(original.name) && copy.hash !== original.hash
  );
}

const arePlatforms = ({ copy, original }: Likeness): boolean =>
  copy.path !== original.path && copy.path.replace(PLATFORM, '') === original.path.replace(PLATFORM, '');

/** Functions without a branch that differ at all are as a rule wrappers around something shared already. */
const areWrappers = ({ copy, original }: Likeness): boolean =>
  copy.complexity === 1 && copy.hash !== original.hash;

const isWorthSharing = (likeness: Likeness): boolean =>
  ![areSyncAndAsync, arePlatforms, areWrappers].some((holds) => holds(likeness));

/** A function inside a copy is reported with it. */
function outermost(likenesses: Likeness[]): Likeness[] {
  const byFile = Map.groupBy(likenesses, ({ copy }) => copy.path);
  const holds = (outer: Placed, inner: Placed): boolean =>
    outer.line <= inner.line && inner.endLine <= outer.endLine && lengthOf(outer) > lengthOf(inner);
  return likenesses.filter(({ copy }) => !byFile.get(copy.path)?.some((other) => holds(other.copy, copy)));
}

/** Each first function, with all that were copied from it or from its copies. Originals come before copies. */
function familiesOf(likenesses: Likeness[]): Map<Placed, Likeness[]> {
  const firsts = new Map<Placed, Placed>();
  for (const { copy, original } of likenesses) firsts.set(copy, firsts.get(original) ?? original);
  return Map.groupBy(likenesses, ({ copy, original }) => firsts.get(copy) ?? original);
}

function findingFor(first: Placed, copies: Likeness[]): ScanFinding {
  const members = [first, ...copies.map(({ copy }) => copy)];
  const names = [...new Set(members.map(({ name }) => name))].slice(0, 3).join(', ');
  const least = copies.reduce((lowest, { percent }) => Math.min(lowest, percent), 100);
  return findingOf(
    'duplicate',
    members.slice(0, 2).map(({ path, name }) => [path, name]),
    {
      title: `${members.length} functions are ${Math.round(least)}% alike: ${names}`,
      details: [],
      places: members.map(({ path, line }) => ({ path, line })),
      remedy: {
        type: 'task',
        flow: 'refactor',
        title: `Write ${first.name} once`,
        goal: 'These functions repeat one another. Keep the logic in one place, and use it from the others. Behaviour stays the same.',
      },
    },
  );
}

/** Those that repeat the most lines come first. */
export async function duplicateFindings({ tree, maintained, project }: Subject): Promise<ScanFinding[]> {
  const families: [Placed, Likeness[]][] = [];
  for (const paths of Map.groupBy(maintained, ecosystemOfFile).values()) {
    const functions = await reusableFunctions(tree, paths);
    const likenesses = await findDuplicates(functions, project.settings.maxSimilarity);
    for (const family of familiesOf(outermost(likenesses).filter(isWorthSharing))) families.push(family);
  }
  const repeated = ([first, copies]: [Placed, Likeness[]]): number => lengthOf(first) * copies.length;
  return families.sort((a, b) => repeated(b) - repeated(a)).map((family) => findingFor(...family));
}
