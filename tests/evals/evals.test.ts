import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { CAPS, CLAMP, clampTask, MENDED, put, say, SUITE, testOf } from '../flows/support';
import { ask, reply, type Script } from '../support/model-server';
import { CALCULATOR, engineOn, fileTask, FIX_ADD, makeFile, nameOf, openProject } from '../support/project';
import { cleanEnv, commit, git, latch, read, writeFiles } from '../support/scratch';
import { addGoldens } from './support';

async function withGoldens(names: string[], script: Script, settings = {}) {
  const project = await openProject({ tasks: {}, script, settings });
  addGoldens(project, names);
  return project;
}

describe('an eval', () => {
  it('runs a landed task again, whole or one step alone, and touches nothing', async () => {
    const solution = (fix: string, test = CAPS) => [
      put('test/caps.test.js', test),
      say('It takes one off.'),
      put('src/clamp.js', fix, 'The secret of the solution.'),
      say('none'),
    ];
    const script = [
      ...solution(MENDED),
      ...solution(`// Caps n.\n${MENDED.replace('? max :', '?\n    max :').replace(';', '')}`),
      put('src/clamp.js', MENDED),
      ...solution(MENDED.replace('? max', '? 3'), testOf('caps', 'assert.equal(clamp(9, 3), 3)')),
    ];
    const project = await openProject({
      files: CLAMP,
      settings: SUITE,
      tasks: { t: clampTask({ flow: 'bugfix' }) },
      script,
    });
    const { engine, repo, vault, server } = project;
    await expect(engine.saveGolden('t')).rejects.toThrow('No change of t has landed');
    await project.run('t');
    await project.approve('t');
    expect(await engine.saveGolden('t')).toBe('evals/t.md');
    await expect(engine.saveGolden('t')).rejects.toThrow('exists already');
    const state = async () => [
      ...[git(repo, 'for-each-ref'), git(repo, 'status', '--porcelain'), read(vault, 'tasks/t.md')],
      ...[project.logs(), await engine.runs()],
    ];
    const before = await state();
    const trial = async (options = {}) => (await engine.evaluate(options)).result.tasks[0].trials[0][0];

    expect(await trial()).toMatchObject({ outcome: 'pass', firstRound: true, equalsReference: true });
    expect(server.requests[4].text).toBe(server.requests[0].text);

    expect(await trial({ step: 'fix' })).toMatchObject({ outcome: 'pass' });
    expect(server.requests[8].text).toBe(server.requests[2].text);

    expect(await trial()).toMatchObject({
      outcome: 'fail',
      cause: expect.stringContaining('reference’s tests'),
    });
    expect(await state()).toEqual(before);
    expect((await engine.expenses()).slice(4).map(({ purpose, task }) => [purpose, task])).toEqual(
      Array(9).fill(['eval', undefined]),
    );
  });

  it('saves a task from another device, starts with its uncommitted tests, and signs nothing', async () => {
    const { 'test/add.test.js': test, ...files } = CALCULATOR;
    const project = await openProject({ files, settings: { merge: 'auto' }, script: [FIX_ADD, FIX_ADD] });
    const { repo, vault, server } = project;
    writeFiles(repo, { 'test/add.test.js': test });
    await project.run('add');
    await project.engine.saveGolden('add');
    const here = read(vault, 'evals/add.md');
    rmSync(join(vault, 'evals/add.md'));
    commit(repo, {}, 'Another task\n\nReins-Task: add-more');

    const other = await engineOn({ vault, env: cleanEnv(server.env) });
    await other.trust(await other.missingGrants());
    await other.saveGolden('add');
    expect(read(vault, 'evals/add.md')).toBe(here);

    commit(repo, {}, 'Revert "Fix add"\n\nReins-Task: add');
    await expect(other.saveGolden('add')).rejects.toThrow('No change of add has landed');

    git(repo, 'config', 'commit.gpgsign', 'true');
    git(repo, 'config', 'gpg.program', 'false');
    expect((await other.evaluate()).summary.variants).toMatchObject([{ passed: 1 }]);
    expect(server.requests[1].text).toBe(server.requests[0].text);
  });

  it('runs tasks side by side, and gives no verdict where the model was out of reach', async () => {
    const { open, opened } = latch();
    const project = await withGoldens(['a', 'b'], async (request, index) => {
      if (index === 1) open();
      await opened;
      return nameOf(request) === 'a'
        ? makeFile(request)
        : { status: 404, error: { message: 'No such model.' } };
    });
    const { result, summary } = await project.engine.evaluate();

    expect(result.tasks[1].trials).toMatchObject([
      [{ outcome: 'error', cause: expect.stringContaining('No such model') }],
    ]);
    expect(summary).toMatchObject({ counted: 1, variants: [{ pass: { value: 1 } }] });
  });

  it('takes the majority of three, and stops once two agree', async () => {
    const project = await withGoldens(['a'], (request, index) =>
      index === 0 ? reply(ask('Why?')) : makeFile(request),
    );
    const { result, summary } = await project.engine.evaluate({
      repeat: true,
      compare: { kind: 'model', values: ['openai/other'] },
    });

    expect(result.tasks[0].trials.map((trials) => trials.map(({ outcome }) => outcome))).toEqual([
      ['fail', 'pass', 'pass'],
      ['pass', 'pass'],
    ]);
    expect(project.server.requests.at(-1)!.model).toBe('other');
    expect(summary).toMatchObject({
      variants: [{ passed: 1 }, { passed: 1 }],
      difference: { verdict: 'unclear' },
    });
  });

  it('compares flows without waiting at their pauses', async () => {
    const project = await withGoldens(['a'], (request) =>
      /Plan it/.test(request.opening) ? say('A plan.') : makeFile(request),
    );
    writeFiles(project.vault, {
      'flows/planned.md': '## plan\n- edits: nothing\n- pause: yes\n\nPlan it.\n\n## do\n',
    });
    const { summary } = await project.engine.evaluate({ compare: { kind: 'flow', values: ['planned'] } });

    expect(summary.variants.map(({ passed }) => passed)).toEqual([1, 1]);
    expect(summary.difference!.tokens.value).toBeGreaterThan(0);
  });

  it('stops at its own budget, and does not count that against the model', async () => {
    const script = (request) => ({ ...makeFile(request), usage: { input: 4500 } });
    const project = await withGoldens(['a', 'b'], script, { eval_token_budget: '5k' });
    const { result, summary } = await project.engine.evaluate();

    expect(project.server.requests).toHaveLength(1);
    expect(result.stopped).toContain('eval_token_budget');
    expect(summary).toMatchObject({ counted: 1, variants: [{ pass: { value: 1 } }] });
  });

  it('refuses what it cannot run, before it spends or writes anything', async () => {
    const project = await withGoldens(['a'], []);
    const refusals = [
      [{ tasks: ['b'] }, 'b'],
      [{ sample: 0 }, 'A sample is a share'],
      [{ step: 'nope' }, 'No golden task has a step "nope"'],
      [{ step: 'review', compare: { kind: 'flow', values: ['review', 'bugfix'] } }, 'no saved input'],
      [{ compare: { kind: 'flow', values: ['nope'] } }, 'missing or broken'],
      [{ compare: { kind: 'prompt', values: ['implement=nope.md'] } }, 'missing or empty'],
    ] as const;
    for (const [options, cause] of refusals)
      await expect(project.engine.evaluate(options as never)).rejects.toThrow(cause);
    writeFiles(project.vault, { 'evals/z.md': fileTask('z', { base: 'abcdef12345' }) });
    await expect(project.engine.evaluate()).rejects.toThrow('evals/z.md names the commit abcdef12345');

    expect(project.server.requests).toEqual([]);
    expect(readdirSync(project.vault)).not.toContain('auto');
  });
});
