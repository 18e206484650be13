import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { describe, expect, onTestFinished, test } from 'vitest';
import { checkBaseline } from '../../src/gates/baseline';
import { runGates } from '../../src/gates/pipeline';
import { BROKEN, DOUBLE, FILES, FIX, FIXED, nodeTest, VERIFY } from './javascript';
import { SECRET, sharedProject } from './project';

const { judge, inputOf, newChecks, settings } = sharedProject(FILES, {
  task: { verifyCmd: 'grep -q + src/add.js' },
});

/** Judges a case, and tells which commands ran on its base and on the change. */
async function watch(given, options?) {
  const input = await inputOf(given);
  const [checks, ran] = [newChecks(), new Set()];
  const run = checks.run.bind(checks);
  checks.run = (commit, command, more) => {
    ran.add(`${commit === input.base ? 'base' : 'change'}: ${command}${more?.attempt ? ' (again)' : ''}`);
    return run(commit, command, more);
  };
  return { ...(await runGates({ ...input, checks }, options)), ran: [...ran] };
}

/** A service that tells a command, run by run, the exit codes to end with. */
async function dice(...codes: number[]) {
  const server = createServer((socket) => socket.end(`${codes.shift() ?? 0}\n`));
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const { port } = server.address();
  settings.services = [String(port)];
  onTestFinished(() => {
    settings.services = [];
    server.close();
  });
  return { port, shell: `read code </dev/tcp/127.0.0.1/${port}; exit $code` };
}

describe('the pipeline', () => {
  test('shows red before and green after', async () => {
    const { gate, holds } = await judge({ change: FIX, task: { verifyCmd: VERIFY } });
    expect(gate('verify')).toMatchObject({
      verdict: 'pass',
      before: '1 failed',
      evidence: `\`${VERIFY}\`: 1 passed.`,
    });
    expect(holds).toEqual([]);
  });

  test('reports every free gate’s findings at once, and runs no command', async () => {
    const { ran, results } = await watch({ change: { '.npmrc': '' }, task: { allowedFiles: ['src'] } });
    expect(results.filter(({ verdict }) => verdict === 'fail').map(({ gate }) => gate)).toEqual([
      'scope',
      'protected',
    ]);
    expect(ran).toEqual([]);
  });

  test('runs a green project command on the change alone', async () => {
    const { ran } = await watch({ change: FIX, settings: { lintCmd: 'true' } });
    expect(ran.filter((run) => run.endsWith('true'))).toEqual(['change: true']);
  });

  test('runs no command and asks no model for the static gates', async () => {
    const { ran, holds } = await watch({ change: FIX, rules: [['prose', 'Be kind.']] }, { only: 'static' });
    expect({ ran, holds }).toEqual({ ran: [], holds: [] });
  });

  test('sends a few findings, masked', async () => {
    const lines = Array.from({ length: 50 }, (_, n) => `// todo ${n} ${SECRET}\n`).join('');
    const { findings, gate } = await judge({
      change: { 'src/add.js': lines + FIXED },
      rules: [['pattern', 'todo']],
    });
    expect(findings).toHaveLength(8);
    expect(findings.at(-1).actual).toBe('43 more findings.');
    expect(JSON.stringify(findings)).not.toContain(SECRET);
    expect(gate('forbidden').rules).toEqual(['todo']);
  });

  test.each([
    [undefined, 'fail'],
    [['complexity'], 'hold'],
    ['all', 'hold'],
  ])('with warned %j, an advisory gate gives %s', async (warned, verdict) => {
    const change = { 'src/add.js': 'export function add(a, b) {\n  return a && b ? a + b : a || b;\n}\n' };
    const { stops } = await judge({ change, settings: { maxComplexity: 2 } }, { warned, only: 'static' });
    expect(stops).toEqual([`complexity ${verdict}`]);
  });

  test('sends an advisory finding after those of the commands, in one round', async () => {
    const change = { 'src/add.js': 'export const add = (a, b) => (a && b ? a * b : a || b);\n' };
    const given = { change, settings: { maxComplexity: 2, lintCmd: 'grep -q function src/add.js' } };
    const { stops, findings } = await judge({ ...given, task: { verifyCmd: VERIFY } });
    expect(stops).toEqual(['complexity fail', 'lint fail', 'verify fail']);
    expect(findings[0].location).toBe(given.settings.lintCmd);
    expect(findings.map(({ actual }) => actual)).toEqual([
      'Failed with no output.',
      'adds: got 6',
      'add has a complexity of 4.',
    ]);
  });

  test('pays no judge while an advisory gate fails', async () => {
    const change = { 'src/add.js': 'export const add = (a, b) => (a && b ? a + b : a || b);\n' };
    const { results, stops } = await judge({ change, settings: { maxComplexity: 2 } });
    expect(stops).toEqual(['complexity fail']);
    expect(results.at(-1).gate).toBe('coverage');
  });

  test('throws when it is stopped', async () => {
    const stop = new AbortController();
    const input = await inputOf({ change: FIX, task: { verifyCmd: 'sleep 100' } });
    const onStart = (gate) => void (gate === 'verify' && stop.abort());
    await expect(runGates({ ...input, signal: stop.signal }, { onStart })).rejects.toThrow(/abort/i);
  });
});

describe('a check that does not get to its end', () => {
  test.each([
    ['a missing program', { settings: { lintCmd: 'no-such-linter' } }, 'lint error'],
    ['a check that never ends', { settings: { lintCmd: 'sleep 100', commandTimeout: 0.1 } }, 'lint error'],
    [
      'a file that the task was to create',
      { task: { verifyCmd: 'node --test test/new.test.js' } },
      'verify fail',
    ],
    ['a red base in no known format', { settings: { lintCmd: 'echo bad; false' } }, 'lint hold'],
    [
      'a program that the change removed',
      {
        base: { 'tool.js': '' },
        change: { ...FIX, 'tool.js': null },
        settings: { lintCmd: 'node tool.js' },
        task: { allowedFiles: ['src', 'tool.js'] },
      },
      'lint fail',
    ],
  ])('%s', async (_, given, stop) => {
    const { stops, story } = await judge({ change: FIX, ...given });
    expect(stops, story).toEqual([stop]);
  });
});

test('a red chain holds a change, and names two remedies that work', async () => {
  const red = { 'test/later.test.js': nodeTest('', ['waits', 'assert.fail()']) };
  const holdsOf = async (base, testCmd) => {
    const { verdict, holds, story } = await judge({ base, change: FIX, settings: { testCmd } });
    expect(verdict, story).toBe('pass');
    return holds;
  };
  const chain = 'node --test && node src/double.js';
  expect(await holdsOf(red, chain)).toEqual([
    expect.stringMatching(/passes on the branch, or .* a single tool/),
  ]);
  expect(await holdsOf({}, chain)).toEqual([]);
  expect(await holdsOf(red, 'node --test')).toEqual([]);
});

describe('a failure that may be a flake', () => {
  test('is run again, recorded, and held', async () => {
    const { shell } = await dice(1, 0, 1);
    const { gate, verdict } = await judge({ change: FIX, task: { verifyCmd: shell } });
    expect(gate('verify')).toMatchObject({ verdict: 'hold', flaky: true });
    expect(verdict).toBe('pass');
  });

  test('fails if it comes again', async () => {
    const { shell } = await dice(1, 1, 0);
    expect((await judge({ change: FIX, task: { verifyCmd: shell } })).stops).toEqual(['verify fail']);
  });

  test.each([
    ['only with the change', 0, 'hold'],
    ['without the change too', 1, 'pass'],
  ])('in a test that flakes %s', async (_, onBase, verdict) => {
    // The runs are: the change, the base, the change again, the base again.
    const { port } = await dice(1, 0, 0, onBase);
    const read = `import { connect } from 'node:net';\nconst [code] = await connect(${port}, '127.0.0.1').toArray();`;
    const base = { 'test/dice.js': nodeTest(read, ['rolls', 'assert.equal(Number(code), 0)']) };
    const { gate } = await judge({ base, change: FIX, settings: { testCmd: 'node test/dice.js' } });
    expect(gate('test')).toMatchObject({ verdict, flaky: true });
  });
});

describe('a merged batch', () => {
  const merged = { only: 'commands' };

  test('is not held for a check that was green, nor judged on its diff', async () => {
    const { holds, verdict } = await judge({ base: FIX, change: { '.npmrc': '' } }, merged);
    expect({ verdict, holds }).toEqual({ verdict: 'pass', holds: [] });
  });

  test('fails the project’s commands with no task, and can skip the rerun', async () => {
    const testCmd = 'node test/double.test.js';
    const given = {
      task: null,
      change: { 'src/double.js': DOUBLE.replace('2', '4') },
      settings: { testCmd },
    };
    const { verdict, ran } = await watch(given, { ...merged, rerunFlakes: false });
    expect(verdict).toBe('fail');
    expect(ran).toEqual([`change: ${testCmd}`, `base: ${testCmd}`]);
  });
});

describe('the baseline', () => {
  test.each([
    ['a red check', {}, 'fail'],
    ['a green check', { base: FIX }, 'pass'],
    ['no check', { task: { verifyCmd: undefined } }, 'skipped'],
    ['a missing program', { task: { verifyCmd: 'no-such-runner' } }, 'error'],
    ['a project command that is missing', { settings: { lintCmd: 'no-such-linter' } }, 'error'],
    ['a missing package script', { task: { verifyCmd: 'npm run nothing' } }, 'error'],
    [
      'a package script that the task may add',
      { task: { verifyCmd: 'npm run nothing', editsTests: ['package.json'] } },
      'fail',
    ],
    ['a missing script', { task: { verifyCmd: 'node check.js' } }, 'error'],
    [
      'a script that the task may create',
      { task: { verifyCmd: 'node check.js', allowedFiles: ['check.js'] } },
      'fail',
    ],
    [
      'a missing test outside the scope',
      { task: { verifyCmd: 'node --test test/new.test.js', allowedFiles: ['src'] } },
      'error',
    ],
    ...[
      ['refund', undefined, 'fail'],
      ['refund', ['src'], 'fail'],
      ['refund', ['src/refund*'], 'fail'],
      ['refund.test.js', ['src/refund.js', 'test/refund.test.js'], 'fail'],
      ['refund', ['src/refund.js', 'test/other.test.js'], 'error'],
      ['test/refund', ['src'], 'error'],
    ].map(([filter, allowedFiles, verdict]) => [
      `no test that matches ${filter}, in a task that may change ${allowedFiles ?? 'anything'}`,
      { task: { verifyCmd: `echo 'Pattern: ${filter} - 0 matches'; exit 1`, allowedFiles } },
      verdict,
    ]),
    [
      'hidden tests that the check does not run',
      { hidden: { 'test/more.test.js': '' }, task: { hiddenCmd: 'true' } },
      'error',
    ],
    ['coverage with no command', { settings: { coverage: 80 } }, 'error'],
  ])('%s', async (_, given, verdict) => {
    expect(await checkBaseline(await inputOf(given))).toMatchObject({ gate: 'verify', verdict });
  });

  const scope = (...allowedFiles: string[]) => ({ task: { allowedFiles } });
  test.each([
    ['a file in scope', scope('./README.md'), 'readme.md'],
    ['the folder of a new file', scope('Src/new.js'), 'src'],
    ['a test that may be edited', { task: { editsTests: ['test/Add.test.js'] } }, 'test/add.test.js'],
    ['a protected glob', { settings: { protectedFiles: ['SRC/**/*.js'] } }, 'src'],
    ['a forbidden path', { rules: [['path', '**/Add.js']] }, 'src/add.js'],
    ['a path to review', { rules: [['review', 'Src/']] }, 'src'],
    ['a forbidden import', { rules: [['import', 'Src/add']] }, 'src'],
    ['the reach of a rule', { rules: [['pattern', 'x', 'Src/**']] }, 'src'],
    ['a contract', { policy: { contracts: [{ path: 'c.md', files: ['src/ADD.js'] }] } }, 'src/add.js'],
    ['a rename', scope('README.md', 'readme.md'), undefined],
    ['new files', scope('src/Add*', 'lib/Add.js', '.'), undefined],
    ['a ban on capitals', { rules: [['path', '**/*.JS']] }, undefined],
    ['a folder that is named like a file', { rules: [['path', 'build/**']] }, undefined],
  ])('minds the letter case of %s', async (_, given, twin) => {
    const { verdict, evidence } = await checkBaseline(
      await inputOf({ base: { 'readme.md': '', BUILD: '' }, ...given }),
    );
    expect([verdict, /repository has `(.*)`/.exec(evidence)?.[1]]).toEqual([twin ? 'error' : 'fail', twin]);
  });
});

describe('checks', () => {
  const RANDOM = 'echo $RANDOM$RANDOM$RANDOM';

  test('run once on a tree, whoever asks and whenever', async () => {
    const { commit, repo } = await inputOf({ change: FIX });
    const twin = await repo.commitTree(await repo.treeOf(commit), [], 'The same tree');
    const runs = await Promise.all([newChecks().run(commit, RANDOM), newChecks().run(twin, RANDOM)]);
    runs.push(await newChecks().run(commit, RANDOM));
    expect(new Set(runs.map(({ output }) => output)).size).toBe(1);
    const other = await inputOf({ change: { 'src/add.js': `${BROKEN}\n` } });
    expect((await newChecks().run(other.commit, RANDOM)).output).not.toBe(runs[0].output);
  });

  test('do not remember that a program was missing', async () => {
    const { base, checks } = await inputOf({});
    const run = async () => (await checks.run(base, `${RANDOM}; no-such-program`)).output;
    expect(await run()).not.toBe(await run());
  });

  test('keep no secret in their output file', async () => {
    const { base, checks } = await inputOf({});
    const { outputFile } = await checks.run(base, `echo shown ${SECRET}`);
    expect(readFileSync(outputFile, 'utf8')).toMatch(/^shown (?!correct)/);
  });

  test('read the JUnit report that a command names', async () => {
    const { base, checks } = await inputOf({});
    const { report } = await checks.run(
      base,
      'node --test --test-reporter=junit --test-reporter-destination=out.xml',
    );
    expect(report.tests).toMatchObject({ passed: 1, failed: 1 });
  });
});

describe('coverage of changed lines', () => {
  const lcov = (hits) => `SF:src/add.js\\nDA:1,1\\nDA:2,${hits}\\nend_of_record\\n`;
  const writes = (hits) => `printf '${lcov(hits)}' > lcov.info`;
  const UNLOADED = { ...FIX, 'src/half.js': 'export function half(n) {\n  return n / 2;\n}\n' };
  const contract = (files) => ({
    contracts: [{ path: 'c.md', title: 'C', files, coverage: 90, declarations: [], prose: '' }],
  });

  test.each([
    ['lines that run', FIX, { coverage: 90, coverageCmd: writes(1) }, {}, 'pass'],
    ['lines that do not', FIX, { coverage: 90, coverageCmd: writes(0) }, {}, 'fail'],
    [
      'a bracket and a comment',
      { 'src/add.js': 'export const add = (a, b) => { return a + b;\n}; // Sums.\n' },
      { coverage: 90, coverageCmd: writes(0) },
      {},
      'pass',
    ],
    ['a file that no test loads', UNLOADED, { coverage: 90, coverageCmd: writes(1) }, {}, 'fail'],
    [
      'the same, named as a file that one does',
      { 'web/src/add.js': 'export function half(n) {\n  return n / 2;\n}\n', ...FIX },
      { coverage: 90, coverageCmd: writes(1) },
      {},
      'fail',
    ],
    [
      'Rust whose only covered lines are its tests',
      { ...FIX, 'a.rs': 'mod tests { fn t() {} }\nfn f() { g() }\n' },
      { coverageCmd: writes(0).replace('src/add.js', 'a.rs') },
      { contracts: [{ ...contract(['a.rs']).contracts[0], coverage: 50 }] },
      'fail',
    ],
    ['a contract that asks', FIX, { coverageCmd: writes(0) }, contract(['src/add.js']), 'fail'],
    ['a contract on other files', FIX, { coverageCmd: writes(0) }, contract(['src/double.js']), 'skipped'],
    [
      'a report that the change brought',
      { ...FIX, 'lcov.info': lcov(1).replaceAll('\\n', '\n') },
      { coverage: 90, coverageCmd: 'true' },
      {},
      'error',
    ],
    ['no command', FIX, { coverage: 90 }, {}, 'error'],
  ])('%s', async (_, change, settings, policy, verdict) => {
    const { gate, story } = await judge({ change, settings, policy });
    expect(gate('coverage')?.verdict, story).toBe(verdict);
  });
});
