import { UserError } from '../../../domain/errors';
import type { Project } from '../../../domain/project';
import type { Status, TaskEntry, ScannedTask } from '../../../domain/task';
import { flowOf } from '../../../run/flows/flow';
import { firstModel, requireKey } from '../../../run/model-choice';
import type { Services } from '../../../run/services';
import { isOpen, isProven, isUnderWay } from '../../../state/run-phases';
import { withLock } from '../../../system/lock';
import { findTask } from '../../../vault/graph/find-task';
import { TaskGraph } from '../../../vault/graph/task-graph';
import { requirePushed } from '../../team/checkout';
import { teamOf } from '../../team/team-of';
import { hasBranch, isIn, landingBranch, tipOf } from '../branch';
import { followRenames } from '../renames';
import { statusOf } from '../status';
import { queued, type Request, requestFor } from './enqueue';
import { handEdits } from './hand';
import { requireNotStranded } from './stranded';

const REFUSALS: Partial<Record<Status, [string, string]>> = {
  draft: ['is a draft', 'Set its status to todo to accept it.'],
  cancelled: ['is cancelled', 'Set its status to todo to run it.'],
};

interface Wanted {
  task: ScannedTask;
  request: Request;
}

async function requireModels({ credentials }: Services, project: Project, wanted: Wanted[]): Promise<void> {
  const worked = wanted.filter(
    ({ task, request }) =>
      !task.changeCmd && !request.some((event) => event.type === 'queued' && event.kind === 'hand'),
  );
  const alike = new Map(worked.map(({ task }) => [[task.flow, task.model, task.modelTier].join(), task]));
  for (const task of alike.values()) {
    if (flowOf(project, task).steps.some(({ command }) => command === undefined))
      await requireKey(credentials, firstModel(project.settings, task, false).model);
  }
}

/** A note that says todo shows its new run already, so a long queue writes no note before its turn. */
function eventsOf({ task, request }: Wanted): Request {
  const run = request.find((event) => event.type === 'queued')?.run;
  return run && task.status === 'todo' ? [...request, { type: 'noted', run, version: 1 }] : request;
}

/** Nothing is queued unless all of it can be. */
async function submit(services: Services, project: Project, wanted: Wanted[]): Promise<void> {
  await services.admit(wanted.map(({ task }) => task));
  await requireNotStranded(
    services,
    wanted.map(({ task }) => task.id),
  );
  await requireModels(services, project, wanted);
  await services.queue.appendAll([...wanted.flatMap(eventsOf), { type: 'resumed' }]);
}

async function requestOf(services: Services, task: string, branch: string, named: boolean): Promise<Request> {
  const { repo, queue } = services;
  const latest = queue.state.latest(task);
  if (latest && isProven(latest) && !(await handEdits(services, task))) {
    const isStranded = named && latest.kind !== 'revert' && !(await hasBranch(repo, latest.branch));
    return isStranded ? queued(task, branch, 'task', latest.change) : [];
  }
  if (latest?.phase !== 'landed' || latest.kind === 'revert') return requestFor(services, task, branch);
  // Its status may have come back with a branch switch, and work is never paid for again unasked.
  if (!(await isIn(repo, latest, await tipOf(services, branch))))
    return queued(task, branch, 'task', latest.proof?.change);
  return named ? queued(task, branch, 'task') : [];
}

async function queueTasks(services: Services, names: string[] | 'all'): Promise<string[]> {
  const { vault, queue } = services;
  await followRenames(services, await vault.load());
  const project = await services.admit();
  const graph = TaskGraph.of(project.tasks);
  const named = names === 'all' ? [] : names.map((name) => findTask(project.tasks, name));
  for (const { id, status } of named) {
    const [state, next] = REFUSALS[status] ?? [];
    if (next) throw new UserError(`${id} ${state}.`, next);
  }
  const isWaiting = (task: TaskEntry): boolean => {
    const run = queue.state.latest(task.id);
    return statusOf(task, run) === 'todo' || isUnderWay(run) || run?.phase === 'approved';
  };
  const roots = (names === 'all' ? project.tasks.filter(isWaiting) : named).map(({ id }) => id);
  const unfinished = graph.withDependencies(roots, (task) => task.status !== 'done');
  const branch = await landingBranch(services, project);
  const team = await teamOf(services);
  if (team) await requirePushed(services, team, branch);
  const wanted: Wanted[] = [];
  for (const task of await vault.pendingTasks(unfinished)) {
    const isNamed = named.some(({ id }) => id === task.id);
    if (!isNamed && !isWaiting(task)) continue;
    const request = await requestOf(services, task.id, branch, isNamed);
    if (request.length > 0 || isUnderWay(queue.state.latest(task.id))) wanted.push({ task, request });
  }
  await submit(services, project, wanted);
  const resumed = queue.state.active().filter((run) => isUnderWay(run));
  return [...new Set([...unfinished, ...roots, ...resumed.map(({ task }) => task)])];
}

async function queueAgain(services: Services, id: string, message?: string): Promise<void> {
  const task = await services.vault.readTask(id);
  const [state, next] =
    REFUSALS[task.status] ??
    (task.status === 'done' ? ['is done', 'Set its status to todo to run it again.'] : []);
  if (next) throw new UserError(`${id} ${state}.`, next);
  const project = await services.admit();
  const latest = services.queue.state.latest(id);
  const branch =
    latest && isOpen(latest) && (await hasBranch(services.repo, latest.branch))
      ? latest.branch
      : await landingBranch(services, project);
  await submit(services, project, [
    { task, request: await requestFor(services, id, branch, message?.trim() || undefined) },
  ]);
}

/** Or a slow process would queue, and pay for, a task that a quicker one has finished meanwhile. */
function inTurn<T>({ places, queue }: Services, action: () => Promise<T>): Promise<T> {
  return withLock(places.askingLock, () => queue.catchUp().then(action));
}

/** Queues the tasks and what they depend on, and gives the ids of all whose fate the user is waiting for. */
export function runTasks(services: Services, names: string[] | 'all'): Promise<string[]> {
  return inTurn(services, () => queueTasks(services, names));
}

export function retryTask(services: Services, id: string, message?: string): Promise<void> {
  return inTurn(services, () => queueAgain(services, id, message));
}
