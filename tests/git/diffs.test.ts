import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { toText } from '../../src/domain/text';
import { Repository } from '../../src/repo/git/repository';
import { git, gitRepo } from '../support/scratch';
import { file, history, open, refusal, sh, START } from './support';

describe('diffs', () => {
  const start = `${START}; seq 20 > long; printf 'x\\n\\ny\\n' > 文; printf '\\0a' > bin`;
  const change = `git mv long moved; echo 21 >> moved; printf 'x\\n\\nz' > 文; printf '\\0b' > bin; rm a b; ln -s dir a; chmod +x dir/c`;

  test('show renames, modes, links and binary files', async () => {
    const { root, from, to } = history(change, start);
    const repo = await open(root);
    const brief = (await repo.diff(from, to)).map(({ path, before, after, binary, hunks }) => [
      path,
      before?.path,
      after?.mode,
      binary,
      hunks
        .flat()
        .filter(({ kind }) => kind !== 'same')
        .map((line) => `${line.kind} ${line.newLine ?? line.oldLine} ${line.text}`),
    ]);
    expect(brief).toEqual([
      ['a', 'a', '120000', false, ['removed 1 a', 'added 1 dir']],
      ['b', 'b', undefined, false, ['removed 1 b']],
      ['bin', 'bin', '100644', true, []],
      ['dir/c', 'dir/c', '100755', false, []],
      ['moved', 'long', '100644', false, ['added 21 21']],
      ['文', '文', '100644', false, ['removed 3 y', 'added 3 z']],
    ]);
    expect(await repo.size(from, to)).toMatchObject({ added: 3, removed: 3 });
  });

  test.each([
    [
      'prefixes, colour and quoting',
      'for s in diff.noprefix color.diff core.quotepath diff.suppressBlankEmpty; do git config $s true; done; git config diff.renames false; git config diff.context 0',
    ],
    [
      'an external diff and textconv',
      'git config diff.external true; git config diff.x.textconv true; echo "* diff=x" > .gitattributes',
    ],
    ['attributes that hide lines', 'echo "* -diff" > .gitattributes'],
    ['attributes that show binary files', 'echo "* diff" > .gitattributes'],
    ['a replaced commit', 'git replace task main'],
  ])('are the same under %s', async (_, setup) => {
    const { root, from, to } = history(change, start);
    const answers = async (repo: Repository) => [await repo.diff(from, to), await repo.patch(from, to)];
    const plain = await answers(await open(root));
    sh(root, setup);
    expect(await answers(await open(root))).toEqual(plain);
  });

  test('account for every line of any text', async () => {
    const repo = await open(gitRepo());
    const empty = await repo.emptyCommit();
    const lines = fc.array(
      fc.constantFrom(
        '',
        'a',
        '--- a/f',
        '+++ b/f',
        '@@ -1 +1 @@',
        'diff --git a/f b/f',
        '\\ x',
        'x\r',
        'Binary files a and b differ',
      ),
      { maxLength: 25 },
    );
    const treeOf = (text: string[]) =>
      repo.withFiles(empty, [file('f', text.map((line) => `${line}\n`).join(''))]);
    const property = fc.property(lines, lines, async (before, after) => {
      const [diff] = await repo.diff(await treeOf(before), await treeOf(after));
      const all = diff?.hunks.flat() ?? [];
      const rebuilt = before.filter(
        (_, at) => !all.some((line) => line.kind === 'removed' && line.oldLine === at + 1),
      );
      for (const line of all) if (line.kind === 'added') rebuilt.splice(line.newLine! - 1, 0, line.text);
      expect(rebuilt).toEqual(after);
    });
    await fc.assert(property, { seed: 1, numRuns: 12 });
  });

  test('are refused past 10 MB, but a large binary file does not count', async () => {
    const repo = await open(gitRepo());
    const empty = await repo.emptyCommit();
    const adding = async (text: string) =>
      repo.diff(empty, await repo.withFiles(empty, [file('big', text.repeat(11_000))]));
    expect(await refusal(adding(`${'x'.repeat(999)}\n`))).toContain('limit of 10 MB');
    expect(await adding('\0'.repeat(1000))).toMatchObject([{ binary: true }]);
  });
});

describe('replay', () => {
  const start = 'seq 30 > f; mkdir dir; seq 40 50 > dir/c';

  test('keeps the patch id on a moved base, where whitespace does not', async () => {
    const { root, from, to } = history('sed -i s/^20/x/ f; echo n > dir/new', start);
    sh(root, 'sed -i 1d f; git mv dir renamed; git commit -qam Mine');
    const repo = await open(root);
    const tip = (await repo.tip('main'))!;
    const { tree, conflicts } = await repo.replay({ from, to }, tip);
    expect(conflicts).toEqual([]);
    expect(await repo.patchId(tip, tree)).toBe(await repo.patchId(from, to));
    const spaced = await repo.withFiles(to, [file('dir/new', ' n\n')]);
    expect(await repo.patchId(from, spaced)).not.toBe(await repo.patchId(from, to));
    expect(await repo.replay({ from, to }, from)).toEqual({ tree: await repo.treeOf(to), conflicts: [] });
  });

  test('does not bring back a commit that the user dropped', async () => {
    const { root, from, to } = history(
      'echo task > task',
      `${start}; git add -A; git commit -qm First; echo oops > dropped`,
    );
    const repo = await open(root);
    const rewound = git(root, 'rev-parse', 'main~1');
    const { tree } = await repo.replay({ from, to }, rewound);
    expect((await repo.files(tree)).map(({ path }) => path)).toEqual(['dir/c', 'f', 'task']);
  });

  test('marks conflicts, and reverts when run backwards', async () => {
    const { root, from, to } = history('sed -i s/^20/task/ f', start);
    sh(root, 'sed -i s/^20/mine/ f; git commit -qam Mine');
    const repo = await open(root);
    const { tree, conflicts } = await repo.replay({ from, to }, (await repo.tip('main'))!);
    expect(conflicts).toEqual(['f']);
    expect(toText((await repo.readFile(tree, 'f'))!)).toMatch(/<<<<<<< .*\nmine\n=======\ntask\n>>>>>>> /);
    const later = await repo.commitTree(await repo.withFiles(to, [file('g', 'g')]), [to], 'Later');
    const reverted = await repo.replay({ from: to, to: from }, later);
    expect(await repo.changes(from, reverted.tree)).toMatchObject([{ path: 'g' }]);
  });
});
