import type { Engine } from './engine';
import { look } from './team';
import type { Wiring } from './wiring';

type QueueCommands = Pick<
  Engine,
  | 'run'
  | 'settled'
  | 'stop'
  | 'pause'
  | 'resume'
  | 'approve'
  | 'reject'
  | 'retry'
  | 'remark'
  | 'rollback'
  | 'open'
  | 'setStatus'
>;

const running = (): Promise<typeof import('../jobs/queue/commands/run')> =>
  import('../jobs/queue/commands/run');
const review = (): Promise<typeof import('../jobs/queue/commands/review')> =>
  import('../jobs/queue/commands/review');
const steering = (): Promise<typeof import('../jobs/queue/commands/steer')> =>
  import('../jobs/queue/commands/steer');

export function queueCommands(wiring: Wiring): QueueCommands {
  const { access, driver, services, idOf } = wiring;
  /** Nothing is run or landed here that has been finished elsewhere. */
  const informed = (): ReturnType<typeof services> => look(wiring).then(services);
  const idsOf = async (tasks: string[] | 'all'): Promise<string[] | 'all'> =>
    tasks === 'all' ? tasks : Promise.all(tasks.map(idOf));
  return {
    run: (tasks) => driver.command(async () => (await running()).runTasks(await informed(), tasks)),
    retry: (task, message) =>
      driver.command(async () => (await running()).retryTask(await informed(), await idOf(task), message)),
    approve: (task, commit) =>
      driver.command(async () => (await review()).approve(await informed(), await idOf(task), commit)),
    reject: (task, reason) =>
      driver.command(async () => (await review()).reject(access, await idOf(task), reason)),
    rollback: (task) =>
      driver.command(async () => (await review()).rollback(await informed(), await idOf(task))),
    stop: (tasks) => driver.command(async () => (await steering()).stop(access, await idsOf(tasks))),
    remark: (task, text) =>
      driver.command(async () => (await steering()).remark(access, await idOf(task), text)),
    setStatus: async (task, status) => (await steering()).setStatus(access, await idOf(task), status),
    pause: async () => (await steering()).pause(access),
    resume: () => driver.command(async () => (await steering()).resume(await services())),
    open: async (task) =>
      (await import('../jobs/queue/commands/hand')).openByHand(await services(), await idOf(task)),
    settled: (tasks) => driver.settled(tasks),
  };
}
