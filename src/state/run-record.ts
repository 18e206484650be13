import type { Activity } from '../domain/board';
import type { Change, Stack } from '../domain/change';
import type { Finding, GateResult } from '../domain/finding';
import type { ToolCall } from '../domain/model';
import type { RunEvent } from '../domain/run-events';
import { clip, oneLine } from '../domain/text';

export type EventOf<Type> = Extract<RunEvent, { type: Type }>;

/** One pass through the gates. Round 0 checks earlier work again, and uses up no round. */
export interface Round {
  round: number;
  commit: string;
  summary: string;
  gates: GateResult[];
  /** Set once the gates have finished. */
  judged?: EventOf<'judged'>;
}

export interface StepAttempt {
  step: string;
  attempt: number;
  /** The work when it started. */
  from: string;
  findings: Finding[];
  /** The findings of each submission that failed the step's own checks. */
  refusals: Finding[][];
  inputs?: EventOf<'step-started'>['inputs'];
  carried?: EventOf<'step-started'>['carried'];
  /** The last model that worked on it. */
  model?: string;
  /** How many of its submissions failed the gates. */
  failedRounds: number;
  /** When the run began to wait for the user after it. */
  pausedAt?: number;
  finished?: EventOf<'step-finished'>;
}

/** What a run's journal adds up to. */
export interface RunRecord {
  began?: EventOf<'began'>;
  change?: Change;
  /** The uncommitted tests that joined its base. */
  joined: string[];
  stackedOn: Stack;
  /** How many returns from the merge queue it has been rebuilt for. */
  returns: number;
  /** How many of the user's comments a model has been sent. */
  commentsSent: number;
  baseline?: GateResult;
  orders: EventOf<'order'>[];
  steps: StepAttempt[];
  rounds: Round[];
  failures: EventOf<'model-failed'>[];
  /** The calls of the last reply, until they are worked through. */
  inHand?: string;
  activity: Activity;
}

export function describeCall({ name, input }: ToolCall): string {
  const subject: unknown = input && typeof input === 'object' ? Object.values(input)[0] : undefined;
  const path = (input as { path?: unknown } | undefined)?.path ?? subject;
  return clip(oneLine(typeof path === 'string' ? `${name} ${path}` : name), 100);
}

export function emptyRecord(): RunRecord {
  const activity: Activity = { round: 1, doing: 'preparing', detail: '', gates: [] };
  return {
    joined: [],
    stackedOn: [],
    returns: 0,
    commentsSent: 0,
    orders: [],
    steps: [],
    rounds: [],
    failures: [],
    activity,
  };
}

export const roundsUsed = (record: RunRecord): number =>
  Math.max(0, ...record.rounds.map(({ round }) => round));

function nextActivity(record: RunRecord, event: RunEvent): Partial<Activity> {
  switch (event.type) {
    case 'began':
      return { doing: 'preparing', detail: '' };
    case 'baseline':
      // A resumed run takes up its conversation again, and no event marks that.
      if (record.inHand) return { doing: 'tools', detail: record.inHand };
      return { doing: record.orders.length > 0 ? 'thinking' : 'preparing', detail: '' };
    case 'step-started':
      return { step: event.step };
    case 'order':
    case 'worked':
    case 'told':
      return { doing: 'thinking', detail: '', round: roundsUsed(record) + 1 };
    case 'reply':
      return { doing: 'tools', detail: record.inHand ?? '' };
    case 'model-failed':
      return { doing: 'retrying', detail: event.message };
    case 'submitted':
      return { gates: [] };
    case 'gate-started':
      return { doing: 'gate', detail: event.gate };
    case 'gate':
      return { gates: [...record.activity.gates, event.result] };
    default:
      return {};
  }
}

export function applyRunEvent(record: RunRecord, event: RunEvent): RunRecord {
  const round = record.rounds.at(-1);
  const step = record.steps.at(-1);
  switch (event.type) {
    case 'began':
      record.began = event;
      break;
    case 'based':
      record.change = event.change;
      record.stackedOn = event.stackedOn;
      record.returns = event.returns;
      record.joined = event.joined;
      if (step && !step.finished) step.from = event.change.commit;
      break;
    case 'baseline':
      record.baseline = event.result;
      break;
    case 'order':
      record.orders.push(event);
      record.commentsSent = event.comments;
      if (step) step.model = event.model;
      break;
    case 'reply':
      record.inHand = event.turn.calls.map(describeCall).join(', ');
      break;
    case 'worked':
      record.inHand = undefined;
      break;
    case 'told':
      if (event.from === 'user') record.commentsSent += 1;
      break;
    case 'model-failed':
      record.failures.push(event);
      break;
    case 'step-started':
      record.steps.push({ ...event, from: record.change?.commit ?? '', refusals: [], failedRounds: 0 });
      break;
    case 'step-refused':
      step?.refusals.push(event.findings);
      break;
    case 'step-finished':
      if (step) step.finished = event;
      break;
    case 'step-paused':
      if (step) step.pausedAt = event.at;
      break;
    case 'submitted':
      // Gates that were interrupted start again.
      if (round && !round.judged) record.rounds.pop();
      record.rounds.push({ round: event.round, commit: event.commit, summary: event.summary, gates: [] });
      break;
    case 'gate':
      round?.gates.push(event.result);
      break;
    case 'judged':
      if (round) round.judged = event;
      if (step && !event.passed && event.round > 0) step.failedRounds += 1;
      break;
  }
  if ('commit' in event && event.commit && record.change)
    record.change = { ...record.change, commit: event.commit };
  record.activity = { ...record.activity, ...nextActivity(record, event) };
  return record;
}

export const foldRun = (events: RunEvent[]): RunRecord => events.reduce(applyRunEvent, emptyRecord());
