import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { toText } from '../../src/domain/text';
import { findRepositoryRoot } from '../../src/repo/git/locate';
import { Memo } from '../../src/repo/git/memo';
import { Repository } from '../../src/repo/git/repository';
import { isAlive } from '../../src/system/machine';
import { cleanEnv, commit, git, gitRepo, read, scratch, writeFiles } from '../support/scratch';
import { file, history, ODD_NAMES, open, REFTABLE, refusal, sh, shellEnv, START, stateOf } from './support';

/** A `git` that runs a script first. */
function gitOnPath(script: string) {
  const folder = scratch({ git: `#!/bin/sh\n${script}\nexec ${sh('/', 'command -v git')} "$@"\n` });
  sh(folder, 'chmod +x git');
  return { PATH: `${folder}:${process.env.PATH}` };
}

describe('opening', () => {
  test('names what is wrong', async () => {
    const opening = (folder: string, env = {}) => refusal(Repository.open(folder, cleanEnv(env)));
    expect(await opening(scratch())).toContain('git init');
    expect(await opening(join(scratch(), 'gone'))).toContain('does not exist');
    expect(await opening(gitRepo(), { PATH: scratch() })).toContain('git was not found');
    expect(await opening(gitRepo(), gitOnPath('echo git version 2.37.9; exit'))).toContain(
      '2.37.9 is too old',
    );
    const hooked = gitRepo();
    const version = gitOnPath('case "$*" in *version) echo git version 2.54.0; exit;; esac');
    git(hooked, 'config', 'hook.lint.event', 'pre-commit');
    expect(await opening(hooked, version)).toBe('no error');
    git(hooked, 'config', 'hook.tags.event', 'post-index-change');
    expect(await opening(hooked, version)).toContain('hook.tags.event');
  });

  test('works from a folder in a linked worktree, whatever GIT_DIR says', async () => {
    const { root } = history('echo new > a');
    const linked = join(root, '../linked');
    git(root, 'worktree', 'add', linked, 'task');
    const repo = await open(join(linked, 'dir'), { GIT_DIR: join(gitRepo(), '.git') });
    expect([repo.root, repo.gitDir, await repo.currentBranch()]).toEqual([
      linked,
      join(root, '.git'),
      'task',
    ]);
    expect(await findRepositoryRoot(join(linked, 'dir'))).toBe(linked);
    expect(await findRepositoryRoot(scratch())).toBeUndefined();
  });

  test('runs no hook or monitor, and hands git no key', async () => {
    const { root, to } = history('echo new > a');
    writeFiles(root, { '.git/hooks/reference-transaction': `#!/bin/sh\ntouch ${root}/.git/ran\n` });
    sh(root, 'chmod +x .git/hooks/*; git config core.fsmonitor .git/hooks/reference-transaction');
    const repo = await open(root, { OPENAI_API_KEY: 'dummy-key' });
    await repo.setRef('x', to);
    await repo.uncommitted();
    expect(existsSync(join(root, '.git/ran'))).toBe(false);
    expect(await repo.git(['-c', 'alias.env=!env', 'env'])).not.toContain('dummy-key');
    git(root, 'branch', 'control');
    expect(existsSync(join(root, '.git/ran'))).toBe(true);
  });

  test('takes identity, settings and the way to a remote from the environment', async () => {
    const { root, from } = history('');
    const passed = {
      ...shellEnv,
      GIT_CONFIG_COUNT: '1',
      GIT_CONFIG_KEY_0: 'credential.helper',
      GIT_CONFIG_VALUE_0: 'cache',
      GIT_ASKPASS: '/opt/ask',
      GIT_SSL_CAINFO: '/opt/ca.pem',
    };
    const repo = await open(root, { ...passed, GIT_DIFF_OPTS: '-u0', GIT_GLOB_PATHSPECS: '1' });
    const made = await repo.commitTree(await repo.treeOf(from), [from], 'M');
    expect(git(root, 'log', '-1', '--format=%an %ce', made)).toBe('Test test@example.com');
    expect(await repo.git(['config', 'credential.helper'])).toBe('cache');
    const seen = await repo.git(['-c', 'alias.env=!env', 'env']);
    expect(seen.match(/^GIT_(ASKPASS|SSL|DIFF|GLOB)/gm)!.sort()).toEqual(['GIT_ASKPASS', 'GIT_SSL']);
  });
});

describe.each(['sha1', 'sha256'])('with %s ids', (format) => {
  test('a repository with no commits and no identity takes files of any name', async () => {
    const root = scratch();
    git(root, 'init', '-b', 'main', `--object-format=${format}`);
    const repo = await open(root);
    expect([await repo.currentBranch(), await repo.tip('main')]).toEqual(['main', undefined]);
    const empty = await repo.emptyCommit();
    expect(await (await open(root)).emptyCommit()).toBe(empty);

    const tree = await repo.withFiles(
      empty,
      ODD_NAMES.map((name) => file(name, `hit ${name.length}\n`)),
    );
    const made = await repo.commitTree(tree, [empty], '添加\n\nparent x');
    expect([await repo.message(made), await repo.parentOf(made), await repo.parentOf(empty)]).toEqual([
      '添加\n\nparent x',
      empty,
      undefined,
    ]);
    const paths = (items: { path: string }[]) => items.map(({ path }) => path).sort();
    const all = [...ODD_NAMES].sort();
    expect(git(root, 'log', '-1', '--format=%an %s', made)).toBe('Reins 添加');
    expect(paths(await repo.files(made))).toEqual(all);
    expect(paths(await repo.changes(empty, made))).toEqual(all);
    expect(paths(await repo.grep(made, '^hit \\d'))).toEqual(all);
    for (const { path, hunks } of await repo.diff(empty, made)) {
      expect(hunks).toEqual([[{ kind: 'added', text: `hit ${path.length}`, newLine: 1 }]]);
      expect(toText((await repo.readFile(made, path))!)).toBe(`hit ${path.length}\n`);
    }
    expect(
      await repo.withFiles(
        made,
        all.map((path) => ({ path, content: undefined })),
      ),
    ).toBe(await repo.treeOf(empty));
    expect(git(root, 'for-each-ref')).toBe('');
  });
});

describe('reading', () => {
  test('follows a branch as it moves, is packed and goes', async () => {
    const { root, from, to } = history('echo new > a');
    const repo = await open(root);
    expect([await repo.tip('main'), await repo.tip('task')]).toEqual([from, to]);
    const next = commit(root, { a: 'mine' });
    sh(root, 'git branch -D task; git gc -q');
    expect([await repo.tip('main'), await repo.tip('task')]).toEqual([next, undefined]);
    expect(toText((await repo.readFile('main', 'a'))!)).toBe('mine');
    expect(await refusal(repo.tip('main~1'))).toContain('cannot be the name of a branch');
    expect([await repo.isAncestor(from, next), await repo.isAncestor(to, next)]).toEqual([true, false]);
    for (const path of ['dir', 'a/x', 'nothing', '', '../a'])
      expect(await repo.entry(next, path)).toBeUndefined();
  });

  test('reads a thousand files with one process, which ends when idle or closed', async () => {
    const root = gitRepo();
    const log = join(scratch(), 'log');
    const repo = await open(root, gitOnPath(`case "$*" in *cat-file*) echo $$ >> ${log};; esac`));
    const files = Array.from({ length: 1000 }, (_, n) =>
      file(`d${n % 9}/${n}`, `${n}\n`.repeat(n % 250 === 1 ? 50_000 : n % 7)),
    );
    const tree = await repo.withFiles(await repo.emptyCommit(), files);
    const readers = () => read(log).trim().split('\n').map(Number);
    await repo.close();
    const earlier = readers().length;
    const contents = await Promise.all(files.map(({ path }) => repo.readFile(tree, path)));
    expect(contents.map((bytes) => toText(bytes!))).toEqual(files.map(({ content }) => toText(content)));
    expect(readers()).toHaveLength(earlier + 1);
    await vi.waitUntil(() => !readers().some(isAlive), { timeout: 60_000 });
    await repo.tip('main');
    await repo.close();
    expect(readers().some(isAlive)).toBe(false);
  });

  test('searches text, also where attributes call it binary', async () => {
    const root = gitRepo({
      '.gitattributes': '* -diff',
      'a.ts': 'x\r\nconst Foo = f(1);\r\n',
      bin: '\0\nFoo\n',
      wide: '感\n',
    });
    sh(root, 'git config grep.column true; git config color.grep always');
    const repo = await open(root, { LC_ALL: 'C' });
    const hit = [{ path: 'a.ts', line: 2, text: 'const Foo = f(1);' }];
    expect(await repo.grep('main', 'foo', { ignoreCase: true, word: true })).toEqual(hit);
    expect(await repo.grep('main', 'f(', { fixed: true })).toEqual(hit);
    expect(await repo.grep('main', '^[敏感](?!.)')).toEqual([{ path: 'wide', line: 1, text: '感' }]);
    expect(await repo.grep('main', '--none')).toEqual([]);
    expect(await refusal(repo.grep('main', 'f('))).toContain('parenthesis');
  });

  test('the cache drops the least recently used, and forgets failures', async () => {
    const memo = new Memo<number>(2);
    let computed = 0;
    for (const key of 'abacab') await memo.get(key, async () => ++computed);
    expect(computed).toBe(4);
    await expect(memo.get('x', () => Promise.reject(new Error('once')))).rejects.toThrow();
    expect(await memo.get('x', async () => 7)).toBe(7);
  });
});

describe('writing', () => {
  test('keeps a program a program, swaps files and folders, and refuses unsafe paths', async () => {
    const { root, to } = history('chmod +x a');
    const repo = await open(root);
    const tree = await repo.withFiles(to, [
      file('a', ''),
      file('b/x', ''),
      { path: 'b', content: undefined },
      file('dir', ''),
    ]);
    expect((await repo.files(tree)).map(({ mode, path }) => `${mode} ${path}`)).toEqual([
      '100644 .gitignore',
      '100755 a',
      '100644 b/x',
      '100644 dir',
    ]);
    for (const path of ['../x', '/x', '.git/config', 'a/.GIT/x', 'a//b', '']) {
      expect(await refusal(repo.withFiles(to, [file(path, '')]))).toContain('cannot be a path');
    }
  });

  test('takes files from the checkout as git would, and leaves its index alone', async () => {
    const { root, from } = history('');
    sh(
      root,
      `git config core.autocrlf true; printf 'x\\r\\n' > ./-new; rm b; echo s > a; git add a; echo e > .env; ln -s a link; echo o > other`,
    );
    const repo = await open(root);
    const before = [stateOf(root), readdirSync(join(root, '.git'))];
    expect((await repo.uncommitted()).sort()).toEqual(['-new', 'a', 'b', 'link', 'other']);
    const tree = await repo.withCheckoutFiles(from, ['-new', 'b', 'link']);
    expect((await repo.changes(from, tree)).map(({ path, after }) => [path, after?.mode])).toEqual([
      ['-new', '100644'],
      ['b', undefined],
      ['link', '120000'],
    ]);
    expect(toText((await repo.readFile(tree, '-new'))!)).toBe('x\n');
    expect([stateOf(root), readdirSync(join(root, '.git'))]).toEqual(before);
  });

  test('commits as the user, and signs only when asked and configured', async () => {
    const { root, from } = history('');
    writeFiles(root, {
      '.git/signer': '#!/bin/sh\ncat >/dev/null\nprintf "\\n[GNUPG:] SIG_CREATED \\n" >&2\necho signature\n',
    });
    sh(
      root,
      'chmod +x .git/signer; git config user.name Owner; git config user.email owner@example.com; git config gpg.program .git/signer',
    );
    const repo = await open(root);
    const made = async (sign: boolean) =>
      git(root, 'cat-file', 'commit', await repo.commitTree(await repo.treeOf(from), [from], 'M', { sign }));
    expect(await made(true)).not.toContain('gpgsig');
    git(root, 'config', 'commit.gpgsign', 'true');
    expect(await made(true)).toMatch(/author Owner[^]*gpgsig signature/);
    expect(await made(false)).not.toContain('gpgsig');
    git(root, 'config', 'gpg.program', 'false');
    expect(await refusal(made(true))).toContain('could not sign');
  });

  test('commits a landing under a name that was given after the first commit', async () => {
    const { root, from } = history('');
    const repo = await open(root);
    const author = async (sign: boolean) =>
      git(root, 'log', '-1', '--format=%an', await repo.commitTree(`${from}^{tree}`, [from], 'M', { sign }));
    expect(await author(false)).toBe('Reins');
    sh(root, 'git config user.name Owner; git config user.email owner@example.com');
    expect(await author(true)).toBe('Owner');
  });

  test('sets many refs at once', async () => {
    const { root, from } = history('', START, REFTABLE);
    const repo = await open(root);
    await Promise.all(Array.from({ length: 24 }, (_, n) => repo.setRef(`runs/${n}`, from)));
    expect(await repo.refs('runs/')).toHaveLength(24);
  });

  test('replays a change onto the only commit of a shallow clone', async () => {
    const { root, from, to } = history('echo new > a');
    const tip = commit(root, { b: 'mine' });
    writeFiles(root, { '.git/shallow': `${tip}\n` });
    const { tree } = await (await open(root)).replay({ from, to }, tip);
    expect(git(root, 'show', `${tree}:a`, `${tree}:b`)).toBe('new\nmine');
  });

  test('keeps private refs, and clears a lock that a kill left on one', async () => {
    const { root, from, to } = history('echo new > a');
    const repo = await open(root);
    writeFiles(root, { '.git/refs/reins/runs/2.lock': '' });
    await Promise.all([repo.setRef('runs/1', from), repo.setRef('runs/2', to), repo.setRef('other', to)]);
    await repo.deleteRefs(['runs/1', 'runs/never']);
    expect(await repo.refs('runs/')).toEqual([{ name: 'runs/2', commit: to }]);
  });
});
