import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { withColourGroups } from '../../src/ui/graph/colour-groups';
import { failingSteps } from '../../src/ui/graph/failing-steps';
import { layOut } from '../../src/ui/graph/lay-out';
import { NODE } from '../../src/ui/graph/layout';
import { neighbourhoodOf, overviewOf, relationsOf } from '../../src/ui/graph/relations';

function graphOf(dependencies: number[][], done: number[] = []) {
  const tasks = dependencies.map((needs, id) => ({
    id: `${id}`,
    title: `${id}`,
    path: `tasks/${id}.md`,
    status: done.includes(id) ? 'done' : 'todo',
    contracts: [],
    links: [],
    dependsOn: [...new Set(needs)].map(String),
  }));
  const cards = tasks.map((task) => ({ task, stale: [] }));
  return relationsOf({ project: { tasks, contracts: [], decisions: [] }, cards });
}

test('any graph, with cycles or loose tasks, gets a picture in which no nodes overlap', async () => {
  const graphs = fc.array(fc.array(fc.nat(9), { maxLength: 3 }), { minLength: 1, maxLength: 10 });
  const property = fc.property(graphs, async (dependencies) => {
    const { places, lines, width, height } = layOut(overviewOf(await graphOf(dependencies), []));
    const all = [...places.values()];
    expect(all).toHaveLength(dependencies.length);
    expect([...lines.values()].join()).not.toContain('NaN');
    for (const { x, y } of all) {
      expect(x >= 0 && y >= 0 && x + NODE.width <= width && y + NODE.height <= height).toBe(true);
      const near = all.filter(
        (other) => Math.abs(other.x - x) < NODE.width && Math.abs(other.y - y) < NODE.height,
      );
      expect(near).toHaveLength(1);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test.for([
  ['a hub', Array.from({ length: 5000 }, (_, id) => (id > 0 ? [0] : []))],
  ['a tangle', Array.from({ length: 80 }, (_, id) => [...Array(id).keys()])],
])('%s is cut down around its focus', async ([, dependencies]) => {
  const { nodes, edges } = neighbourhoodOf(await graphOf(dependencies), 'tasks/70.md');
  expect(nodes.map(({ id }) => id)).toEqual(expect.arrayContaining(['70', '0']));
  expect(nodes.length).toBeLessThanOrEqual(50);
  expect(edges.length).toBeLessThanOrEqual(90);
});

const CHAIN = Array.from({ length: 10_000 }, (_, id) => id);

test.for([
  ['the longer of two ways', [[], [0], [0], [2], [1, 3]], [], [0, 2, 3, 4]],
  ['what a finished task leaves', [[], [0], [1], [2], [3], [4]], [2], [3, 4, 5]],
  ['a chain beside a cycle', [[1], [0], [], [2]], [], [2, 3]],
  ['a chain behind a finished cycle', [[1], [0], [1], [2]], [0, 1], [2, 3]],
  ['nothing, where no task waits', [[], []], [], []],
  ['a chain of any length', CHAIN.map((id) => (id > 0 ? [id - 1] : [])), [], CHAIN],
])('the critical path is %s', async ([, dependencies, done, expected]) => {
  const { critical, edges } = await graphOf(dependencies, done);
  expect(critical).toEqual(expected.map((id) => `tasks/${id}.md`));
  const thick = [...new Set([...edges.values()].flat())].filter(({ kind }) => kind === 'critical');
  expect(thick.map(({ to }) => to).sort()).toEqual(critical.slice(1).sort());
});

test('steps that failed are listed worst first, under their flows', () => {
  const step = (name, passed) => ({ name, passed, runs: 5 });
  const flows = [
    { name: 'implement', steps: [step('implement', 4)] },
    { name: 'bugfix', steps: [step('reproduce', 2), step('fix', 5)] },
  ];
  expect(failingSteps(flows)).toEqual([
    { step: 'bugfix › reproduce', failed: 3, runs: 5 },
    { step: 'implement', failed: 1, runs: 5 },
  ]);
});

const folders = { tasksFolder: 'tasks', decisionsFolder: '../adr' };

test('colour groups are added once, and only for folders in the vault', () => {
  const once = withColourGroups('{}', '', folders);
  expect(once).toContain('path:\\"tasks/\\"');
  expect(once).not.toContain('adr');
  expect(withColourGroups(once, '', folders)).toBe(once);
});

test.for(['{ "scale": ', '[]', '{ "colorGroups": 1 }'])(
  'a graph.json that reads %s is left alone',
  (text) => {
    expect(withColourGroups(text, '', folders)).toBeUndefined();
  },
);
