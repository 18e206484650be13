import { wait } from '../../../system/clock';
import { hardLink, readText, remove, writeFile } from '../../../system/files';
import { foreignLock, gitFailure, LOCK_PATIENCE_MS, lockNamedIn } from '../command';
import { branchRef } from '../refs';
import type { Repository } from '../repository';
import { draftsFolder } from './index-file';
import type { Checkout, Intent } from './record';

const RETRY_MS = 50;

const markOf = ({ id }: Intent): string => `reins: landing ${id}`;

/** The lock appears whole, with the landing's mark in it, so that it can later be proved ours. */
export async function lockIndex({ gitDir }: Checkout, intent: Intent): Promise<void> {
  const lock = `${gitDir}/index.lock`;
  if ((await readText(lock)) === markOf(intent)) return;
  const token = `${draftsFolder(gitDir)}/lock-${intent.id}`;
  await writeFile(token, markOf(intent));
  for (let waited = 0; !(await hardLink(token, lock)); waited += RETRY_MS) {
    if (waited >= LOCK_PATIENCE_MS) throw foreignLock(lock);
    await wait(RETRY_MS);
  }
}

export async function unlockIndex({ gitDir }: Checkout, intent: Intent): Promise<void> {
  if ((await readText(`${gitDir}/index.lock`)) === markOf(intent)) await remove(`${gitDir}/index.lock`);
}

/** A lock on the branch is ours if it holds the very commit that we were writing. */
export async function unlockBranch(repo: Repository, { branch, to }: Intent): Promise<void> {
  const lock = `${repo.gitDir}/${branchRef(branch)}.lock`;
  if ((await readText(lock))?.trim() === to) await remove(lock);
}

/** Gives `false` if the branch is no longer where the landing began. */
export async function moveBranch(repo: Repository, intent: Intent): Promise<boolean> {
  const { branch, from, to, swap } = intent;
  const args = ['update-ref', '--create-reflog', '-m', markOf(intent), branchRef(branch), to, from ?? ''];
  const output = await repo.tryGit(args, { cwd: swap?.root });
  if (output.code === 0) return true;
  const tip = await repo.tip(branch);
  if (tip !== from) return tip === to;
  const lock = lockNamedIn(output);
  throw lock ? foreignLock(lock) : gitFailure(args, output);
}

/** Whether the landing did move the branch, and the user has moved it again since. */
export async function wasOvertaken(repo: Repository, intent: Intent): Promise<boolean> {
  const log = ['log', '--walk-reflogs', '--format=%gs', branchRef(intent.branch), '--'];
  // Git logs a move before it makes it, so a newest entry proves nothing.
  return (await repo.git(log)).split('\n').indexOf(markOf(intent)) > 0;
}
