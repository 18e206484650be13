import { describe, expect, it } from 'vitest';
import { reply, submit, write } from '../support/model-server';
import { fileTask, makeFile, openProject, type ProjectOptions } from '../support/project';
import { git, read, writeFiles } from '../support/scratch';
import { BUGGY, CAPS, CLAMP, clampTask, MENDED, put, say, stepsOf, SUITE, testOf } from './support';

/** A project whose task `t` runs this flow. */
const withFlow = (flow: string, options: ProjectOptions = {}) =>
  openProject({
    tasks: { t: fileTask('t', { flow: 'mine' }) },
    notes: { 'flows/mine.md': flow },
    ...options,
  });

describe('a flow of the user’s', () => {
  it('runs a command before the gates, for no tokens, and sends their findings to the model', async () => {
    const flow = '## draft\n\n## build\n- run: `if test -f t.src; then cp t.src t.txt; fi`\n';
    const project = await withFlow(flow, { script: [put('u.src', ''), put('t.src', 'x')] });

    expect((await project.run('t')).run).toMatchObject({ phase: 'verified', proof: { rounds: 2 } });
    expect(await stepsOf(project.engine, 't')).toEqual(['draft', 'build', 'draft', 'build']);
    expect(project.server.requests[1].opening).toMatch(/Not accepted yet.*exit code 1/s);
  });

  it.each([
    ['human', ['plan', 'do'], 2],
    ['retry, 1', ['plan', 'do'], 3],
    ['plan, 1', ['plan', 'do', 'plan', 'do'], 4],
  ])('ends its loop with `on fail: %s`', async (fallback, steps, requests) => {
    const flow = `## plan\n- edits: nothing\n\n## do\n- check: \`test -f other.txt\`\n- on fail: ${fallback}\n`;
    const project = await withFlow(flow, { script: () => say('Done.') });

    expect((await project.run('t')).run!.halt!.message).toContain('The step do fails: test -f other.txt');
    expect(await stepsOf(project.engine, 't')).toEqual(steps);
    expect(project.server.requests).toHaveLength(requests);
    expect(project.server.requests[1].opening).toContain('`test -f other.txt` must pass.');
  });

  it('counts its fallbacks across resumes', async () => {
    const flow = '## plan\n- edits: nothing\n- pause: yes\n\n## do\n- run: `false`\n- on fail: plan, 1\n';
    const project = await withFlow(flow, { script: () => say('A plan.') });
    const causes = [await project.run('t'), await project.retry('t'), await project.retry('t')];
    expect(causes.map(({ run }) => run!.halt!.cause)).toEqual(['pause', 'pause', 'rounds']);
  });

  it('has prose judged, and holds the change if the answer cannot be read', async () => {
    const script = [
      put('t.txt', 'hi'),
      { text: 'fail: it is not in French' },
      put('t.txt', 'salut'),
      { text: 'Passable?' },
    ];
    const project = await withFlow('## do\n- 校验规则: It greets in French.\n', {
      script,
      settings: { merge: 'auto' },
    });

    expect((await project.run('t')).run).toMatchObject({
      phase: 'verified',
      proof: { holds: [expect.stringContaining('could not be read')] },
    });
    expect(project.server.requests[2].last).toContain('it is not in French');
  });

  it('cannot remove the final gates', async () => {
    const project = await withFlow('## do\n- run: `touch u.txt`\n- check: `true`\n');
    expect((await project.run('t')).run!.halt!.message).toContain('It fails the gates');
  });

  it('that changes no file ends with its output, and can be asked again', async () => {
    const project = await withFlow('## audit\n- edits: nothing\n', {
      script: [say('All is well.'), say('One leak.')],
    });

    expect((await project.run('t')).run!.halt).toMatchObject({
      cause: 'unchanged',
      message: 'It has finished, and changed no file. All is well.',
      next: expect.stringContaining('set the task to done'),
    });
    expect((await project.engine.flows()).at(-1)!.steps).toMatchObject([{ runs: 1, passed: 1 }]);
    expect((await project.retry('t', 'Look for leaks.')).run!.halt!.message).toContain('One leak.');
    expect(project.server.requests[1].opening).toMatch(/All is well.*Look for leaks/s);
  });
});

describe('before anything is spent', () => {
  it.each([
    [{ flow: 'refactor' }, {}, 'needs a check'],
    [{ flow: 'bugfix', allowed_files: ['src/clamp.js'] }, { test_cmd: 'true' }, 'leaves no place for them'],
  ])('%j stops', async (keys, settings, cause) => {
    const project = await openProject({ files: CLAMP, settings, tasks: { t: clampTask(keys) } });
    expect((await project.run('t')).run!.halt!.message).toContain(cause);
    expect(project.server.requests).toEqual([]);
  });

  it('a failing check of the task’s own stands in for a test that it may not write', async () => {
    const tasks = { t: fileTask('t', { flow: 'tdd', allowed_files: ['t.txt'] }) };
    const project = await openProject({ tasks, script: [put('t.txt', '')] });
    expect((await project.run('t')).status).toBe('needs_review');
    expect(await stepsOf(project.engine, 't')).toEqual(['(tests)', 'code']);
  });
});

describe('work that is carried into a new run', () => {
  it('is checked and reviewed again, without paying for the steps that still pass', async () => {
    const script = [
      ...[put('test/caps.test.js', CAPS), say('One off.'), put('src/clamp.js', MENDED), say('none')],
      reply(write('test/caps.test.js', ''), submit()),
      put('src/clamp.js', `// Caps n.\n${MENDED}`),
      say('none'),
    ];
    const project = await openProject({
      files: CLAMP,
      settings: SUITE,
      tasks: { t: clampTask({ flow: 'bugfix' }) },
      script,
    });
    await project.run('t');

    expect((await project.retry('t', 'Add a comment.')).status).toBe('needs_review');
    expect(await stepsOf(project.engine, 't')).toEqual(['(reproduce)', '(cause)', 'fix', 'review']);
    expect(project.server.requests[4].opening).toContain('One off.');
    expect(project.server.requests[5].last).toContain('a test of an earlier step');
  });

  it('does not get past a check by being retried, nor land unseen when fixed by hand', async () => {
    const flow = '## do\n- check: `test -s t.txt`\n- on fail: human\n';
    const project = await withFlow(flow, { script: () => put('t.txt', ''), settings: { merge: 'auto' } });
    await project.run('t');
    expect((await project.retry('t')).run!.halt!.message).toContain('The step do fails');

    writeFiles(await project.engine.open('t'), { 'u.txt': '' });
    expect((await project.retry('t')).run!.proof!.holds).toEqual([
      expect.stringContaining('mine did not run'),
    ]);
  });
});

it('a refactor that conflicts with the branch is checked against its new base', async () => {
  const script = [put('src/clamp.js', `// Caps.\n${BUGGY}`), put('src/clamp.js', `// Caps n.\n${BUGGY}`)];
  const project = await openProject({
    files: CLAMP,
    settings: SUITE,
    tasks: { t: clampTask({ flow: 'refactor' }) },
    script,
  });
  await project.run('t');
  writeFiles(project.repo, { 'src/clamp.js': `// Of n.\n${BUGGY}`, 'test/more.test.js': testOf('more') });
  git(project.repo, 'add', '.');
  git(project.repo, 'commit', '-m', 'Meanwhile');

  expect((await project.approve('t')).run).toMatchObject({ phase: 'verified', proof: { holds: [] } });
  expect(await stepsOf(project.engine, 't')).toEqual(['refactor', 'refactor']);
});

describe('a flow’s record', () => {
  it('earns a small task the light model, a step the loss of its pause, and the flow its own landings', async () => {
    const names = Array.from({ length: 22 }, (_, index) => `t${String(index).padStart(2, '0')}`);
    const small = (name: string) => fileTask(name, { flow: 'mine', allowed_files: [`${name}.txt`] });
    const flow = '## do\r\n- **Pause**: yes\r\n- output: the change\r\n\r\nDo not pause: work.\r\n';
    const project = await withFlow(flow, {
      files: { 'README.md': '' },
      tasks: Object.fromEntries(names.map((name) => [name, small(name)])),
      settings: { merge: 'earned', model: 'anthropic/standard', model_light: 'anthropic/light' },
      script: makeFile,
    });
    const { engine, server } = project;
    const step = async () => (await engine.flows()).find(({ name }) => name === 'mine')!.steps[0];
    const review = async (ids: string[]) => {
      await engine.settled(await engine.run(ids));
      await engine.settled(await engine.run(ids));
      expect(ids.map(project.status)).toEqual(ids.map(() => 'needs_review'));
      await Promise.all(ids.map((id) => engine.approve(id)));
      await engine.settled(ids);
    };

    await review(names.slice(0, 19));
    expect(await step()).toMatchObject({ runs: 19, passed: 19, mayDropPause: false });
    await review([names[19]]);
    expect(await step()).toMatchObject({ runs: 20, passed: 20, mayDropPause: true });

    await engine.dropPause('mine', 'do');
    expect(read(project.vault, 'flows/mine.md')).toBe(flow.replace('- **Pause**: yes\r\n', ''));
    expect((await project.run(names[20])).run).toMatchObject({ phase: 'landed', approval: { by: 'auto' } });
    expect([server.requests[0].model, server.requests[20].model]).toEqual(['standard', 'light']);
    expect(project.logs().join()).toContain(
      'the task is small, and the flow mine passed 20 of its last 20 runs',
    );

    await project.rollback(names[20]);
    expect((await project.run(names[21])).status).toBe('needs_review');
  });
});
