import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { toBytes } from '../../src/domain/text';
import { landingObstacle } from '../../src/repo/git/landing/inspect';
import { land } from '../../src/repo/git/landing/land';
import { git, gitRepo, read, writeFiles } from '../support/scratch';
import { filesOf, history, open, REFTABLE, sh, START, stateOf, status } from './support';

const LANDED = { outcome: 'landed', notices: [] };
const pointer = (digit: string) =>
  `mkdir -p sub; git update-index --add --cacheinfo 160000,${digit.repeat(40)},sub`;
const FILTER = `git config filter.up.smudge 'tr a-z A-Z'; git config filter.up.clean 'tr A-Z a-z'`;

describe('a landing leaves the checkout as git itself would', () => {
  test.each([
    [
      'adds, edits, deletes and renames',
      'echo new > a; mkdir -p x/y; git mv dir/c x/y/c; rm b; echo n > n',
      START,
    ],
    [
      'modes and links',
      'chmod +x a; chmod -x run; rm b l m; ln -s a b; ln -s nowhere l; printf a > m',
      `${START}; echo r > run; chmod +x run; ln -s a l; ln -s a m`,
    ],
    [
      'files and folders that swap',
      'rm -r a dir l; mkdir a l; echo x > a/x; echo d > dir; echo l > l/c',
      `${START}; ln -s dir l`,
    ],
    [
      'odd names',
      `for n in 'a b' 文档 -rf ':(glob)*' 'q"\\x' 'l\nb'; do echo 2 > "./$n"; done`,
      `echo 1 > 'q"\\x'; echo 1 > 'l\nb'`,
    ],
    [
      'autocrlf',
      `printf 'x\\r\\n' > 'l\nb'; echo n > n; printf 'z\\r\\n' > crlf`,
      `printf 'c\\r\\n' > crlf; git add crlf; git config core.autocrlf true; echo a > 'l\nb'`,
    ],
    [
      'a filter',
      'echo NEW > a.up; echo MORE > b.up',
      `${FILTER}; echo '*.up filter=up' > .gitattributes; echo OLD > a.up`,
    ],
    [
      'new attributes',
      `echo '*.up filter=up' > .gitattributes; echo NEW > a.up`,
      `${FILTER}; echo '# none' > .gitattributes`,
    ],
    [
      'no real links',
      'git update-index --cacheinfo 120000,$(printf b | git hash-object -w --stdin),l; printf b > l',
      'ln -s a l; git add l; git config core.symlinks false; rm l; git checkout l',
    ],
    ['a split index', 'echo new > a', `${START}; git config core.splitIndex true`],
    ['an empty change', '', START],
  ])('%s', async (_, change, start) => {
    const { root, to, move } = history(change, start);
    sh(root, 'cp -a . ../control; cd ../control; git reset -q --hard task');
    expect(await land(await open(root), move)).toEqual(LANDED);
    expect(sh(root, 'git diff-index HEAD')).toBe('');
    expect(stateOf(root)).toEqual(stateOf(join(root, '../control')));
    expect(readdirSync(root)).toEqual(readdirSync(join(root, '../control')));
    expect(git(root, 'rev-parse', 'HEAD@{0}')).toBe(to);
  });

  test('the index knows the exact times of a new file', async () => {
    const { root, move } = history('echo new > a');
    await land(await open(root), move);
    const { ctimeNs } = statSync(join(root, 'a'), { bigint: true });
    expect(git(root, 'ls-files', '--debug', 'a')).toContain(
      `ctime: ${ctimeNs / 10n ** 9n}:${ctimeNs % 10n ** 9n}`,
    );
  });

  test.each(['--cone dir', '--cone --sparse-index dir', '--no-cone /dir/'])(
    'a sparse checkout, %s',
    async (rules) => {
      const { root, move } = history(
        'for f in dir/c dir/n out/o out/n; do echo 2 > $f; done; rm out/gone',
        `${START}; mkdir out; echo o > out/o; echo g > out/gone`,
      );
      sh(
        root,
        `git sparse-checkout set ${rules}; cp -a . ../control; cd ../control; git reset -q --hard task`,
      );
      expect(await land(await open(root), move)).toEqual(LANDED);
      expect(stateOf(root)).toEqual(stateOf(join(root, '../control')));
      expect(existsSync(join(root, 'out'))).toBe(false);
    },
  );

  test('SHA-256', async () => {
    const { root, move } = history('echo new > a; rm b', START, '--object-format=sha256');
    expect(await land(await open(root), move)).toEqual(LANDED);
    expect([status(root), read(root, 'a')]).toEqual(['', 'new\n']);
  });

  test.each([
    ['added', pointer('2'), START, ['sub']],
    ['moved', pointer('2'), `${START}; ${pointer('1')}`, ['sub']],
    ['removed', 'git rm -q --cached sub; rmdir sub', `${START}; ${pointer('1')}`, []],
  ])('a submodule that is %s', async (_, change, start, named) => {
    const { root, to, move } = history(change, start);
    const notices = named.map((path) => expect.stringContaining(`submodule ${path}`));
    expect(await land(await open(root), move)).toEqual({ outcome: 'landed', notices });
    expect([status(root), git(root, 'rev-parse', 'main'), existsSync(join(root, 'sub'))]).toEqual([
      '',
      to,
      named.length > 0,
    ]);
  });

  test('a branch with no commits, on which the empty commit never lands', async () => {
    const root = gitRepo();
    writeFiles(root, { 'a.test.js': 'test', mine: 'mine' });
    const repo = await open(root);
    const empty = await repo.emptyCommit();
    const tree = await repo.withFiles(await repo.withCheckoutFiles(empty, ['a.test.js']), [
      { path: 'src/a.js', content: toBytes('code') },
    ]);
    const move = { branch: 'main', from: undefined, folder: join(root, '.git/records') };
    await expect(land(repo, { ...move, to: await repo.commitTree(tree, [empty], 'M') })).rejects.toThrow(
      'history',
    );
    expect(await land(repo, { ...move, to: await repo.commitTree(tree, [], 'M') })).toEqual(LANDED);
    expect([status(root), read(root, 'src/a.js')]).toEqual(['?? mine', 'code']);
  });
});

describe("the user's work", () => {
  const CHANGE =
    'echo new > a; rm -r dir; echo d > dir; mkdir x; echo n > x/n; echo task > .env; git add -f .env';

  test.each([
    ['an unstaged edit', 'echo mine > a', 'a'],
    ['an edit that keeps size and time', 'cp -p a ../a; echo z > a; touch -r ../a a', 'a'],
    ['a staged edit whose file was restored', 'echo mine > a; git add a; echo a > a', 'a'],
    ['a deletion', 'rm a', 'a'],
    ['a staged deletion', 'git rm -q --cached a', 'a'],
    ['an edit to a file that goes', 'echo mine > dir/c', 'dir/c'],
    ['an edit that git was told to overlook', 'git update-index --skip-worktree a; echo mine > a', 'a'],
    ['an untracked file', 'mkdir x; echo mine > x/n', 'x/n'],
    ['an ignored file', 'echo secret > .env', '.env'],
    ['an ignored file in a folder that goes', 'echo secret > dir/.env', 'dir/.env'],
    ['a file where a folder comes', 'echo mine > x', 'x'],
    ['a staged file where a folder comes', 'echo mine > x; git add x; rm x', 'x'],
    ['a link where a folder comes', 'mkdir ../outside; ln -s ../outside x', 'x'],
    ['a link in place of a file', 'mv a ../a; ln -s ../a a', 'a'],
  ])('holds the landing: %s', async (_, work, path) => {
    const { root, move } = history(CHANGE);
    sh(root, work);
    const before = stateOf(root);
    const repo = await open(root);
    const obstacle = await landingObstacle(repo, move);
    expect(obstacle).toEqual({ reason: expect.stringContaining(`in ${path}.`), paths: [path] });
    expect(await land(repo, move)).toEqual({ outcome: 'waiting', ...obstacle, notices: [] });
    expect(stateOf(root)).toEqual(before);
  });

  test.each([
    ['untracked', 'mkdir x; echo n > x/n'],
    ['announced with add -N', 'mkdir x; echo n > x/n; git add -N x'],
    ['staged', 'echo new > a; git add a'],
    ['with other line endings', `git config core.autocrlf true; printf 'new\\r\\n' > a`],
    ['already deleted', 'rm dir/c'],
  ])('never holds it when identical: %s', async (_, work) => {
    const { root, move } = history(CHANGE);
    sh(root, work);
    const repo = await open(root);
    expect(await landingObstacle(repo, move)).toBeUndefined();
    expect(await land(repo, move)).toEqual(LANDED);
    expect(status(root)).toBe('');
  });

  test('survives a landing and its revert, with permissions and flags', async () => {
    const { root, from, to, move } = history('echo new > a; echo n > dir/n');
    sh(
      root,
      'chmod 600 a; git update-index --assume-unchanged a; echo 1 > b; git add b; echo 2 > b; echo u > dir/u; echo s > .env; rm dir/c',
    );
    const before = { status: status(root), files: filesOf(root) };
    const repo = await open(root);
    expect(await land(repo, move)).toEqual(LANDED);
    expect({ status: status(root), files: filesOf(root) }).toEqual({
      ...before,
      files: { ...before.files, a: 'new\n', 'dir/n': 'n\n' },
    });
    expect([
      statSync(join(root, 'a')).mode & 0o777,
      git(root, 'ls-files', '-v', 'a'),
      git(root, 'show', ':b'),
    ]).toEqual([0o600, 'h a', '1']);
    const revert = await repo.commitTree(await repo.treeOf(from), [to], 'Revert');
    expect(await land(repo, { ...move, from: to, to: revert })).toEqual(LANDED);
    expect({ status: status(root), files: filesOf(root) }).toEqual(before);
  });
});

describe('the branch', () => {
  test('that has moved is left alone, and nothing lands twice', async () => {
    const { root, move } = history('echo new > a');
    const repo = await open(root);
    sh(root, 'echo mine > a; git commit -qam Mine');
    const before = stateOf(root);
    expect(await land(repo, move)).toEqual({ outcome: 'moved', notices: [] });
    expect(stateOf(root)).toEqual(before);
    sh(root, 'git reset -q --hard HEAD~');
    expect([await land(repo, move), await land(repo, move)]).toEqual([LANDED, LANDED]);
  });

  test('that is not checked out moves alone', async () => {
    const { root, to, move } = history('echo new > a');
    sh(root, 'git checkout -q -b other; echo mine > a');
    expect(await land(await open(root), move)).toEqual(LANDED);
    expect([git(root, 'rev-parse', 'main'), status(root), read(root, 'a')]).toEqual([to, ' M a', 'mine\n']);
  });

  test('that only stands for the one that is checked out is left alone', async () => {
    const { root, move } = history('echo new > a');
    git(root, 'symbolic-ref', 'refs/heads/master', 'refs/heads/main');
    const before = stateOf(root);
    expect(await land(await open(root), { ...move, branch: 'master' })).toMatchObject({
      reason: expect.stringContaining('another name'),
    });
    expect(stateOf(root)).toEqual(before);
  });

  test('that is open in another worktree lands there', async () => {
    const { root, move } = history('echo new > a');
    const second = join(root, '../second');
    sh(root, 'git checkout -q --detach; git worktree add -q ../second main; echo mine > ../second/a');
    const repo = await open(root);
    expect(await land(repo, move)).toMatchObject({ reason: expect.stringContaining(second), paths: ['a'] });
    sh(root, 'echo a > ../second/a; mv ../second ../away');
    expect(await land(repo, move)).toMatchObject({ reason: expect.stringContaining('which is missing') });
    sh(root, 'mv ../away ../second');
    expect(await land(repo, move)).toEqual(LANDED);
    expect([status(second), read(second, 'a'), status(root), read(root, 'a')]).toEqual([
      '',
      'new\n',
      '',
      'a\n',
    ]);
  });

  test.each([
    [
      'merge',
      'git checkout -qb side; git commit -q --allow-empty -m S; git checkout -q main; git merge --no-ff --no-commit side',
    ],
    ['rebase', 'git rebase --root --exec false || true'],
    ['revert', 'git revert --no-commit task'],
  ])('waits for a %s', async (operation, script) => {
    const { root, move } = history('echo new > a', START, REFTABLE);
    sh(root, script);
    const repo = await open(root);
    expect(await land(repo, move)).toMatchObject({
      outcome: 'waiting',
      reason: expect.stringContaining(`A ${operation}`),
    });
    git(root, operation, '--abort');
    expect(await land(repo, move)).toEqual(LANDED);
  });

  test.each(['index.lock', 'refs/heads/main.lock'])(
    "names another program's %s, and keeps it",
    async (lock) => {
      const { root, move } = history('echo new > a; rm -r dir; echo d > dir; mkdir x; echo n > x/n');
      writeFiles(root, { [`.git/${lock}`]: '' });
      const before = [stateOf(root), readdirSync(root)];
      const repo = await open(root);
      await expect(land(repo, move)).rejects.toThrow(`Another git process holds ${root}/.git/${lock}.`);
      expect([stateOf(root), readdirSync(root)]).toEqual(before);
      sh(root, `rm .git/${lock}`);
      expect(await land(repo, move)).toEqual(LANDED);
    },
  );

  test('waits for a name that it cannot write exactly', async () => {
    const { root, move } = history(`echo x > "$(printf 'caf\\351')"`);
    const before = stateOf(root);
    expect(await land(await open(root), move)).toMatchObject({
      reason: expect.stringContaining('not UTF-8'),
    });
    expect(stateOf(root)).toEqual(before);
  });

  test('a filter that is missing stops the landing before anything is touched', async () => {
    const { root, move } = history(
      'echo new > a; echo n > n.big',
      `${START}; echo '*.big filter=big' > .gitattributes`,
    );
    sh(root, 'git config filter.big.smudge no-such-program; git config filter.big.required true');
    const before = stateOf(root);
    await expect(land(await open(root), move)).rejects.toThrow('no-such-program');
    expect(stateOf(root)).toEqual(before);
  });
});
