import { sameData, sameList } from '../../domain/collections';
import { cleanPath, isWithin } from '../../domain/paths';
import type { Problem } from '../../domain/problem';
import type { Status, Task, TaskEntry } from '../../domain/task';
import { firstFew } from '../../domain/text';
import { BUILT_IN_FLOWS } from '../notes/flow';
import { fold, linkTarget, noteName, withoutMd } from '../notes/links';
import type { TaskNote } from '../notes/task';
import { backlogNumber } from '../scan/backlog';
import { diskPathFault, withoutDiskPrefix } from '../scan/disk-paths';
import { mapInSlices } from '../slices';
import { NoteFinder } from './note-finder';
import { markMissing } from './suggestions';
import type { TaskFinder, TaskName } from './task-finder';

/** All that a task's links can point to, other than tasks. */
export interface Surroundings {
  vaultPath: string;
  /** The paths of the files that are known to exist. */
  files: string[];
  /** The folders outside the project's own whose notes belong to it. */
  folders: string[];
  contracts: string[];
  /** Those of the contracts that do not bind yet. */
  draftContracts: string[];
  flows: { name: string; broken: boolean }[];
  /** The numbers of the tasks that Backlog.md has put away as completed. */
  completed: string[];
  diskPrefix?: string;
}

/** One note with its links followed. It holds while that note, the tasks' names and the surroundings do. */
export interface Linked extends Pick<Task, 'context' | 'flow'> {
  entry: TaskEntry;
  problems: Problem[];
  /** Some link was not found, so wider surroundings might change the result. */
  missedLinks: boolean;
}

const MOST_NAMED = 10;
const PATH_KEYS = ['allowed_files', 'edits_tests'] as const;

/** The two keys that a run writes. No other task depends on them for its links. */
export function progressOf({ values }: TaskNote): Pick<TaskEntry, 'status' | 'lastRun'> {
  const lastRun = values.last_run && linkTarget(values.last_run[0] ?? '');
  return {
    status: values.status ?? 'todo',
    lastRun: lastRun && `${withoutMd(lastRun).replace(/^.*\/(?=auto\/runs\/)/, '')}.md`,
  };
}

export const isAccepted = (status?: Status): boolean => status !== 'draft' && status !== 'cancelled';

/** Follows the links of one task at a time, and reports those that lead nowhere. */
export class TaskLinker {
  private readonly files: NoteFinder<string>;
  private readonly contracts: NoteFinder<string>;
  private byNumber?: Map<string, TaskName[]>;
  /** Of the note in hand. */
  private problems: Problem[] = [];
  private missedLinks = false;

  constructor(
    readonly names: TaskName[],
    readonly around: Surroundings,
    readonly finder: TaskFinder<TaskName>,
  ) {
    this.files = new NoteFinder(around.files, String, around.vaultPath);
    this.contracts = new NoteFinder(around.contracts, String, around.vaultPath);
  }

  /** Whether all that a link can lead to is as it was. */
  canServe(notes: TaskName[], around: Surroundings): boolean {
    const isNamedAlike = (note: TaskName, old?: TaskName): boolean =>
      note === old || (note.id === old?.id && note.path === old.path && sameData(note.aliases, old.aliases));
    return (
      notes.length === this.names.length &&
      notes.every((note, index) => isNamedAlike(note, this.names[index])) &&
      sameList(around.files, this.around.files) &&
      sameData({ ...around, files: [] }, { ...this.around, files: [] })
    );
  }

  /** Where the note stands in its scan's lists, or -1. */
  positionOf(path: string): number {
    return this.names.findIndex((name) => name.path === path);
  }

  /** Builds, with pauses, the indexes that linking these notes needs. */
  async prepare(notes: TaskNote[]): Promise<void> {
    const areIds = (names?: string[]): boolean => names?.every((typed) => this.finder.isId(typed)) ?? true;
    const namesNotes = notes.some(({ bodyLinks, values }) => bodyLinks ?? values.context);
    if (namesNotes) await this.files.prepare();
    const byId = await mapInSlices(
      notes,
      ({ values }) => areIds(values.depends_on) && areIds(values.part_of),
    );
    if (namesNotes || byId.includes(false)) await this.finder.prepare();
  }

  link(note: TaskNote): Linked {
    this.problems = note.problems?.slice() ?? [];
    this.missedLinks = false;
    const { id, title, path, priority, values } = note;
    const { status, lastRun } = progressOf(note);
    const context = values.context?.flatMap((typed) => this.contextOf(note, typed)) ?? [];
    const flow = this.flowOf(note);
    this.refuseDiskPaths(note);
    const entry = {
      id,
      title,
      path,
      status,
      lastRun,
      dependsOn: this.dependenciesOf(note),
      partOf: this.wholeOf(note),
      priority,
      tags: values.tags ?? [],
      allowedFiles: values.allowed_files?.length ? values.allowed_files : undefined,
      tokenBudget: values.token_budget,
      contracts: values.contracts?.flatMap((typed) => this.contractOf(note, typed)) ?? [],
      links: this.linksOf(note),
      revision: note.revision,
      broken: this.problems.some(({ severity }) => severity !== 'warning'),
    };
    return { entry, context, flow, problems: this.problems, missedLinks: this.missedLinks };
  }

  private refuseDiskPaths(note: TaskNote): void {
    for (const key of PATH_KEYS) {
      const fault = note.values[key] && diskPathFault(this.around.diskPrefix, note.values[key]);
      if (fault) this.report(note, key, fault);
    }
  }

  private wholeOf(note: TaskNote): string | undefined {
    if (!note.values.part_of) return undefined;
    const [typed, second] = note.values.part_of;
    if (typed === undefined) return undefined;
    if (second !== undefined)
      this.report(note, 'part_of', '`part_of` takes one task. Keep only the one that it was split from.');
    const [whole] = this.finder.find(typed, note.path);
    if (!whole) this.report(note, 'part_of', `No task is called "${typed}".`);
    return whole?.id;
  }

  private dependenciesOf(note: TaskNote): string[] {
    const ids = (note.values.depends_on ?? []).flatMap((typed) => this.dependencyOf(note, typed) ?? []);
    return ids.length > 1 ? [...new Set(ids)] : ids;
  }

  private dependencyOf(note: TaskNote, typed: string): string | undefined {
    const named = this.finder.find(typed, note.path);
    const number = named.length === 0 && note.dialect === 'backlog' ? backlogNumber(typed) : undefined;
    const tasks = number ? this.numbered(number) : named;
    const task = tasks[0];
    if (task && tasks.every(({ id }) => id === task.id || fold(id) === fold(task.id))) return task.id;
    const paths = tasks.map(({ path }) => path);
    const fits = paths.length > 2 ? firstFew(paths, MOST_NAMED) : paths.join(' and ');
    if (task) this.report(note, 'depends_on', `"${typed}" fits ${fits}. Use an id.`);
    else if (!number || !this.around.completed.includes(number)) this.reportMissing(note, typed);
    return undefined;
  }

  /** Backlog.md reads `task-7`, `BACK-007` and `7` as the same task. */
  private numbered(number: string): TaskName[] {
    this.byNumber ??= Map.groupBy(this.names, ({ id }) => backlogNumber(id) ?? '');
    return this.byNumber.get(number) ?? [];
  }

  private reportMissing(note: TaskNote, typed: string): void {
    const problem = this.report(note, 'depends_on', `Missing dependency: no task is called "${typed}".`);
    markMissing(problem, linkTarget(typed) ?? typed);
  }

  private contractOf(note: TaskNote, typed: string): string[] {
    const found = this.contracts.find(linkTarget(typed) ?? typed, note.path);
    const draft = found.find((path) => this.around.draftContracts.includes(path));
    if (draft && isAccepted(note.values.status))
      this.report(note, 'contracts', `${draft} is a draft, and would not bind. Set its status to accepted.`);
    if (found.length === 1) return found;
    this.report(
      note,
      'contracts',
      found.length > 0
        ? `"${typed}" fits ${found.join(' and ')}.`
        : `There is no contract "${typed}" in contracts/.`,
    );
    return [];
  }

  private linksOf({ path, bodyLinks }: TaskNote): string[] {
    if (!bodyLinks) return [];
    const found = bodyLinks.flatMap(({ target, line }) => {
      const [file] = this.locate(target, path);
      if (!file)
        this.problems.push({
          path,
          line,
          message: `The link to "${target}" leads nowhere.`,
          severity: 'warning',
        });
      return file && this.isProjectNote(file) ? [file] : [];
    });
    return [...new Set(found)];
  }

  /** A link means a note. Other text is a path in the repository, unless it is just a note's name. */
  private contextOf(note: TaskNote, typed: string): string[] {
    const target = linkTarget(typed);
    const [named] = target !== undefined ? this.locate(target, note.path) : this.noteCalled(typed, note.path);
    const path =
      named ??
      (target === undefined ? withoutDiskPrefix(this.around.diskPrefix, cleanPath(typed)) : undefined);
    if (!path) this.report(note, 'context', `The link ${typed} leads nowhere.`);
    else if (isWithin(path, 'hidden') && this.around.files.includes(path))
      this.report(note, 'context', `${path} is a hidden test, which is never sent.`);
    return path ? [path] : [];
  }

  private noteCalled(typed: string, from: string): string[] {
    return /[./\\*]/.test(typed) ? [] : this.files.find(typed, from).filter((path) => path.endsWith('.md'));
  }

  private flowOf(note: TaskNote): string {
    const typed = note.values.flow;
    const name = typed ? fold(noteName(linkTarget(typed) ?? typed)) : 'implement';
    const own = this.around.flows.find((flow) => fold(flow.name) === name);
    if (own?.broken) this.report(note, 'flow', `Its flow, ${own.name}, is broken. Mend that note first.`);
    if (!own && !BUILT_IN_FLOWS.some((known) => known === name)) {
      const names = new Set([...BUILT_IN_FLOWS, ...this.around.flows.map((flow) => flow.name)]);
      this.report(note, 'flow', `There is no flow "${typed}". Use one of ${[...names].join(', ')}.`);
    }
    return own?.name ?? name;
  }

  private locate(target: string, from: string): string[] {
    const files = this.files.find(target, from);
    const found = files.length > 0 ? files : this.finder.find(target, from).map(({ path }) => path);
    if (found.length === 0) this.missedLinks = true;
    return found;
  }

  private isProjectNote(path: string): boolean {
    const belongs = !path.startsWith('../') || this.around.folders.some((folder) => isWithin(path, folder));
    return belongs && /\.md$/i.test(path) && !isWithin(path, 'hidden');
  }

  private report({ path, lines }: TaskNote, key: keyof TaskNote['lines'], message: string): Problem {
    const problem: Problem = { path, line: lines[key] ?? 1, message, severity: 'error' };
    this.problems.push(problem);
    return problem;
  }
}
