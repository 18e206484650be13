import { explain, UserError } from '../../../domain/errors';
import type { Problem } from '../../../domain/problem';
import type { OpenCheckout } from '../../../repo/workspaces/by-hand';
import { taskHash } from '../../../run/policy';
import type { Services } from '../../../run/services';
import { TaskGraph } from '../../../vault/graph/task-graph';
import { checkoutNames } from './checkout-names';

/** Checkouts with edits whose note was renamed or deleted before any run, which leaves nothing to follow it by. */
async function strandedCheckouts(services: Services): Promise<OpenCheckout[]> {
  const { repo, workspaces, vault, queue } = services;
  const own = (await workspaces.openCheckouts()).filter(({ owner }) => owner.project === vault.store.root);
  if (own.length === 0) return [];
  await queue.catchUp();
  const graph = TaskGraph.of((await vault.current()).tasks);
  const stranded: OpenCheckout[] = [];
  for (const checkout of own) {
    const { name, owner } = checkout;
    const hasNote = graph.get(owner.task) !== undefined;
    const tasks = [...(hasNote ? [owner.task] : []), ...queue.state.tasks()];
    if (tasks.some((task) => checkoutNames(services, task).includes(name))) continue;
    const hand = await workspaces.handTree(name);
    if (hand && hand.tree !== (await repo.treeOf(hand.openedAt))) stranded.push(checkout);
  }
  return stranded;
}

const complaintOf = ({ owner, root, folder }: OpenCheckout): UserError =>
  new UserError(
    `Your edits to ${owner.task} are in ${root}, but no task has that id any more.`,
    `To keep them, put \`task_id: ${JSON.stringify(owner.task)}\` in its note. To drop them, delete ${folder}.`,
  );

export async function strandedProblems(services: Services): Promise<Problem[]> {
  return (await strandedCheckouts(services)).map((checkout) => ({
    path: 'REINS.md',
    line: 1,
    message: explain(complaintOf(checkout)),
    severity: 'warning',
  }));
}

/** A task with the very text of a stranded checkout's is that task, and must not start afresh without its edits. */
export async function requireNotStranded(services: Services, tasks: string[]): Promise<void> {
  const stranded = await strandedCheckouts(services);
  for (const id of stranded.length > 0 ? tasks : []) {
    const text = taskHash(await services.vault.readTask(id));
    const own = stranded.find(({ owner }) => owner.text === text);
    if (own) throw complaintOf(own);
  }
}
