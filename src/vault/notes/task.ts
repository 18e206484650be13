import { checksumOf } from '../../domain/hash';
import type { Problem } from '../../domain/problem';
import { PRIORITIES, type Priority } from '../../domain/task';
import { type Dialect, dialectOf } from './dialect';
import type { Values } from './keys';
import { linksIn, noteName } from './links';
import { type Line, linesOf, titleOf } from './markdown';
import { Note } from './note';
import { priorityOf } from './status';
import { taskKeys } from './task-keys';

type TaskValues = Values<typeof taskKeys.shape>;

/** The keys in which other notes can bring a fault to light. */
const LINKING = [
  'task_id',
  'depends_on',
  'part_of',
  'contracts',
  'context',
  'flow',
  'allowed_files',
  'edits_tests',
] as const;

/** What one task note says, before its links are followed. Plain data, so that it can be cached. */
export interface TaskNote {
  id: string;
  title: string;
  path: string;
  priority: Priority;
  revision: number;
  aliases?: string[];
  dialect?: Dialect;
  values: Omit<TaskValues, 'task_id' | 'title' | 'priority' | 'aliases'>;
  lines: Partial<Record<(typeof LINKING)[number], number>>;
  /** Absent if there are none, as are `problems`. */
  bodyLinks?: { target: string; line: number }[];
  problems?: Problem[];
}

const PLACEHOLDER = /^(?:task_id|id|title): *["']?(?:<%.*%>|\{\{ ?(?:title|date|VALUE).*\}\})["']? *$/m;

/** Front matter that Templater or Obsidian's templates have yet to fill in. */
export function isTemplate(text: string): boolean {
  const top = text.slice(0, 500);
  const at = top.search(PLACEHOLDER);
  if (at < 0) return false;
  // A task that quotes a template in its body is a task. Templater's own scripts may come first.
  const above = top.slice(0, at).replace(/<%[^]*?%>/g, '');
  return above.trimStart().startsWith('---') && above.match(/^\s*---/gm)?.length === 1;
}

const ifAny = <T>(items: T[]): T[] | undefined => (items.length > 0 ? items : undefined);

function linksOf(lines: Line[]): NonNullable<TaskNote['bodyLinks']> {
  return lines
    .filter(({ text, code }) => !code && (text.includes('[[') || text.includes('](')))
    .flatMap(({ text, line }) => linksIn(text).map((target) => ({ target, line })));
}

function priorityIn(note: Note, typed: string | undefined, line = 1): Priority {
  const priority = typed === undefined ? 'medium' : priorityOf(typed);
  if (!priority) note.warn(line, `\`priority\` is none of ${PRIORITIES.join(', ')}, so it counts as medium.`);
  return priority ?? 'medium';
}

const withoutProgress = (key: string, value: unknown): unknown =>
  key === 'status' || key === 'last_run' ? undefined : value;

export function parseTask(path: string, text: string): { task: TaskNote; body: string } {
  const note = new Note(path, text, 'error');
  const readable = note.problems.length === 0;
  const { values: all, lines } = taskKeys.read(note);
  const { task_id, title, priority, aliases, ...values } = all;
  const body = linesOf(note);
  if (readable) taskKeys.reportStrays(note, body, all);
  // Broken front matter still gives up its id, so that dependents wait for it rather than lose it.
  const salvaged = readable ? undefined : /^(?:task_?)?id: *["']?([^\s"']+)/im.exec(text.slice(0, 2000))?.[1];
  const task = {
    id: task_id ?? salvaged ?? noteName(path),
    title: title?.join(', ').trim() || (titleOf(body) ?? noteName(path)),
    path,
    priority: priorityIn(note, priority, lines.priority),
    revision: checksumOf(JSON.stringify(all, withoutProgress) + note.body),
    aliases,
    dialect: dialectOf(note.fields),
    values,
    lines: Object.fromEntries(LINKING.filter((key) => key in lines).map((key) => [key, lines[key]])),
    bodyLinks: ifAny(linksOf(body)),
    problems: ifAny(note.problems),
  };
  return { task, body: note.body };
}
