import * as z from 'zod';
import { messageOf, UserError } from '../../domain/errors';
import { clip, narrow } from '../../domain/text';
import { priorityOf, statusOf } from '../../vault/notes/status';
import { type Backlog, type Item, uniqueIds } from './backlog';

const id = z
  .union([z.number(), z.string().trim().min(1).max(50)])
  .transform((typed) => narrow(String(typed)));
const words = z.union([z.string(), z.array(z.string()).transform((lines) => lines.join('\n'))]).nullish();
const subtaskSchema = z.object({
  id,
  title: z.string(),
  description: words,
  details: words,
  testStrategy: words,
  acceptanceCriteria: words,
  status: z.string().nullish(),
  priority: z.string().nullish(),
  dependencies: z.array(id).nullish(),
});
const listSchema = z.object({
  tasks: z.array(subtaskSchema.extend({ subtasks: z.array(subtaskSchema).nullish() })),
});

type Entry = z.infer<typeof subtaskSchema>;
type Parent = z.infer<typeof listSchema>['tasks'][number];

const DEFAULT_TAG = 'master';

function tagsOf(text: string): Record<string, { tasks: Parent[] }> {
  try {
    const json: unknown = JSON.parse(text);
    const isLegacy = z.object({ tasks: z.array(z.unknown()) }).safeParse(json).success;
    return isLegacy
      ? { [DEFAULT_TAG]: listSchema.parse(json) }
      : z.record(z.string(), listSchema).parse(json);
  } catch (error) {
    const [issue] = error instanceof z.ZodError ? error.issues : [];
    const cause = issue ? `${issue.path.join('.') || 'the top'}: ${issue.message}` : messageOf(error);
    throw new UserError(
      `This is not a tasks.json of Task Master (${cause}).`,
      'Correct the file, then import it again.',
    );
  }
}

function itemOf(entry: Entry, place: Pick<Item, 'id' | 'dependsOn'>, parent?: Parent): Item {
  const status = statusOf(entry.status ?? '');
  const parts = [
    entry.description,
    entry.details,
    entry.acceptanceCriteria && `Acceptance: ${entry.acceptanceCriteria}`,
    entry.testStrategy && `Test strategy: ${entry.testStrategy}`,
    parent && `Part of: ${parent.title}. ${parent.description ?? ''}`,
  ];
  return {
    ...place,
    title: entry.title,
    text: parts.filter(Boolean).join('\n\n'),
    status: status === 'done' || status === 'cancelled' ? status : 'draft',
    priority: priorityOf(entry.priority ?? parent?.priority ?? ''),
  };
}

/** A subtask waits for all that its task waits for, and the task waits for its subtasks. */
function itemsOf(task: Parent, prefix: string, unique: (id: string) => string): Item[] {
  const own = unique(prefix + task.id);
  const inherited = (task.dependencies ?? []).map((other) => prefix + other);
  const subtasks = task.subtasks ?? [];
  const local = (typed: string): string =>
    typed.startsWith(`${task.id}.`) ? typed.slice(task.id.length + 1) : typed;
  const siblings = new Set(subtasks.map((subtask) => local(subtask.id)));
  // A bare number means a sibling if there is one, and otherwise a task.
  const resolve = (typed: string): string =>
    siblings.has(local(typed)) ? `${own}.${local(typed)}` : prefix + typed;
  const parts = subtasks.map((subtask) => {
    const named = (subtask.dependencies ?? []).map(resolve).filter((other) => other !== own);
    const dependsOn = [...inherited.filter((other) => !other.startsWith(`${own}.`)), ...named];
    return itemOf(subtask, { id: unique(`${own}.${local(subtask.id)}`), dependsOn }, task);
  });
  const awaited = parts.filter(({ status }) => status !== 'cancelled').map((part) => part.id);
  return [...parts, itemOf(task, { id: own, dependsOn: [...inherited, ...awaited] })];
}

/** Reads Task Master's tasks.json, with tags or from before them. */
export function readTaskMaster(text: string): Backlog {
  const warnings: string[] = [];
  const unique = uniqueIds(warnings);
  const tags = Object.entries(tagsOf(text));
  const entries = tags.flatMap(([, { tasks }]) => tasks.flatMap((task) => [task, ...(task.subtasks ?? [])]));
  for (const priority of new Set(entries.map((entry) => entry.priority?.trim())))
    if (priority && !priorityOf(priority))
      warnings.push(`The priority "${clip(priority, 40)}" is not known, so it counts as medium.`);
  const items = tags.flatMap(([tag, { tasks }]) =>
    tasks.flatMap((task) => itemsOf(task, `${tag === DEFAULT_TAG ? 'tm' : tag}-`, unique)),
  );
  return { items, warnings };
}
