import { addSpend, NO_SPEND, tokensOf } from '../../domain/model';
import { Budget, type Claim, type Reservation } from '../../run/client/budget';
import type { ProjectAccess } from '../../run/services';

/** What is left of an eval's own budget. Trials that run side by side share it. */
export class Allowance {
  private readonly holds = new Set<Promise<void>>();

  constructor(private free: number) {}

  /** Holds a request's worst case, or all that is left once no other request can give any back. */
  async hold(wanted: number): Promise<{ tokens: number; release: (spent: number) => void }> {
    while (this.free < wanted && this.holds.size > 0) await Promise.race(this.holds);
    const tokens = Math.min(wanted, this.free);
    const { promise: held, resolve: released } = Promise.withResolvers<void>();
    this.free -= tokens;
    this.holds.add(held);
    return {
      tokens,
      release: (spent) => {
        this.free += tokens - spent;
        this.holds.delete(held);
        released();
      },
    };
  }
}

/** Books a trial's requests to the day, as an eval's and no task's, and holds them to what the eval has left. */
export class TrialBudget extends Budget {
  spend = NO_SPEND;
  /** The eval could not give its last request all that the task's own budget would have. */
  isCutShort = false;

  constructor(
    private readonly project: ProjectAccess,
    private readonly allowance: Allowance,
  ) {
    super(project.queue);
  }

  /** A trial keeps its model, or it would measure another. */
  override isLow(): boolean {
    return false;
  }

  override async reserve(claim: Claim): Promise<Reservation> {
    const wanted = Math.min(claim.inputTokens + claim.maxOutput, claim.tokensLeft - tokensOf(this.spend));
    const { tokens, release } = await this.allowance.hold(Math.max(0, wanted));
    this.isCutShort = tokens < wanted;
    const booked = { ...claim, run: undefined, task: undefined, purpose: 'eval', tokensLeft: tokens };
    const reservation = await this.project.budget.reserve(booked).catch((error: unknown) => {
      release(0);
      throw error;
    });
    return {
      ...reservation,
      settle: (spend) => {
        this.spend = addSpend(this.spend, spend);
        release(tokensOf(spend));
        return reservation.settle(spend);
      },
    };
  }
}
