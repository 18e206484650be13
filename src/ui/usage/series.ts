import { addSpend, asKnown, NO_SPEND, type Spend, tokensOf } from '../../domain/model';
import type { Expense } from '../../domain/run-state';
import { dayOf } from '../../system/clock';
import { formatCost, formatTokens } from '../format';

export interface Measure {
  amountOf: (spend: Spend) => number;
  figureOf: (spend: Spend) => string;
  /** For an axis, whose steps are round. */
  tickOf: (amount: number) => string;
}

export const MEASURES: Record<'cost' | 'tokens', Measure> = {
  cost: {
    amountOf: ({ cost }) => cost,
    figureOf: formatCost,
    tickOf: (amount) =>
      `$${amount.toLocaleString('en', { minimumFractionDigits: amount % 1 ? 2 : 0, maximumFractionDigits: 6 })}`,
  },
  tokens: {
    amountOf: tokensOf,
    figureOf: (spend) => asKnown(spend, tokensOf(spend), formatTokens),
    tickOf: formatTokens,
  },
};

/** As many as have a colour of their own. */
export const MOST_SERIES = 5;

export interface Day {
  day: string;
  total: Spend;
  /** One for each series, and last all the rest. */
  parts: Spend[];
}

/** The last `count` local days, oldest first. */
export function lastDays(count: number, now: number): string[] {
  const today = new Date(now);
  // Noon is on the right day whatever the clocks did.
  const noon = (back: number): Date =>
    new Date(today.getFullYear(), today.getMonth(), today.getDate() - back, 12);
  return Array.from({ length: count }, (_, index) => dayOf(noon(count - 1 - index).getTime()));
}

const totalOf = (expenses: Expense[]): Spend => expenses.map(({ spend }) => spend).reduce(addSpend, NO_SPEND);

export function daysOf(
  expenses: Expense[],
  days: string[],
  by: 'model' | 'purpose',
  series: string[],
): Day[] {
  const byDay = Map.groupBy(expenses, ({ at }) => dayOf(at));
  return days.map((day) => {
    const own = byDay.get(day) ?? [];
    const parts = Map.groupBy(own, (expense) => series.indexOf(expense[by]));
    return {
      day,
      total: totalOf(own),
      parts: [...series.keys(), -1].map((index) => totalOf(parts.get(index) ?? [])),
    };
  });
}

/** Round steps from zero to at least `most`. */
export function ticksTo(most: number): number[] {
  if (most <= 0) return [0, 1];
  const power = 10 ** Math.floor(Math.log10(most / 4));
  const step = power * ([1, 2, 5].find((factor) => most / (factor * power) <= 4) ?? 10);
  return Array.from({ length: Math.ceil(most / step) + 1 }, (_, index) => index * step);
}
