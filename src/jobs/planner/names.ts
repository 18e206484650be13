import type { TaskEntry } from '../../domain/task';
import { clip, oneLine } from '../../domain/text';
import { printable } from '../../reports/markup/inline';

const PREFIX = 'plan/';

/** What the next run of a split task is told. */
export const SPLIT_REASON = 'This task was split, and its parts are done. Do only what remains.';

/** Front matter has no escapes, so what could be a link or a script there is taken apart. */
export const plainTitle = (raw: string): string =>
  clip(oneLine(printable(raw).replace(/\[(?=\[)|\](?=\()|<(?=%)/g, '$& ')), 120);

/** A plan is the tasks that carry its tag, so the user can add and remove them. */
export const planTag = (name: string): string => PREFIX + name;

/** No two notes should share a name, and a plan is often named as its main task is. */
export const planPath = (name: string): string => `auto/plans/${name}-plan.md`;

export const planOf = ({ tags }: TaskEntry): string | undefined =>
  tags.find((tag) => tag.startsWith(PREFIX))?.slice(PREFIX.length);

/** The plans that still have a draft. */
export const openPlans = (tasks: TaskEntry[]): string[] => [
  ...new Set(tasks.filter(({ status }) => status === 'draft').flatMap((task) => planOf(task) ?? [])),
];
