import { UserError } from '../../domain/errors';
import type { RunState } from '../../domain/run-state';
import type { ProjectAccess, Services } from '../../run/services';
import { after, type Cancel, wait } from '../../system/clock';
import { tryLock } from '../../system/lock';
import { TaskGraph } from '../../vault/graph/task-graph';
import { isMet } from './dependencies';

const FOLLOW_MS = 150;
const HELD_RETRY_MS = 10_000;

/** Sees to it that some process acts on the queue journal: this one, unless another holds the lock. */
export class Driver {
  /** Work that was waiting before this process was first asked for anything stays as it is. */
  private since = Infinity;
  private driving?: Promise<void>;
  /** Unknown until the lock has been tried. */
  private role?: 'holder' | 'follower';
  private wanted = false;
  private failure?: { error: unknown };
  private cancelRetry?: Cancel;
  private readonly closing = new AbortController();

  constructor(
    private readonly access: ProjectAccess,
    private readonly connect: () => Promise<Services>,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** Runs a command that appends to the queue journal, and then has that acted on. */
  async command<T>(action: () => Promise<T>): Promise<T> {
    const now = Date.now();
    await this.access.queue.catchUp();
    const result = await action();
    this.since = Math.min(this.since, now);
    this.wake();
    return result;
  }

  /** The holder stays until all work has rested, since other processes' runs depend on it too. */
  async settled(tasks: string[]): Promise<void> {
    const graph = TaskGraph.of((await this.access.vault.current()).tasks);
    while (this.driving) {
      if (this.role === 'follower' && !tasks.some((task) => this.isPending(graph, task, new Set()))) return;
      await Promise.race([this.driving, this.role === 'holder' ? this.driving : wait(FOLLOW_MS / 3)]);
    }
    if (this.failure) throw this.failure.error;
  }

  async close(): Promise<void> {
    this.closing.abort();
    this.cancelRetry?.();
    await this.driving;
  }

  private wake(): void {
    this.wanted = true;
    this.cancelRetry?.();
    if (this.driving || this.closing.signal.aborted) return;
    this.failure = undefined;
    this.driving = this.drive().catch((error: unknown) => {
      this.failure = { error };
      this.driving = undefined;
      this.onError(error);
    });
  }

  private async drive(): Promise<void> {
    const { queue, places } = this.access;
    const { signal } = this.closing;
    while (this.wanted && !signal.aborted) {
      const lock = await tryLock(places.lock);
      await queue.catchUp();
      this.role = lock ? 'holder' : 'follower';
      if (!lock) {
        await wait(FOLLOW_MS, signal);
        continue;
      }
      this.wanted = false;
      try {
        await this.takeShift();
      } finally {
        await lock.release();
        this.role = undefined;
      }
    }
    this.driving = undefined;
    // The user may clear the way at any time, by committing what a landing would touch.
    if (!signal.aborted && queue.state.active().some(({ held }) => held)) {
      this.cancelRetry = after(HELD_RETRY_MS, () => this.wake());
    }
  }

  /** A project that cannot run has no shift. Commands that need one have refused already, and a stop needs none. */
  private async takeShift(): Promise<void> {
    const connecting = this.connect().catch((error: unknown) => {
      if (!(error instanceof UserError)) throw error;
    });
    const [services, { Shift }] = await Promise.all([connecting, import('./shift')]);
    if (services)
      await new Shift({ services, signal: this.closing.signal, isAwake: (run) => this.isAwake(run) }).run();
  }

  private isAwake(run: RunState): boolean {
    return Math.max(run.askedAt, this.access.queue.state.resumedAt) >= this.since;
  }

  /** Whether more will happen to the task without a person. */
  private isPending(graph: TaskGraph, task: string, seen: Set<string>): boolean {
    const { state } = this.access.queue;
    const run = state.latest(task);
    if (!run) return false;
    if (run.phase === 'working' || run.noted < run.version || (run.phase === 'approved' && !run.held))
      return true;
    if (run.phase !== 'queued' || state.isPaused(run) || seen.has(task)) return false;
    const path = new Set([...seen, task]);
    const dependencies = run.kind === 'revert' ? [] : (graph.get(task)?.dependsOn ?? []);
    return dependencies.every((id) => isMet(state, graph.get(id)) || this.isPending(graph, id, path));
  }
}
