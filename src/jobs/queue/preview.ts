import { UserError } from '../../domain/errors';
import type { RunState } from '../../domain/run-state';
import type { Task } from '../../domain/task';
import type { WorkOrder } from '../../domain/work-order';
import { checkBaseline } from '../../gates/baseline';
import { carryOver } from '../../run/base';
import { Rehearsal } from '../../run/rehearsal';
import type { Services } from '../../run/services';
import { QueueState } from '../../state/queue-state';
import { landingBranch } from './branch';
import { requestFor } from './commands/enqueue';
import { likelyBase } from './start';

/** The run that Run would queue now, or let go on. */
async function supposedRun(services: Services, task: Task, branch: string): Promise<RunState | undefined> {
  const supposed = new QueueState();
  for (const event of await requestFor(services, task.id, branch))
    supposed.apply({ ...event, at: Date.now() });
  return supposed.latest(task.id) ?? services.queue.state.latest(task.id);
}

async function supposeBase(run: Rehearsal, branch: string): Promise<void> {
  const { services, task, record, state } = run;
  const { start, base, joined } = await likelyBase(services, task, branch);
  const { commit } = await carryOver(services.repo, record.change ?? state.seed, base);
  run.journal.add({ type: 'based', change: { start, base, commit }, stackedOn: [], joined, returns: 0 });
}

/** The work order that Run would send now. It installs nothing, and an estimate runs no command at all. */
export async function previewOrder(services: Services, id: string, estimate: boolean): Promise<WorkOrder> {
  const task = await services.vault.readTask(id);
  const project = await services.admit();
  const branch = await landingBranch(services, project);
  const state = await supposedRun(services, task, branch);
  if (state?.kind !== 'task')
    throw new UserError(
      `The next run of ${id} only checks a change, so nothing is sent.`,
      'Run it, or retry it with a message for the model.',
    );
  const run = new Rehearsal(state, { services, project, task });
  if (run.flow.steps.every(({ command }) => command !== undefined))
    throw new UserError(`${id} asks no model, so nothing is sent.`, 'Run it to apply its command.');
  await run.journal.catchUp();
  if (run.record.orders.length === 0) await supposeBase(run, branch);
  // A draft's command is a proposal, and runs only once the user has accepted it.
  const checks = !estimate && task.status !== 'draft';
  if (checks) run.journal.add({ type: 'baseline', result: await checkBaseline(await run.gateInput()) });
  const order = await run.nextOrder({ checks });
  if (!order)
    throw new UserError(
      `The work that ${id} already has passes its checks, so no work order is due.`,
      'Run it to have that work verified.',
    );
  const { mask } = services.credentials;
  return { ...order, system: mask(order.system), opening: mask(order.opening) };
}
