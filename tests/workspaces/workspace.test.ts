import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { commit, git, gitRepo, read, scratch, writeFiles } from '../support/scratch';
import { project } from './project';

const FILES = { 'a.txt': 'a\n', 'src/b.txt': 'b\n', '.gitignore': 'ignored/\nnode_modules/\n.env*\n' };
const LIST = 'find . ! -type d | sort; cat a.txt src/b.txt';
const PRISTINE = './.gitignore\n./a.txt\n./src/b.txt\na\nb\n';

describe('what a command leaves behind', () => {
  it.each([
    ['nothing', 'true', []],
    [
      'edits',
      'echo x > a.txt; echo n > "né w"; rm src/b.txt',
      ['M a.txt', 'A "n\\303\\251 w"', 'D src/b.txt'],
    ],
    ['a mode', 'chmod +x a.txt', ['M a.txt']],
    ['ignored files', 'mkdir -p ignored src/node_modules; touch ignored/x src/node_modules/stub', []],
    ['a folder in place of a file', 'rm a.txt; mkdir a.txt; touch a.txt/x', ['D a.txt', 'A a.txt/x']],
    [
      'a link in place of a folder',
      'mv src moved; ln -s moved src',
      ['A moved/b.txt', 'A src', 'D src/b.txt'],
    ],
    ['a nested repository', 'git init -q sub; touch sub/x', ['A sub/x']],
    ['commits of its own', 'echo x > a.txt; git commit -qam x', ['M a.txt']],
    ['a broken .git', 'echo "gitdir: /nowhere" > .g""it; touch x', ['A x']],
    ['pipes', 'mkfifo src/.gitignore; rm a.txt; mkfifo a.txt', ['D a.txt']],
    ['folders too deep to name', 'for n in {1..30}; do mkdir $(printf %0200d 0); cd 0*; done; touch x', []],
    ['closed folders', 'mkdir d; touch d/x; chmod 0 d/x d src .', ['A d/x']],
    ['names that git refuses', 'mkdir .GIT; touch .GIT/x git~1 $(printf "\\377") x', ['A x']],
  ])('%s: the snapshot is right and the next use is clean', async (_, command, expected) => {
    const { run, change, changed } = await project(FILES);
    expect(changed(await change(command))).toEqual(expected);
    expect((await run(LIST, 'work')).output).toBe(PRISTINE);
  });

  it("cannot make Reins's git run a filter that the user has configured", async () => {
    const { root, change, run } = await project(FILES);
    const ran = join(scratch(), 'ran');
    for (const key of ['clean', 'smudge']) git(root, 'config', `filter.mark.${key}`, `touch ${ran}; cat`);
    const marked = await change('echo "* filter=mark eol=crlf" > .gitattributes; echo x > a.txt');
    expect((await run('cat a.txt', 'check', marked)).output).toBe('x\n');
    expect(existsSync(ran)).toBe(false);
    git(root, 'checkout', '--quiet', marked);
    expect(existsSync(ran)).toBe(true);
  });

  it('never leads Reins out by a backslash', async () => {
    const untracked = { 'node_modules/x': '' };
    const { run, folder } = await project(FILES, { untracked, sandboxed: false });
    writeFiles(folder, { 'check/0/beside/.git/kept': 'kept' });
    await run(String.raw`mkdir '..\beside' 'node_modules/..\..\beside'`);
    expect((await run('ls . node_modules')).output).not.toContain('beside');
    expect(read(folder, 'check/0/beside/.git/kept')).toBe('kept');
  });

  it('never leads Reins through a link', async () => {
    const outside = scratch({ 'b.txt': 'mine', 'other.txt': 'mine' });
    const untracked = { 'src/.env': 'A=1', 'src/node_modules/x': '' };
    const { change, run } = await project(FILES, { untracked, settings: { copyFiles: ['src/.env'] } });
    const linked = await change(`mv src old; ln -s ${outside} src`);
    await run('true', 'check', linked);
    await run(`mv src old; ln -s ${outside} src`);
    await run('true');
    expect(readdirSync(outside).map((name) => read(outside, name))).toEqual(['mine', 'mine']);
  });
});

it("leaves the user's git folder as it was, but for objects", async () => {
  const { root, change } = await project(FILES);
  const state = () =>
    execFileSync('sh', ['-c', 'find . -name objects -prune -o -type f -print | sort | xargs cksum'], {
      cwd: root,
    });
  const before = state();
  await change('echo x > a.txt; git stash; git config user.name Other; touch new');
  expect(state()).toEqual(before);
});

it('keeps notes out of the workspace and in the commit', async () => {
  const { run, change, changed } = await project({ ...FILES, 'notes/task.md': 'task' }, { omit: ['notes'] });
  expect((await run(LIST)).output).toBe(PRISTINE);
  const moved = await change('mkdir notes; echo x > notes/task.md; touch notes/new.md; mv a.txt c.txt');
  expect(changed(moved)).toEqual(['D a.txt', 'A c.txt']);
});

it('resolves only paths that the model may use', async () => {
  const options = { omit: ['notes'], untracked: { 'node_modules/x/index.js': '' } };
  const { workspaces, head, root } = await project(FILES, options);
  const outside = scratch();
  await workspaces.use(head, 'work', async (workspace) => {
    await workspace.run(
      `ln -s a.txt in; ln -s ${outside} out; ln -s ${outside}/new dangling; ln -s loop loop`,
    );
    await workspace.run(String.raw`touch 'out\x'; ln -s 'out\x' slanted; ln -s missing/../circle circle`);
    const allowed = {
      './src/../a.txt': 'a.txt',
      in: 'a.txt',
      'new/deep/x': 'new/deep/x',
      [`${root}/a.txt`]: 'a.txt',
    };
    for (const [typed, path] of Object.entries(allowed)) {
      expect(await workspace.resolve(typed)).toEqual({ path, absolute: join(workspace.root, path) });
    }
    const refused = [
      '../x',
      outside,
      'out/x',
      'dangling',
      'loop',
      'slanted',
      'circle',
      'a\0',
      '.git/config',
      'src/.GIT/x',
      'notes/a.md',
      'node_modules/x/index.js',
    ];
    for (const typed of refused) expect(await workspace.resolve(typed), typed).toHaveProperty('refusal');
  });
});

describe('git for commands', () => {
  it('has the visible files and no history', async () => {
    const { root, run } = await project(
      { ...FILES, 'notes/hidden.js': 'HIDDEN', old: 'DELETED' },
      { omit: ['notes'] },
    );
    git(root, 'rm', '--quiet', 'old');
    const script =
      'git status --short; git ls-files; git cat-file --batch-all-objects --batch | grep -ac "HIDDEN\\|DELETED"';
    expect((await run(script, 'check', commit(root))).output).toBe('.gitignore\na.txt\nsrc/b.txt\n0\n');
  });

  it('is there for a check that calls it quietly from a script', async () => {
    const script = 'echo x > a.txt; test -z "$(git status --short 2>/dev/null)"';
    const { run } = await project({ ...FILES, 'check.sh': script });
    expect((await run('sh check.sh')).code).toBe(1);
  });
});

describe('submodules and large files', () => {
  it('fills a submodule, or says how to', async () => {
    const { root, run, change, changed } = await project(FILES);
    git(
      root,
      '-c',
      'protocol.file.allow=always',
      'submodule',
      '--quiet',
      'add',
      gitRepo({ 'lib.txt': 'lib' }),
      'sub',
    );
    const base = commit(root);
    expect(changed(await change('echo x > sub/lib.txt; touch sub/extra new', base), base)).toEqual(['A new']);
    expect((await run('cat sub/*', 'work', base)).output).toBe('lib');
    git(root, 'submodule', '--quiet', 'deinit', '--force', 'sub');
    await expect(run('true', 'check', base)).rejects.toMatchObject({
      next: expect.stringContaining('submodule update'),
    });
  });

  it('fills LFS files without the program, and keeps their pointers in the commit', async () => {
    const id = createHash('sha256').update('big').digest('hex');
    const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${id}\nsize 3\n`;
    const { root, run, change, changed } = await project({
      'x.bin': pointer,
      '.gitattributes': '*.bin filter=lfs',
    });
    writeFiles(root, { [`.git/lfs/objects/${id.slice(0, 2)}/${id.slice(2, 4)}/${id}`]: 'big' });
    git(root, 'config', 'filter.lfs.process', 'missing-program');
    git(root, 'config', 'filter.lfs.required', 'true');
    git(root, 'config', 'color.grep', 'always');
    expect((await run('cat x.bin')).output).toBe('big');
    expect(changed(await change('touch new'))).toEqual(['A new']);
  });
});

describe('copy_files', () => {
  const env = 'export TOKEN="tok en-123" # note\nURL=postgres://me:hunter22@db/x\nMODE=production\nN=1\n';
  const untracked = { '.env.local': env, 'ignored/key.json': '{\n  "private_key": "abcdef123",\n}' };
  const settings = { copyFiles: ['.env*', 'ignored'] };

  it('reach checks only, and never a snapshot or an idle workspace', async () => {
    const { workspaces, head, repo, run } = await project({ 'a.txt': '' }, { untracked, settings });
    expect((await run('cat .env.local', 'work')).code).toBe(1);
    const root = await workspaces.use(head, 'check', async (workspace) => {
      expect((await workspace.run('cat .env.local')).output).toBe(env);
      expect(await workspace.snapshot()).toBe(await repo.treeOf(head));
      return workspace.root;
    });
    expect(existsSync(join(root, '.env.local'))).toBe(false);
  });

  it('give their values for masking, and count as dependencies', async () => {
    const { workspaces, head, root } = await project(FILES, { untracked, settings });
    const secrets = ['tok en-123', 'postgres://me:hunter22@db/x', 'hunter22', 'abcdef123'];
    expect(await workspaces.copiedSecrets()).toEqual(secrets);
    const key = await workspaces.dependencyKey(head);
    expect(await workspaces.dependencyKey(head)).toBe(key);
    writeFiles(root, { '.env.local': 'N=2' });
    expect(await workspaces.dependencyKey(head)).not.toBe(key);
  });

  it.each(['.env.missing', '../outside'])('name %s when it is not there', async (entry) => {
    const { run } = await project(FILES, { settings: { copyFiles: [entry] } });
    await expect(run('true')).rejects.toThrow(entry);
  });
});

describe('the pool', () => {
  it('gives 32 holders in two processes a workspace each, and prunes only idle ones', async () => {
    const { workspaces, another, head, folder } = await project(FILES);
    const other = another();
    const held = await Promise.all(
      Array.from({ length: 32 }, (_, n) => (n % 2 ? other : workspaces).acquire(head, 'work')),
    );
    expect(new Set(held.map(({ root }) => root)).size).toBe(32);
    await Promise.all(held.slice(2).map((workspace) => workspace.release()));
    await workspaces.prune();
    expect(held.slice(0, 2).map(({ root }) => read(root, 'a.txt'))).toEqual(['a\n', 'a\n']);
    expect(
      readdirSync(join(folder, 'work')).filter((name) => !name.endsWith('.lock')).length,
    ).toBeLessThanOrEqual(3);
  });

  it('prefers the workspace that is at the commit', async () => {
    const { workspaces, head, root } = await project(FILES);
    const first = await workspaces.acquire(head, 'work');
    const second = await workspaces.acquire(commit(root, { 'a.txt': 'next' }), 'work');
    await Promise.all([first.release(), second.release()]);
    expect((await workspaces.acquire(head, 'work')).root).toBe(first.root);
  });

  it('recovers from a process that was killed while it wrote the index', async () => {
    const { run, folder } = await project(FILES);
    await run('rm a.txt');
    writeFiles(join(folder, 'check/0/git'), { 'index.lock': '', index: 'torn' });
    expect((await run(LIST)).output).toBe(PRISTINE);
  });

  it('starts from the empty commit', async () => {
    const { repo, change, changed } = await project(FILES);
    const empty = await repo.emptyCommit();
    expect(changed(await change('touch first', empty), empty)).toEqual(['A first']);
  });
});

it('keeps a checkout for a fix by hand until it is closed', async () => {
  const untracked = { 'node_modules/x/index.js': 'x' };
  const { workspaces, another, head, changed, root } = await project(FILES, { untracked });
  const folder = await workspaces.openByHand('auth/jwt', head);
  writeFiles(folder, { 'a.txt': 'by hand', 'node_modules/x/index.js': 'edited' });
  chmodSync(join(folder, 'src/b.txt'), 0o755);
  expect(git(folder, 'status', '--short')).toBe(' M a.txt\n M src/b.txt');
  await workspaces.prune();
  expect(await another().openByHand('auth/jwt', commit(root))).toBe(folder);
  for (const reader of [workspaces, another()]) {
    const { tree, openedAt } = await reader.handTree('auth/jwt');
    expect([openedAt, changed(tree)]).toEqual([head, ['M a.txt', 'M src/b.txt']]);
  }
  expect(read(root, 'node_modules/x/index.js')).toBe('x');
  await workspaces.closeByHand('auth/jwt');
  expect([await workspaces.handTree('auth/jwt'), existsSync(folder)]).toEqual([undefined, false]);
});
