import { addSpend, NO_SPEND, type Spend, tokensOf } from '../domain/model';
import type { Expense } from '../domain/run-state';
import { dayOf } from '../system/clock';

interface Total {
  tokens: number;
  cost: number;
}

/** Every request of a project, at its real cost or, until that is known, at its worst. */
export class Ledger {
  private readonly byRequest = new Map<string, Expense>();
  private readonly requestsOfRun = new Map<string, string[]>();
  private readonly unsettled = new Set<Expense>();
  private readonly days = new Map<string, Total>();

  reserve(request: string, expense: Expense): void {
    this.byRequest.set(request, expense);
    this.unsettled.add(expense);
    if (expense.run)
      this.requestsOfRun.set(expense.run, [...(this.requestsOfRun.get(expense.run) ?? []), request]);
    this.count(expense, 1);
  }

  /** Gives the run that the request belongs to. */
  settle(request: string, spend: Spend): string | undefined {
    const reserved = this.byRequest.get(request);
    if (!reserved) return undefined;
    const expense = { ...reserved, spend };
    this.byRequest.set(request, expense);
    this.unsettled.delete(reserved);
    this.count(reserved, -1);
    this.count(expense, 1);
    return expense.run;
  }

  /** Leaves out requests that were refused before they cost anything, and those whose reply is still to come. */
  expenses(isAwaited: (unsettled: Expense) => boolean): Expense[] {
    return [...this.byRequest.values()]
      .filter(({ spend }) => tokensOf(spend) > 0 || spend.estimated || spend.unknown)
      .filter((expense) => !this.unsettled.has(expense) || !isAwaited(expense));
  }

  ofRun(run: string): Spend {
    const requests = this.requestsOfRun.get(run) ?? [];
    return requests
      .map((request) => this.byRequest.get(request)?.spend ?? NO_SPEND)
      .reduce(addSpend, NO_SPEND);
  }

  ofDay(time: number): Total {
    return this.days.get(dayOf(time)) ?? { tokens: 0, cost: 0 };
  }

  private count({ at, spend }: Expense, sign: 1 | -1): void {
    const { tokens, cost } = this.ofDay(at);
    this.days.set(dayOf(at), { tokens: tokens + sign * tokensOf(spend), cost: cost + sign * spend.cost });
  }
}
