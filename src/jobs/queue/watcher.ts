import pLimit from 'p-limit';
import type { Board } from '../../domain/board';
import type { QueueEvent } from '../../domain/queue-events';
import type { RunEvent } from '../../domain/run-events';
import type { RunState } from '../../domain/run-state';
import type { ProjectAccess } from '../../run/services';
import { RunJournal } from '../../state/run-journal';
import { after, type Cancel } from '../../system/clock';
import { isLocked } from '../../system/lock';
import { TaskGraph } from '../../vault/graph/task-graph';
import { Cards } from './cards';
import { followRenames } from './renames';

export type Sighting =
  | { type: 'board'; board: Board }
  | { type: 'event'; task: string; run: string; event: RunEvent }
  /** Something went wrong in the background that belongs to no one run. */
  | { type: 'error'; error: unknown };

const BUSY_MS = 80;
const IDLE_MS = 700;

/** Follows the journals, whichever process writes them, and tells what changed. It writes no note. */
export class Watcher {
  private readonly cards = new Cards();
  private readonly followed = new Map<string, { task: string; journal: RunJournal }>();
  private readonly inTurn = pLimit(1);
  private board?: Board;
  /** Of the queue, when the notes were last up to date with it. */
  private revision?: number;
  private cancels: Cancel[] = [];
  private cancelTimer?: Cancel;
  private lastFault?: string;
  private since = Infinity;
  private hasHolder = false;

  constructor(
    private readonly access: ProjectAccess,
    private readonly tell: (sighting: Sighting) => void,
  ) {}

  refresh(): Promise<Board> {
    return this.inTurn(() => this.look(true));
  }

  start(): void {
    this.since = Date.now();
    this.cancels.push(this.access.queue.onChange((event) => this.notice(event)));
    this.lookSoon(0);
  }

  /** Tells what has happened up to now first. */
  async stop(): Promise<void> {
    if (this.cancels.length === 0) return;
    this.cancels.splice(0).forEach((cancel) => cancel());
    this.cancelTimer?.();
    await this.lookSafely();
  }

  private lookSoon(ms: number): void {
    this.cancelTimer?.();
    this.cancelTimer = after(ms, () => {
      void this.lookSafely().then(() => {
        if (this.cancels.length > 0) this.lookSoon(this.hasHolder ? BUSY_MS : IDLE_MS);
      });
    });
  }

  private async lookSafely(): Promise<void> {
    try {
      await this.inTurn(() => this.look(false));
      this.lastFault = undefined;
    } catch (error) {
      if (String(error) !== this.lastFault) this.tell({ type: 'error', error });
      this.lastFault = String(error);
    }
  }

  /** Called at every queue event, so that even the shortest run is followed. */
  private notice(event: QueueEvent): void {
    if (!this.board) return;
    const wasIdle = this.followed.size === 0;
    const started = event.type === 'started' && this.access.queue.state.get(event.run);
    if (started) this.follow(started);
    if (wasIdle) this.lookSoon(BUSY_MS / 4);
  }

  private follow({ id, task, phase }: RunState): void {
    if (phase !== 'working' || this.followed.has(id)) return;
    const journal = new RunJournal(this.access.places.run(id));
    journal.listener = (event) =>
      event.at >= this.since && this.tell({ type: 'event', task, run: id, event });
    this.followed.set(id, { task, journal });
  }

  /** Another process may have written these tasks' statuses since the last scan. */
  private async rereadNoted(): Promise<void> {
    const { vault, queue } = this.access;
    const tasks = queue.state.changedSince(this.revision ?? Infinity);
    this.revision = queue.state.revision;
    const graph = this.board && TaskGraph.of(this.board.project.tasks);
    for (const id of tasks)
      if (graph?.get(id) && queue.state.latest(id)?.noted) await vault.readTask(id).catch(() => undefined);
  }

  private async look(rescan: boolean): Promise<Board> {
    const { vault, queue, places } = this.access;
    const hadHolder = await isLocked(places.lock);
    await queue.catchUp();
    const hasHolder = hadHolder || (await isLocked(places.lock));
    this.hasHolder = hasHolder;
    if (hasHolder) queue.state.active().forEach((run) => this.follow(run));
    for (const [id, { journal }] of this.followed) {
      const hasEnded = !hasHolder || queue.state.get(id)?.phase !== 'working';
      await journal.catchUp();
      if (hasEnded) this.followed.delete(id);
    }
    const isMoved = queue.state.revision !== this.revision;
    await this.rereadNoted();
    const project = await (rescan || !this.board ? vault.load() : vault.current());
    if (isMoved || project !== this.board?.project) await followRenames(this.access, project);
    const activityOf = (run: string): RunJournal['record']['activity'] | undefined =>
      this.followed.get(run)?.journal.record.activity;
    const board = await this.cards.boardOf({ project, state: queue.state, hasHolder, activityOf });
    if (board !== this.board) this.tell({ type: 'board', board });
    this.board = board;
    return board;
  }
}
