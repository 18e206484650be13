import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { ancestorsOf, arranged, withTrivialJoined } from '../../src/jobs/planner/arrange';
import { filesOf, readAnswer } from '../../src/jobs/planner/proposal';
import { openProject } from '../support/project';
import { answer, POWERS, proposed, SQUARE_CONTRACT } from './plans';

const one = (rest) => answer([proposed('a', rest)]);
const withContract = (rest) => answer([proposed('square')], { contracts: [{ ...SQUARE_CONTRACT, ...rest }] });

const FAULTS: [fault: string, answer: { text: string }][] = [
  ['not one valid JSON object', { text: 'First I would look around.' }],
  ['tasks.0.verify_cmd', one({ verify_cmd: undefined })],
  ['tasks.0.complexity', one({ complexity: 7 })],
  ['two tasks have this id', answer([proposed('a'), proposed('a')])],
  ['form a cycle', answer([proposed('a', { depends_on: ['b'] }), proposed('b', { depends_on: ['a'] })])],
  ['it depends on ghost, which is no task', one({ depends_on: ['ghost'] })],
  ['src/sum.js does not exist', one({ edits: ['src/sum.js'] })],
  ['lib/** does not exist', one({ reads: ['lib/**'] })],
  ['src/add.js exists by then', one({ creates: ['src/add.js', 'test/a.test.js'] })],
  ['must stay inside the repository', one({ creates: ['../a.js', 'test/a.test.js'] })],
  ['not the whole repository', one({ edits: ['**'] })],
  ['test/add.test.js is an existing test', one({ edits: ['test/add.test.js'] })],
  ["an earlier task's test", answer([proposed('a'), proposed('b', { edits: ['test/a.test.js'] })])],
  ['bans changes to src/core/a.js', one({ creates: ['src/core/a.js', 'test/a.test.js'] })],
  [
    'runs test/b.test.js, which neither',
    answer([proposed('a', { verify_cmd: 'node test/b.test.js' }), proposed('b')]),
  ],
  ['needs a check of its own', answer(['a', 'b'].map((id) => proposed(id, { verify_cmd: 'npm test' })))],
  ['cannot fail', one({ verify_cmd: 'node --test || true' })],
  ['no script for `npm run check`', one({ verify_cmd: 'npm run check' })],
  ['bans the command npm publish', one({ verify_cmd: 'npm test && npm publish' })],
  ['must be one plain line', one({ verify_cmd: 'npm test\nls' })],
  ['must name packages', one({ new_dependencies: ['--global'] })],
  ['too large for one run', one({ complexity: 5 })],
  ['Contracts are for new files', withContract({ files: ['src/add.js'] })],
  ['does not parse', withContract({ code: 'export function (((' })],
];

test('each fault goes back to the model, three answers are the most, and a faulty plan writes nothing', async () => {
  let replies: { text: string }[] = [];
  const notes = { 'FORBIDDEN.md': '- path: `src/core/**`\n- command: `npm publish`\n' };
  const { engine, server } = await openProject({ tasks: {}, notes, script: () => replies.shift()! });
  for (const [fault, faulty] of FAULTS) {
    replies = [faulty, { text: '{"question": "Enough?"}' }];
    await expect(engine.plan({ goal: 'Add a.' }), fault).rejects.toThrow('Enough?');
    expect(server.requests.at(-1)!.opening.split('# Its faults')[1]).toContain(fault);
  }
  replies = Array(4).fill(one({ edits: ['src/sum.js'] }));
  await expect(engine.plan({ goal: 'Add a.' })).rejects.toThrow(
    /After 3 answers.*src\/sum.js does not exist/,
  );
  expect(replies).toHaveLength(1);
  expect((await engine.refresh()).cards).toEqual([]);

  replies = [one({ complexity: 5 }), { text: `Here it is:\n\`\`\`json\n${POWERS.text}\n\`\`\`` }];
  expect((await engine.viewPlan(await engine.plan({ goal: 'Add a.' }))).tasks).toHaveLength(2);
});

function tasksOf(tasks: object[]) {
  const read = readAnswer(answer(tasks).text);
  if (!('proposal' in read)) throw new Error(JSON.stringify(read));
  return read.proposal.tasks;
}

test('two trivial tasks in a row become one, with both checks', () => {
  const tasks = tasksOf([
    proposed('a', { complexity: 1, verify_cmd: 'cd a; make' }),
    proposed('b', { complexity: 1, depends_on: ['a'], edits: ['src/a.js'] }),
    proposed('c', { complexity: 1, depends_on: ['b'] }),
  ]);
  expect(withTrivialJoined(tasks)).toMatchObject([
    { id: 'b', depends_on: [], edits: [], verify_cmd: '(cd a; make) && node --test test/b.test.js' },
    { id: 'c', depends_on: ['b'] },
  ]);
});

test('in any plan, tasks follow what they depend on, and two that share a file are ordered', async () => {
  const shape = fc.record({
    place: fc.nat(),
    needs: fc.subarray([0, 1, 2, 3, 4, 5]),
    edits: fc.subarray(['a.js', 'b.js', 'c.js', 'd.js'], { maxLength: 2 }),
    complexity: fc.integer({ min: 1, max: 2 }),
  });
  const holds = (shapes) => {
    const written = shapes
      .map(({ needs, ...rest }, n) =>
        proposed(`t${n}`, { ...rest, depends_on: needs.filter((m) => m < n).map((m) => `t${m}`) }),
      )
      .sort((a, b) => a.place - b.place);
    const tasks = withTrivialJoined(arranged(tasksOf(written), []));
    expect(new Set(tasks.flatMap(filesOf))).toEqual(new Set(written.flatMap(filesOf)));
    for (const [index, task] of tasks.entries()) {
      const earlier = tasks.slice(0, index);
      expect(earlier.map(({ id }) => id)).toEqual(expect.arrayContaining(task.depends_on));
      const sharing = earlier.filter(({ edits }) => edits.some((path) => task.edits.includes(path)));
      expect(ancestorsOf(task, tasks)).toEqual(expect.arrayContaining(sharing));
    }
  };
  await fc.assert(fc.property(fc.array(shape, { minLength: 1, maxLength: 7 }), holds), {
    seed: 7,
    numRuns: 100,
  });
});
