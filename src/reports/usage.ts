import { addSpend, NO_SPEND, type Spend, tokensOf } from '../domain/model';
import type { Expense, RunState } from '../domain/run-state';
import { dayOf } from '../system/clock';
import { percent } from './figures';

export interface UsageTotal extends Spend {
  requests: number;
  tokens: number;
  /** Of the input tokens, from 0 to 1. */
  cacheShare: number;
}

export interface UsageRow extends UsageTotal {
  /** The day, task, model or purpose. Empty for requests that belong to no task. */
  name: string;
}

export interface CostlyRun {
  run: string;
  task: string;
  log?: string;
  spend: Spend;
  /** Its cost over the median of its like; by tokens where those cost nothing. */
  ratio: number;
}

export interface UsageReport {
  total: UsageTotal;
  /** Oldest first. The other breakdowns are dearest first. */
  byDay: UsageRow[];
  byTask: UsageRow[];
  byModel: UsageRow[];
  byPurpose: UsageRow[];
  /** How many runs took each number of rounds, fewest rounds first. Only runs that passed are counted. */
  rounds: { rounds: number; runs: number }[];
  /** Of the runs that passed or gave up, the share that passed in round one. Absent when there are none. */
  firstRoundRate?: number;
  landed: number;
  /** All spending, failed runs included, over the tasks landed. */
  costPerLanded?: number;
  costly: CostlyRun[];
}

const COSTLY_RATIO = 1.5;
/** Fewer runs than this say nothing of what is usual. */
const FEWEST_ALIKE = 3;

function totalOf(expenses: Expense[]): UsageTotal {
  const spend = expenses.map((expense) => expense.spend).reduce(addSpend, NO_SPEND);
  const cacheShare = spend.input > 0 ? spend.cached / spend.input : 0;
  return { ...spend, requests: expenses.length, tokens: tokensOf(spend), cacheShare };
}

function breakdown(expenses: Expense[], nameOf: (expense: Expense) => string): UsageRow[] {
  return [...Map.groupBy(expenses, nameOf)]
    .map(([name, group]) => ({ name, ...totalOf(group) }))
    .sort((a, b) => b.cost - a.cost || b.tokens - a.tokens);
}

/** The median of sorted values, without the one at `index`. */
function medianWithout(sorted: number[], index: number): number {
  const at = (place: number): number => sorted[place < index ? place : place + 1] ?? 0;
  const middle = (sorted.length - 2) / 2;
  return (at(Math.floor(middle)) + at(Math.ceil(middle))) / 2;
}

function costlyAmong(alike: RunState[]): CostlyRun[] {
  if (alike.length <= FEWEST_ALIKE) return [];
  const priced = alike.every(({ spend }) => spend.cost > 0);
  const amountOf = ({ spend }: RunState): number => (priced ? spend.cost : tokensOf(spend));
  const sorted = [...alike].sort((a, b) => amountOf(a) - amountOf(b));
  const amounts = sorted.map(amountOf);
  return sorted.flatMap((run, index) => {
    const ratio = amountOf(run) / medianWithout(amounts, index);
    return ratio > COSTLY_RATIO ? { run: run.id, task: run.task, log: run.log, spend: run.spend, ratio } : [];
  });
}

/** A run's like are the others of its flow that began with the same model. */
function costlyRuns(expenses: Expense[], runs: RunState[]): CostlyRun[] {
  const requests = Map.groupBy(expenses, ({ run }) => run);
  const paid = runs.filter(
    ({ id, spend, phase }) => requests.has(id) && tokensOf(spend) > 0 && phase !== 'working',
  );
  const groups = Map.groupBy(
    paid,
    ({ id, proof }) => `${proof?.flow ?? 'implement'} ${requests.get(id)?.[0]?.model}`,
  );
  return [...groups.values()].flatMap(costlyAmong).sort((a, b) => b.ratio - a.ratio);
}

/** Ends a sentence that names the run. */
export function excessOf({ ratio, spend }: CostlyRun): string {
  const caveat = ' That is a worst case: a request was cut off, or its price or usage is not known.';
  return `cost ${percent(ratio)} of runs like it.${spend.estimated ? caveat : ''}`;
}

function roundsOf(runs: RunState[]): Pick<UsageReport, 'rounds' | 'firstRoundRate'> {
  const own = runs.filter(({ kind }) => kind === 'task');
  const passed = own.map(({ proof }) => proof?.rounds ?? 0).filter((rounds) => rounds > 0);
  const gaveUp = own.filter(
    ({ proof, halt }) => !proof && (halt?.cause === 'rounds' || halt?.cause === 'stuck'),
  );
  const rounds = [...Map.groupBy(passed, (count) => count)].map(([count, { length }]) => ({
    rounds: count,
    runs: length,
  }));
  const ended = passed.length + gaveUp.length;
  return {
    rounds: rounds.sort((a, b) => a.rounds - b.rounds),
    firstRoundRate: ended > 0 ? passed.filter((count) => count === 1).length / ended : undefined,
  };
}

export function usageOf(expenses: Expense[], runs: RunState[]): UsageReport {
  const total = totalOf(expenses);
  const landed = new Set(
    runs.flatMap(({ phase, kind, task }) => (phase === 'landed' && kind !== 'revert' ? task : [])),
  ).size;
  return {
    total,
    byDay: breakdown(expenses, ({ at }) => dayOf(at)).sort((a, b) => a.name.localeCompare(b.name)),
    byTask: breakdown(expenses, ({ task }) => task ?? ''),
    byModel: breakdown(expenses, ({ model }) => model),
    byPurpose: breakdown(expenses, ({ purpose }) => purpose),
    ...roundsOf(runs),
    landed,
    costPerLanded: landed > 0 ? total.cost / landed : undefined,
    costly: costlyRuns(expenses, runs),
  };
}
