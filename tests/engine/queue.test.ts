import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { reply, run, submit, write } from '../support/model-server';
import {
  BAD_ADD,
  engineOn,
  fileTask,
  FIX_ADD,
  GOOD_ADD,
  makeFile,
  makeProject,
  nameOf,
  openProject,
  task,
} from '../support/project';
import { commit, git, latch, read, until, writeFiles } from '../support/scratch';

const files = { 'README.md': 'Hello\n' };
const chain = {
  a: fileTask('a'),
  b: fileTask('b', { depends_on: ['a'], verify_cmd: 'test -f a.txt -a -f b.txt' }),
  c: fileTask('c', { depends_on: ['b'] }),
};
const statuses = (project, ids = 'abc') => [...ids].map(project.status);

describe('the graph', () => {
  it('runs dependents on unapproved work, and lands them in order', async () => {
    const project = await openProject({ files, tasks: chain, script: makeFile });
    await project.run('c');
    expect(statuses(project)).toEqual(['needs_review', 'needs_review', 'needs_review']);

    await project.approve('c');
    expect((await project.approve('b')).run!.held).toBe('It lands after a.');
    await project.approve('a');
    expect(project.subjects()).toEqual(['Make c', 'Make b', 'Make a', 'Start']);
    expect(statuses(project)).toEqual(['done', 'done', 'done']);
    expect(project.server.requests).toHaveLength(3);
  });

  it('blocks only the dependents of a failure, and runs them once it is mended', async () => {
    let mended = false;
    const script = (request) => (nameOf(request) === 'a' && !mended ? reply(submit()) : makeFile(request));
    const tasks = { ...chain, d: fileTask('d'), e: '---\nalowed_files: [x]\n---\n' };
    const project = await openProject({ files, tasks, script, settings: { merge: 'auto', max_rounds: 1 } });
    await project.runAll();
    expect(statuses(project, 'ad')).toEqual(['needs_human', 'done']);
    expect((await project.card('b')).blockers).toEqual(['a']);

    mended = true;
    await project.retry('a');
    expect(statuses(project)).toEqual(['done', 'done', 'done']);
  });

  it('rebuilds what stood on a rejected change, without paying again', async () => {
    const script = (request, index) =>
      index === 3 ? reply(write('a.txt', 'better\n'), submit()) : makeFile(request);
    const project = await openProject({ files, tasks: chain, script });
    await project.runAll();
    await project.reject('a', 'Too plain.');
    expect(statuses(project)).toEqual(['todo', 'todo', 'todo']);

    await project.run('a');
    expect(project.server.requests[3].opening).toContain('Too plain.');
    for (const id of 'abc') await project.approve(id);
    expect(statuses(project)).toEqual(['done', 'done', 'done']);
    expect(read(project.repo, 'a.txt')).toBe('better\n');
    expect(project.server.requests).toHaveLength(4);
  });

  it('starts a task only once an overlapping one has landed, so that they never conflict', async () => {
    const overwrite = (name) =>
      fileTask(name, { verify_cmd: `grep -qx ${name} shared`, allowed_files: ['shared'] });
    const script = (request) => reply(write('shared', `${nameOf(request)}\n`), submit());
    const tasks = { a: overwrite('a'), b: overwrite('b'), c: overwrite('c') };
    const project = await openProject({ files, tasks, script, settings: { merge: 'auto' } });
    await project.runAll();
    expect(statuses(project)).toEqual(['done', 'done', 'done']);
    expect(project.server.requests).toHaveLength(3);
  });

  it('does not count a dependency whose change has left the branch', async () => {
    const project = await openProject({ files, tasks: chain, script: makeFile, settings: { merge: 'auto' } });
    await project.run('a');
    git(project.repo, 'reset', '--hard', 'HEAD~');
    expect((await project.run('b')).run!.halt!.message).toContain('not on the branch');
    expect(project.server.requests).toHaveLength(1);
  });

  it('never pays again for a task whose status came back by itself', async () => {
    const project = await openProject({
      files,
      tasks: { a: chain.a, s: fileTask('s', { status: 'running' }) },
      script: makeFile,
      settings: { merge: 'auto' },
    });
    await project.runAll();
    writeFiles(project.vault, { 'tasks/a.md': chain.a });
    await project.runAll();
    git(project.repo, 'reset', '--hard', 'HEAD~');
    await project.runAll();
    expect(project.subjects()).toEqual(['Make a', 'Start']);
    expect(project.server.requests).toHaveLength(1);
  });
});

describe('the merge queue', () => {
  const atMostOne = 'test $(ls *.txt 2>/dev/null | wc -l) -le 1';

  it.each([
    ['the suite', { a: fileTask('a'), b: fileTask('b') }, { test_cmd: atMostOne }],
    [
      "the first one's check",
      { a: fileTask('a', { verify_cmd: 'test -f a.txt -a ! -f b.txt' }), b: fileTask('b') },
      {},
    ],
  ])('never lands two changes that pass alone and together fail %s', async (_, tasks, settings) => {
    const project = await openProject({
      files,
      tasks,
      script: makeFile,
      settings: { ...settings, max_rounds: 2 },
    });
    await project.runAll();
    await project.approve('a');
    expect((await project.approve('b')).status).not.toBe('done');
    if (project.status('b') === 'needs_review') await project.approve('b');
    expect(project.status('b')).toBe('needs_human');
    expect(project.subjects()).toEqual(['Make a', 'Start']);
  });

  it('splits a batch, and lands all but the change that breaks it', async () => {
    const tasks = Object.fromEntries([...'abcde'].map((name) => [name, fileTask(name)]));
    const settings = { test_cmd: 'test ! -f c.txt -o ! -f mine', max_rounds: 1 };
    const project = await openProject({ files, tasks, script: makeFile, settings });
    await project.runAll();
    commit(project.repo, { mine: '' });
    await Promise.all([...'abcde'].map((id) => project.approve(id)));
    expect(statuses(project, 'abcde')).toEqual(['done', 'done', 'needs_human', 'done', 'done']);
  });

  it('sends a conflict back to the model, and asks for approval again', async () => {
    const resolved = '// Adds.\nexport const add = (a, b) => b + a;\n';
    const project = await openProject({ script: [FIX_ADD, reply(write('src/add.js', resolved), submit())] });
    await project.run('add');
    commit(project.repo, { 'src/add.js': '// Adds.\nexport const add = (a, b) => b - a;\n' }, 'Mine');

    expect((await project.approve('add')).run).toMatchObject({ phase: 'verified', proof: { rounds: 2 } });
    expect(project.server.requests[1].opening).toContain('<<<<<<<');
    await project.approve('add');
    expect(read(project.repo, 'src/add.js')).toBe(resolved);
  });
});

describe('by hand', () => {
  it('a fix passes the same gates, and its edits are kept until it lands', async () => {
    const project = await openProject({
      script: [reply(write('src/add.js', BAD_ADD), submit())],
      settings: { max_rounds: 1 },
    });
    await project.run('add');
    const folder = await project.engine.open('add');
    expect(read(folder, 'src/add.js')).toBe(BAD_ADD);

    writeFiles(folder, { 'src/add.js': GOOD_ADD, 'test/add.test.js': '' });
    expect((await project.retry('add')).run!.halt!.message).toContain('test/add.test.js');
    writeFiles(folder, { 'test/add.test.js': read(project.repo, 'test/add.test.js') });
    expect((await project.retry('add')).status).toBe('needs_review');

    await project.approve('add');
    expect(read(project.repo, 'src/add.js')).toBe(GOOD_ADD);
    expect(project.server.requests).toHaveLength(1);
    expect(existsSync(folder)).toBe(false);
  });

  it('review comments become the next round, shown against the last review', async () => {
    const project = await openProject({
      script: [FIX_ADD, reply(write('src/add.js', `// Adds.\n${GOOD_ADD}`), submit())],
    });
    await project.run('add');
    await project.retry('add', 'src/add.js:1: Say what it does.');
    const { sinceReview } = await project.engine.change('add');
    expect(sinceReview![0].hunks.flat().filter(({ kind }) => kind !== 'same')).toMatchObject([
      { kind: 'added', text: '// Adds.' },
    ]);
  });
});

describe('rollback', () => {
  it('reverts through the queue, though the red test comes back, and names the dependents', async () => {
    const tasks = { add: task({ verify_cmd: 'npm test' }), b: fileTask('b', { depends_on: ['add'] }) };
    const script = (request, index) => (index === 0 ? FIX_ADD : makeFile(request));
    const project = await openProject({ tasks, script, settings: { merge: 'auto', test_cmd: 'npm test' } });
    await project.runAll();
    writeFiles(project.repo, { 'data.csv': 'mine' });

    expect(await project.engine.rollback('add')).toEqual(['b']);
    await project.engine.settled(['add']);
    expect(project.subjects()).toEqual(['Revert "Fix add"', 'Make b', 'Fix add', 'Start']);
    expect(read(project.repo, 'src/add.js')).toContain('a - b');
    expect(read(project.repo, 'data.csv')).toBe('mine');
    expect(project.status('add')).toBe('todo');
    expect(read(project.vault, 'auto/knowledge/add.md')).toContain('reverted: true');
  });

  it('is refused when later work needs the change', async () => {
    const project = await openProject({
      files,
      tasks: { a: chain.a },
      script: makeFile,
      settings: { merge: 'auto', test_cmd: 'test ! -f user -o -f a.txt' },
    });
    await project.run('a');
    commit(project.repo, { user: '' }, 'Use a');
    const [{ run: landed }, patch] = [await project.card('a'), await project.engine.patch('a')];
    expect(await project.rollback('a')).toMatchObject({
      status: 'done',
      run: landed,
      task: { lastRun: landed.log },
      needsUser: false,
      failedRollback: { cause: 'conflict' },
    });
    expect(await project.engine.patch('a')).toBe(patch);
    expect(project.subjects()[0]).toBe('Use a');
  });
});

describe('two processes', () => {
  it('run no task twice', async () => {
    const tasks = Object.fromEntries([...'abcd'].map((name) => [name, fileTask(name)]));
    const project = await openProject({ files, tasks, script: makeFile, settings: { merge: 'auto' } });
    const other = await engineOn(project);
    await Promise.all([project.runAll(), other.run('all').then((ids) => other.settled(ids))]);
    expect(project.server.requests.map(nameOf).sort()).toEqual([...'abcd']);
    expect(project.subjects()).toHaveLength(5);
  });

  it("see and stop each other's runs, with all that those started", async () => {
    const marker = `sleep ${86_000 + (process.pid % 400)}`;
    const isSleeping = () =>
      new Promise((tell) => execFile('pgrep', ['-f', `^${marker}`], (none) => tell(!none)));
    const project = await openProject({ script: [reply(run(`setsid ${marker} & ${marker}`)), FIX_ADD] });
    await project.engine.run(['add']);
    await until(isSleeping);

    const other = await engineOn(project);
    expect((await other.refresh()).cards[0]).toMatchObject({
      status: 'running',
      activity: { doing: 'tools' },
    });
    await other.settled(await other.stop(['add']));
    expect(project.status('add')).toBe('todo');
    await until(async () => !(await isSleeping()));
  });
});

describe('while a model is at work', () => {
  async function working(options = {}) {
    const { open, opened } = latch();
    const project = await openProject({ script: () => opened.then(() => FIX_ADD), ...options });
    await project.engine.run(['add']);
    await until(() => project.server.requests.length > 0 && project.status('add') === 'running');
    return { ...project, answer: open };
  }

  it('cancelled, set by hand, stops the run and is kept', async () => {
    const project = await working();
    writeFiles(project.vault, {
      'tasks/add.md': read(project.vault, 'tasks/add.md').replace('running', 'cancelled'),
    });
    await project.engine.settled(['add']);
    expect(project.status('add')).toBe('cancelled');
    expect((await project.card('add')).run!.phase).toBe('halted');
  });

  it('a remark reaches the model before the change is accepted', async () => {
    const project = await working();
    await project.engine.remark('add', 'Keep it short.');
    project.answer();
    await project.engine.settled(['add']);
    expect(project.server.requests[1].last).toContain('Keep it short.');
  });

  it('an edit to FORBIDDEN.md takes effect at the next gate', async () => {
    const project = await working({ settings: { max_rounds: 1 } });
    writeFiles(project.vault, { 'FORBIDDEN.md': '- pattern: `a \\+ b`\n' });
    project.answer();
    await project.engine.settled(['add']);
    expect(project.status('add')).toBe('needs_human');
  });

  it('a setup_cmd that arrives in the notes is not run without consent', async () => {
    const project = await working();
    writeFiles(project.vault, {
      'REINS.local.md': `---\nsetup_cmd: touch ${join(project.env.HOME, 'ran')}\n---\n`,
    });
    project.answer();
    await project.engine.settled(['add']);
    const { paused, cards } = await project.engine.refresh();
    expect([paused!.reason, cards[0].status]).toEqual([expect.stringContaining('not yet allowed'), 'todo']);
    await expect(project.engine.resume()).rejects.toThrow('not yet allowed');
  });

  it('closing keeps the run, and opening the project does not resume it', async () => {
    const project = await working();
    expect(await project.engine.expenses()).toEqual([]);
    await project.engine.close();
    const later = await engineOn(project);
    expect((await later.refresh()).cards[0]).toMatchObject({ interrupted: true, status: 'todo' });
    expect(project.server.requests).toHaveLength(1);
    expect(await later.expenses()).toMatchObject([{ task: 'add', spend: { estimated: true } }]);

    project.answer();
    await later.settled(await later.run('all'));
    expect(project.status('add')).toBe('needs_review');
    expect(await later.runs()).toHaveLength(1);
  });
});

it('looks at the task notes once to list them, news of the team included', async () => {
  const engine = await engineOn(await makeProject());
  const list = vi.spyOn(engine.vault.store, 'list');
  await engine.look();
  await engine.refresh();
  expect(list.mock.calls.filter(([folder]) => folder === 'tasks')).toHaveLength(1);
});
