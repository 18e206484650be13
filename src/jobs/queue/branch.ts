import { UserError } from '../../domain/errors';
import type { Project } from '../../domain/project';
import type { RunState } from '../../domain/run-state';
import type { Repository } from '../../repo/git/repository';
import type { Services } from '../../run/services';
import { Remote } from '../team/remote';

/** The branch that is checked out may have no commits yet. */
export async function hasBranch(repo: Repository, branch: string): Promise<boolean> {
  return (await repo.tip(branch)) !== undefined || branch === (await repo.currentBranch());
}

/** Where work lands is fixed when it is asked for. */
export async function landingBranch({ repo }: Services, { settings }: Project): Promise<string> {
  const branch = settings.branch ?? (await repo.currentBranch());
  if (!branch) {
    throw new UserError(
      'No branch is checked out, so there is nowhere to land.',
      'Check one out, or set `branch` in REINS.md.',
    );
  }
  if (!(await hasBranch(repo, branch))) {
    throw new UserError(
      `The repository has no branch ${branch}.`,
      'Create it, or correct `branch` in REINS.md.',
    );
  }
  return branch;
}

/** For a team, the branch that counts is the remote's. */
export async function tipOf({ repo, vault }: Services, branch: string): Promise<string> {
  const { remote } = await vault.settings();
  const shared = remote === undefined ? undefined : await new Remote(repo, remote).tip(branch);
  const tip = shared ?? (await repo.tip(branch));
  if (tip) return tip;
  if (await hasBranch(repo, branch)) return repo.emptyCommit();
  throw new UserError(
    `The branch ${branch} no longer exists.`,
    'Create it again, or run the task to bring its work to the current branch.',
  );
}

/** Whether a landed change is part of `commit`, also after a rebase or a squash. */
export async function isIn(repo: Repository, { landed, proof }: RunState, commit: string): Promise<boolean> {
  if (!landed || !proof) return false;
  if ((await repo.has(landed.commit)) && (await repo.isAncestor(landed.commit, commit))) return true;
  // Once git has pruned it there is no telling, and the note's status stands.
  if (!(await repo.has(proof.change.commit))) return true;
  const { tree, conflicts } = await repo.replay(
    { from: proof.change.start, to: proof.change.commit },
    commit,
  );
  // A conflict means that later work has changed its lines.
  return conflicts.length > 0 || tree === (await repo.treeOf(commit));
}

/** The commit that work asked for now would start from. */
export async function branchTip(services: Services): Promise<string> {
  return tipOf(services, await landingBranch(services, await services.admit()));
}
