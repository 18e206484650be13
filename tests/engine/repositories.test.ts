import { describe, expect, it } from 'vitest';
import { reply, submit, write } from '../support/model-server';
import {
  ADD_TASK,
  CALCULATOR,
  engineOn,
  makeProject,
  fileTask,
  GOOD_ADD,
  makeFile,
  openProject,
  task,
} from '../support/project';
import { commit, git, read, writeFiles } from '../support/scratch';

const { 'test/add.test.js': ADD_TEST, ...WITHOUT_TEST } = CALCULATOR;
const auto = { merge: 'auto' };

describe('repositories as users have them', () => {
  it('makes the first commit of an empty one', async () => {
    const project = await openProject({
      files: null,
      tasks: { a: fileTask('a'), b: fileTask('b', { depends_on: ['a'] }) },
      script: makeFile,
      settings: auto,
    });
    await project.runAll();
    expect(project.subjects()).toEqual(['Make b', 'Make a']);
    expect(git(project.repo, 'status', '--porcelain')).toBe('');
  });

  it('lands an uncommitted test with the change, leaves other work uncommitted, and keeps the test in a rollback', async () => {
    const project = await openProject({ files: WITHOUT_TEST, settings: { ...auto, test_cmd: 'npm test' } });
    writeFiles(project.repo, { 'test/add.test.js': ADD_TEST, 'draft.txt': 'mine' });

    expect((await project.run('add')).status).toBe('done');
    expect(git(project.repo, 'show', '--name-only', '--format=')).toBe('src/add.js\ntest/add.test.js');
    expect(git(project.repo, 'status', '--porcelain')).toBe('?? draft.txt');

    await project.rollback('add');
    expect(git(project.repo, 'show', '--name-only', '--format=%s')).toBe('Revert "Fix add"\n\nsrc/add.js');
    expect(git(project.repo, 'status', '--porcelain')).toBe('?? draft.txt');
  });

  it.each([
    ['lands a change', GOOD_ADD, 'done'],
    ['refuses a change that breaks another test', `${GOOD_ADD}globalThis.broken = true;\n`, 'needs_human'],
  ])('with a suite that is red for other tasks, %s', async (_, content, status) => {
    const other = `import assert from 'node:assert';
import test from 'node:test';
import '../src/add.js';
test('subtracts', () => assert.fail('for another task'));
test('is tidy', () => assert.ok(!globalThis.broken));
`;
    const project = await openProject({
      files: { ...CALCULATOR, 'test/other.test.js': other },
      settings: { ...auto, test_cmd: 'npm test', max_rounds: 1 },
      script: [reply(write('src/add.js', content), submit())],
    });
    expect((await project.run('add')).status).toBe(status);
  });

  it('holds a change whose check passed before it, even under merge: auto', async () => {
    const project = await openProject({
      tasks: { add: task({ verify_cmd: 'test -f package.json' }) },
      settings: auto,
    });
    const card = await project.run('add');
    expect(card.status).toBe('needs_review');
    expect(card.run!.proof!.holds).toHaveLength(1);
  });

  it('spends nothing when the check cannot run, and goes on once it can', async () => {
    const project = await openProject({
      tasks: { add: task({ verify_cmd: 'no-such-runner', allowed_files: ['src/add.js'] }) },
    });
    expect((await project.run('add')).run!.halt).toMatchObject({
      cause: 'environment',
      message: expect.stringContaining('no-such-runner'),
    });
    expect(project.server.requests).toEqual([]);

    writeFiles(project.vault, { 'tasks/add.md': ADD_TASK });
    expect((await project.run('add')).status).toBe('needs_review');
  });

  it.each(['', '/'])('works where HOME is %j', async (HOME) => {
    const project = await makeProject({ tasks: { add: task({ verify_cmd: 'npm test > /dev/null' }) } });
    const engine = await engineOn({ ...project, env: { ...project.env, HOME } });
    await engine.trust(await engine.missingGrants());
    await engine.settled(await engine.run('all'));
    expect(await engine.runs()).toMatchObject([{ phase: 'verified' }]);
  });

  it('makes a change by change_cmd, with no model', async () => {
    const note = task({ verify_cmd: 'npm test', change_cmd: "sed -i 's/a - b/a + b/' src/add.js" });
    const project = await openProject({ tasks: { add: note }, settings: { ...auto, model: undefined } });
    expect((await project.run('add')).status).toBe('done');
    expect(read(project.repo, 'src/add.js')).toBe(GOOD_ADD);
  });

  it('changes only status and last_run in the note', async () => {
    const note = '\uFEFF---\r\n# mine\r\nowner:   "me"\r\nverify_cmd: npm test\r\n---\r\nFix add.\r\n';
    const project = await openProject({ tasks: { add: note }, settings: auto });
    await project.run('add');
    const after = read(project.vault, 'tasks/add.md');
    expect(after).toContain('status: done\r\n');
    expect(after.replace(/^(status|last_run): .*\r\n/gm, '')).toBe(note);
  });
});

describe('landing', () => {
  it('leaves staged, unstaged, untracked and ignored files alone', async () => {
    const project = await openProject({ files: { ...CALCULATOR, '.gitignore': '*.log\n', a: '1', b: '1' } });
    await project.run('add');
    writeFiles(project.repo, { a: 'staged', b: 'unstaged', c: 'untracked', 'd.log': 'ignored' });
    git(project.repo, 'add', 'a');

    expect((await project.approve('add')).status).toBe('done');
    expect(git(project.repo, 'status', '--porcelain', '--ignored')).toBe('M  a\n M b\n?? c\n!! d.log');
  });

  it('waits while it would touch uncommitted work, and lands once that is out of the way', async () => {
    const project = await openProject({ settings: auto });
    writeFiles(project.repo, { 'src/add.js': '// my draft\n' });

    expect((await project.run('add')).run!.held).toContain('src/add.js');
    expect(project.status('add')).toBe('needs_review');
    expect(read(project.repo, 'src/add.js')).toBe('// my draft\n');

    git(project.repo, 'checkout', 'src/add.js');
    expect((await project.approve('add')).status).toBe('done');
  });

  it('lands on a branch that has moved, and brings back no dropped commit', async () => {
    const project = await openProject();
    commit(project.repo, { 'dropped.txt': 'x' }, 'Dropped');
    await project.run('add');
    git(project.repo, 'reset', '--hard', 'HEAD~');
    commit(project.repo, { 'kept.txt': 'x' }, 'Kept');

    await project.approve('add');
    expect(project.subjects()).toEqual(['Fix add', 'Kept', 'Start']);
    expect(git(project.repo, 'ls-files', '*.txt')).toBe('kept.txt');
  });

  it('lands on the branch that was checked out at Run', async () => {
    const project = await openProject();
    await project.run('add');
    git(project.repo, 'switch', '-c', 'other');

    await project.approve('add');
    expect(project.subjects()).toEqual(['Start']);
    expect(git(project.repo, 'show', 'main:src/add.js')).toBe(GOOD_ADD.trim());
  });

  it('runs the gates again if the rules changed after they passed', async () => {
    const project = await openProject({ settings: { max_rounds: 1 } });
    await project.run('add');
    writeFiles(project.vault, { 'FORBIDDEN.md': '- pattern: `a \\+ b`\n' });

    expect((await project.approve('add')).status).toBe('needs_human');
    expect(project.subjects()).toEqual(['Start']);
  });

  it('keeps the approval if the change passes the changed rules too', async () => {
    const project = await openProject();
    await project.run('add');
    writeFiles(project.vault, { 'FORBIDDEN.md': '- path: `vendor`\n' });

    expect((await project.approve('add')).status).toBe('done');
    expect(project.server.requests).toHaveLength(1);
  });

  it('refuses the approval of a commit that is no longer the change', async () => {
    const project = await openProject();
    await project.run('add');
    await expect(project.engine.approve('add', 'f'.repeat(40))).rejects.toThrow(/no longer the one/);
  });
});
