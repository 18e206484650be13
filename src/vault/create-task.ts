import type { TaskDraft } from '../domain/task';
import { oneLine } from '../domain/text';
import { dayOf } from '../system/clock';
import { wordFor } from './notes/dialect';
import { fold, linkTarget, noteName } from './notes/links';
import { noteText } from './notes/write';
import { backlogConfig, backlogNumber, numbersIn } from './scan/backlog';
import { isContent } from './scan/file-kinds';
import type { Scan } from './scan/scanner';
import { mapInSlices } from './slices';
import type { NoteStore } from './store';
import type { FlatValue } from './yaml/quote';

interface Candidate {
  id: string;
  name: string;
  frontMatter: Record<string, FlatValue | undefined>;
}

/** Never gives an id twice. `undefined` means that this attempt's is taken. */
type Candidates = (draft: TaskDraft, attempt: number) => Candidate | undefined;

export type CreateTask = (draft: TaskDraft) => Promise<{ id: string; path: string }>;

/** Text that is safe as a file name on every platform, and inside a link. */
function slugOf(text: string): string {
  const words = text.normalize().match(/[\p{L}\p{N}_]+(?:\.\d+)*/gu) ?? ['task'];
  const slug = [...words.join('-')].slice(0, 60).join('').replace(/[-.]$/, '');
  return /^(con|prn|aux|nul|com\d|lpt\d)$/i.test(slug) || !isContent(`${slug}.md`) ? `${slug}-task` : slug;
}

function taskNameIn(path: string): string | undefined {
  if (path.startsWith('auto/runs/')) return noteName(path).replace(/-[^-]*$/, '');
  return /^hidden\/([^/]+)/.exec(path)?.[1] ?? (path.endsWith('.md') ? noteName(path) : undefined);
}

/** Every name that is, or was, a task's: of notes anywhere in the vault, of logs, and of hidden tests. */
async function usedNames(store: NoteStore, { notes }: Scan): Promise<Set<string>> {
  const used = new Set<string>();
  const add = (name?: string): unknown => name && used.add(fold(name));
  await mapInSlices(await store.listVault(), (path) => add(taskNameIn(path)));
  await mapInSlices(notes, ({ id, path, aliases = [] }) => [id, noteName(path), ...aliases].forEach(add));
  return used;
}

async function ownCandidates(store: NoteStore, scan: Scan): Promise<Candidates> {
  const used = await usedNames(store, scan);
  const awaited = new Set<string>();
  await mapInSlices(scan.notes, ({ values }) => {
    for (const typed of values.depends_on ?? []) awaited.add(fold(noteName(linkTarget(typed) ?? typed)));
  });
  const dialect = scan.notes.some((note) => note.dialect === 'tasknotes') ? 'tasknotes' : undefined;
  return (draft, attempt) => {
    const base = oneLine(draft.id ?? '') || fold(slugOf(draft.title));
    const suffix = attempt === 1 ? '' : `-${attempt}`;
    const [id, name] = [base + suffix, slugOf(base) + suffix];
    // A draft may be given the very id that another task waits for; an invented id must not fill that gap.
    const isTaken = (word: string): boolean => used.has(fold(word)) || (!draft.id && awaited.has(fold(word)));
    if (isTaken(id) || isTaken(name)) return undefined;
    used.add(fold(id)).add(fold(name));
    const marks = dialect && {
      tags: ['task', draft.keys?.tags ?? []].flat().map(String),
      dateCreated: new Date().toISOString(),
    };
    const own = {
      task_id: id,
      title: oneLine(draft.title),
      status: wordFor(draft.status ?? 'todo', dialect),
    };
    return { id, name, frontMatter: { ...own, ...draft.keys, ...marks, ...own } };
  };
}

async function backlogCandidates(
  store: NoteStore,
  scan: Scan,
  folder: string,
): Promise<Candidates | undefined> {
  const config = await backlogConfig(store, folder);
  if (!config) return undefined;
  const numbers = [
    ...scan.notes.flatMap(({ id }) => backlogNumber(id) ?? []),
    ...scan.linker.around.completed,
    ...(await numbersIn(store, folder, 'archive/tasks')),
  ];
  let highest = numbers.reduce((most, number) => Math.max(most, Number.parseInt(number)), 0);
  return (draft) => {
    const { depends_on: dependencies = [], ...keys } = draft.keys ?? {};
    const id = `${config.prefix}-${++highest}`.toUpperCase();
    const own = {
      id,
      title: oneLine(draft.title),
      status: wordFor(draft.status ?? 'todo', 'backlog', config.statuses),
    };
    const rest = {
      created_date: dayOf(Date.now()),
      dependencies,
      aliases: draft.id ? [draft.id] : undefined,
    };
    return {
      id,
      name: `${id.toLowerCase()} - ${slugOf(draft.title)}`,
      frontMatter: { ...own, ...rest, ...keys, ...own },
    };
  };
}

/** Writes new tasks in the style of their folder, each under an id that no task has had. */
export async function taskCreator(store: NoteStore, scan: Scan, folder: string): Promise<CreateTask> {
  const candidateFor = (await backlogCandidates(store, scan, folder)) ?? (await ownCandidates(store, scan));
  return async (draft) => {
    for (let attempt = 1; ; attempt++) {
      const candidate = candidateFor(draft, attempt);
      if (!candidate) continue;
      const path = `${folder}/${candidate.name}.md`;
      if (await store.create(path, noteText(candidate.frontMatter, draft.body)))
        return { id: candidate.id, path };
    }
  };
}
