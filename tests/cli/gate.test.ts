import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { breakSandbox, reins, trustedProject } from '../support/cli';
import { CALCULATOR, makeProject } from '../support/project';
import { cleanEnv, commit, git, scratch, writeFiles } from '../support/scratch';

const notes = {
  'FORBIDDEN.md': `- path: \`core/**\` Written by hand.
- pattern: \`debugger\` 100% banned.
- import: \`lodash\`
- review: \`db/**\`
- Add no global state.
`,
  'contracts/add.md':
    '---\nfiles: [src/add.js]\ncoverage: 90\n---\n```js\nexport const add = (a, b) => 0;\n```\n',
};

/** Untrusted, with the notes committed in the repository, and with no key. */
async function projectInRepo() {
  const project = await makeProject({ notes, inRepo: 'notes' });
  commit(project.repo);
  return { ...project, env: cleanEnv() };
}

const places = (annotations) => annotations.map(({ path, line }) => [path, line].filter(Boolean).join(':'));

test('judges staged, unstaged and untracked files, with no trust, key or sandbox, and changes nothing', async () => {
  const project = await projectInRepo();
  const { repo, vault } = project;
  breakSandbox(project);
  writeFiles(repo, { 'test/add.test.js': '// rewritten by hand\n', 'db/1.sql': 'select 1;\n' });
  writeFiles(vault, {
    'tasks/next.md': 'Remove each debugger.\n',
    'FORBIDDEN.md': `${notes['FORBIDDEN.md']}- pattern: \`alert\`\n`,
  });
  git(repo, 'init', '--quiet', 'nested');
  const innocent = await reins(project, 'gate', '--json');
  expect(innocent.code).toBe(0);
  expect(innocent.json()).toMatchObject({ passed: true, files: ['db/1.sql', 'test/add.test.js'] });
  expect(places(innocent.json().warnings)).toEqual(['db/1.sql', 'notes/FORBIDDEN.md']);

  writeFiles(repo, { 'core/a.txt': 'a\n' });
  git(repo, 'add', 'core');
  writeFiles(repo, {
    'src/add.js': `${CALCULATOR['src/add.js']}export const extra = 1;\n`,
    'src/new.js': `import 'lodash';\n${'debugger;\n'.repeat(20)}`,
  });
  const index = readFileSync(join(repo, '.git/index'));
  const guilty = await reins(project, 'gate', '--json');
  const { findings, unjudged } = guilty.json();
  expect(guilty.code).toBe(1);
  expect(findings).toHaveLength(23);
  expect(places(findings)).toEqual(
    expect.arrayContaining(['core/a.txt', 'src/new.js:1', 'src/new.js:21', 'src/add.js:2']),
  );
  expect(unjudged).toEqual([
    expect.stringContaining('Add no global state.'),
    expect.stringContaining('Coverage of 90%'),
    expect.stringContaining('Import rules, for db/1.sql'),
    expect.stringContaining('Contracts, for db/1.sql'),
  ]);
  expect(readFileSync(join(repo, '.git/index'))).toEqual(index);
});

test('judges a branch since it parted from the base, with escaped annotations under Actions', async () => {
  const project = await projectInRepo();
  const { repo, env } = project;
  commit(repo, { 'old.js': 'debugger;\n' });
  git(repo, 'checkout', '--quiet', '--detach');
  const head = commit(repo, { 'a,b:c%\n::stop-commands::x.js': 'debugger; // ::warning::x\n' });
  git(repo, 'checkout', '--quiet', 'main');
  commit(repo, { 'core/later.txt': 'on main\n' });
  git(repo, 'checkout', '--quiet', head);

  const { code, stdout } = await reins(
    { ...project, env: { ...env, GITHUB_ACTIONS: 'true' } },
    'gate',
    '--base',
    'main',
  );
  expect(code).toBe(1);
  expect(stdout.trimEnd().split('\n')).toEqual([
    expect.stringMatching(
      /^::error file=a%2Cb%3Ac%25%0A%3A%3Astop-commands%3A%3Ax\.js,line=1,title=Reins::.*100%25 banned/,
    ),
    expect.stringMatching(/^::notice title=Reins::Not judged: Add no global state/),
    '1 file changed, 1 finding, 1 rule not judged.',
  ]);
  expect(await reins(project, 'gate', '--base=--all')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('no branch or commit "--all"'),
  });

  writeFiles(project.vault, { 'contracts/add.md': '---\nfiles: [src/add.js\n---\n' });
  expect(await reins(project, 'gate')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('contracts/add.md'),
  });
});

test('as a pre-commit hook it judges what git is about to commit, also in a linked worktree', async () => {
  const project = await makeProject({ notes });
  const { repo, vault, env } = project;
  const command = `HOME=${env.HOME} REINS_HOME=${env.REINS_HOME} ${process.execPath} ${inject('cli')} gate --staged --vault ${vault}`;
  const linked = join(scratch(), 'linked');
  git(repo, 'worktree', 'add', '--quiet', linked);
  writeFiles(repo, { '.git/hooks/pre-commit': `#!/bin/sh\n${command}\n` });
  chmodSync(join(repo, '.git/hooks/pre-commit'), 0o755);

  writeFiles(linked, { 'ok.txt': 'fine\n', 'src/add.js': `${CALCULATOR['src/add.js']}debugger;\n` });
  git(linked, 'add', 'ok.txt');
  expect(() => git(linked, 'commit', '--all', '-m', 'All')).toThrow(
    /error src\/add\.js:2: FORBIDDEN\.md bans/,
  );
  git(linked, 'commit', '-m', 'Only what is staged');

  expect(await reins(project, 'gate')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('reins trust'),
  });
});

test('a rule that misses its files by letter case is named here, and by `reins check`', async () => {
  const project = await trustedProject({
    notes: { 'FORBIDDEN.md': '\n- path: `Src/**`\n' },
    inRepo: 'notes',
  });
  const message = expect.stringContaining('the repository has `src`');
  expect((await reins(project, 'gate', '--json')).json().warnings).toContainEqual({
    path: 'notes/FORBIDDEN.md',
    line: 2,
    message,
  });
  const { code, stdout } = await reins(project, 'check');
  expect([code === 0, stdout]).toEqual([false, message]);
});
