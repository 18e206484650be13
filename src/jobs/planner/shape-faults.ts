import { cyclesOf } from '../../vault/graph/cycles';
import { TaskGraph } from '../../vault/graph/task-graph';
import type { Ground } from './ground';
import { filesOf, type ProposedTask } from './proposal';

const MOST_FILES = 8;

export type Fault = string | false | undefined;

export const named = (id: string, faults: Fault[]): string[] =>
  faults.flatMap((fault) => (fault ? `${id}: ${fault}` : []));

/** What must be sound before the tasks can be put in order. */
export function graphFaults({ project, goal }: Ground, tasks: ProposedTask[]): string[] {
  const byId = Map.groupBy(tasks, ({ id }) => id);
  const graph = TaskGraph.of(project.tasks);
  const whole = goal.split?.task.id;
  const later = whole === undefined ? [] : [whole, ...graph.allDependents(whole)];
  const dependencyFault = (id: string): Fault => {
    if (byId.has(id)) return false;
    if (later.includes(id)) return `it cannot depend on ${id}, which comes after the parts.`;
    return (graph.get(id)?.status ?? 'cancelled') === 'cancelled' && `it depends on ${id}, which is no task.`;
  };
  const cycles = cyclesOf(tasks, ({ depends_on }) => depends_on.flatMap((id) => byId.get(id) ?? []));
  return [
    ...[...byId].flatMap(([id, twins]) => named(id, [twins.length > 1 && 'two tasks have this id.'])),
    ...tasks.flatMap(({ id, depends_on }) => named(id, depends_on.map(dependencyFault))),
    ...cycles.map((cycle) => `${cycle.map(({ id }) => id).join(', ')}: their dependencies form a cycle.`),
  ];
}

export function sizeFaults(tasks: ProposedTask[]): string[] {
  return tasks.flatMap((task) =>
    named(task.id, [
      (task.complexity === 5 || filesOf(task).length > MOST_FILES) &&
        'it is too large for one run. Split it.',
    ]),
  );
}
