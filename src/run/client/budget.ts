import pLimit from 'p-limit';
import { randomId } from '../../domain/hash';
import type { Spend } from '../../domain/model';
import type { Settings } from '../../domain/settings';
import type { QueueJournal } from '../../state/queue-journal';
import { onAbort } from '../../system/clock';
import { Halted, QueuePaused } from '../endings';

export interface Claim {
  run?: string;
  task?: string;
  model: string;
  purpose: string;
  inputTokens: number;
  maxOutput: number;
  /** The request's worst case with this many output tokens. */
  priceOf: (output: number) => Spend;
  /** What is left of its task's or job's own budget. */
  tokensLeft: number;
  settings: Settings;
  signal?: AbortSignal;
}

export interface Reservation {
  /** The output cap that fits every budget. */
  maxOutput: number;
  settle(spend: Spend): Promise<void>;
}

/** A reply with less room than this could do nothing useful. */
const LEAST_OUTPUT = 256;
const LOW_SHARE = 0.8;

/** Holds the budgets, by reserving each request's worst case in the queue journal before it is sent. */
export class Budget {
  private readonly inFlight = new Set<Promise<void>>();
  private readonly inTurn = pLimit(1);

  constructor(private readonly queue: QueueJournal) {}

  /** Whether today has used 80% of either daily budget. */
  isLow(settings: Settings): boolean {
    const { tokens, cost } = this.queue.state.ledger.ofDay(Date.now());
    return tokens >= settings.dailyTokenBudget * LOW_SHARE || cost >= settings.dailyCostBudget * LOW_SHARE;
  }

  async reserve(claim: Claim): Promise<Reservation> {
    const wanted = Math.min(claim.maxOutput, claim.tokensLeft - claim.inputTokens);
    if (wanted < Math.min(LEAST_OUTPUT, claim.maxOutput)) {
      throw new Halted(
        'budget',
        `The next request needs about ${claim.inputTokens + LEAST_OUTPUT} tokens, and ${Math.max(0, claim.tokensLeft)} are left of the token budget.`,
        'Raise `token_budget`, then run again.',
      );
    }
    for (;;) {
      const reservation = await this.inTurn(() => this.tryReserve(claim, wanted));
      if (reservation) return reservation;
      await this.nextSettlement(claim.signal);
    }
  }

  /** The output tokens that today's budgets still allow this request. */
  private roomToday({ settings, inputTokens, priceOf }: Claim): number {
    const today = this.queue.state.ledger.ofDay(Date.now());
    const inputCost = priceOf(0).cost;
    const costPerToken = (priceOf(1000).cost - inputCost) / 1000;
    const byCost =
      costPerToken > 0 ? (settings.dailyCostBudget - today.cost - inputCost) / costPerToken : Infinity;
    return Math.floor(Math.min(settings.dailyTokenBudget - today.tokens - inputTokens, byCost));
  }

  private async tryReserve(claim: Claim, wanted: number): Promise<Reservation | undefined> {
    await this.queue.catchUp();
    const room = this.roomToday(claim);
    // Requests in flight will most likely cost far less than their worst case, so wait rather than cut.
    if (room < wanted && this.inFlight.size > 0) return undefined;
    if (room < Math.min(LEAST_OUTPUT, wanted)) {
      throw new QueuePaused(
        "Today's budget is spent.",
        'Raise `daily_token_budget` or `daily_cost_budget` in REINS.md, or run again tomorrow.',
      );
    }
    const maxOutput = Math.min(wanted, room);
    const { run, task, model, purpose } = claim;
    const request = randomId(12);
    const spend = { ...claim.priceOf(maxOutput), estimated: true };
    await this.queue.append({ type: 'reserved', request, run, task, model, purpose, spend });
    return { maxOutput, settle: this.track(request) };
  }

  private track(request: string): Reservation['settle'] {
    const { promise: pending, resolve: done } = Promise.withResolvers<void>();
    this.inFlight.add(pending);
    return (spend) =>
      this.queue.append({ type: 'spent', request, spend }).finally(() => {
        this.inFlight.delete(pending);
        done();
      });
  }

  private async nextSettlement(signal?: AbortSignal): Promise<void> {
    if (this.inFlight.size === 0) return;
    let cancel = (): void => undefined;
    await Promise.race([
      ...this.inFlight,
      new Promise<void>((resolve) => (cancel = onAbort(signal, resolve))),
    ]);
    cancel();
    signal?.throwIfAborted();
  }
}
