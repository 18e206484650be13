import pLimit from 'p-limit';
import { codeOf, messageOf, UserError } from '../../domain/errors';
import type { RunState } from '../../domain/run-state';
import { writeDailyNote } from '../../reports/daily-note';
import type { Services } from '../../run/services';
import { isProven } from '../../state/run-phases';
import { every, onAbort } from '../../system/clock';
import { Teamwork } from '../team/teamwork';
import { replacedUnder } from './dependencies';
import { Errands } from './errands';
import { concludeLanding, withLandingLock } from './merge/landing';
import { landBatch, nextBatch } from './merge/merge-queue';
import { publish } from './publish';
import { prune } from './tidy';
import { Workers } from './workers';

const POLL_MS = 250;
const HELD_RETRY_MS = 5000;
const UPKEEP_MS = 60_000;
/** Stopping a long queue must not open all its notes together. */
const NOTES_AT_ONCE = 32;

interface ShiftOptions {
  services: Services;
  /** Whether the user has asked, in this process's time, for a queued run to go on. */
  isAwake: (run: RunState) => boolean;
  /** Aborts when the process is closing. */
  signal: AbortSignal;
}

/** The lock holder's turn: it acts on the queue journal until nothing more can be done without a person. */
export class Shift {
  private readonly services: Services;
  private readonly errands = new Errands(() => this.nudge());
  private readonly workers: Workers;
  private readonly triedAt = new Map<string, number>();
  private readonly writing = pLimit(NOTES_AT_ONCE);
  private teamwork?: Teamwork;
  /** The version of each run whose notes could not be written. The next shift tries again. */
  private readonly unwritten = new Map<string, number>();
  private setback?: { error: unknown };
  private hasNews = false;
  private nudge = (): void => undefined;

  constructor(private readonly options: ShiftOptions) {
    this.services = options.services;
    this.workers = new Workers(this.services, this.errands);
  }

  async run(): Promise<void> {
    const { errands } = this;
    const cancels = [
      this.services.queue.onChange(() => this.nudge()),
      onAbort(this.options.signal, () => this.nudge()),
      every(POLL_MS, () => errands.start('poll', () => this.poll())),
      every(UPKEEP_MS, () => errands.start('upkeep', () => this.upkeep())),
    ];
    try {
      await this.recover();
      this.teamwork = await Teamwork.join(this.services, errands);
      if (this.teamwork) cancels.push(this.teamwork.beat());
      for (;;) {
        const nudged = new Promise<void>((resolve) => (this.nudge = resolve));
        await this.dispatch().catch(errands.fail);
        if (errands.isIdle) break;
        await nudged;
      }
    } finally {
      cancels.forEach((cancel) => cancel());
    }
    if (errands.failure) throw errands.failure.error;
    await this.upkeep();
    await this.teamwork?.leave();
    if (this.setback) throw this.setback.error;
  }

  /** Whoever held the lock before is gone, so its runs and its landing were cut short. */
  private async recover(): Promise<void> {
    const { queue } = this.services;
    const orphans = queue.state.active().filter(({ phase }) => phase === 'working');
    await queue.append(...orphans.map(({ id }) => ({ type: 'interrupted' as const, run: id })));
    if (queue.state.landing) await withLandingLock(this.services, () => concludeLanding(this.services));
  }

  private async poll(): Promise<void> {
    await this.services.queue.catchUp();
    await this.workers.noticeStatuses();
  }

  private async upkeep(): Promise<void> {
    if (!this.hasNews) return;
    this.hasNews = false;
    const chores = [writeDailyNote(this.services.vault, this.services.queue.state), prune(this.services)];
    await Promise.all(chores.map((chore) => chore.catch((error: unknown) => this.tellLater(error))));
  }

  /** A note that cannot be written stops no run. */
  private tellLater(error: unknown): void {
    const next =
      'All work is kept. Check the path, its permissions and the free space; the next run writes it.';
    this.setback ??= {
      error: codeOf(error) ? new UserError(`A file could not be written: ${messageOf(error)}.`, next) : error,
    };
  }

  private async dispatch(): Promise<void> {
    const { state } = this.services.queue;
    const isEnding = this.options.signal.aborted || this.errands.failure !== undefined;
    this.workers.abort(isEnding);
    if (!isEnding) {
      await this.returnStale();
      const queued = state
        .active()
        .filter((run) => run.phase === 'queued' && this.options.isAwake(run) && !state.isPaused(run));
      await this.workers.startSome(this.teamwork?.unclaimed(queued) ?? queued);
      this.startLanding();
    }
    if (!this.errands.failure) this.startPublishing();
  }

  private async returnStale(): Promise<void> {
    const { queue } = this.services;
    for (const run of queue.state.active().filter(isProven)) {
      const task = replacedUnder(queue.state, run);
      const reason = `${task} was rejected or redone.`;
      if (task) await queue.append({ type: 'returned', run: run.id, reason, findings: [] });
    }
  }

  private startLanding(): void {
    if (this.errands.has('landing')) return;
    // What is held is tried again only beside other work, or slow tries would keep the shift alive for ever.
    const isDue = ({ id }: RunState): boolean =>
      !this.triedAt.has(id) ||
      (!this.errands.isIdle && Date.now() - (this.triedAt.get(id) ?? 0) > HELD_RETRY_MS);
    const batch = nextBatch(this.services.queue.state, isDue);
    if (batch.length === 0) return;
    this.errands.start('landing', async () => {
      await landBatch(this.services, batch, this.options.signal);
      for (const { id } of batch) this.triedAt.set(id, Date.now());
    });
  }

  private startPublishing(): void {
    for (const run of this.services.queue.state.active()) {
      if (run.noted === run.version || this.unwritten.get(run.id) === run.version) continue;
      this.hasNews = true;
      // By task, so that two runs never race for one note.
      this.errands.start(`notes of ${run.task}`, () =>
        this.writing(() => publish(this.services, run)).catch((error: unknown) => {
          this.unwritten.set(run.id, run.version);
          this.tellLater(error);
        }),
      );
    }
  }
}
