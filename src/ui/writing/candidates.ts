import type { Board } from '../../domain/board';
import { folderPath } from '../../domain/paths';
import { MERGE_MODES, PRIORITIES, TIERS } from '../../domain/task';
import type { Engine } from '../../engine/engine';
import { BUILT_IN_FLOWS } from '../../vault/notes/flow';
import { linkTo } from '../../vault/notes/write';
import { mapInSlices } from '../../vault/slices';
import { yamlOf } from '../../vault/yaml/quote';
import type { LiveProject } from '../live-project';
import type { Gap } from './gap';

export interface Candidate {
  label: string;
  detail?: string;
  insert: string;
}

/** Of what may be every task or file, only the few that are offered are written out. */
interface Choice extends Omit<Candidate, 'insert'> {
  /** The note to link to. */
  path?: string;
}

const MOST = 50;

const words = (values: readonly string[]): Choice[] => values.map((label) => ({ label }));

/** Files and their folders. Before trust there are none, because listing them runs git. */
async function paths(engine: Engine): Promise<string[]> {
  const files = await engine.files().catch(() => []);
  const folders = new Set(files.map((file) => `${folderPath(file)}/`));
  folders.delete('./');
  return [...files, ...folders];
}

async function all({ kind }: Gap, engine: Engine, { project }: Board): Promise<Choice[]> {
  switch (kind) {
    case 'file':
    case 'code':
      return words(await paths(engine));
    case 'task':
      return mapInSlices(project.tasks, ({ id, title, path }) => ({ label: id, detail: title, path }));
    case 'contract':
      return project.contracts.map(({ title, path }) => ({ label: title, detail: path, path }));
    case 'flow':
      return words([...new Set([...BUILT_IN_FLOWS, ...project.flows.map(({ name }) => name)])]);
    case 'status':
      return words(['draft', 'todo', 'done', 'cancelled']);
    case 'priority':
      return words(PRIORITIES);
    case 'tier':
      return words(TIERS);
    case 'merge':
      return words(MERGE_MODES);
  }
}

/** Those that start with what was typed come first. */
export async function candidatesFor(
  gap: Gap,
  { state }: LiveProject,
  notePath: string,
): Promise<Candidate[]> {
  if (state.phase !== 'ready') return [];
  const { engine, board } = state;
  const insertOf = ({ label, path }: Choice): string =>
    gap.kind === 'code' ? label : yamlOf(path === undefined ? label : linkTo(engine.vault.store, path));
  const choices = await all(gap, engine, board);
  // A finished word must not capture the Enter that follows it.
  if (choices.some((choice) => choice.label === gap.typed && insertOf(choice) === gap.typed)) return [];
  const typed = gap.typed.toLowerCase();
  const [first, later]: [Choice[], Choice[]] = [[], []];
  await mapInSlices(choices, (choice) => {
    const at = `${choice.label} ${choice.detail ?? ''}`.toLowerCase().indexOf(typed);
    if (at >= 0 && choice.path !== notePath) (at === 0 ? first : later).push(choice);
  });
  return first
    .concat(later)
    .slice(0, MOST)
    .map((choice) => ({ label: choice.label, detail: choice.detail, insert: insertOf(choice) }));
}
