import type { ScannedTask } from '../../domain/task';
import type { TaskNote } from '../notes/task';
import type { Scan } from './scanner';

/** The task at a place in the scan. Its note may have been read since. */
export function scannedTask(
  scan: Scan,
  place: number,
  note: TaskNote | undefined = scan.notes[place],
): ScannedTask {
  const [entry, linked] = [scan.tasks[place], scan.links[place]];
  if (!entry || !linked || !note) throw new Error(`The scan has no task at ${place}.`);
  const { values } = note;
  return {
    context: linked.context,
    flow: linked.flow,
    verifyCmd: values.verify_cmd,
    hiddenCmd: values.hidden_cmd,
    changeCmd: values.change_cmd,
    editsTests: values.edits_tests ?? [],
    newDependencies: values.new_dependencies ?? [],
    modelTier: values.model_tier,
    model: values.model,
    merge: values.merge,
    maxRounds: values.max_rounds,
    // Last, because V8 takes many times as long to add keys after a spread.
    ...entry,
  };
}
