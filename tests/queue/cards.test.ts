import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { Cards } from '../../src/jobs/queue/cards';
import { restingOn } from '../../src/jobs/queue/dependencies';
import { QueueState } from '../../src/state/queue-state';
import { TaskGraph } from '../../src/vault/graph/task-graph';

const IDS = ['a', 'b', 'c', 'd', 'e'];
const NEEDS = { a: [], b: ['a'], c: ['b'], d: ['a', 'c'], e: [] };
const change = { start: '1', base: '1', commit: '2' };
const size = { files: [], added: 1, removed: 0 };

/** Each takes a task's newest run a step further, where that is legal. */
const MOVES = {
  verify: (run, restsOn, stackedOn) => [
    { type: 'started', run },
    { type: 'verified', run, proof: { change, size, holds: [], rounds: 1, stackedOn, patchId: '', restsOn } },
  ],
  start: (run) => [{ type: 'started', run }],
  reject: (run) => [{ type: 'rejected', run, reason: '' }],
  approve: (run) => [{ type: 'approved', run, commit: '2', by: 'user' }],
  land: (run) => [{ type: 'merged', run, commit: '2' }],
};

const step = fc.record({
  task: fc.constantFrom(...IDS),
  moves: fc.subarray(['queue', 'start', 'verify', 'approve', 'land', 'reject', 'note']),
  status: fc.option(fc.constantFrom('todo', 'done', 'cancelled')),
  restsOn: fc.constantFrom({}, { 'gone.md': 'x' }, { 'gone.md': undefined }),
  hasHolder: fc.boolean(),
});

it('a dependent that has landed rests on its dependency, also before its note says so', () => {
  const state = new QueueState();
  const tasks = ['a', 'b', 'c'].map((id) => ({ id, path: `${id}.md`, status: 'todo', dependsOn: NEEDS[id] }));
  const queued = { type: 'queued', run: 'b', task: 'b', kind: 'task', comments: [] };
  for (const event of [queued, ...MOVES.verify('b', {}, []), ...MOVES.approve('b'), ...MOVES.land('b')])
    state.apply({ ...event, at: 1 });
  expect(restingOn(TaskGraph.of(tasks), 'a', (id) => state.latest(id))).toEqual(['b']);
});

it('an approved change waits for the one under it, also before the merge queue has looked at it', async () => {
  const state = new QueueState();
  const tasks = ['a', 'b'].map((id) => ({ id, path: `${id}.md`, status: 'todo', dependsOn: NEEDS[id] }));
  const project = { tasks, settings: {}, problems: [], contracts: [], decisions: [] };
  const after = async (...events) => {
    for (const event of events) state.apply({ ...event, at: 1 });
    return (await new Cards().boardOf({ project, state, hasHolder: true, activityOf: () => undefined }))
      .cards[1];
  };
  await after(...tasks.map(({ id }) => ({ type: 'queued', run: id, task: id, kind: 'task', comments: [] })));
  await after(...MOVES.verify('a', {}, []), ...MOVES.verify('b', {}, [{ task: 'a', patchId: '' }]));

  const waiting = { landsAfter: ['a'], needsUser: false };
  expect(await after(...MOVES.approve('b'))).toMatchObject(waiting);
  expect(
    await after({ type: 'held', run: 'b', reason: 'It lands after a.' }, { type: 'returned', run: 'a' }),
  ).toMatchObject(waiting);
  expect(await after(...MOVES.verify('a', {}, []), ...MOVES.land('a'))).toMatchObject({ landsAfter: [] });
});

it('a board that is brought up to date equals one built anew', async () => {
  const property = fc.property(fc.array(step, { minLength: 5, maxLength: 25 }), async (steps) => {
    const [state, cards] = [new QueueState(), new Cards()];
    const first = IDS.map((id) => ({ id, path: `${id}.md`, status: 'todo', dependsOn: NEEDS[id] }));
    let project = { tasks: first, settings: {}, problems: [], contracts: [], decisions: [] };
    for (const [at, { task, moves, status, restsOn, hasHolder }] of steps.entries()) {
      for (const move of moves) {
        const { id, version } = state.latest(task) ?? {};
        const queue = [{ type: 'queued', run: `r${at}`, task, kind: 'task', comments: [] }];
        const own = { queue, note: [{ type: 'noted', run: id, version }] };
        const under = NEEDS[task].map((task) => ({ task, patchId: '' }));
        for (const event of own[move] ?? MOVES[move](id, restsOn, under)) state.apply({ ...event, at });
      }
      const edited = project.tasks.map((entry) => (entry.id === task ? { ...entry, status } : entry));
      if (status) project = { ...project, tasks: TaskGraph.of(edited, project.tasks).tasks };
      const sight = { project, state, hasHolder, activityOf: () => undefined };
      expect(await cards.boardOf(sight)).toEqual(await new Cards().boardOf(sight));
    }
  });
  await fc.assert(property, { seed: 20270102, numRuns: 150 });
});
