import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { cycleThrough, type ImportGraph, tanglesOf } from '../../src/repo/code/import-graph';
import { findDuplicates, originalOf } from '../../src/repo/code/similarity';

const graphOf = (targets: number[][]): ImportGraph =>
  new Map(
    targets.map((some, from) => [
      `${from}`,
      new Map(some.filter((to) => to !== from).map((to) => [`${to}`, ''])),
    ]),
  );

function reach(graph: ImportGraph, from: string) {
  const reached = new Set([from]);
  for (const unit of reached) for (const next of graph.get(unit)!.keys()) reached.add(next);
  return reached;
}

test('a tangle holds just the units that reach one another, and its cycles follow real imports', async () => {
  const graphs = fc.array(fc.array(fc.nat(7), { maxLength: 3 }), { minLength: 8, maxLength: 8 }).map(graphOf);
  await fc.assert(
    fc.property(graphs, (graph) => {
      const tangles = tanglesOf(graph);
      for (const [from, edges] of graph) {
        for (const to of edges.keys()) {
          const tangle = tangles.find((found) => found.has(from) && found.has(to));
          expect(!!tangle).toBe(reach(graph, to).has(from));
          if (!tangle) continue;
          const cycle = cycleThrough(graph, tangle, from, to);
          expect([cycle[0], cycle[1], cycle.at(-1)]).toEqual([from, to, from]);
          expect(cycle.slice(1).every((unit, at) => graph.get(cycle[at])!.has(unit))).toBe(true);
        }
      }
    }),
    { seed: 3 },
  );
});

test('a ring of 20,000 files is one tangle', () => {
  const ring = graphOf(Array.from({ length: 20_000 }, (_, at) => [(at + 1) % 20_000]));
  expect(tanglesOf(ring).map(({ size }) => size)).toEqual([20_000]);
});

test('the indexed search finds the duplicates that comparing every pair finds', async () => {
  const runs = Array.from({ length: 24 }, (_, at) => at);
  await fc.assert(
    fc.property(
      fc.array(fc.subarray(runs, { minLength: 14 }), { minLength: 5, maxLength: 20 }),
      async (fingerprints) => {
        const all = fingerprints.map((fingerprint, at) => ({
          path: `${at}`,
          name: 'f',
          line: 1,
          endLine: 2,
          complexity: 1,
          hash: at,
          fingerprint,
        }));
        const exhaustive = all.flatMap((copy, at) => originalOf(copy, all.slice(0, at), 85) ?? []);
        const summary = (found: typeof exhaustive) => found.map(({ copy, percent }) => [copy.path, percent]);
        expect(summary(await findDuplicates(all, 85))).toEqual(summary(exhaustive));
      },
    ),
    { seed: 4 },
  );
});
