import type { Problem } from '../../domain/problem';
import { firstFew } from '../../domain/text';
import type { TaskNote } from '../notes/task';
import type { TaskFinder, TaskName } from './task-finder';

const SHOWN = 10;

const listOf = (notes: TaskNote[], describe: (note: TaskNote) => string): string =>
  firstFew(notes.map(describe), SHOWN);

const errorsFor = (notes: TaskNote[], key: keyof TaskNote['lines'], message: string): Problem[] =>
  notes.map(({ path, lines }) => ({ path, line: lines[key] ?? 1, message, severity: 'error' }));

function notesIn(groups: string[][], notes: TaskNote[], key: 'id' | 'path'): TaskNote[][] {
  const byKey = new Map(groups.length > 0 ? notes.map((note) => [note[key], note]) : []);
  return groups.map((group) => group.flatMap((name) => byKey.get(name) ?? []));
}

export function duplicateProblems(notes: TaskNote[], { byId }: TaskFinder<TaskName>): Problem[] {
  if (byId.size === notes.length) return [];
  const groups = [...byId.values()]
    .filter(({ length }) => length > 1)
    .map((twins) => twins.map(({ path }) => path));
  return notesIn(groups, notes, 'path').flatMap((twins) => {
    const paths = listOf(twins, ({ path }) => path);
    return errorsFor(
      twins,
      'task_id',
      `Duplicate id "${twins[0]?.id}" in ${paths}. Give each its own task_id.`,
    );
  });
}

export function cycleProblems(notes: TaskNote[], cycles: string[][]): Problem[] {
  return notesIn(cycles, notes, 'id').flatMap((cycle) => {
    const members = listOf(cycle, ({ id, path }) => `${id} (${path})`);
    return errorsFor(cycle, 'depends_on', `Dependency cycle through ${members}. Remove one of its links.`);
  });
}
