import type { Change } from '../../../domain/change';
import { UserError } from '../../../domain/errors';
import type { RunState } from '../../../domain/run-state';
import { isPending } from '../../../domain/task';
import type { ProjectAccess, Services } from '../../../run/services';
import { RunJournal } from '../../../state/run-journal';
import { isOpen, isProven, isUnderWay } from '../../../state/run-phases';
import { TaskGraph } from '../../../vault/graph/task-graph';
import { isIn, tipOf } from '../branch';
import { restingOn } from '../dependencies';
import { queued } from './enqueue';
import { handEdits } from './hand';

const SEE = 'See where it stands with `reins show`.';

export async function approve(services: Services, task: string, shown?: string): Promise<void> {
  const run = services.queue.state.latest(task);
  if (!run?.proof || !isProven(run)) throw new UserError(`${task} has no verified change to approve.`, SEE);
  const { commit } = run.proof.change;
  if (shown !== undefined && !commit.startsWith(shown)) {
    throw new UserError(`The change of ${task} is no longer the one that you saw.`, 'Review it again.');
  }
  if (await handEdits(services, task)) {
    throw new UserError(
      `Your edits to ${task} have not been through the gates.`,
      'Retry the task to check them.',
    );
  }
  const { status } = await services.vault.readTask(task);
  if (!isPending(status))
    throw new UserError(`The status of ${task} is ${status}.`, 'Set it to todo, then approve it.');
  await services.admit();
  await services.queue.append({ type: 'approved', run: run.id, commit, by: 'user' });
}

export async function reject({ queue }: ProjectAccess, task: string, reason = ''): Promise<void> {
  const run = queue.state.latest(task);
  if (!run || !isOpen(run)) throw new UserError(`${task} has no change to reject.`, SEE);
  await queue.append({ type: 'rejected', run: run.id, reason });
  if (queue.state.get(run.id)?.phase !== 'rejected') {
    throw new UserError(
      `${task} is running or landing.`,
      'Stop it first, or roll it back once it has landed.',
    );
  }
}

/** The tests that the user wrote and that landed with the change stay, since they are not the model's work. */
async function revertOf({ repo, places }: Services, { id, landed, task }: RunState): Promise<Change> {
  const commit = landed?.commit ?? '';
  const before = (await repo.parentOf(commit)) ?? (await repo.emptyCommit());
  const { joined } = (await RunJournal.open(places.run(id))).record;
  const tests = await Promise.all(
    joined.map(async (path) => ({ path, content: await repo.entry(commit, path) })),
  );
  return {
    start: commit,
    base: commit,
    commit: await repo.commitTree(await repo.withFiles(before, tests), [commit], `Revert ${task}`),
  };
}

/** Queues a revert, and gives the dependents that stand on the task. */
export async function rollback(services: Services, task: string): Promise<string[]> {
  const { queue, repo } = services;
  const landed = queue.state.landedRun(task);
  if (!landed)
    throw new UserError(
      `No change of ${task} has landed from this device.`,
      'Use `git revert` for other commits.',
    );
  if (isUnderWay(queue.state.latest(task))) throw new UserError(`${task} is running.`, 'Stop it first.');
  if (!(await isIn(repo, landed, await tipOf(services, landed.branch)))) {
    throw new UserError(
      `The change of ${task} is no longer on ${landed.branch}.`,
      'There is nothing to roll back.',
    );
  }
  await services.admit();
  const graph = TaskGraph.of((await services.vault.load()).tasks);
  await queue.append(...queued(task, landed.branch, 'revert', await revertOf(services, landed)));
  return restingOn(graph, task, (id) => queue.state.latest(id));
}
