import type { FileChange } from '../../../domain/change';
import { firstFew } from '../../../domain/text';
import { Git } from '../command';
import type { Repository } from '../repository';
import { isSafePath } from '../write-tree';
import { type Index, indexStamp, readIndex } from './index-file';
import { LocalWork } from './local-work';
import type { Checkout, Touch } from './record';
import { checkoutAt, isAlias, isBeingRebased, operationUnderWay, rootOfBranch } from './worktrees';

export interface Move {
  branch: string;
  /** Absent when the branch has no commits yet. */
  from: string | undefined;
  to: string;
}

export interface Obstacle {
  /** The cause and what to do, as sentences. */
  reason: string;
  paths: string[];
}

/** A checkout in which nothing stands in the way, as it was at `stamp`. */
export interface Survey {
  checkout: Checkout;
  stamp: string;
  index: Index;
  touches: Touch[];
}

/** Holds neither when the branch is not checked out. */
interface Inspection {
  obstacle?: Obstacle;
  survey?: Survey;
}

const NAMED_PATHS = 5;

const named = (paths: string[]): string => firstFew(paths, NAMED_PATHS);

const blocked = (reason: string, paths: string[] = []): Inspection => ({
  obstacle: { reason, paths },
});

function touchesOf(changes: FileChange[]): Touch[] {
  const touches = changes.flatMap(({ path, before, after }): Touch[] =>
    before && before.path !== path
      ? [
          { path: before.path, before },
          { path, after },
        ]
      : [{ path, before, after }],
  );
  return [...touches.filter(({ after }) => !after), ...touches.filter(({ after }) => after)];
}

async function surveyCheckout(repo: Repository, checkout: Checkout, touches: Touch[]): Promise<Inspection> {
  const stamp = await indexStamp(checkout);
  const operation = await operationUnderWay(repo, checkout);
  if (operation) return blocked(`${operation} is under way in ${checkout.root}. Finish or abort it.`);
  const git = new Git(checkout.root, repo.env);
  const index = await readIndex(git, touches);
  const paths = await new LocalWork(repo, git, index, touches).find();
  if (paths.length === 0) return { survey: { checkout, stamp, index, touches } };
  const where = checkout.root === repo.root ? '' : ` (in ${checkout.root})`;
  return blocked(
    `Landing would touch your uncommitted work in ${named(paths)}${where}. Commit it, or move it away.`,
    paths,
  );
}

export async function inspect(repo: Repository, { branch, from, to }: Move): Promise<Inspection> {
  const touches = touchesOf(await repo.changes(from ?? (await repo.emptyCommit()), to));
  const unsafe = touches
    .map(({ path }) => path)
    .filter((path) => !isSafePath(path) || path.includes('\ufffd'));
  if (unsafe.length > 0) {
    return blocked(
      `The name of ${named(unsafe)} is not UTF-8, or not safe to write. Merge ${to} by hand, or reject the change.`,
      unsafe,
    );
  }
  if (await isBeingRebased(repo, branch))
    return blocked(`A rebase of ${branch} is under way. Finish or abort it.`);
  const root = await rootOfBranch(repo, branch);
  // The branch behind it may be checked out, and would move without its files.
  if (!root && from && (await isAlias(repo, branch)))
    return blocked(
      `${branch} is another name for a branch. Set \`branch\` to the real one, and run the task again.`,
    );
  if (!root) return {};
  const checkout = await checkoutAt(root);
  if (checkout) return surveyCheckout(repo, checkout, touches);
  return blocked(
    `${branch} is checked out in ${root}, which is missing. Bring it back, or run \`git worktree prune\`.`,
  );
}

/** What would make `land` wait. It takes no lock and writes nothing, so it can be polled. */
export async function landingObstacle(repo: Repository, move: Move): Promise<Obstacle | undefined> {
  const { obstacle } = await inspect(repo, move);
  return (await repo.tip(move.branch)) === move.from ? obstacle : undefined;
}
