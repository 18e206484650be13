import { cpSync, existsSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { ProjectPlaces } from '../../src/state/places';
import { ask, reply, submit, write } from '../support/model-server';
import { engineOn, fileTask, makeFile, nameOf, openProject, type ProjectOptions } from '../support/project';
import { commit, git, latch, read, until, writeFiles } from '../support/scratch';

const pair = { a: fileTask('a'), b: fileTask('b', { depends_on: ['a'] }) };
const BROKEN_SETTINGS = { 'REINS.local.md': '---\ntest_cmnd: true\n---\n' };

const small = (options: ProjectOptions = {}) =>
  openProject({ files: { 'README.md': 'Hello\n' }, tasks: { a: pair.a }, script: makeFile, ...options });

/** A project whose first reply is kept back until `answer` is called. */
async function working(options: ProjectOptions = {}) {
  const { open, opened } = latch();
  const project = await small({ script: (request) => opened.then(() => makeFile(request)), ...options });
  const ids = await project.engine.run('all');
  await until(() => project.server.requests.length > 0 && project.status('a') === 'running');
  const answer = () => (open(), project.engine.settled(ids));
  return { ...project, answer };
}

function retype({ vault }, id: string, from: string | RegExp, to: string) {
  writeFiles(vault, { [`tasks/${id}.md`]: read(vault, `tasks/${id}.md`).replace(from, to) });
}

describe('an answer', () => {
  it('goes on from the repository as the user has mended it', async () => {
    const project = await small({
      files: { 'check.sh': 'test -f a.txt -a -f kept.txt -a -f wrong\n' },
      tasks: { a: fileTask('a', { verify_cmd: 'sh check.sh' }) },
      script: (request, index) =>
        index === 0 ? reply(write('kept.txt', ''), ask('Is check.sh right?')) : makeFile(request),
    });
    await project.run('a');
    commit(project.repo, { 'check.sh': 'test -f a.txt -a -f kept.txt\n' });
    expect((await project.retry('a', 'I mended it.')).status).toBe('needs_review');
    for (const part of ['Is check.sh right?', 'I mended it.'])
      expect(project.server.requests[1].opening).toContain(part);
  });
});

describe('settings that change', () => {
  it('pause the queue while they are broken, and Run all goes on', async () => {
    const project = await working({ tasks: { a: pair.a, c: fileTask('c') }, settings: { parallel: 1 } });
    writeFiles(project.vault, BROKEN_SETTINGS);
    await project.answer();
    expect((await project.engine.refresh()).paused!.reason).toContain('test_cmnd');

    rmSync(join(project.vault, 'REINS.local.md'));
    await project.runAll();
    expect(['a', 'c'].map(project.status)).toEqual(['needs_review', 'needs_review']);
    expect(project.server.requests).toHaveLength(2);
  });

  it('still let another process stop and reject', async () => {
    const project = await working();
    writeFiles(project.vault, BROKEN_SETTINGS);
    const other = await engineOn(project);
    await other.settled(await other.stop(['a']));
    const { phase, spend } = (await project.card('a')).run!;
    expect([phase, spend.input > 0]).toEqual(['halted', true]);

    await other.reject('a');
    await other.settled(['a']);
    expect((await project.card('a')).run!.phase).toBe('rejected');
  });

  it('from auto to review keep a change from landing unseen', async () => {
    const project = await working({ settings: { merge: 'auto' } });
    writeFiles(project.vault, { 'REINS.local.md': '---\nmerge: review\n---\n' });
    await project.answer();
    expect([project.status('a'), project.subjects()]).toEqual(['needs_review', ['Start']]);
  });
});

describe('a note', () => {
  it('that cannot be written stops no other task, and is written later', async () => {
    const project = await small({
      tasks: pair,
      settings: { merge: 'auto' },
      notes: { 'auto/knowledge': '' },
    });
    await expect(project.runAll()).rejects.toMatchObject({ next: expect.stringContaining('work is kept') });
    expect(project.subjects()).toEqual(['Make b', 'Make a', 'Start']);

    rmSync(join(project.vault, 'auto/knowledge'));
    await project.runAll();
    expect(['a', 'b'].map(project.status)).toEqual(['done', 'done']);
  });

  it.each([
    ['while it runs', true],
    ['while it waits for review', false],
  ])('that is renamed %s keeps its change', async (_, early) => {
    const project = await working();
    if (!early) await project.answer();
    renameSync(join(project.vault, 'tasks/a.md'), join(project.vault, 'tasks/new name.md'));
    await project.answer();
    expect((await project.card('new name')).actions).toContain('approve');
    await project.approve('new name');
    expect([project.status('new name'), read(project.repo, 'a.txt')]).toEqual(['done', 'a\n']);
    expect(project.server.requests).toHaveLength(1);
  });

  it('that is deleted lands nothing, and its change can be rejected', async () => {
    const project = await working({ settings: { merge: 'auto' } });
    rmSync(join(project.vault, 'tasks/a.md'));
    await project.answer();
    await project.engine.refresh();
    await project.engine.reject('a');
    expect([(await project.engine.runs())[0].phase, project.subjects()]).toEqual(['rejected', ['Start']]);
  });

  it('that is edited while it is queued is obeyed', async () => {
    const tasks = { a: fileTask('a', { priority: 'high' }), c: fileTask('c'), d: fileTask('d') };
    const project = await working({ tasks, settings: { parallel: 1 } });
    retype(project, 'c', '---\n', '---\ndepends_on: [d]\n');
    retype(project, 'd', /---\n(status: .*\n)?/, '---\nstatus: draft\n');
    await project.answer();
    expect(project.server.requests.map(nameOf)).toEqual(['a']);
    expect([project.status('d'), (await project.card('c')).blockers]).toEqual(['draft', ['d']]);
  });

  it('set to done by hand does not hold back what stood on its change', async () => {
    const project = await small({ tasks: pair });
    await project.runAll();
    commit(project.repo, { 'a.txt': 'mine\n' }, 'Mine');
    retype(project, 'a', 'needs_review', 'done');
    await project.approve('b');
    expect(project.subjects()).toEqual(['Make b', 'Mine', 'Start']);
    expect(project.server.requests).toHaveLength(2);
  });
});

describe('a landed task', () => {
  it('is rolled back while the queue is paused', async () => {
    const project = await small({ settings: { merge: 'auto' } });
    await project.run('a');
    await project.engine.pause();
    await project.rollback('a');
    expect(project.subjects()[0]).toBe('Revert "Make a"');
  });

  it('is not rolled back if that breaks later work, whatever else comes back with it', async () => {
    const checks = {
      typecheck_cmd: 'test -f a.txt || ! echo "b.ts(1,1): error TS2304: No a."',
      test_cmd: 'test ! -f user -o -f a.txt',
    };
    const project = await small({ settings: { merge: 'auto', ...checks } });
    await project.run('a');
    commit(project.repo, { user: '' }, 'Use a');
    await project.rollback('a');
    expect(project.subjects()).toEqual(['Use a', 'Make a', 'Start']);
  });

  it('still counts once its commits are squashed and pruned', async () => {
    const project = await small({ tasks: pair, settings: { merge: 'auto' } });
    await project.run('a');
    await project.engine.close();
    git(project.repo, 'commit', '--amend', '-m', 'Squashed');
    for (const ref of git(project.repo, 'for-each-ref', '--format=%(refname)', 'refs/reins').split('\n'))
      git(project.repo, 'update-ref', '-d', ref);
    git(project.repo, 'reflog', 'expire', '--expire=now', '--all');
    git(project.repo, 'prune');

    const later = await engineOn(project);
    await later.settled(await later.run(['b']));
    expect(project.subjects()).toEqual(['Make b', 'Squashed', 'Start']);
  });
});

describe('a checkout by hand', () => {
  it('holds the work of a run that was interrupted', async () => {
    const project = await small({ script: [reply(write('part.txt', 'half\n')), { status: 401 }] });
    await project.run('a');
    expect(read(await project.engine.open('a'), 'part.txt')).toBe('half\n');
    await project.engine.settled(await project.engine.stop(['a']));
    expect(await project.engine.patch('a')).toContain('+half');
  });

  it('goes with its note when that is renamed, and not to a new note of the old name', async () => {
    const project = await small({ script: [reply(write('a.txt', 'a\n'), submit())] });
    await project.run('a');
    const folder = await project.engine.open('a');
    writeFiles(folder, { 'more.txt': 'mine\n' });
    renameSync(join(project.vault, 'tasks/a.md'), join(project.vault, 'tasks/b.md'));
    await project.engine.refresh();
    await expect(project.approve('b')).rejects.toThrow('edits');

    writeFiles(project.vault, { 'tasks/a.md': 'Another task.' });
    expect(existsSync(join(await project.engine.open('a'), 'more.txt'))).toBe(false);
    expect(await project.engine.open('b')).toBe(folder);
    await project.retry('b');
    await project.approve('b');
    expect([read(project.repo, 'more.txt'), existsSync(folder)]).toEqual(['mine\n', false]);
  });

  it('belongs to one project, though another in the repository has a task of that id', async () => {
    const project = await small();
    const folder = await project.engine.open('a');
    writeFiles(folder, { 'mine.txt': '' });
    const vault = `${project.vault}-twin`;
    cpSync(project.vault, vault, { recursive: true });
    const twin = await engineOn({ vault, env: project.env });
    await twin.trust(await twin.missingGrants());
    expect(existsSync(join(await twin.open('a'), 'mine.txt'))).toBe(false);
    expect([await project.engine.open('a'), read(folder, 'mine.txt')]).toEqual([folder, '']);
  });

  it('is not left behind unsaid when its note is renamed before any run', async () => {
    const project = await small({ tasks: { a: pair.a, c: fileTask('c') } });
    const folder = await project.engine.open('a');
    await project.engine.open('c');
    writeFiles(folder, { 'a.txt': 'a\n' });
    expect(await project.engine.check()).toEqual([]);
    renameSync(join(project.vault, 'tasks/a.md'), join(project.vault, 'tasks/b.md'));
    renameSync(join(project.vault, 'tasks/c.md'), join(project.vault, 'tasks/untouched.md'));
    expect(await project.engine.check()).toMatchObject([{ message: expect.stringContaining(folder) }]);
    await expect(project.engine.run('all')).rejects.toThrow(folder);
    await expect(project.engine.open('b')).rejects.toThrow(folder);

    retype(project, 'b', '---\n', '---\ntask_id: "a"\n');
    await project.engine.refresh();
    expect((await project.retry('a')).status).toBe('needs_review');
    expect(project.server.requests).toEqual([]);
  });

  it('is judged whole and as it is now, though its change has been rebuilt since', async () => {
    const project = await small({ script: [reply(write('a.txt', 'a\n'), submit())] });
    await project.run('a');
    const folder = await project.engine.open('a');
    commit(project.repo, { mine: '' }, 'Mine');
    writeFiles(project.vault, { 'FORBIDDEN.md': '- review: `a.txt`\n' });
    await project.approve('a');

    for (const text of ['first\n', 'second\n', 'first\n']) {
      writeFiles(folder, { 'more.txt': text });
      expect((await project.retry('a')).status).toBe('needs_review');
    }
    await project.approve('a');
    expect([read(project.repo, 'a.txt'), read(project.repo, 'more.txt')]).toEqual(['a\n', 'first\n']);
  });
});

describe('a branch that moves on', () => {
  it('by being deleted is not made anew, and Run brings the change to the current one', async () => {
    const project = await small();
    await project.run('a');
    git(project.repo, 'branch', '--move', 'trunk');
    expect((await project.approve('a')).run!.held).toContain('no longer exists');
    await project.run('a');
    await project.approve('a');
    expect([project.subjects(), git(project.repo, 'branch')]).toEqual([['Make a', 'Start'], '* trunk']);
    expect(project.server.requests).toHaveLength(1);
  });

  it('so that a verified change halts has its dependents wait, and rebuilt once it is mended', async () => {
    const project = await small({ tasks: pair, settings: { max_rounds: 1 } });
    await project.runAll();
    commit(project.repo, { 'a.txt': 'mine\n' }, 'Mine');
    await project.approve('b');
    expect((await project.approve('a')).status).toBe('needs_human');
    expect((await project.card('b')).blockers).toEqual(['a']);

    await project.retry('a');
    await project.approve('a');
    expect(project.subjects()).toEqual(['Make b', 'Make a', 'Mine', 'Start']);
    expect(project.server.requests.map(nameOf)).toEqual(['a', 'b', 'a']);
  });

  it('by deleting a file does not get it back unseen', async () => {
    const script = [reply(write('a.txt', ''), write('README.md', 'Bye\n'), submit())];
    const project = await small({ script, settings: { max_rounds: 1 } });
    await project.run('a');
    git(project.repo, 'rm', '--quiet', 'README.md');
    commit(project.repo);
    writeFiles(project.vault, { 'REINS.local.md': '---\nmerge: auto\nlint_cmd: "true"\n---\n' });
    expect((await project.approve('a')).run!.proof!.holds.join()).toContain('README.md');
    expect(existsSync(join(project.repo, 'README.md'))).toBe(false);
  });

  it('with its own form of a test that had joined the change costs no request', async () => {
    const project = await small({ tasks: { a: fileTask('a', { verify_cmd: 'sh check.sh' }) } });
    writeFiles(project.repo, { 'check.sh': 'test -f a.txt\n' });
    await project.run('a');
    commit(project.repo, { 'check.sh': 'test -s a.txt\n' });
    expect((await project.approve('a')).status).toBe('needs_review');
    expect(project.server.requests).toHaveLength(1);
  });
});

it.runIf(existsSync('/dev/full'))('a full disk pauses the queue, and the next run goes on', async () => {
  const project = await working({ tasks: pair });
  const journal = new ProjectPlaces(project.env.REINS_HOME, project.vault).run(
    (await project.card('b')).run!.id,
  );
  symlinkSync('/dev/full', journal);
  await project.answer();
  expect((await project.engine.refresh()).paused!.reason).toBe('The disk is full.');

  rmSync(journal);
  expect((await project.run('b')).status).toBe('needs_review');
  expect(project.server.requests).toHaveLength(2);
});

it('context is the first request, with dependencies and the reason for a rejection', async () => {
  const project = await small({ tasks: pair });
  await project.runAll();
  await project.reject('b', 'Too plain.');
  const { opening } = await project.engine.context('b');
  await project.run('b');
  expect(project.server.requests[2].opening).toBe(opening);
});

it('a held change lands on its own branch once the user has switched away', async () => {
  const project = await small();
  await project.run('a');
  writeFiles(project.repo, { 'a.txt': 'mine\n' });
  expect((await project.approve('a')).run!.held).toContain('a.txt');
  git(project.repo, 'switch', '--quiet', '-c', 'other');
  await project.approve('a');
  expect([git(project.repo, 'show', 'main:a.txt'), read(project.repo, 'a.txt')]).toEqual(['a', 'mine\n']);
});
