import { UserError } from '../../domain/errors';
import type { TaskEntry } from '../../domain/task';
import { suggestTasks } from './suggestions';
import { TaskFinder } from './task-finder';
import { TaskGraph } from './task-graph';

/** The task that a user means by an id, a file name or a path. */
export function findTask(tasks: TaskEntry[], typed: string): TaskEntry {
  // The board names tasks by their ids, and may name thousands. One that shares its id is broken.
  const exact = TaskGraph.of(tasks).get(typed);
  if (exact && !exact.broken) return exact;
  const found = new TaskFinder(tasks).find(typed.trim());
  const [task] = found;
  if (!task) {
    const next = suggestTasks(tasks, typed) || 'Run `reins list` to see the tasks.';
    throw new UserError(`There is no task "${typed}".`, next);
  }
  if (found.length > 1) {
    throw new UserError(
      `"${typed}" fits ${found.map(({ path }) => path).join(' and ')}.`,
      'Give each of them a task_id of its own.',
    );
  }
  return task;
}
