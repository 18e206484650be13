import { addTo } from '../../domain/collections';
import { fold, linkTarget } from '../notes/links';
import { mapInSlices } from '../slices';
import { NoteFinder } from './note-finder';

export interface TaskName {
  id: string;
  path: string;
  aliases?: string[];
}

/** Finds tasks by id, file name, path or alias, in any letter case. */
export class TaskFinder<T extends TaskName> {
  readonly byId = new Map<string, T[]>();
  private readonly byAlias = new Map<string, T[]>();
  private readonly tasks: T[] = [];
  private readonly files: NoteFinder<T>;

  constructor(tasks: T[], vaultPath = '') {
    this.files = new NoteFinder(this.tasks, ({ path }) => path, vaultPath);
    for (const task of tasks) this.add(task);
  }

  static async inSlices<T extends TaskName>(tasks: T[], vaultPath: string): Promise<TaskFinder<T>> {
    const finder = new TaskFinder<T>([], vaultPath);
    await mapInSlices(tasks, (task) => finder.add(task));
    return finder;
  }

  isId(typed: string): boolean {
    return this.byId.has(fold(typed));
  }

  /** Indexes the file names with pauses. A project that names its tasks only by id never needs that. */
  prepare(): Promise<void> {
    return this.files.prepare();
  }

  /** A link means a file before it means an id; bare text, the other way round. */
  find(typed: string, from?: string): T[] {
    const target = linkTarget(typed);
    const name = target ?? typed;
    const withId = this.byId.get(fold(name));
    if (withId && target === undefined) return withId;
    const files = this.files.find(name, from);
    return files.length > 0 ? files : (withId ?? this.byAlias.get(fold(name)) ?? []);
  }

  private add(task: T): void {
    this.tasks.push(task);
    addTo(this.byId, fold(task.id), task);
    for (const alias of task.aliases ?? []) addTo(this.byAlias, fold(alias), task);
  }
}
