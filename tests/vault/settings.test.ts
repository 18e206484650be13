import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { KEY_PAGES, withKeyTable } from '../../scripts/docs/settings-tables';
import { DEFAULT_SETTINGS } from '../../src/vault/notes/settings';
import { everythingIn, read, scratch } from '../support/scratch';
import { note, open } from './project';

test('an empty REINS.md gives the defaults', async () => {
  const { project } = await open({});
  expect(project.problems).toEqual([]);
  expect(project.settings).toEqual({
    copyFiles: [],
    services: [],
    protectedFiles: [],
    memoryFolders: [],
    merge: 'review',
    parallel: 3,
    maxRounds: 5,
    commandTimeout: 600,
    overBudget: 'pause',
    tokenBudget: 500_000,
    dailyTokenBudget: 20e6,
    dailyCostBudget: 20,
    evalTokenBudget: 2e6,
    maxComplexity: 15,
    maxSimilarity: 85,
    commitVault: false,
    weeklyScan: false,
    tasksFolder: 'tasks',
    decisionsFolder: 'decisions',
  });
});

test.each([
  ['testCmd: npm test', { testCmd: 'npm test' }],
  ['Command-Timeout: 10m', { commandTimeout: 600 }],
  ['daily_cost_budget: $2.50', { dailyCostBudget: 2.5 }],
  ['daily_cost_budget: 0', { dailyCostBudget: 0 }],
  ['token_budget: 50万', { tokenBudget: 500_000 }],
  ['coverage: 90%', { coverage: 90 }],
  ['commit_vault: Yes', { commitVault: true }],
  ['services: [5432, localhost:6379, /run/db.sock]', { services: ['5432', '6379', '/run/db.sock'] }],
  ['protected_files: ["*.sql", ./*.md, db/]', { protectedFiles: ['**/*.sql', '*.md', 'db'] }],
  ['protected_files: 【“db/a.sql”，src\u200b】', { protectedFiles: ['db/a.sql', 'src'] }],
  ['commit_vault: ｙｅｓ\ncoverage: 0.5%', { commitVault: true, coverage: 0.5 }],
  ['model: openrouter/meta/llama-3:free', { model: 'openrouter/meta/llama-3:free' }],
  ['branch: 1.10', { branch: '1.10' }],
  ['lint_cmd: #off for now\nmodel:\ntags: [project]\ncssclasses: wide', DEFAULT_SETTINGS],
])('%j', async (typed, expected) => {
  const { project, problems } = await open({ 'REINS.md': note(typed) });
  expect(problems).toEqual([]);
  expect(project.settings).toMatchObject(expected);
});

test('REINS.local.md overrides keys and adds conventions', async () => {
  const { project } = await open({
    'REINS.md': note('parallel: 2\nmerge: auto', 'Shared.\n'),
    'REINS.local.md': note('parallel: 8', 'Mine.\n'),
  });
  expect(project).toMatchObject({
    settings: { parallel: 8, merge: 'auto' },
    conventions: 'Shared.\n\nMine.',
  });
});

describe('what would drop a guard stops every run', () => {
  test.each([
    [note('test_cmnd: x'), 2, 'Did you mean `test_cmd`?'],
    [note('test_command: x'), 2, 'Did you mean `test_cmd`?'],
    [note('protected: [db]'), 2, 'Did you mean `protected_files`?'],
    [note('checks:\n  test_cmd: x'), 2, 'has no effect under `checks`'],
    [`# Project\n${note('test_cmd: x')}`, 3, 'has no effect here'],
    [note('merge: always'), 2, 'must be one of review, auto, earned'],
    [note('daily_cost_budget: 2,5'), 2, 'must be a number'],
    [note('coverage: 120'), 2, 'at most 100'],
    [note('coverage: 0.9'), 2, 'Write 90%, or 0.9%'],
    [note('protected_files: db／＊.sql'), 2, 'Write: db/*.sql'],
    [note('checks:\n  coverage_cmd: x'), 2, 'has no effect under `checks`'],
    ['daily_token_budget: 1m', 1, 'has no effect here'],
    [note('services: db.example.com:5432'), 2, 'ports on this machine'],
    [note('base_url: x'), 2, 'never hold a key or name an endpoint'],
    [note('branch: --force'), 2, 'name of a branch'],
    [note('tasks_folder: .'), 2, 'cannot hold the project itself'],
    [note('<<<<<<< HEAD\nmerge: auto\n=======\nmerge: review\n>>>>>>> b'), 2, 'merge conflict'],
  ])('%j', async (text, line, cause) => {
    const { project, problems } = await open({ 'REINS.md': text });
    expect(project.problems).toMatchObject([{ path: 'REINS.md', line, severity: 'fatal' }]);
    expect(problems[0]).toContain(cause);
  });

  test.each([
    ['REINS 2.md', 'conflict copy'],
    ['REINS.sync-conflict-20260102-101010-ABCDEFG.md', 'conflict copy'],
    ['FORBIDDEN (Conflicted copy Phone 202601021010).md', 'conflict copy'],
    ['FORBIDDEN-DESKTOP-AB12CD3.md', 'conflict copy'],
    ['contracts/a (conflicted copy 2026-01-02).md', 'conflict copy'],
    ['FORBIDEN.md', 'Rename it to FORBIDDEN.md'],
    ['FORBIDDEN.md.md', 'Rename it to FORBIDDEN.md'],
    ['FORBIDDEN.txt', 'Rename it to FORBIDDEN.md'],
    ['REINS-local.md', 'Rename it to REINS.local.md'],
    ['contract/a.md', 'Rename it to contracts'],
  ])('a file called %s', async (path, cause) => {
    const { project } = await open({ [path]: note('files: [a.ts]') });
    expect(project.problems).toMatchObject([{ severity: 'fatal', message: expect.stringContaining(cause) }]);
  });

  test('other files that are called alike do not', async () => {
    const paths = ['Forbidden fruit.md', 'forbidden.png', 'FORBIDDEN.md.bak', 'contract/lease.md'];
    expect((await open(Object.fromEntries(paths.map((path) => [path, 'Text.'])))).problems).toEqual([]);
  });
});

test.each([
  ['work', { 'work/a.md': '' }, 'work'],
  ['backlog', { 'backlog/config.yml': '', 'backlog/tasks/a.md': '' }, 'backlog/tasks'],
])('tasks_folder: %s', async (typed, files, folder) => {
  const { project } = await open({ 'REINS.md': note(`tasks_folder: ${typed}`), ...files });
  expect(project).toMatchObject({ settings: { tasksFolder: folder }, tasks: [{ id: 'a' }], problems: [] });
});

test('a folder is found in a repository that is named from the home folder', async () => {
  vi.stubEnv('HOME', scratch({ 'shop/work/a.md': '' }));
  onTestFinished(() => void vi.unstubAllEnvs());
  const { project } = await open({ 'REINS.md': note('repo: ~/shop\ntasks_folder: work') });
  expect(project).toMatchObject({ tasks: [{ id: 'a' }], problems: [] });
});

test('a leading slash means the vault before it means the disk', async () => {
  const outside = scratch({ 'other.md': '' });
  const settings = { 'REINS.md': note(`tasks_folder: ${outside}`) };
  expect((await open({ ...settings, [`.${outside}/a.md`]: '' })).project.tasks).toMatchObject([{ id: 'a' }]);
  expect((await open(settings)).project.tasks).toMatchObject([{ id: 'other' }]);
});

test('setting a key keeps the rest, and a wrong value is refused', async () => {
  const { root, vault } = await open({ 'REINS.md': note('# Ours\nParallel: 2 # slow', 'Text') });
  await vault.setSettings({ parallel: 4, test_cmd: 'go test ./... # all' });
  await expect(vault.setSettings({ parallel: 0 })).rejects.toThrow('at least 1');
  expect(read(root, 'REINS.md')).toBe(
    note('# Ours\nParallel: 4 # slow\ntest_cmd: "go test ./... # all"', 'Text'),
  );
  expect((await vault.current()).settings.parallel).toBe(4);
});

test.each([
  [
    'copy_files:\n  - a\n  - b\n# Next\nparallel: 2',
    ['c', '*d'],
    'copy_files:\n  - c\n  - "*d"\n# Next\nparallel: 2',
  ],
  ['copy_files: # Why\n- a\n\nparallel: 2', ['c', 'd'], 'copy_files: # Why\n- c\n- d\n\nparallel: 2'],
  ['copy_files:\n- a\n- b', [], 'copy_files:\n  []'],
  ['copy_files: [\n  a,\n  b\n  ] # Why', ['c'], 'copy_files: [c] # Why'],
  ['copy_files: |\n  a\n  b\nparallel: 2', ['c'], 'copy_files: [c]\nparallel: 2'],
])('a list is set over %j', async (before, files, after) => {
  const crlf = (keys: string) => note(keys).replaceAll('\n', '\r\n');
  const { root, vault } = await open({ 'REINS.md': crlf(before) });
  await vault.setSettings({ copy_files: files });
  expect(read(root, 'REINS.md')).toBe(crlf(after));
});

test('a newer format is refused by name, and its notes are left untouched', async () => {
  const { root, vault, project } = await open({
    'REINS.md': note('format: 2\nmerge: new'),
    'tasks/a.md': '',
  });
  const before = everythingIn(root);
  expect(project.problems).toMatchObject([{ severity: 'fatal', message: expect.stringContaining('Update') }]);
  await expect(vault.setTaskKeys('a', { status: 'done' })).rejects.toThrow('format 2');
  await expect(vault.setSettings({ parallel: 2 })).rejects.toThrow('format 2');
  await expect(vault.createTask({ title: 'b', body: '' })).rejects.toThrow('format 2');
  expect(everythingIn(root)).toBe(before);
});

test.each(Object.keys(KEY_PAGES))('%s follows the schema; else run `npm run docs`', (path) => {
  expect(read(path)).toBe(withKeyTable(path, read(path)));
});
