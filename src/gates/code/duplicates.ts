import type { Finding } from '../../domain/finding';
import { isTestPath } from '../../domain/paths';
import { type Likeness, originalOf, type Placed } from '../../repo/code/similarity';
import { ecosystemOfFile, type SourceTree } from '../../repo/code/source-tree';
import { advisory, type Gate } from '../gate';
import { changedCode, notApplied, outcomeOf } from './changed';
import { functionsIn, isMaintained, maintainedLineages } from './lineage';

/** The sizeable functions that other code could reuse. */
export async function reusableFunctions(tree: SourceTree, paths: string[]): Promise<Placed[]> {
  return [...(await tree.outlines(paths.filter((path) => !isTestPath(path))))]
    .filter(([path, outline]) => isMaintained(path, outline))
    .flatMap(([path, outline]) => functionsIn(path, outline).filter(({ fingerprint }) => fingerprint));
}

function describeLikeness({ copy, original, percent }: Likeness): Finding {
  return {
    location: `${copy.path}:${copy.line}`,
    actual: `${copy.name} is ${Math.round(percent)}% like ${original.name} in ${original.path}:${original.line}.`,
    hint: `Reuse ${original.name}.`,
  };
}

const placeOf = ({ path, line, name }: Placed): string => `${path}:${line} ${name}`;

/** Of two new functions that are alike, only the later is a copy. */
function copiesAmong(added: Placed[], all: Placed[], percent: number): Likeness[] {
  const places = new Set(added.map(placeOf));
  const originals = all.filter((found) => !places.has(placeOf(found)));
  return added.flatMap((copy) => {
    const likeness = originalOf(copy, originals, percent);
    if (!likeness) originals.push(copy);
    return likeness ?? [];
  });
}

export const duplicatesGate: Gate = async (input) => {
  const changed = await changedCode(input);
  if (changed.sources.length === 0) return notApplied(changed);
  const percent = input.policy.settings.maxSimilarity;
  const added = maintainedLineages(changed.sources)
    .filter(({ now, was }) => now.fingerprint && !was?.fingerprint)
    .map(({ now }) => now);
  const findings: Finding[] = [];
  for (const [ecosystem, functions] of Map.groupBy(added, ({ path }) => ecosystemOfFile(path))) {
    const tree = await input.code.tree(input.commit);
    const all = await reusableFunctions(tree, tree.pathsOf(ecosystem));
    findings.push(...copiesAmong(functions, all, percent).map(describeLikeness));
  }
  const clean = `No new function is over ${percent}% like another.`;
  return advisory(outcomeOf(changed, findings, { clean, noun: 'duplicate function' }));
};
