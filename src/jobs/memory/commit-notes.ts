import { relative, resolve } from 'pathe';
import { UserError } from '../../domain/errors';
import type { RunState } from '../../domain/run-state';
import { clip, oneLine } from '../../domain/text';
import { printable } from '../../reports/markup/inline';
import { isNamedAfter, knowledgePath, logPath } from '../../reports/note';
import { asFields, fieldsOf } from '../../repo/git/command';
import { findRepositoryRoot } from '../../repo/git/locate';
import { Repository } from '../../repo/git/repository';
import { fixPaths } from '../../run/fixes/cures';
import type { Services } from '../../run/services';
import { withoutMd } from '../../vault/notes/links';

const UNFINISHED = ['MERGE_HEAD', 'CHERRY_PICK_HEAD', 'REVERT_HEAD'];
const NEXT = 'Commit them by hand.';

/** The task's note and all that its runs wrote, as files or folders. */
async function notesOf({ vault, queue }: Services, { task }: RunState): Promise<string[]> {
  const { tasks, settings } = await vault.current();
  const runs = queue.state.runs(task);
  const decisions = (await vault.store.list(settings.decisionsFolder)).map(({ path }) => path);
  const isOwn = (path: string): boolean => runs.some((run) => isNamedAfter(path, run));
  return [
    ...tasks.filter(({ id }) => id === task).map(({ path }) => path),
    knowledgePath(task),
    ...runs.map(logPath).flatMap((log) => [log, withoutMd(log)]),
    ...[...(await fixPaths(vault)), ...decisions].filter(isOwn),
  ];
}

async function branchAtRest(repo: Repository): Promise<string> {
  const branch = await repo.currentBranch();
  const heads = await Promise.all(
    UNFINISHED.map((head) => repo.tryGit(['rev-parse', '--quiet', '--verify', head])),
  );
  if (branch && heads.every(({ code }) => code !== 0)) return branch;
  throw new UserError(`${repo.root} is ${branch ? 'in the middle of a merge' : 'on no branch'}.`, NEXT);
}

/** The commit is built beside the index, so that nothing else that is staged can slip into it. */
async function commitOnly(repo: Repository, candidates: string[], message: string): Promise<void> {
  const listing = [
    '--literal-pathspecs',
    'ls-files',
    '-z',
    '-t',
    '--cached',
    '--others',
    '--exclude-standard',
    '--',
  ];
  const tagged = fieldsOf(await repo.git([...listing, ...candidates]));
  // `S` is skip-worktree, as outside a sparse checkout. Git would take such a note for deleted.
  const paths = [...new Set(tagged.filter((line) => !line.startsWith('S')).map((line) => line.slice(2)))];
  if (paths.length === 0) return;
  const branch = await branchAtRest(repo);
  const tip = await repo.tip(branch);
  const parent = tip ?? (await repo.emptyCommit());
  const tree = await repo.withCheckoutFiles(parent, paths);
  if (tree === (await repo.treeOf(parent))) return;
  const commit = await repo.commitTree(tree, tip ? [tip] : [], message, { sign: true });
  await repo.git(['update-index', '--add', '--remove', '-z', '--stdin'], { input: asFields(paths) });
  await repo.git(['update-ref', '-m', message, `refs/heads/${branch}`, commit, tip ?? '']);
}

/** Commits one task's notes in the repository that holds the vault. Ignored notes stay out. */
export async function commitNotes(services: Services, run: RunState): Promise<void> {
  const { vault, env, credentials } = services;
  const root = await findRepositoryRoot(vault.store.root);
  if (!root)
    throw new UserError(
      'The vault is not in a git repository.',
      'Run `git init` there, or turn off `commit_vault`.',
    );
  const paths = (await notesOf(services, run)).map((path) => relative(root, resolve(vault.store.root, path)));
  const undone = run.phase === 'reverted' || run.kind === 'revert';
  const summary = undone ? 'rolled back' : run.proof?.summary.trim().split('\n')[0] || 'landed';
  const message = clip(oneLine(credentials.mask(printable(`task: ${run.task} - ${summary}`))), 150);
  const repo = await Repository.open(root, env);
  try {
    await commitOnly(
      repo,
      paths.filter((path) => !path.startsWith('../')),
      message,
    );
  } finally {
    await repo.close();
  }
}
