import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { matcherOf } from '../../src/domain/paths';
import { PRIORITIES } from '../../src/domain/task';
import { pickTasks, scopesOverlap } from '../../src/jobs/queue/schedule';
import { TaskGraph } from '../../src/vault/graph/task-graph';

const SEED = { seed: 20270102, numRuns: 300 };
const PATTERNS = [
  'src',
  'src/a.ts',
  'src/b.ts',
  'src/**',
  'src/*.ts',
  'src/*.css',
  '**/*.ts',
  'src/ui',
  'src/ui/**/*.css',
  'docs/',
  '*.md',
  'app/[id]/page.ts',
];
const PATHS = [
  'src/a.ts',
  'src/b.ts',
  'src/a.css',
  'src/ui/x.css',
  'src/ui/x.ts',
  'docs/a.md',
  'a.md',
  'app/[id]/page.ts',
];

const entry = (id, rest = {}) => ({ id, status: 'todo', priority: 'medium', dependsOn: [], ...rest });
const scope = fc.option(fc.uniqueArray(fc.constantFrom(...PATTERNS), { minLength: 1, maxLength: 2 }), {
  nil: undefined,
});
const graphs = fc
  .array(
    fc.record({
      priority: fc.constantFrom(...PRIORITIES),
      allowedFiles: scope,
      needs: fc.array(fc.nat(), { maxLength: 2 }),
    }),
    { maxLength: 25 },
  )
  .map((tasks) =>
    tasks.map(({ needs, ...rest }, i) =>
      entry(`t${i}`, { ...rest, dependsOn: i ? needs.map((n) => `t${n % i}`) : [] }),
    ),
  );

describe('scopes', () => {
  it('overlap whenever one file lies in both', async () => {
    await fc.assert(
      fc.property(scope, scope, (a, b) => {
        const shared = a && b && PATHS.some((path) => matcherOf(a)(path) && matcherOf(b)(path));
        const [one, other] = [entry('a', { allowedFiles: a }), entry('b', { allowedFiles: b })];
        expect(scopesOverlap(one, other)).toBe(scopesOverlap(other, one));
        if (shared) expect(scopesOverlap(one, other)).toBe(true);
      }),
      SEED,
    );
  });

  it.each([
    [['src/a.ts'], ['src/b.ts']],
    [['src/*.ts'], ['src/*.css']],
    [['src/**'], ['docs/**']],
    [['src/a.ts'], ['src/**/*.css']],
    [['src/data'], ['src/database']],
    [undefined, ['src']],
  ])('%j and %j may run together', (a, b) => {
    expect(scopesOverlap(entry('a', { allowedFiles: a }), entry('b', { allowedFiles: b }))).toBe(false);
  });
});

describe('the scheduler', () => {
  it('finishes any graph within its limits, and leaves no slot idle that could be used', async () => {
    await fc.assert(
      fc.property(
        graphs,
        fc.integer({ min: 1, max: 6 }),
        fc.iterator(fc.nat(), { minLength: Infinity }),
        async (tasks, parallel, luck) => {
          const lengths = await TaskGraph.of(tasks).remainingPaths();
          const done = new Set();
          const working = [];
          while (done.size < tasks.length) {
            const ready = tasks.filter(
              (task) =>
                !done.has(task.id) && !working.includes(task) && task.dependsOn.every((id) => done.has(id)),
            );
            working.push(...pickTasks({ ready, working, parallel, remainingPath: (id) => lengths.get(id) }));

            expect(working.length).toBeGreaterThan(0);
            expect(working.length).toBeLessThanOrEqual(parallel);
            const clashes = (task) => working.some((other) => other !== task && scopesOverlap(task, other));
            expect(working.some(clashes)).toBe(false);
            if (working.length < parallel)
              expect(ready.every((task) => working.includes(task) || clashes(task))).toBe(true);
            done.add(working.splice(luck.next().value % working.length, 1)[0].id);
          }
        },
      ),
      SEED,
    );
  });

  it('starts by priority, then by the longest remaining path', async () => {
    const tasks = [
      entry('short'),
      entry('long'),
      entry('urgent', { priority: 'high' }),
      entry('later', { priority: 'low' }),
    ];
    const graph = TaskGraph.of([
      ...tasks,
      entry('x', { dependsOn: ['long', 'later'] }),
      entry('y', { dependsOn: ['later', 'x'] }),
    ]);
    const lengths = await graph.remainingPaths();
    const picked = pickTasks({
      ready: tasks,
      working: [],
      parallel: 4,
      remainingPath: (id) => lengths.get(id),
    });
    expect(picked.map(({ id }) => id)).toEqual(['urgent', 'long', 'short', 'later']);
  });
});
