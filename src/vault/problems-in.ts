import { isWithin } from '../domain/paths';
import type { Problem } from '../domain/problem';
import type { Settings } from '../domain/settings';
import { linkTasks } from './graph/link-tasks';
import { parseContract } from './notes/contract';
import { parseDecision } from './notes/decision';
import { parseFlow } from './notes/flow';
import { GUARDRAILS_NOTE, parseGuardrails } from './notes/guardrails';
import { noteName } from './notes/links';
import { parseSettingsNote } from './notes/settings';
import { isTemplate, parseTask } from './notes/task';
import { conflictProblem, isConflictCopy, isContent } from './scan/file-kinds';
import { LOCAL_NOTE, SETTINGS_NOTE } from './scan/rules';
import type { Scan } from './scan/scanner';
import type { NoteStore } from './store';

/** The problems that a note would have if it were saved with this text. */
export async function problemsIn(
  store: NoteStore,
  { settings, scan }: { settings: Settings; scan: Scan },
  path: string,
  text: string,
): Promise<Problem[]> {
  const isIn = (folder: string): boolean => isWithin(path, folder) && isContent(path.slice(folder.length));
  if (path === SETTINGS_NOTE || path === LOCAL_NOTE) return parseSettingsNote(path, text).problems;
  if (path === GUARDRAILS_NOTE) return (await parseGuardrails(text)).problems;
  if (isIn('contracts')) return (await parseContract(path, text)).problems;
  if (isIn('flows')) return parseFlow(noteName(path), text, path).problems;
  if (isIn(settings.decisionsFolder)) return parseDecision(path, text).problems;
  if (!isIn(settings.tasksFolder) || isTemplate(text)) return [];
  if (isConflictCopy(path)) return [conflictProblem(path, 'error')];
  const { task } = parseTask(path, text);
  const index = scan.linker.positionOf(path);
  const notes = index < 0 ? [...scan.notes, task] : scan.notes.with(index, task);
  const { problems } = await linkTasks(store, notes, scan.linker.around, scan);
  return problems.filter((problem) => problem.path === path);
}
