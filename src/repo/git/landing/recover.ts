import { exists } from '../../../system/files';
import { Git } from '../command';
import type { Repository } from '../repository';
import { sameEntry } from '../trees';
import { complete, type Completion, conclude, explainFailure } from './complete';
import { IndexDraft, isStaged, readIndex } from './index-file';
import { lockIndex, unlockBranch, unlockIndex, wasOvertaken } from './locks';
import { type Intent, readRecord, type Swap, type Touch } from './record';
import { unswapFiles } from './swap';
import { isOnBranch, operationUnderWay } from './worktrees';

/** What the user has staged since the interruption stays staged. */
async function goForward(
  repo: Repository,
  git: Git,
  folder: string,
  intent: Intent,
  swap: Swap,
): Promise<Completion> {
  const index = await readIndex(git, swap.touches);
  const draft = new IndexDraft(git, swap);
  await draft.build(
    index,
    swap.touches.filter((touch) => !isStaged(index, touch)),
    intent.to.length,
  );
  return complete(repo, folder, intent, { swap, draft, takeBack: () => goBack(repo, git, intent, swap) });
}

/** Takes back whatever of the landing the user has neither committed nor edited. */
async function goBack(repo: Repository, git: Git, intent: Intent, swap: Swap): Promise<void> {
  const head = await git.ask(['rev-parse', '--quiet', '--verify', 'HEAD']);
  const uncommitted = new Set<Touch>();
  for (const touch of swap.touches) {
    const committed = head ? await repo.entry(head, touch.path) : undefined;
    if (sameEntry(committed, touch.before)) uncommitted.add(touch);
  }
  await unswapFiles(swap, uncommitted);
  const index = await readIndex(git, swap.touches);
  const ours = [...uncommitted].filter(
    ({ path, after, staged }) => !staged && sameEntry(index.get(path), after),
  );
  const draft = new IndexDraft(git, swap);
  await draft.build(
    index,
    ours.map(({ path, before, sparse }) => ({ path, after: before, sparse })),
    intent.to.length,
  );
  await draft.publish();
}

async function recover(repo: Repository, folder: string, intent: Intent): Promise<Completion> {
  const { swap, branch, from } = intent;
  await unlockBranch(repo, intent);
  const tip = await repo.tip(branch);
  const landed = !!tip && (await repo.isAncestor(intent.to, tip));
  const over = landed || (!!tip && (await wasOvertaken(repo, intent)));
  if (over || !swap || !(await exists(swap.area))) return { landed, notices: await conclude(folder, intent) };

  const git = new Git(swap.root, repo.env);
  await lockIndex(swap, intent);
  try {
    const unmoved = (await repo.tip(branch)) === from && (await isOnBranch(repo, swap, branch));
    if (unmoved && !(await operationUnderWay(repo, swap)))
      return await goForward(repo, git, folder, intent, swap);
    await goBack(repo, git, intent, swap);
    const notice = `A landing on ${branch} was interrupted, and the checkout has moved on since. What you had not committed or edited was taken back.`;
    return { landed: false, notices: [notice, ...(await conclude(folder, intent))] };
  } finally {
    await unlockIndex(swap, intent);
  }
}

/**
 * Completes an interrupted landing, if there is one. Where the user has committed or switched branch since, its commit
 * no longer fits: it is then taken back, `landed` is false, and the change is to be checked and landed anew.
 */
export async function recoverLanding(repo: Repository, folder: string): Promise<Completion | undefined> {
  const intent = await readRecord(folder, 'open');
  return intent && recover(repo, folder, intent).catch(explainFailure);
}
