import { renameSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { blockingReader } from '../../src/system/blocking-files';
import { diskStore } from '../../src/vault/disk-store';
import { Vault } from '../../src/vault/vault';
import { type Files, latch, read, scratch, writeFiles } from '../support/scratch';
import { note, open } from './project';

/** Old enough for its size and time to be trusted. */
function writeSettled(root: string, files: Files, seconds = 1e9) {
  writeFiles(root, files);
  for (const path of Object.keys(files)) utimesSync(join(root, path), seconds, seconds);
}

test('what has not changed stays the same object', async () => {
  const { root, vault, project } = await open({ 'tasks/a.md': '', 'tasks/b.md': 'See [[gone]].' });
  expect(await vault.load()).toBe(project);
  expect(await vault.current()).toBe(project);
  writeFiles(root, { 'tasks/0.md': '', 'tasks/a.md': '# New' });
  const { tasks } = await vault.load();
  expect(tasks[1].title).toBe('New');
  expect(tasks[2]).toBe(project.tasks[1]);
});

test.each([
  [note('verify_cmd: b', 'Text'), true],
  [note('verify_cmd: a', 'Other text'), true],
  [note('status: done\nverify_cmd: a\nlast_run: "[[log]]"', 'Text'), false],
])('the revision of %j is new: %s', async (text, isNew) => {
  const { root, vault, project } = await open({ 'tasks/a.md': note('verify_cmd: a', 'Text') });
  writeFiles(root, { 'tasks/a.md': text });
  expect((await vault.readTask('a')).revision !== project.tasks[0].revision).toBe(isNew);
  expect((await vault.load()).tasks[0]).not.toBe(project.tasks[0]);
});

test('after any edits, a project is as a fresh scan finds it', async () => {
  const keys = [
    '',
    'id: b',
    'depends_on: b',
    'depends_on: [a, x]',
    'aliases: x',
    'part_of: a',
    'part_of: a\nstatus: draft',
    'contracts: c',
    'flow: f',
    'files: a',
  ];
  const paths = ['tasks/a', 'tasks/b', 'tasks/c', 'manual/m', 'contracts/c', 'flows/f'];
  const edit = fc.tuple(
    fc.constantFrom(...paths),
    fc.option(fc.constantFrom(...keys), { freq: 6 }),
    fc.constantFrom('', '[[m]]', '## step'),
  );
  const property = fc.property(fc.array(edit, { minLength: 15, maxLength: 15 }), async (edits) => {
    const { root, vault } = await open({});
    for (const [index, [path, keys, body]] of edits.entries()) {
      if (keys === null) rmSync(join(root, `${path}.md`), { force: true });
      else writeSettled(root, { [`${path}.md`]: note(keys, body) }, 1e9 + index);
      expect(await vault.load()).toEqual(await new Vault(vault.store).load());
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 8 });
});

test('a renamed note keeps its dependents and gets its status', async () => {
  const { root, vault } = await open({ 'tasks/a.md': note('id: x'), 'tasks/b.md': note('depends_on: x') });
  renameSync(join(root, 'tasks/a.md'), join(root, 'tasks/c.md'));
  await vault.setTaskKeys('x', { status: 'done' });
  expect((await vault.current()).tasks).toMatchObject([
    { dependsOn: ['x'] },
    { path: 'tasks/c.md', status: 'done' },
  ]);
  rmSync(join(root, 'tasks/c.md'));
  await expect(vault.readTask('x')).rejects.toThrow('is gone');
  expect((await vault.current()).tasks).toMatchObject([{ id: 'b', broken: true }]);
});

test('a task is read as it is now, even if its size and time say nothing', async () => {
  const { root, vault } = await open({});
  writeSettled(root, { 'tasks/a.md': note('allowed_files: old') });
  await vault.load();
  writeSettled(root, { 'tasks/a.md': note('allowed_files: new') });
  expect((await vault.readTask('a')).allowedFiles).toEqual(['new']);
});

describe('a new status', () => {
  test('costs no scan', async () => {
    const { vault, project } = await open({ 'tasks/a.md': '[[b]]', 'tasks/b.md': '' });
    const list = vi.spyOn(vault.store, 'list');
    await vault.setTaskKeys('a', { status: 'running', lastRun: 'auto/runs/2026-01-02/a-1.md' });
    const { tasks } = await vault.current();
    expect(tasks[0]).toMatchObject({ status: 'running', lastRun: 'auto/runs/2026-01-02/a-1.md' });
    expect(tasks[1]).toBe(project.tasks[1]);
    expect(list).not.toHaveBeenCalledWith('tasks');
  });

  test('that accepts a part makes the whole wait for it', async () => {
    const { vault, project } = await open({
      'tasks/a.md': '',
      'tasks/b.md': note('status: draft\npart_of: a'),
    });
    expect(project.tasks[0].dependsOn).toEqual([]);
    await vault.setTaskKeys('b', { status: 'todo' });
    expect((await vault.current()).tasks[0].dependsOn).toEqual(['b']);
  });

  test('is not undone by a scan that had already read the note', async () => {
    const { root, vault } = await open({ 'tasks/a.md': '[[gone]]' });
    const [reached, release] = [latch(), latch()];
    vault.store.listVault = async () => (reached.open(), await release.opened, []);
    const scanning = vault.load();
    await reached.opened;
    writeFiles(root, { 'tasks/a.md': note('status: done', '[[gone]]') });
    const reading = vault.readTask('a');
    await vault.current();
    release.open();
    await Promise.all([scanning, reading]);
    expect((await vault.current()).tasks[0].status).toBe('done');
  });
});

test('a cache spares the reading, and a torn one only costs time', async () => {
  const [root, home] = [scratch({ 'REINS.md': '' }), scratch()];
  writeSettled(
    root,
    Object.fromEntries(Array.from({ length: 60 }, (_, n) => [`tasks/t${n}.md`, `# Task ${n}`])),
  );
  async function load() {
    const store = await diskStore(root, blockingReader);
    const reads = vi.spyOn(store, 'readBytes');
    const { tasks } = await new Vault(store, { cacheFile: join(home, 'cache') }).load();
    return { tasks, read: reads.mock.calls.filter(([path]) => path.startsWith('tasks/')).length };
  }
  const first = await load();
  expect(await load()).toEqual({ tasks: first.tasks, read: 0 });
  writeFiles(home, { cache: read(home, 'cache').slice(0, -9) });
  expect(await load()).toEqual({ tasks: first.tasks, read: 60 });
  writeSettled(root, { 'tasks/t0.md': '# Task X' }, 1e9 + 1);
  expect(await load()).toEqual({
    tasks: first.tasks.with(0, { ...first.tasks[0], title: 'Task X', revision: expect.any(Number) }),
    read: 1,
  });
});

test("an editor's unsaved text is checked against the other notes, and changes nothing", async () => {
  const { vault, project } = await open({ 'tasks/a.md': '', 'tasks/b.md': note('depends_on: a') });
  expect(await vault.problemsIn('tasks/a.md', note('depends_on: b'))).toMatchObject([{ line: 2 }]);
  expect(await vault.problemsIn('tasks/new.md', note('id: a'))).toMatchObject([{ line: 2 }]);
  expect(await vault.problemsIn('FORBIDDEN.md', '- paths: `a`')).toMatchObject([{ severity: 'fatal' }]);
  expect(await vault.problemsIn('manual/a.md', note('alowed_files: a'))).toEqual([]);
  expect(await vault.load()).toBe(project);
});

describe('hidden tests', () => {
  const task = { 'tasks/login.md': note('id: AUTH-1'), 'tasks/other.md': '' };

  test.each(['auth-1', 'login'])('in hidden/%s are laid out as in the repository', async (folder) => {
    const files = {
      [`hidden/${folder}/test/a.js`]: 'a',
      [`hidden/${folder}/.DS_Store`]: '',
      'hidden/README.md': '',
    };
    const { vault, problems } = await open({ ...task, ...files });
    expect(problems).toEqual([]);
    expect(await vault.hiddenFiles('AUTH-1')).toEqual([{ path: 'test/a.js', bytes: Buffer.from('a') }]);
    expect(await vault.hiddenFiles('other')).toEqual([]);
  });

  test.each([
    ['hidden/auth-2/a.js', 'hidden/auth-2'],
    ['hidden/a.js', 'hidden/a.js'],
    ['hidden/login/a.sync-conflict-20260102-101010-ABCDEFG.js', undefined],
  ])('%s stops every run', async (file, path) => {
    const { project } = await open({ ...task, [file]: '' });
    expect(project.problems).toMatchObject([{ path: path ?? file, severity: 'fatal' }]);
  });

  test('in a folder called Hidden either count or stop every run', async () => {
    const { vault, problems } = await open({ ...task, 'Hidden/login/a.js': '' });
    expect([...problems, ...(await vault.hiddenFiles('AUTH-1'))]).toHaveLength(1);
  });
});

describe('a path that is copied from the disk', () => {
  const repo = () => scratch({ '.git/HEAD': '' });
  const settings = (repo: string, more = '') => ({ 'REINS.md': note(`repo: ${repo}\n${more}`) });

  test.each([
    [
      'REINS.md',
      (at: string, repo: string) => settings(repo, `protected_files: [${at}]`)['REINS.md'],
      'fatal',
    ],
    ['REINS.local.md', (at: string) => note(`protected_files: [${at}]`), 'fatal'],
    ['FORBIDDEN.md', (at: string) => `- path: \`${at}\``, 'fatal'],
    ['FORBIDDEN.md', (at: string) => `- pattern: \`any\` in \`${at}\``, 'fatal'],
    ['contracts/a.md', (at: string) => note(`files: [${at}]`, 'Never throws.'), 'fatal'],
    ['tasks/a.md', (at: string) => note(`allowed_files: [${at}]`), 'error'],
    ['tasks/a.md', (at: string) => note(`edits_tests: [${at}]`), 'error'],
  ])('is refused in %s, with the right one', async (path, text, severity) => {
    const root = repo();
    const problemsWith = async (at: string) =>
      (await open({ ...settings(root), [path]: text(at, root) })).project.problems;
    expect(await problemsWith(`${root}/src/a.ts`)).toMatchObject([
      { path, severity, message: expect.stringMatching(/on this device.*: src\/a\.ts$/) },
    ]);
    expect(await problemsWith('/src/a.ts')).toEqual([]);
  });

  test('is sent as context, and is left alone where the repository has such a folder', async () => {
    const root = repo();
    const { vault } = await open({ ...settings(root), 'tasks/a.md': note(`context: [${root}/src/a.ts]`) });
    expect((await vault.readTask('a')).context).toEqual(['src/a.ts']);
    writeFiles(root, { [`.${root}/src/a.ts`]: '' });
    expect((await open(settings(root, `protected_files: [${root}/src]`))).problems).toEqual([]);
  });
});

test('a task is part of only one other', async () => {
  const { problems } = await open({
    'tasks/a.md': '',
    'tasks/b.md': '',
    'tasks/c.md': note('part_of: [a, b]'),
  });
  expect(problems).toEqual([expect.stringContaining('takes one task')]);
});
