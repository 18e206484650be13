import type { RunState } from '../../domain/run-state';
import { isPending, type TaskEntry } from '../../domain/task';
import type { Services } from '../../run/services';
import { isUnderWay } from '../../state/run-phases';
import { wait } from '../../system/clock';
import { TaskGraph } from '../../vault/graph/task-graph';
import { blockersOf } from './dependencies';
import type { Errands } from './errands';
import { pickTasks } from './schedule';
import { work } from './work';

/** Past this many, runs start one by one: those that start together would also meet their gates together. */
const AT_ONCE = 4;
const STAGGER_MS = 100;

/** The runs that this process is working on. */
export class Workers {
  private readonly working = new Map<string, AbortController>();
  private notes?: { graph: TaskGraph; parallel: number; rescans: number };

  constructor(
    private readonly services: Services,
    private readonly errands: Errands,
  ) {}

  /** Ends the runs that were stopped or taken away, or all of them. */
  abort(all: boolean): void {
    for (const [id, controller] of this.working) {
      const run = this.services.queue.state.get(id);
      if (all || run?.stopAsked || !isUnderWay(run)) controller.abort();
    }
  }

  /** Setting `done`, `cancelled` or `draft` by hand stops a run. */
  async noticeStatuses(): Promise<void> {
    const { queue, vault } = this.services;
    for (const { id, task, kind, stopAsked } of this.runs()) {
      if (kind === 'revert' || stopAsked) continue;
      // A note that is being typed in may be broken for a moment.
      const note = await vault.readTask(task).catch(() => undefined);
      if (note && !isPending(note.status)) await queue.append({ type: 'stop', run: id });
    }
  }

  async startSome(queued: RunState[]): Promise<void> {
    const { state } = this.services.queue;
    const waiting = queued.filter(({ id }) => !this.working.has(id));
    if (waiting.length === 0 || this.errands.has('stagger')) return;
    const { graph, parallel } = await this.scan();
    const remainingPaths = waiting.length > 1 ? await graph.remainingPaths() : undefined;
    // A run whose note is gone starts too, so that it halts with that cause.
    waiting.filter(({ task }) => !graph.get(task)).forEach((run) => this.start(run));
    if (this.working.size >= parallel) return;
    const entriesOf = (runs: RunState[]): TaskEntry[] => runs.flatMap(({ task }) => graph.get(task) ?? []);
    const isReady = (task: TaskEntry): boolean =>
      state.latest(task.id)?.kind === 'revert' || blockersOf(state, graph, task).length === 0;
    const picked = pickTasks({
      ready: entriesOf(waiting).filter(isReady),
      working: entriesOf(this.runs()),
      landing: entriesOf(state.active().filter(({ phase, held }) => phase === 'approved' && !held)),
      parallel: Math.min(parallel, Math.max(AT_ONCE, this.working.size + 1)),
      remainingPath: (id) => remainingPaths?.get(id) ?? 0,
    });
    waiting.filter(({ task }) => picked.some(({ id }) => id === task)).forEach((run) => this.start(run));
    if (picked.length > 0 && this.working.size > AT_ONCE)
      this.errands.start('stagger', () => wait(STAGGER_MS));
  }

  private runs(): RunState[] {
    return [...this.working.keys()].flatMap((id) => this.services.queue.state.get(id) ?? []);
  }

  private start(run: RunState): void {
    const controller = new AbortController();
    this.working.set(run.id, controller);
    const forget = (): void => {
      this.working.delete(run.id);
      // It may have come back because its notes no longer say what the last scan did.
      if (this.services.queue.state.get(run.id)?.phase === 'queued') this.notes = undefined;
    };
    this.errands.start(run.id, () => work(this.services, run, controller.signal).finally(forget));
  }

  /** The notes are scanned again whenever the user has asked for more. */
  private async scan(): Promise<NonNullable<Workers['notes']>> {
    const { rescans } = this.services.queue.state;
    if (this.notes?.rescans !== rescans) {
      const { tasks, settings } = await this.services.vault.load();
      this.notes = { graph: TaskGraph.of(tasks), parallel: settings.parallel, rescans };
    }
    return this.notes;
  }
}
