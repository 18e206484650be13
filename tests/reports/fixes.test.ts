import { describe, expect, it } from 'vitest';
import { failuresOf, signatureOf } from '../../src/run/fixes/signature';
import { reply, submit, write } from '../support/model-server';
import { nameOf, openProject, task } from '../support/project';
import { notesIn } from './notes';

describe('a signature', () => {
  const at = (location: string, actual: string, expected?: string) => ({ location, actual, expected });
  const missing = (path: string) => `TS2307: Cannot find module '${path}'`;
  it.each([
    ['one error in two files', at('a.ts:1', missing('./x')), at('b.ts:9', missing('../y')), true],
    [
      'one error under two tests',
      at('a.js:1', 'adds: TypeError: f is not a function'),
      at('a.js:7', 'sums: TypeError: f is not a function'),
      true,
    ],
    ['two errors', at('a.ts:1', missing('./x')), at('a.ts:1', "TS2305: Cannot find module './x'"), false],
    [
      'a wrong value that moved',
      at('a.test.js:4', 'adds: got 6', '5'),
      at('a.test.js:8', 'adds: got 7', '5'),
      true,
    ],
    [
      'wrong values in two files',
      at('a.test.js:4', 'it adds up: got 6', '5'),
      at('b.test.js:4', 'it adds up: got 6', '5'),
      false,
    ],
    ['a terse message in two files', at('a.py:1', 'assert False'), at('b.py:1', 'assert False'), false],
  ])('of %s', (_, one, other, same) => expect(signatureOf(one) === signatureOf(other)).toBe(same));
});

it.each([
  [['typecheck'], ['typecheck']],
  [['syntax'], []],
  [['markers', 'contracts'], []],
])('a round that fails %j has the lessons of %j', (failed, kept) => {
  const findings = [{ location: 'a.ts:1', actual: 'Unexpected token' }];
  const gates = failed.map((gate) => ({ gate, verdict: 'fail', findings }));
  expect(failuresOf({ gates }).map(({ gate }) => gate)).toEqual(kept);
});

describe('fix memory', () => {
  const needsHeader = (name: string) =>
    task(
      { verify_cmd: `grep -qs std::header ${name}.txt || { echo every file needs its header; exit 1; }` },
      `Create ${name}.txt.`,
    );

  /** Each task fails its first round. The stubborn ones fail the second in the same way. */
  const projectOf = (names: string[], stubborn: string[]) =>
    openProject({
      files: { 'other.txt': '' },
      settings: { max_rounds: 2 },
      tasks: Object.fromEntries(names.map((name) => [name, needsHeader(name)])),
      script: (request) => {
        const name = nameOf(request);
        const cured = request.turn > 0 && !stubborn.includes(name);
        return reply(write(`${name}.txt`, cured ? 'std::header\n' : `try ${request.turn}\n`), submit());
      },
    });

  it('sends a cure when its failure recurs, and notes that it helped', async () => {
    const project = await projectOf(['a', 'b'], []);
    await project.run('a');
    expect(project.server.requests[1].last).not.toContain('cured before');
    await project.run('b');

    expect(project.server.requests[3].last).toMatch(/cured before[^]*-try 0\n\+std::header/);
    const [fix, use, ...others] = notesIn(project.vault, 'auto/fixes');
    expect([fix.keys.retired, use.keys.helped, others]).toEqual([false, true, []]);
    expect(
      project.logs().filter((log) => log.includes(`Fixes used: [[${fix.path.slice(0, -3)}`)),
    ).toHaveLength(1);
  });

  it('retires a cure that has missed twice', async () => {
    const project = await projectOf(['a', 'b', 'c', 'd'], ['b', 'c']);
    for (const name of 'abcd') await project.run(name);

    const repairs = project.server.requests.filter(({ turn }) => turn === 1);
    expect(repairs.map(({ last }) => last.includes('cured before'))).toEqual([false, true, true, false]);
    expect(notesIn(project.vault, 'auto/fixes').filter(({ keys }) => keys.retired)).toHaveLength(1);
  });
});
