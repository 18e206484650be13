import pLimit from 'p-limit';
import { sameList } from '../domain/collections';
import { UserError } from '../domain/errors';
import { describeProblem, type Problem } from '../domain/problem';
import type { HiddenFile, Project } from '../domain/project';
import type { Settings } from '../domain/settings';
import { isPending, type Status, type Task, type TaskDraft, type ScannedTask } from '../domain/task';
import { toText } from '../domain/text';
import { type CreateTask, taskCreator } from './create-task';
import { refusal, withKeys } from './edit-keys';
import { TaskGraph } from './graph/task-graph';
import { wordFor } from './notes/dialect';
import { fold } from './notes/links';
import { constraintsOf } from './notes/sections';
import { parseSettingsNote } from './notes/settings';
import { parseTask, type TaskNote } from './notes/task';
import { linkTo } from './notes/write';
import { problemsIn } from './problems-in';
import { backlogConfig } from './scan/backlog';
import { listHidden } from './scan/hidden';
import { type Rules, RulesReader, SETTINGS_NOTE } from './scan/rules';
import { scannedTask } from './scan/scanned-task';
import { type Scan, Scanner } from './scan/scanner';
import { withProgress } from './scan/progress';
import { mapInSlices } from './slices';
import type { NoteStore } from './store';

interface State {
  rules: Rules;
  scan: Scan;
}

interface Located extends State {
  note: TaskNote;
  body: string;
  /** The scan is up to date with the note. */
  isCurrent: boolean;
}

/** A project's notes. */
export class Vault {
  private readonly rules: RulesReader;
  private readonly scanner: Scanner;
  private readonly scanning = pLimit(1);
  private readonly creating = pLimit(1);
  private nextScan?: Promise<State>;
  private state?: State;
  private shown?: { parts: unknown[]; project: Project };

  constructor(
    readonly store: NoteStore,
    options: { cacheFile?: string } = {},
  ) {
    this.rules = new RulesReader(store);
    this.scanner = new Scanner(store, options.cacheFile);
  }

  /** Scans again, parsing only the notes that changed. A task that is unchanged stays the same object. */
  async load(): Promise<Project> {
    return this.projectOf(await this.rescan());
  }

  /** The last scan, with the settings, guardrails and contracts as they are now. */
  async current(): Promise<Project> {
    if (!this.state) return this.load();
    const rules = await this.rules.read();
    return this.projectOf({ rules, scan: this.state.scan });
  }

  /** As they are now. It looks at no task. */
  async settings(): Promise<Settings> {
    return (await this.rules.read()).settings;
  }

  /** The note as it is now, wherever it has moved. Throws a `UserError` if it is broken or gone. */
  async readTask(id: string): Promise<Task> {
    const { note, body, scan } = await this.locate(id);
    const errors = [...(note.problems ?? []), ...scan.problems.filter(({ path }) => path === note.path)];
    const error = errors.find(({ severity }) => severity !== 'warning');
    if (error) throw refusal(error);
    return {
      ...scannedTask(scan, scan.linker.positionOf(note.path), note),
      body,
      constraints: await constraintsOf(body),
    };
  }

  /** The tasks that could still run, of `ids` or of all, as the last scan found them. It reads no note. */
  async pendingTasks(ids?: string[]): Promise<ScannedTask[]> {
    const { scan } = this.state ?? (await this.rescan());
    const graph = TaskGraph.of(scan.tasks);
    const places = ids?.filter((id) => graph.get(id)).map((id) => graph.positionOf(id)) ?? [
      ...scan.notes.keys(),
    ];
    const tasks = await mapInSlices(places, (place) => scannedTask(scan, place));
    return tasks.filter(({ broken, status }) => !broken && isPending(status));
  }

  async readNote(path: string): Promise<string | undefined> {
    const bytes = await this.store.readBytes(path);
    return bytes && toText(bytes);
  }

  async hiddenFiles(taskId: string): Promise<HiddenFile[]> {
    const { finder } = (this.state ?? (await this.rescan())).scan.linker;
    const owns = (folder: string): boolean =>
      fold(folder) === fold(taskId) || finder.find(folder).some(({ id }) => id === taskId);
    const files: HiddenFile[] = [];
    for (const { folder, path, inRepository } of await listHidden(this.store)) {
      const bytes = owns(folder) ? await this.store.readBytes(path) : undefined;
      if (bytes) files.push({ path: inRepository, bytes });
    }
    return files;
  }

  /** `lastRun` is the path of a note. A status among `unless`, as the note has it now, is kept. */
  async setTaskKeys(
    id: string,
    keys: { status?: Status; lastRun?: string },
    unless: Status[] = [],
  ): Promise<void> {
    await this.refuseNewerFormat();
    const { note, rules } = await this.locate(id, false);
    const config = await backlogConfig(this.store, rules.settings.tasksFolder);
    await this.store.update(note.path, (text) => {
      const { values, dialect } = parseTask(note.path, text).task;
      const edits: Record<string, string> = {};
      if (keys.status && keys.status !== values.status && !unless.includes(values.status ?? 'todo')) {
        edits.status = wordFor(keys.status, config ? 'backlog' : dialect, config?.statuses);
      }
      if (keys.lastRun) edits.last_run = linkTo(this.store, keys.lastRun);
      return withKeys(note.path, text, edits);
    });
    await this.locate(id);
  }

  async setSettings(keys: Record<string, string | number | string[]>): Promise<void> {
    await this.refuseNewerFormat();
    const [problem] = parseSettingsNote(SETTINGS_NOTE, withKeys(SETTINGS_NOTE, '', keys)).problems;
    if (problem) throw new UserError(problem.message, 'Choose another value.');
    if ((await this.readNote(SETTINGS_NOTE)) === undefined) await this.store.create(SETTINGS_NOTE, '');
    await this.store.update(SETTINGS_NOTE, (text) => withKeys(SETTINGS_NOTE, text, keys));
  }

  /** Never overwrites a note or reuses an id, so the id may differ from the draft's. */
  createTask(draft: TaskDraft): Promise<{ id: string; path: string }> {
    return this.createTasks((create) => create(draft));
  }

  /** The same for many, at the cost of one scan. `write` must not call `createTask`, which waits for it. */
  createTasks<T>(write: (create: CreateTask) => Promise<T>): Promise<T> {
    return this.creating(async () => {
      await this.refuseNewerFormat();
      const { rules, scan } = await this.rescan();
      return write(await taskCreator(this.store, scan, rules.settings.tasksFolder));
    });
  }

  /** For an editor's unsaved text. */
  async problemsIn(path: string, text: string): Promise<Problem[]> {
    const { rules, scan } = this.state ?? (await this.rescan());
    return problemsIn(this.store, { settings: rules.settings, scan }, path, text);
  }

  /** Callers that arrive during a scan share the next one. */
  private rescan(): Promise<State> {
    return (this.nextScan ??= this.scanning(async () => {
      await Promise.resolve();
      this.nextScan = undefined;
      const rules = await this.rules.read();
      return (this.state = { rules, scan: await this.scanner.scan(rules, this.state?.scan) });
    }));
  }

  /** The same object while nothing has changed, so that views can compare by identity. */
  private projectOf({ rules, scan }: State): Project {
    const { settings, conventions, guardrails, contracts } = rules;
    const { tasks, decisions, flows, prompts } = scan;
    const parts = [rules, tasks, decisions, flows, prompts, scan.problems];
    if (this.shown && sameList(this.shown.parts, parts)) return this.shown.project;
    const problems = [...rules.problems, ...scan.problems];
    const project = {
      folder: this.store.root,
      settings,
      conventions,
      guardrails,
      tasks,
      contracts,
      decisions,
      flows,
      prompts,
      problems,
    };
    this.shown = { parts, project };
    return project;
  }

  /** Takes its turn among the scans, so that one which read the note earlier cannot undo a new status. */
  private reread(id: string): Promise<Located | undefined> {
    return this.scanning(async () => {
      const { state } = this;
      const [known, twin] = state?.scan.linker.finder.byId.get(fold(id)) ?? [];
      const text = known && !twin ? await this.readNote(known.path) : undefined;
      if (!state || !known || text === undefined) return undefined;
      const { task: note, body } = parseTask(known.path, text);
      const scan = withProgress(state.scan, note);
      if (scan !== state.scan) this.scanner.distrust(known.path);
      this.state = { rules: state.rules, scan: scan ?? state.scan };
      return note.id === known.id ? { ...this.state, note, body, isCurrent: scan !== undefined } : undefined;
    });
  }

  /** Reads a task's note. It scans again if the note has moved or, when `exact`, if the scan is out of date. */
  private async locate(id: string, exact = true): Promise<Located> {
    const found = await this.reread(id);
    if (found && (found.isCurrent || !exact)) return found;
    const state = await this.rescan();
    const again = await this.reread(id);
    if (again) return again;
    const twins = state.scan.linker.finder.byId.get(fold(id)) ?? [];
    const duplicate = state.scan.problems.findLast(({ path }) => path === twins[1]?.path);
    if (duplicate) throw refusal(duplicate);
    throw new UserError(
      `The note of task "${id}" is gone${found ? ` from ${found.note.path}` : ''}.`,
      'Restore it, or run `reins list` to see the tasks.',
    );
  }

  private async refuseNewerFormat(): Promise<void> {
    const { tooNew, problems } = parseSettingsNote(SETTINGS_NOTE, (await this.readNote(SETTINGS_NOTE)) ?? '');
    if (tooNew && problems[0])
      throw new UserError(describeProblem(problems[0]), 'Its notes were left untouched.');
  }
}
