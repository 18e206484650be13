import { sameData } from '../../domain/collections';
import type { Problem } from '../../domain/problem';
import type { Project } from '../../domain/project';
import { linkDecisions } from '../graph/link-decisions';
import { type LinkedTasks, linkTasks } from '../graph/link-tasks';
import { type DecisionNote, parseDecision } from '../notes/decision';
import { parseFlow } from '../notes/flow';
import { noteName } from '../notes/links';
import { Note } from '../notes/note';
import { isTemplate, parseTask, type TaskNote } from '../notes/task';
import type { NoteStore } from '../store';
import { numbersIn } from './backlog';
import { isContent, notesAmong } from './file-kinds';
import { hiddenProblems, listHidden } from './hidden';
import { misnamedFolders } from './misnamed';
import { NoteIndex } from './note-index';
import type { Rules } from './rules';
import { TaskCache } from './task-cache';

const MAX_TASKS = 100_000;

/** Everything but the rules, as one scan found it. */
export interface Scan extends LinkedTasks, Pick<Project, 'decisions' | 'flows' | 'prompts'> {}

interface Folder<T> {
  parsed: T[];
  problems: Problem[];
  paths: string[];
}

export class Scanner {
  private readonly tasks: NoteIndex<TaskNote | null>;
  private readonly decisions: NoteIndex<DecisionNote>;
  private readonly flows: NoteIndex<ReturnType<typeof parseFlow>>;
  private readonly prompts: NoteIndex<Note>;
  private readonly cache?: TaskCache;

  constructor(
    private readonly store: NoteStore,
    cacheFile?: string,
  ) {
    this.tasks = new NoteIndex(
      store,
      (path, text) => (isTemplate(text) ? null : parseTask(path, text).task),
      'error',
    );
    this.decisions = new NoteIndex(store, parseDecision, 'warning');
    this.flows = new NoteIndex(store, (path, text) => parseFlow(noteName(path), text, path), 'error');
    this.prompts = new NoteIndex(store, (path, text) => new Note(path, text, 'fatal'), 'fatal');
    if (cacheFile) this.cache = new TaskCache(cacheFile, store.root, this.tasks);
  }

  /** Each list stays the same object as in `before` while it says the same. */
  async scan(
    { settings, contracts, draftContracts, topFiles, diskPrefix }: Rules,
    before?: Scan,
  ): Promise<Scan> {
    const { tasksFolder, decisionsFolder, memoryFolders } = settings;
    await this.cache?.restore();
    const [tasks, decisions, flows, prompts, hidden] = await Promise.all([
      this.read(tasksFolder, this.tasks, 'error'),
      this.read(decisionsFolder, this.decisions, 'warning'),
      this.read('flows', this.flows, 'error'),
      this.read('prompts', this.prompts, 'error'),
      listHidden(this.store),
    ]);
    const notes = tasks.parsed.filter((note) => note !== null);
    const isBacklog = notes.some(({ dialect }) => dialect === 'backlog');
    const contractPaths = [...contracts.map(({ path }) => path), ...draftContracts];
    const around = {
      vaultPath: this.store.vaultPath,
      files: topFiles.concat(
        contractPaths,
        decisions.paths,
        tasks.paths,
        flows.paths,
        hidden.map(({ path }) => path),
      ),
      folders: [tasksFolder, decisionsFolder, ...memoryFolders],
      contracts: contractPaths,
      draftContracts,
      diskPrefix,
      flows: flows.parsed.map(({ flow, problems }) => ({ name: flow.name, broken: problems.length > 0 })),
      completed: isBacklog ? await numbersIn(this.store, tasksFolder, 'completed') : [],
    };
    const linked = await linkTasks(this.store, notes, around, before);
    const { finder } = linked.linker;
    if (hidden.some(({ folder }) => !finder.isId(folder))) await finder.prepare();
    const misnamed = await misnamedFolders(this.store, { contracts: contractPaths, hidden }, finder);
    await this.cache?.save();
    const sources = [
      tasks,
      linked,
      flows,
      ...flows.parsed,
      prompts,
      ...prompts.parsed,
      decisions,
      ...decisions.parsed,
    ];
    const kept = <Key extends keyof Scan>(key: Key, value: Scan[Key]): Scan[Key] =>
      before && sameData(before[key], value) ? before[key] : value;
    return {
      ...linked,
      decisions: kept('decisions', linkDecisions(decisions.parsed)),
      flows: kept(
        'flows',
        flows.parsed.map(({ flow }) => flow),
      ),
      prompts: kept(
        'prompts',
        Object.fromEntries(prompts.parsed.map(({ path, body }) => [noteName(path), body])),
      ),
      problems: kept('problems', [
        ...misnamed,
        ...hiddenProblems(hidden, finder),
        ...sources.flatMap(({ problems }) => problems),
      ]),
    };
  }

  distrust(taskPath: string): void {
    this.tasks.distrust(taskPath);
  }

  private async read<T>(
    folder: string,
    index: NoteIndex<T>,
    severity: Problem['severity'],
  ): Promise<Folder<T>> {
    const files = await this.store.list(folder);
    const { notes, problems } = await notesAmong(
      files,
      (path) => isContent(path.slice(folder.length)),
      severity,
    );
    if (notes.length > MAX_TASKS) {
      const message = 'This folder is over the limit of 100,000 notes. Move finished ones out of it.';
      return { parsed: [], paths: [], problems: [{ path: folder, line: 1, message, severity: 'fatal' }] };
    }
    const found = await index.scan(notes);
    return {
      parsed: found.parsed,
      paths: files.map(({ path }) => path),
      problems: [...problems, ...found.problems],
    };
  }
}
