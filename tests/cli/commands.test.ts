import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { reins, trustedProject } from '../support/cli';
import { ask, KEY, reply, submit, write } from '../support/model-server';
import { BAD_ADD, CALCULATOR, FIX_ADD, fileTask, GOOD_ADD, makeProject, task } from '../support/project';
import { cleanEnv, commit, everythingIn, git, gitRepo, read, scratch, writeFiles } from '../support/scratch';

test('a task goes from run to review, landing and rollback', async () => {
  const project = await trustedProject({ script: [reply(write('src/add.js', BAD_ADD), submit()), FIX_ADD] });
  const run = await reins(project, 'run', 'add');
  expect(run).toMatchObject({ code: 0, stderr: '' });
  expect(run.stdout).toMatch(
    /round 1 failed: .*\n[^]*round 2: every gate passed\nadd: needs_review\. Verified in 2/,
  );
  expect(run.stdout).not.toContain('\x1b');

  expect((await reins(project, 'show', 'add')).stdout).toMatch(/^verify +pass/m);
  const { commit, diff } = (await reins(project, 'diff', 'add', '--json')).json();
  expect(diff).toContain(`+${GOOD_ADD}`);
  expect(await reins(project, 'approve', 'add', '--commit', 'f'.repeat(40))).toMatchObject({ code: 2 });
  const approved = await reins(project, 'approve', 'add', '--commit', commit, '--json');
  expect(approved.json().tasks).toMatchObject([{ id: 'add', status: 'done', rounds: 2 }]);
  expect(read(project.repo, 'src/add.js')).toBe(GOOD_ADD);

  expect(await reins(project, 'run', '--all')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('No task'),
  });
  expect(everythingIn(project.vault) + everythingIn(project.env.HOME)).not.toContain(KEY);
});

test('a question is answered with retry, and a change is rejected, fixed by hand and rolled back', async () => {
  const script = [reply(ask('Which file?')), reply(write('a.txt', 'model\n'), submit())];
  const project = await trustedProject({ files: { 'x.txt': '' }, tasks: { a: fileTask('a') }, script });
  expect(await reins(project, 'run', 'a')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('Which file?'),
  });
  expect(await reins(project, 'retry', 'a', '-m', 'The first one.')).toMatchObject({ code: 0 });
  expect(project.server.requests[1].last).toContain('The first one.');
  expect((await reins(project, 'reject', 'a', '--json')).json().tasks).toMatchObject([{ status: 'todo' }]);

  writeFiles((await reins(project, 'open', 'a')).stdout.trimEnd(), { 'a.txt': 'mine\n' });
  await reins(project, 'retry', 'a');
  await reins(project, 'approve', 'a');
  expect(read(project.repo, 'a.txt')).toBe('mine\n');
  commit(project.repo, { 'a.txt': 'later\n' });
  expect(await reins(project, 'rollback', 'a')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('a: done. It was not rolled back. Later work conflicts in a.txt.'),
  });
  git(project.repo, 'revert', '--no-edit', 'HEAD');
  expect(await reins(project, 'rollback', 'a')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Rolled back'),
  });
  expect(existsSync(join(project.repo, 'a.txt'))).toBe(false);
});

test('list needs no trust, and check and context need no key', async () => {
  const made = await makeProject({
    tasks: { a: fileTask('a'), b: fileTask('b', { depends_on: ['[[a]]'] }) },
  });
  const project = { ...made, env: cleanEnv() };
  expect((await reins(project, 'list', '--json')).json()).toEqual({
    tasks: [
      { id: 'a', title: 'Make a', path: 'tasks/a.md', status: 'todo', depends_on: [], ready: true },
      { id: 'b', title: 'Make b', path: 'tasks/b.md', status: 'todo', depends_on: ['a'], ready: false },
    ],
    problems: [],
  });
  expect((await reins(project, 'list', '--ready')).stdout).toBe('a  todo  Make a\n');
  expect(await reins(project, 'check')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('reins trust'),
  });
  await reins(project, 'trust');
  expect((await reins(project, 'context', 'a')).stdout).toMatch(/Create a\.txt[^]*\d+ +in all/);
  expect(made.server.requests).toEqual([]);
});

test('doctor tries everything, and integrate runs its command', async () => {
  const settings = { test_cmd: 'true', lint_cmd: 'no-such-linter', integration_cmd: 'test -f nothing' };
  const project = await trustedProject({ settings, script: [{ text: 'OK' }] });
  const doctor = await reins(project, 'doctor', '--json');
  const states = Object.fromEntries(doctor.json().checks.map(({ name, state }) => [name, state]));
  expect(states).toMatchObject({ sandbox: 'ok', git: 'ok', test_cmd: 'ok', lint_cmd: 'failed', model: 'ok' });
  expect(doctor.code).toBe(1);
  expect(await reins(project, 'integrate')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^fail/),
  });
});

test('init detects the commands, overwrites nothing, and is found from below and named from above', async () => {
  const repo = gitRepo(CALCULATOR);
  const env = cleanEnv();
  const at = (vault: string) => ({ vault, env });
  writeFiles(repo, { 'notes/FORBIDDEN.md': 'Mine.\n' });
  const { stdout } = await reins(at(repo), 'init', '--vault', 'notes', '--model', 'ollama/coder');
  expect(stdout).toMatch(/test_cmd: npm test[^]*reins --vault notes trust/);
  expect(read(repo, 'notes/FORBIDDEN.md')).toBe('Mine.\n');
  expect((await reins(at(join(repo, 'notes/tasks')), 'list')).stdout).toContain('There are no tasks');
  expect((await reins(at(repo), 'list')).stderr).toContain('add `--vault notes`');
  expect(await reins(at(repo), 'init', '--vault', 'notes')).toMatchObject({ code: 2 });
  expect(git(repo, 'status', '--short')).toBe('?? notes/');

  const vault = scratch();
  expect((await reins(at(vault), 'init', '--repo', repo, '--json')).json().created).toContain('REINS.md');
  expect((await reins(at(vault), 'trust')).stdout).toContain(repo);

  const crowded = gitRepo({ 'decisions/rules.py': '', 'app/tasks/.gitkeep': '', 'app/tasks/mail.py': '' });
  expect((await reins(at(crowded), 'init', '--vault', 'app')).stderr).toContain('holds tasks/mail.py');
  expect((await reins(at(crowded), 'init')).stderr).toContain('holds decisions/rules.py');

  writeFiles(repo, { '.gitignore': '*.log' });
  await reins(at(repo), 'init');
  expect(read(repo, '.gitignore')).toBe('*.log\nREINS.local.md\n');
});

test('text from a note or a model cannot steer the terminal or forge a line', async () => {
  const hostile = 'x\x1b[2J\u009b31m\u202e\r\nother: done.';
  const project = await trustedProject({
    tasks: { 目标: task({ title: hostile }), wide: task() },
    script: () => reply(ask(hostile)),
  });
  const listed = await reins(project, 'list');
  expect(listed.stdout).toMatch(/^wide {2}todo.*\n目标 {2}todo/);
  const outputs = [
    listed,
    await reins(project, 'run', '目标'),
    await reins(project, 'show', '目标', '--json'),
  ];
  for (const { stdout } of outputs) {
    expect(stdout).toContain('other: done.');
    expect(stdout).not.toMatch(/[^\P{Cc}\n]|\u202e|^other/mu);
  }
});

test('init creates the folder that --vault names, as the README has it', async () => {
  const repo = gitRepo({ 'README.md': '' });
  const result = await reins(
    { vault: repo, env: cleanEnv() },
    'init',
    '--vault',
    'docs/reins',
    '--model',
    'ollama/coder',
  );
  expect(result).toMatchObject({ code: 0, stderr: '' });
  expect(read(repo, 'docs/reins/REINS.md')).toBe(
    '---\nformat: 1\nmodel: ollama/coder\n---\n# Conventions\n\nFollow the style of the code around your change.\n',
  );
});

test('the data folder keeps compiled code, and keeps other users from logs and journals', async () => {
  const { vault, env } = await trustedProject();
  const inHome = (folder: string) =>
    readdirSync(join(env.REINS_HOME, folder)).map((name) => join(env.REINS_HOME, folder, name));
  await reins({ vault, env: { ...env, NODE_COMPILE_CACHE: undefined } }, 'run', 'add');
  expect(readdirSync(inHome('compiled')[0]).length).toBeGreaterThan(10);
  expect([...inHome('projects'), ...inHome('repos')].map((path) => statSync(path).mode & 0o777)).toEqual([
    0o700, 0o700,
  ]);
});
