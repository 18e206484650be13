import { Driver } from '../jobs/queue/driver';
import { followRenames } from '../jobs/queue/renames';
import { Watcher } from '../jobs/queue/watcher';
import { pendingGrants } from '../jobs/setup/admission';
import { checkProject } from '../jobs/setup/check';
import { Budget } from '../run/client/budget';
import { Profiles } from '../run/client/profiles';
import type { ProjectAccess } from '../run/services';
import { Credentials } from '../state/credentials';
import { ProjectPlaces } from '../state/places';
import { QueueJournal } from '../state/queue-journal';
import { RunJournal } from '../state/run-journal';
import { isOpen } from '../state/run-phases';
import { TrustStore } from '../state/trust-store';
import { isLocked } from '../system/lock';
import { reinsHome } from '../system/machine';
import { findTask } from '../vault/graph/find-task';
import { Vault } from '../vault/vault';
import { Connection } from './connection';
import type { Engine, EngineOptions, Update } from './engine';
import { featuresOf } from './features';
import { queueCommands } from './queue-commands';
import type { Wiring } from './wiring';

function accessTo({ store, env, endpoint }: EngineOptions, tell: (update: Update) => void): ProjectAccess {
  const places = new ProjectPlaces(reinsHome(env), store.root);
  const credentials = new Credentials(places.home, env, endpoint);
  const queue = new QueueJournal(places.queue, credentials.mask);
  return {
    env,
    places,
    credentials,
    queue,
    vault: new Vault(store, { cacheFile: places.noteCache }),
    trust: new TrustStore(places.trust),
    budget: new Budget(queue),
    profiles: new Profiles(places.home, credentials),
    stream: (text) => tell({ type: 'text', ...text }),
  };
}

/** It reads nothing and starts nothing until it is asked to. What is heavy loads on first use. */
export async function openEngine(options: EngineOptions): Promise<Engine> {
  const listeners = new Set<(update: Update) => void>();
  const tell = (update: Update): void => listeners.forEach((listener) => listener(update));
  const access = accessTo(options, tell);
  const { vault, queue, places } = access;
  const connection = new Connection(access, options);
  const { services } = connection;
  const driver = new Driver(access, services, (error) => tell({ type: 'error', error }));
  const watcher = new Watcher(access, tell);

  async function idOf(typed: string): Promise<string> {
    const isKnown = (await vault.current()).tasks.some(({ id }) => id === typed);
    const project = await (isKnown ? vault.current() : vault.load());
    await queue.catchUp();
    await followRenames(access, project);
    // A run whose note is gone can still be stopped, read and rejected.
    return isKnown || isOpen(queue.state.latest(typed)) ? typed : findTask(project.tasks, typed).id;
  }
  const closing = new AbortController();
  const refresh = (): ReturnType<Engine['refresh']> => watcher.refresh();
  const wiring: Wiring = { access, driver, services, idOf, refresh, closing: closing.signal };
  const changes = (): Promise<typeof import('../jobs/queue/changes')> => import('../jobs/queue/changes');

  return {
    vault,
    ...queueCommands(wiring),
    ...featuresOf(wiring),
    refresh,
    idOf,
    subscribe(listener) {
      if (listeners.size === 0) watcher.start();
      listeners.add(listener);
      return () => void (listeners.delete(listener) && listeners.size === 0 && watcher.stop());
    },
    runs: async (task) => queue.catchUp().then(async () => queue.state.runs(task && (await idOf(task)))),
    events: async (run) => (await RunJournal.open(places.run(run))).events,
    expenses: () => queue.catchUp().then(async () => queue.state.expenses(await isLocked(places.lock))),
    change: async (task) => (await changes()).viewChange(await services(), await idOf(task)),
    patch: async (task) => (await changes()).patchOf(await services(), await idOf(task)),
    integrate: async (task) => (await changes()).integrate(await services(), task && (await idOf(task))),
    context: async (task, { estimate } = { estimate: false }) =>
      (await import('../jobs/queue/preview')).previewOrder(await services(), await idOf(task), estimate),
    check: async () => [
      ...(await checkProject(access, services)),
      ...(await (await import('../jobs/evals/history')).evalProblems(vault)),
    ],
    files: async () => (await import('../jobs/setup/files')).repositoryFiles(await services()),
    missingGrants: () => pendingGrants(access),
    trust: (grants) => access.trust.grant(grants),
    doctor: async (onResult) => (await import('../jobs/setup/doctor')).examine(access, services, onResult),
    async close() {
      closing.abort();
      await driver.close();
      await watcher.stop();
      listeners.clear();
      await connection.close();
    },
  };
}
