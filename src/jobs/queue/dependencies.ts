import type { RunState } from '../../domain/run-state';
import { isPending, type TaskEntry } from '../../domain/task';
import type { QueueState } from '../../state/queue-state';
import { isOpen, isProven, isUnderWay } from '../../state/run-phases';
import { TaskGraph } from '../../vault/graph/task-graph';
import type { Vault } from '../../vault/vault';
import { statusOf } from './status';

/** The graph, with the notes of these tasks as they are now. */
export async function graphNow(vault: Vault, ids: string[]): Promise<TaskGraph> {
  // One that is broken or gone shows as such in the graph.
  for (const id of ids) await vault.readTask(id).catch(() => undefined);
  return TaskGraph.of((await vault.current()).tasks);
}

/** The task's verified change, if it has one that has not landed. */
export function unlandedRun(state: QueueState, task: TaskEntry): RunState | undefined {
  const run = state.latest(task.id);
  return isProven(run) && run?.kind !== 'revert' && isPending(task.status) ? run : undefined;
}

/** Whether dependents may start on it. */
export function isMet(state: QueueState, task: TaskEntry | undefined): boolean {
  if (!task || task.broken || task.status === 'cancelled' || task.status === 'draft') return false;
  const run = state.latest(task.id);
  if (isUnderWay(run)) return false;
  // The journal is ahead of a note whose status is still to be written.
  if (run?.phase === 'landed' && run.noted < run.version) return run.kind !== 'revert';
  const landed = run?.phase === 'landed' && run.kind !== 'revert';
  return task.status === 'done' || landed || unlandedRun(state, task) !== undefined;
}

export function blockersOf(state: QueueState, graph: TaskGraph, task: TaskEntry): string[] {
  return task.dependsOn.filter((id) => !isMet(state, graph.get(id)));
}

/** The dependents whose work, landed or not, stands on the task. */
export function restingOn(
  graph: TaskGraph,
  task: string,
  runOf: (id: string) => RunState | undefined,
): string[] {
  return graph.allDependents(task).filter((id) => {
    const [dependent, run] = [graph.get(id), runOf(id)];
    return isOpen(run) || (dependent && statusOf(dependent, run) === 'done');
  });
}

const hasLanded = (state: QueueState, task: string, patchId: string): boolean =>
  state.landedRun(task)?.proof?.patchId === patchId;

/** The tasks under a run's change that have yet to land. */
export function unlandedUnder(state: QueueState, run: RunState): string[] {
  return (run.proof?.stackedOn ?? [])
    .filter(({ task, patchId }) => !hasLanded(state, task, patchId))
    .map(({ task }) => task);
}

/** A task under a run's change that has since been rejected or redone. */
export function replacedUnder(state: QueueState, run: RunState): string | undefined {
  return run.proof?.stackedOn.find(({ task, patchId }) => {
    const under = state.latest(task);
    const stands = (isProven(under) || isUnderWay(under)) && under?.proof?.patchId === patchId;
    return !stands && !hasLanded(state, task, patchId);
  })?.task;
}
