import { addTo, sameList } from '../../domain/collections';
import type { TaskEntry } from '../../domain/task';
import { mapInSlices } from '../slices';
import { cyclesOf } from './cycles';

const isOpen = ({ status }: TaskEntry): boolean => status !== 'done' && status !== 'cancelled';

/** What stays the same while only statuses change. */
interface Shape {
  positions: Map<string, number>;
  dependents?: Map<string, string[]>;
  cycles?: string[][];
}

function shapeOf(tasks: TaskEntry[]): Shape {
  const positions = new Map<string, number>();
  tasks.forEach(({ id }, index) => positions.has(id) || positions.set(id, index));
  return { positions };
}

const haveOneShape = (tasks: TaskEntry[], others: TaskEntry[]): boolean =>
  tasks.length === others.length &&
  tasks.every((task, index) => {
    const other = others[index];
    return task === other || (task.id === other?.id && sameList(task.dependsOn, other.dependsOn));
  });

const graphs = new WeakMap<TaskEntry[], TaskGraph>();

/** Questions about dependencies. Nothing recurses, and a cycle cannot make any of them loop. */
export class TaskGraph {
  private pathLengths?: Promise<Map<string, number>>;

  private constructor(
    readonly tasks: TaskEntry[],
    private readonly shape: Shape,
  ) {
    graphs.set(tasks, this);
  }

  /**
   * Each list is indexed once, so it must not be altered, and not at all if `earlier` has the same ids and
   * dependencies. Of tasks with one id, the first counts.
   */
  static of(tasks: TaskEntry[], earlier?: TaskEntry[]): TaskGraph {
    const like = earlier && graphs.get(earlier);
    return (
      graphs.get(tasks) ??
      new TaskGraph(tasks, like && haveOneShape(tasks, earlier) ? like.shape : shapeOf(tasks))
    );
  }

  /** Only statuses and the like differ. */
  hasShapeOf(other: TaskGraph): boolean {
    return this.shape === other.shape;
  }

  /** Its place in `tasks`, or their number if there is no such task. */
  positionOf(id: string): number {
    return this.shape.positions.get(id) ?? this.tasks.length;
  }

  get(id: string): TaskEntry | undefined {
    return this.tasks[this.positionOf(id)];
  }

  /** The ids of the tasks that name it as a dependency. */
  dependents(id: string): string[] {
    if (!this.shape.dependents) {
      const dependents = new Map<string, string[]>();
      for (const task of this.tasks) this.addAsDependent(task, dependents);
      this.shape.dependents = dependents;
    }
    return this.shape.dependents.get(id) ?? [];
  }

  /** Each group of ids that depend on one another. */
  async cycles(): Promise<string[][]> {
    return (this.shape.cycles ??= cyclesOf(await this.behindCycles(), (id) => this.get(id)?.dependsOn ?? []));
  }

  /** The tasks and all that they depend on, each after its dependencies. It stops at a task that is not `wanted`. */
  withDependencies(ids: string[], wanted: (task: TaskEntry) => boolean = () => true): string[] {
    const ordered: string[] = [];
    const seen = new Set<string>();
    const stack = ids.map((id) => ({ id, expanded: false })).reverse();
    for (let top = stack.pop(); top; top = stack.pop()) {
      const task = this.get(top.id);
      if (top.expanded) ordered.push(top.id);
      if (!task || seen.has(task.id) || !wanted(task)) continue;
      seen.add(task.id);
      stack.push({ id: task.id, expanded: true });
      for (const id of task.dependsOn.toReversed()) stack.push({ id, expanded: false });
    }
    return ordered;
  }

  /** All that depends on it, nearest first. */
  allDependents(id: string): string[] {
    const found = new Set([id]);
    for (const next of found) for (const dependent of this.dependents(next)) found.add(dependent);
    return [...found].slice(1);
  }

  /** For each unfinished task that no cycle holds up, the length of the longest such chain that starts with it. */
  remainingPaths(): Promise<Map<string, number>> {
    return (this.pathLengths ??= this.measurePaths());
  }

  private addAsDependent(task: TaskEntry, dependents: Map<string, string[]>): void {
    if (this.get(task.id) === task) for (const id of task.dependsOn) addTo(dependents, id, task.id);
  }

  /**
   * Takes away every `wanted` task that waits for no other, again and again. Gives the ids in that order, and for
   * each place how many the task still waits for.
   */
  private async peel(wanted: (task: TaskEntry) => boolean): Promise<{ order: string[]; waiting: number[] }> {
    const counts = (task: TaskEntry | undefined): boolean => task !== undefined && wanted(task);
    const dependents = new Map<string, string[]>();
    const order: string[] = [];
    const waiting = await mapInSlices(this.tasks, (task) => {
      if (!this.shape.dependents) this.addAsDependent(task, dependents);
      const count = task.dependsOn.filter((id) => counts(this.get(id))).length;
      if (count === 0 && wanted(task) && this.get(task.id) === task) order.push(task.id);
      return count;
    });
    this.shape.dependents ??= dependents;
    // It grows while it is walked.
    await mapInSlices(order, (id) => {
      for (const next of this.dependents(id)) {
        const place = this.positionOf(next);
        waiting[place] = (waiting[place] ?? 0) - 1;
        if (waiting[place] === 0 && counts(this.tasks[place])) order.push(next);
      }
    });
    return { order, waiting };
  }

  private async behindCycles(): Promise<string[]> {
    const { waiting } = await this.peel(() => true);
    return this.tasks.filter((_, place) => waiting[place]).map(({ id }) => id);
  }

  private async measurePaths(): Promise<Map<string, number>> {
    const lengths = new Map<string, number>();
    await mapInSlices((await this.peel(isOpen)).order.reverse(), (id) => {
      const after = this.dependents(id).reduce((most, next) => Math.max(most, lengths.get(next) ?? 0), 0);
      lengths.set(id, after + 1);
    });
    return lengths;
  }
}
