import type { ScannedTask } from '../../domain/task';
import type { TaskNote } from '../notes/task';
import type { Scan } from './scanner';

export function scannedTask({ linker, tasks, links }: Scan, { path, values }: TaskNote): ScannedTask {
  const index = linker.positionOf(path);
  const [entry, linked] = [tasks[index], links[index]];
  if (!entry || !linked) throw new Error(`${path} is missing from its scan.`);
  return {
    ...entry,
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
  };
}
