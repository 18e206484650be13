import { UserError } from '../../domain/errors';
import { addSpend, NO_SPEND, type Spend } from '../../domain/model';
import { matcherOf } from '../../domain/paths';
import type { Problem } from '../../domain/problem';
import type { Project } from '../../domain/project';
import type { Status, Task, TaskEntry } from '../../domain/task';
import { tokensOfOrder } from '../../domain/work-order';
import { priceUsage } from '../../models/prices';
import { firstModel } from '../../run/model-choice';
import type { Services } from '../../run/services';
import { readDevice } from '../../state/device';
import { TaskGraph } from '../../vault/graph/task-graph';
import { fold } from '../../vault/notes/links';
import { Note } from '../../vault/notes/note';
import type { Vault } from '../../vault/vault';
import { previewOrder } from '../queue/preview';
import { openPlans, planOf, planPath } from './names';

export interface PlannedTask extends Pick<TaskEntry, 'id' | 'title' | 'path' | 'dependsOn' | 'allowedFiles'> {
  status: Status;
  /** Tasks of one stage can run side by side. The first is 1. */
  stage: number;
  complexity: number;
  verifyCmd?: string;
  packages: string[];
  /** Protected files that it needs, and that its `edits_tests` does not yet allow. */
  asksToEdit: string[];
  estimate: Spend;
  problems: Problem[];
}

/** A plan as its notes stand now. */
export interface Plan {
  name: string;
  path: string;
  tasks: PlannedTask[];
  /** The paths of the contracts that its tasks name. */
  contracts: string[];
  estimate: Spend;
}

/** A guess at a run, by complexity. */
const REQUESTS = [1, 2, 3, 5, 8];
const OUTPUT_TOKENS = [500, 1500, 3500, 7000, 14_000];
const USUAL_COMPLEXITY = 3;
const USUAL_ORDER_TOKENS = 4000;

/** In the order in which they can run. */
export function tasksOfPlan({ tasks }: Project, name: string): TaskEntry[] {
  const own = new Map(
    tasks.filter((task) => fold(planOf(task) ?? '\n') === fold(name)).map((task) => [task.id, task]),
  );
  if (own.size === 0) {
    const open = openPlans(tasks).join(', ');
    throw new UserError(
      `There is no plan "${name}".`,
      open ? `These have drafts: ${open}.` : 'Make one with `reins plan`.',
    );
  }
  return TaskGraph.of(tasks)
    .withDependencies([...own.keys()])
    .flatMap((id) => own.get(id) ?? []);
}

/** The values of keys that only the planner reads. */
async function valuesIn(vault: Vault, path: string): Promise<(key: string) => string[]> {
  const { fields } = new Note(path, (await vault.readNote(path)) ?? '', 'warning');
  return (wanted) =>
    fields
      .flatMap(({ key, value }) => (key === wanted ? value : []))
      .filter((value) => typeof value === 'string');
}

async function estimateOf(
  services: Services,
  { settings }: Project,
  task: Task,
  complexity: number,
): Promise<Spend> {
  const [requests = 1, output = 0] = [REQUESTS[complexity - 1], OUTPUT_TOKENS[complexity - 1]];
  const order = await previewOrder(services, task.id, true).then(tokensOfOrder, () => USUAL_ORDER_TOKENS);
  const cacheRead = (requests - 1) * order;
  const input = order + cacheRead + ((requests - 1) * output) / 2;
  const { prices } = await readDevice(services.places.home);
  const usage = { input, cacheRead, cacheWrite: input - cacheRead, output };
  return { ...priceUsage(firstModel(settings, task, false).model, usage, prices), estimated: true };
}

async function plannedTask(
  services: Services,
  project: Project,
  entry: TaskEntry,
  stage: number,
): Promise<PlannedTask> {
  const { id, title, path, status, dependsOn, allowedFiles, broken } = entry;
  const task = broken ? undefined : await services.vault.readTask(id);
  const valuesOf = await valuesIn(services.vault, path);
  const complexity = Number(
    valuesOf('complexity').find((typed) => /^[1-5]$/.test(typed)) ?? USUAL_COMPLEXITY,
  );
  const isAhead = task && status !== 'done' && status !== 'cancelled';
  return {
    id,
    title,
    path,
    status,
    dependsOn,
    allowedFiles,
    stage,
    complexity,
    verifyCmd: task?.verifyCmd,
    packages: task?.newDependencies.map(({ name }) => name) ?? [],
    asksToEdit: valuesOf('asks_to_edit').filter((file) => !matcherOf(task?.editsTests ?? [])(file)),
    estimate: isAhead ? await estimateOf(services, project, task, complexity) : NO_SPEND,
    problems: project.problems.filter((problem) => problem.path === path),
  };
}

/** It runs no command and asks no model. */
export async function viewPlan(services: Services, name: string): Promise<Plan> {
  const project = await services.vault.load();
  const entries = tasksOfPlan(project, name);
  const tasks: PlannedTask[] = [];
  for (const entry of entries) {
    const stages = tasks.filter(({ id }) => entry.dependsOn.includes(id)).map(({ stage }) => stage);
    tasks.push(await plannedTask(services, project, entry, Math.max(0, ...stages) + 1));
  }
  return {
    name,
    path: planPath(name),
    tasks: tasks.sort((a, b) => a.stage - b.stage),
    contracts: [...new Set(entries.flatMap(({ contracts }) => contracts))],
    estimate: tasks.map(({ estimate }) => estimate).reduce(addSpend, NO_SPEND),
  };
}
