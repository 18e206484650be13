import { shortCommit } from '../domain/change';
import { hashOf } from '../domain/hash';
import { dollars, tokensOf } from '../domain/model';
import type { RunState } from '../domain/run-state';
import { isPending, type TaskEntry } from '../domain/task';
import { clip } from '../domain/text';
import type { QueueState } from '../state/queue-state';
import { riskOf } from '../state/risk';
import { isProven } from '../state/run-phases';
import { dayOf } from '../system/clock';
import type { NoteStore } from '../vault/store';
import type { Vault } from '../vault/vault';
import { figure, percent, tokensAndCost } from './figures';
import { callout, list, section, table } from './markup/blocks';
import { code, text } from './markup/inline';
import { sentence } from './markup/prose';
import { link, logPath, noteOf, saveNote } from './note';
import { type CostlyRun, excessOf, usageOf, type UsageReport } from './usage';

const logLink = (store: NoteStore, run: RunState): string => link(store, run.log ?? logPath(run), run.task);

const brief = (words: string): string => sentence(clip(words, 200));

function landedTable(store: NoteStore, state: QueueState, runs: RunState[]): string {
  const rows = runs.map((run) => [
    logLink(store, run),
    run.kind === 'revert'
      ? 'Rolled back.'
      : `${run.phase === 'reverted' ? '**Reverted.** ' : ''}${brief(run.proof?.summary ?? '')}`,
    code(shortCommit(run.landed?.commit ?? '')),
    text(dollars(state.spendUpTo(run))),
  ]);
  return table(['Task', 'Change', 'Commit', 'Cost'], rows, ['Cost']);
}

function reviewTable(store: NoteStore, runs: RunState[]): string {
  const rows = runs.map((run) => {
    const { holds = [], rounds = 0, size } = run.proof ?? {};
    const lines = size ? `+${size.added} −${size.removed}` : '';
    return [logLink(store, run), brief(run.held ?? holds.join(' ')), String(rounds), lines];
  });
  return table(['Task', 'Why to look', 'Rounds', 'Lines'], rows, ['Rounds', 'Lines']);
}

function costSection({ total, byModel }: UsageReport, costly: CostlyRun[]): string {
  if (total.requests === 0) return '';
  const rows = byModel.map((row) => [
    code(row.name),
    figure(row.requests),
    figure(row.tokens),
    percent(row.cacheShare),
    text(dollars(row)),
  ]);
  const heads = ['Model', 'Requests', 'Tokens', 'Cached', 'Cost'];
  return section(
    '## Cost',
    table(heads, rows, heads.slice(1)),
    list(costly.map((run) => `${code(run.task)} ${excessOf(run)}`)),
  );
}

function dailyNote(store: NoteStore, state: QueueState, tasks: TaskEntry[], day: string): string {
  const [runs, expenses] = [state.runs(), state.expenses(true)];
  const landed = runs.filter((run) => run.landed && dayOf(run.landed.at) === day);
  // As on the board, nothing waits in a task that is done, cancelled or gone.
  const open = tasks.flatMap(({ id, status }) => (isPending(status) && state.current(id)) || []);
  const waiting = open.filter(isProven).sort((a, b) => riskOf(b) - riskOf(a));
  const halted = open.filter(({ phase, halt }) => phase === 'halted' && halt?.cause !== 'stopped');
  const today = usageOf(
    expenses.filter(({ at }) => dayOf(at) === day),
    landed,
  );
  const costly = usageOf(expenses, runs).costly.filter(
    ({ run }) => dayOf(state.get(run)?.changedAt ?? 0) === day,
  );
  const { total } = today;
  const counts = { landed: today.landed, needs_review: waiting.length, needs_human: halted.length };
  const spend = {
    tokens: tokensOf(total),
    cost_usd: Number(total.cost.toFixed(6)),
    estimated: total.estimated || undefined,
    usage_unknown: total.unknown,
  };
  return noteOf(
    { date: day, ...counts, ...spend },
    `# ${day}`,
    `${today.landed} landed · ${waiting.length + halted.length} waiting for you · ${text(tokensAndCost(total, ' · '))}`,
    state.paused &&
      callout('warning', 'The queue is paused', sentence(`${state.paused.reason} ${state.paused.next}`)),
    section('## Landed', landedTable(store, state, landed)),
    section('## Waiting for review, riskiest first', reviewTable(store, waiting)),
    section(
      '## Needs you',
      list(halted.map((run) => `${logLink(store, run)} ${brief(run.halt?.message ?? '')}`)),
    ),
    costSection(today, costly),
  );
}

/** The time of yesterday's last landing or request, or 0. */
function lastOfYesterday(state: QueueState): number {
  const yesterday = dayOf(new Date().setHours(0, 0, 0, 0) - 1);
  const times = [
    ...state.runs().map(({ landed }) => landed?.at ?? 0),
    ...state.expenses(true).map(({ at }) => at),
  ];
  return times.reduce((last, at) => (at > last && dayOf(at) === yesterday ? at : last), 0);
}

/**
 * Writes today's page, and completes yesterday's if the queue ran past midnight. Pages are named after this
 * device's first run, so no other device writes the same note.
 */
export async function writeDailyNote(vault: Vault, state: QueueState): Promise<void> {
  const [first] = state.runs();
  if (!first) return;
  const { store } = vault;
  const { tasks } = await vault.current();
  const pathAt = (time: number): string => `auto/daily/${dayOf(time)}-${hashOf(first.id).slice(0, 6)}.md`;
  const write = (time: number): Promise<void> =>
    saveNote(store, pathAt(time), dailyNote(store, state, tasks, dayOf(time)));
  await write(Date.now());
  const last = lastOfYesterday(state);
  if (last === 0) return;
  const page = (await store.list('auto/daily')).find(({ path }) => path === pathAt(last));
  if (!page || page.modified < last) await write(last);
}
