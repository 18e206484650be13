import type { Finding } from '../../domain/finding';
import { clip } from '../../domain/text';
import { cycleThrough, edgesOf, importGraph, tanglesOf, unitOf } from '../../repo/code/import-graph';
import type { SourceTree } from '../../repo/code/source-tree';
import { advisory, type Gate } from '../gate';
import { changedCode, type ChangedSource, notApplied, outcomeOf } from './changed';

interface Edge {
  from: string;
  to: string;
  location: string;
}

interface Sides {
  base: SourceTree;
  tree: SourceTree;
  /** What a unit was called before the change. */
  formerly: (unit: string) => string;
}

async function newEdges({ base, tree, formerly }: Sides, { path, oldPath }: ChangedSource): Promise<Edge[]> {
  const old = oldPath ? await edgesOf(base, oldPath) : undefined;
  return [...(await edgesOf(tree, path))]
    .filter(([to]) => !old?.has(formerly(to)))
    .map(([to, location]) => ({ from: unitOf(path), to, location }));
}

/** A cycle is not new if the units in it that already existed were already tangled with one another. */
async function isNew({ base, formerly }: Sides, cycle: string[]): Promise<boolean> {
  const exists = (unit: string): boolean =>
    base.layout.has(unit) || base.layout.folders.has(unit.slice(0, -1));
  const old = cycle.map(formerly).filter(exists);
  const tangles = tanglesOf(await importGraph(base, old));
  return old.length === 0 || !tangles.some((tangle) => old.every((unit) => tangle.has(unit)));
}

async function newCycles(sides: Sides, edges: Edge[]): Promise<Finding[]> {
  const graph = await importGraph(
    sides.tree,
    edges.map(({ to }) => to),
  );
  const findings: Finding[] = [];
  for (const tangle of tanglesOf(graph)) {
    for (const { from, to, location } of edges.filter(
      (edge) => tangle.has(edge.from) && tangle.has(edge.to),
    )) {
      const cycle = cycleThrough(graph, tangle, from, to);
      if (!(await isNew(sides, cycle))) continue;
      const hint = 'Move what they share into a module of its own.';
      findings.push({ location, actual: `Closes an import cycle: ${clip(cycle.join(' -> '), 300)}.`, hint });
      break;
    }
  }
  return findings;
}

export const cyclesGate: Gate = async (input) => {
  const changed = await changedCode(input);
  if (changed.sources.length === 0) return notApplied(changed);
  const [base, tree] = await Promise.all([input.code.tree(input.base), input.code.tree(input.commit)]);
  const oldNames = new Map(
    changed.sources.map(({ path, oldPath = path }) => [unitOf(path), unitOf(oldPath)]),
  );
  const sides = { base, tree, formerly: (unit: string) => oldNames.get(unit) ?? unit };
  const edges = (await Promise.all(changed.sources.map((source) => newEdges(sides, source)))).flat();
  const findings = await newCycles(sides, edges);
  return advisory(outcomeOf(changed, findings, { clean: 'No new import cycle.', noun: 'new import cycle' }));
};
