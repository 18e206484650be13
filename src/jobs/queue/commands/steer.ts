import { UserError } from '../../../domain/errors';
import type { Status } from '../../../domain/task';
import type { ProjectAccess, Services } from '../../../run/services';
import { isUnderWay } from '../../../state/run-phases';
import { isLocked } from '../../../system/lock';

/** Works whichever process runs the tasks, and also when none does. */
export async function stop({ queue, places }: ProjectAccess, tasks: string[] | 'all'): Promise<string[]> {
  const runs = queue.state
    .active()
    .filter((run) => isUnderWay(run) && (tasks === 'all' || tasks.includes(run.task)));
  await queue.appendAll(runs.map(({ id }) => ({ type: 'stop', run: id })));
  if (!(await isLocked(places.lock)))
    await queue.appendAll(runs.map(({ id }) => ({ type: 'interrupted', run: id })));
  return tasks === 'all' ? runs.map(({ task }) => task) : tasks;
}

export async function remark({ queue }: ProjectAccess, task: string, text: string): Promise<void> {
  const run = queue.state.latest(task);
  if (!run || !isUnderWay(run)) throw new UserError(`${task} is not running.`, 'Retry it with your message.');
  await queue.append({ type: 'remark', run: run.id, text });
}

/** Runs that are under way go on, and approved changes still land. */
export function pause({ queue }: ProjectAccess): Promise<void> {
  return queue.append({ type: 'paused', reason: 'You paused the queue.', next: 'Resume it, or run a task.' });
}

export async function resume({ admit, queue }: Services): Promise<void> {
  await admit();
  await queue.append({ type: 'resumed' });
}

/** The same as typing it into the note. */
export async function setStatus({ vault }: ProjectAccess, task: string, status: Status): Promise<void> {
  await vault.setTaskKeys(task, { status });
}
