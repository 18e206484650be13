import type { Project } from '../../domain/project';
import type { TaskEntry } from '../../domain/task';
import { taskHash } from '../../run/policy';
import type { ProjectAccess } from '../../run/services';
import { RunJournal } from '../../state/run-journal';
import { TaskGraph } from '../../vault/graph/task-graph';

/** During its first run a note links to no log yet, and is known by its text. */
async function namedByText(
  { queue, places, vault }: ProjectAccess,
  { id }: TaskEntry,
  lost: string[],
): Promise<string | undefined> {
  const note = await vault.readTask(id).catch(() => undefined);
  if (!note) return undefined;
  for (const run of lost.flatMap((old) => queue.state.latest(old) ?? [])) {
    const { orders } = (await RunJournal.open(places.run(run.id))).record;
    if (orders.at(-1)?.task === taskHash(note) && queue.state.isAtRest(run.task)) return run.task;
  }
  return undefined;
}

/** A task's id is by default its file name, so a note that is renamed must take its runs with it. */
export async function followRenames(access: ProjectAccess, { tasks }: Project): Promise<void> {
  const { state } = access.queue;
  const graph = TaskGraph.of(tasks);
  const lost = state.tasks().filter((id) => !graph.get(id));
  if (lost.length === 0) return;
  const byLog = new Map(lost.flatMap((old) => state.runs(old).map(({ log }) => [log, old] as const)));
  const heirs = tasks.filter(
    ({ id, broken, lastRun, status }) =>
      !broken && (lastRun ? byLog.has(lastRun) : status === 'running') && !state.latest(id),
  );
  for (const task of heirs) {
    const old = task.lastRun ? byLog.get(task.lastRun) : await namedByText(access, task, lost);
    const run = old === undefined ? undefined : state.latest(old);
    if (run && state.isAtRest(run.task))
      await access.queue.append({ type: 'renamed', run: run.id, task: task.id });
  }
}
