import { addTo, sameData, sameList } from '../../domain/collections';
import type { Problem } from '../../domain/problem';
import type { TaskEntry } from '../../domain/task';
import type { TaskNote } from '../notes/task';
import { mapInSlices, pace } from '../slices';
import type { NoteStore } from '../store';
import { cycleProblems, duplicateProblems } from './graph-problems';
import { withSuggestions } from './suggestions';
import { TaskFinder, type TaskName } from './task-finder';
import { TaskGraph } from './task-graph';
import { isAccepted, type Linked, type Surroundings, TaskLinker } from './task-linker';

/** `links` runs parallel to the notes. */
interface Pass {
  linker: TaskLinker;
  links: (Linked | undefined)[];
}

/** A project's tasks with their links followed. `notes`, `links` and `tasks` run parallel. */
export interface LinkedTasks {
  notes: TaskNote[];
  linker: TaskLinker;
  links: Linked[];
  tasks: TaskEntry[];
  problems: Problem[];
  passes: { near: Pass; wide?: Pass };
}

/** The earlier pass, if all that a link can lead to is as it was then. */
async function resumed(
  before: Pass | undefined,
  notes: TaskNote[],
  around: Surroundings,
  known?: TaskFinder<TaskName>,
): Promise<Pass> {
  if (before?.linker.canServe(notes, around)) return before;
  const finder = known ?? (await TaskFinder.inSlices<TaskName>(notes, around.vaultPath));
  return { linker: new TaskLinker(notes, around, finder), links: [] };
}

async function withVault(store: NoteStore, around: Surroundings): Promise<Surroundings> {
  const files = new Set<string>();
  await mapInSlices(around.files.concat(await store.listVault()), (path) => files.add(path));
  return { ...around, files: [...files] };
}

/** Links among the notes at hand, and lists the whole vault only if that leaves a link unsettled. */
async function followLinks(
  store: NoteStore,
  notes: TaskNote[],
  around: Surroundings,
  before?: LinkedTasks,
): Promise<Pick<LinkedTasks, 'links' | 'passes'>> {
  const kept = ({ links }: Pass, index: number): Linked | undefined =>
    before?.notes[index] === notes[index] ? links[index] : undefined;
  const linkBy = (pass: Pass, note: TaskNote, index: number): Linked =>
    kept(pass, index) ?? pass.linker.link(note);
  const last = await resumed(before?.passes.near, notes, around);
  await last.linker.prepare(notes.filter((_, index) => !kept(last, index)));
  const near = { ...last, links: await mapInSlices(notes, (note, index) => linkBy(last, note, index)) };
  if (!near.links.some(({ missedLinks }) => missedLinks)) return { links: near.links, passes: { near } };

  const wide = await resumed(before?.passes.wide, notes, await withVault(store, around), near.linker.finder);
  await wide.linker.prepare(notes.filter((_, index) => near.links[index]?.missedLinks && !kept(wide, index)));
  const settled = await mapInSlices(notes, (note, index) =>
    near.links[index]?.missedLinks ? linkBy(wide, note, index) : undefined,
  );
  const links = near.links.map((link, index) => settled[index] ?? link);
  return { links, passes: { near, wide: { ...wide, links: settled } } };
}

/** A task that was split waits for its accepted parts, with no edit to its own note. */
function withParts(links: Linked[]): TaskEntry[] {
  const parts = new Map<string, string[]>();
  for (const { entry } of links)
    if (entry.partOf && isAccepted(entry.status)) addTo(parts, entry.partOf, entry.id);
  return links.map(({ entry }) => {
    const own = parts.get(entry.id);
    return own ? { ...entry, dependsOn: [...new Set([...entry.dependsOn, ...own])] } : entry;
  });
}

/** An entry, and the list itself, stay the same object while they say the same. */
async function keepIdentity(entries: TaskEntry[], before: TaskEntry[]): Promise<TaskEntry[]> {
  let byPath: Map<string, TaskEntry> | undefined;
  const kept = await mapInSlices(entries, (entry, index) => {
    const old =
      before[index]?.path === entry.path
        ? before[index]
        : (byPath ??= new Map(before.map((task) => [task.path, task]))).get(entry.path);
    return old && sameData(old, entry) ? old : entry;
  });
  return sameList(kept, before) ? before : kept;
}

/** With `before`, an edit that leaves a task's names alone costs the links of only that task. */
export async function linkTasks(
  store: NoteStore,
  notes: TaskNote[],
  around: Surroundings,
  before?: LinkedTasks,
): Promise<LinkedTasks> {
  const { links, passes } = await followLinks(store, notes, around, before);
  const { linker } = passes.near;
  const entries = withParts(links);
  await pace();
  const cycles = await TaskGraph.of(entries, before?.tasks).cycles();
  const shared = duplicateProblems(notes, linker.finder).concat(cycleProblems(notes, cycles));
  const broken = new Set(shared.map(({ path }) => path));
  const mark = (entry: TaskEntry): TaskEntry => (broken.has(entry.path) ? { ...entry, broken: true } : entry);
  const marked = broken.size > 0 ? entries.map(mark) : entries;
  const { tasks } = TaskGraph.of(before ? await keepIdentity(marked, before.tasks) : marked, entries);
  const own = links.filter((link) => link.problems.length > 0).flatMap((link) => link.problems);
  const problems = (await withSuggestions(own, linker.names)).concat(shared);
  return { notes, linker, links, tasks, problems, passes };
}
