import { sameData } from '../../domain/collections';
import { TaskGraph } from '../graph/task-graph';
import { isAccepted, progressOf } from '../graph/task-linker';
import type { TaskNote } from '../notes/task';
import type { Scan } from './scanner';

/** Links depend on a status only by whether it accepts the task. A problem's line may have moved. */
const meaningOf = ({ revision, values, problems }: TaskNote): unknown[] => [
  revision,
  isAccepted(values.status),
  problems?.map(({ message }) => message),
];

/**
 * The scan with one note's status and last run as they are now, so that a run costs no rescan of the project.
 * Gives nothing if more than that has changed, or if the note had an error that another note may have mended.
 */
export function withProgress(scan: Scan, note: TaskNote): Scan | undefined {
  const index = scan.linker.positionOf(note.path);
  const [known, entry] = [scan.notes[index], scan.tasks[index]];
  if (!known || !entry || entry.broken || !sameData(meaningOf(known), meaningOf(note))) return undefined;
  const progress = progressOf(note);
  if (progress.status === entry.status && progress.lastRun === entry.lastRun) return scan;
  const tasks = scan.tasks.with(index, { ...entry, ...progress });
  return { ...scan, tasks: TaskGraph.of(tasks, scan.tasks).tasks };
}
