import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { fileTask, makeFile, openProject, task } from '../support/project';
import { commit, git, read, writeFiles } from '../support/scratch';

const ONE_FILE = { files: { 'mine.txt': 'mine\n' }, tasks: { a: fileTask('a') }, script: makeFile };
const decision = (files: string, text: string, status = 'accepted') =>
  `---\nstatus: ${status}\nfiles: [${files}]\n---\n${text}\n`;

describe('why', () => {
  it('reads commit trailers and notes, with no journal, through a rename', async () => {
    const project = await openProject({
      files: { 'src/old.ts': 'export const one = 1;\n' },
      tasks: {
        first: task({ status: 'done' }, '# The first\nSee [[linked]].'),
        next: task({ allowed_files: ['src/**'] }),
        other: task({ allowed_files: ['docs'] }),
      },
      notes: {
        'auto/knowledge/squashed.md':
          '---\ntask_id: squashed\nlanded: 2020-01-01\nfiles: [src/new.ts]\nreverted: true\n---\n',
        'decisions/tied.md': decision('src', '# Tied', 'superseded'),
        'decisions/linked.md': '# Linked',
        'decisions/far.md': decision('docs', '# Far'),
        'contracts/api.md': '---\nfiles: [src/new.ts]\n---\n# Api\n```ts\nexport const one: number;\n```\n',
      },
    });
    const first = commit(
      project.repo,
      { 'src/old.ts': 'export const one = +1;\n' },
      'One\n\nSummary: Signed it.\n\nReins-Task: first\nReins-Run: 1',
    );
    git(project.repo, 'mv', 'src/old.ts', 'src/new.ts');
    commit(project.repo);

    const answer = await project.engine.why(join(project.repo, 'src/new.ts'));
    expect(answer).toMatchObject({
      path: 'src/new.ts',
      tasks: [
        { id: 'first', title: 'The first', relation: 'changed', commit: first, summary: 'Signed it.' },
        { id: 'squashed', relation: 'reverted', knowledge: 'auto/knowledge/squashed.md' },
        { id: 'next', relation: 'planned' },
      ],
      decisions: [{ title: 'Linked' }, { title: 'Tied', status: 'superseded' }],
      contracts: [{ path: 'contracts/api.md' }],
    });
    expect((await project.engine.why('./src/')).tasks).toHaveLength(3);
    expect((await project.engine.why('nowhere.ts')).tasks).toEqual([]);
    await expect(project.engine.why('../elsewhere')).rejects.toThrow('outside the repository');
  });
});

describe('staleness', () => {
  it('drafts one follow-up for a task whose decision has changed', async () => {
    const project = await openProject({
      ...ONE_FILE,
      tasks: { a: fileTask('a', { allowed_files: ['a.txt'] }) },
      notes: { 'decisions/case.md': decision('a.txt', '# Small letters') },
      settings: { merge: 'auto' },
    });
    await project.run('a');
    await expect(project.engine.followUp('a')).rejects.toThrow('not stale');

    writeFiles(project.vault, { 'decisions/case.md': decision('a.txt', '# Capitals from now on') });
    const draft = await project.engine.followUp('a');
    expect(await project.engine.vault.readTask(draft.id)).toMatchObject({
      status: 'draft',
      dependsOn: ['a'],
      allowedFiles: ['a.txt'],
      verifyCmd: 'test -f a.txt',
      links: expect.arrayContaining(['decisions/case.md']),
    });
    expect(await project.engine.followUp('a')).toEqual(draft);
  });

  it('flags notes that name code which is gone, and not code which is still to come', async () => {
    const project = await openProject({
      files: { 'src/gone.ts': 'x', 'src/kept.ts': 'oldName(); keptName();' },
      tasks: {},
      notes: {
        'decisions/file.md': decision('src/gone.ts', '# File'),
        'decisions/symbol.md': decision(
          'src/kept.ts',
          '# Symbol\nCall `keptName()` and `oldName`, and later `newName`.',
        ),
        'decisions/future.md': decision('src/future.ts', '# Future'),
        'decisions/history.md': decision('src/gone.ts', '# History', 'superseded'),
        'manual/tour.md': 'Start at\n`src/gone.ts:4`.',
        'auto/knowledge/made.md': '---\ntask_id: made\ncommit: abc\nfiles: [src/gone.ts]\n---\n',
      },
    });
    const flagged = async () =>
      (await project.engine.check()).flatMap(({ path, line, message }) =>
        /is gone: (\S+)\./.test(message) ? `${path}:${line} ${/is gone: (\S+)\./.exec(message)![1]}` : [],
      );
    expect(await flagged()).toEqual([]);

    rmSync(join(project.repo, 'src/gone.ts'));
    const deleting = commit(project.repo, { 'src/kept.ts': 'keptName();' });
    writeFiles(project.vault, {
      'auto/knowledge/deleted.md': `---\ntask_id: deleted\ncommit: ${deleting}\nfiles: [src/gone.ts]\n---\n`,
    });
    expect((await flagged()).sort()).toEqual([
      'auto/knowledge/made.md:4 src/gone.ts',
      'decisions/file.md:3 src/gone.ts',
      'decisions/symbol.md:6 oldName',
      'manual/tour.md:2 src/gone.ts',
    ]);
  });
});

describe('commit_vault', () => {
  const settings = { merge: 'auto', commit_vault: true };

  it.each([
    ['its own repository', undefined],
    ['the code repository', 'notes'],
  ])("commits only the task's notes, in %s", async (_, inRepo) => {
    const project = await openProject({ ...ONE_FILE, settings, inRepo });
    const { vault } = project;
    if (!inRepo) git(vault, 'init', '--quiet');
    commit(vault, { 'manual/dirty.md': 'one', 'manual/staged.md': 'one' });
    writeFiles(vault, { 'manual/dirty.md': 'two', 'manual/staged.md': 'two', 'manual/new.md': 'new' });
    git(vault, 'add', 'manual/staged.md');
    const { log } = (await project.run('a')).run!;

    expect(git(vault, 'show', '--relative', '--name-only', '--format=%s').split('\n')).toEqual([
      'task: a - Made it.',
      '',
      'auto/knowledge/a.md',
      log,
      'tasks/a.md',
    ]);
    expect(git(vault, 'status', '--short', '--', '.', ':!auto/daily').split('\n')).toEqual([
      ' M manual/dirty.md',
      'M  manual/staged.md',
      '?? manual/new.md',
    ]);
    expect(read(project.repo, 'a.txt')).toBe('a\n');
  });

  it('leaves alone a note that git is told to skip', async () => {
    const project = await openProject({ ...ONE_FILE, settings });
    git(project.vault, 'init', '--quiet');
    commit(project.vault);
    git(project.vault, 'update-index', '--skip-worktree', 'tasks/a.md');
    await project.run('a');
    expect(git(project.vault, 'ls-files', '-t', 'tasks', 'auto/knowledge').split('\n')).toEqual([
      'H auto/knowledge/a.md',
      'S tasks/a.md',
    ]);
  });

  it.each([
    ['index.lock', /not committed\n> .*index\.lock/],
    ['MERGE_HEAD', /not committed\n> .*in the middle of a merge/],
  ])(
    'leaves a repository with %s alone, says why in the log, and the landing stands',
    async (file, warning) => {
      const project = await openProject({ ...ONE_FILE, settings });
      git(project.vault, 'init', '--quiet');
      const head = commit(project.vault);
      writeFiles(project.vault, { [`.git/${file}`]: `${head}\n` });

      expect((await project.run('a')).status).toBe('done');
      expect(project.logs()[0]).toMatch(warning);
      expect(git(project.vault, 'rev-parse', 'HEAD')).toBe(head);
    },
  );
});
