import type { FailureKind, ModelFailure, Recovery } from '../../domain/model';
import type { RunEvent } from '../../domain/run-events';
import type { Settings } from '../../domain/settings';
import type { RunJournal } from '../../state/run-journal';

interface Rule {
  first: Recovery;
  /** How often in a row `first` is tried. */
  times: number;
  then: Recovery;
  /** What the user can do when nothing helped. */
  next: string;
}

const CHECK_CONNECTION = 'Check the connection and the provider, or set `model_fallback`, then run again.';
const TRY_ANOTHER = 'Try a stronger model, or split the task.';

/** Each kind of fault has its own way out. None of them uses up a round. */
const RULES: Record<FailureKind, Rule> = {
  network: { first: 'retry', times: 5, then: 'fallback', next: CHECK_CONNECTION },
  overloaded: { first: 'retry', times: 5, then: 'fallback', next: CHECK_CONNECTION },
  outage: { first: 'retry', times: 3, then: 'fallback', next: CHECK_CONNECTION },
  malformed: { first: 'correct', times: 2, then: 'halt', next: TRY_ANOTHER },
  cut_off: { first: 'correct', times: 2, then: 'halt', next: 'Split the task, or raise `token_budget`.' },
  refused: { first: 'fallback', times: 1, then: 'halt', next: 'Reword the task, or set `model_fallback`.' },
  overflow: {
    first: 'restart',
    times: 2,
    then: 'halt',
    next: 'Use a model with a larger window, or split the task.',
  },
  bad_key: { first: 'pause', times: 0, then: 'pause', next: 'Correct the key, then run again.' },
  no_credit: {
    first: 'pause',
    times: 0,
    then: 'pause',
    next: 'Add credit or raise the limit, then run again.',
  },
  bad_request: {
    first: 'halt',
    times: 0,
    then: 'halt',
    next: 'Check `model` in REINS.md with `reins doctor`.',
  },
  aborted: { first: 'halt', times: 0, then: 'halt', next: 'Run it again.' },
};

/** Bounds all of a run's recoveries together, across models and resumes. */
const MOST_FAULTS = 15;

const FIRST_WAIT_MS = 500;

interface Fault {
  model: string;
  failure: ModelFailure;
  /** The kinds met in a row before it. */
  streak: FailureKind[];
  /** A person is waiting to hear of the first fault, so nothing is tried twice. */
  impatient?: boolean;
}

interface Plan {
  recovery: Recovery;
  waitMs?: number;
  next: string;
}

/** The kinds met since the last event that shows `progress`, or the last change of model. */
export function streakIn({ events }: RunJournal, progress: RunEvent['type'][]): FailureKind[] {
  const last = events.findLastIndex(
    (event) =>
      progress.includes(event.type) || (event.type === 'model-failed' && event.recovery === 'fallback'),
  );
  return events.slice(last + 1).flatMap((event) => (event.type === 'model-failed' ? event.kind : []));
}

function planOf(
  { record }: RunJournal,
  settings: Settings,
  { model, failure, streak, impatient }: Fault,
): Plan {
  const { first, times, then, next } = RULES[failure.kind];
  const tried = streak.filter((kind) => RULES[kind].first === first).length;
  const recovery = tried < times ? first : then;
  if (recovery === 'pause') return { recovery, next };
  const met = record.failures.filter((earlier) => earlier.recovery !== 'pause').length;
  const canFallBack = (settings.modelFallback ?? model) !== model;
  if (impatient || met >= MOST_FAULTS || (recovery === 'fallback' && !canFallBack))
    return { recovery: 'halt', next };
  if (recovery !== 'retry') return { recovery, next };
  // The jitter keeps parallel runs from all coming back at once.
  const backoff = FIRST_WAIT_MS * 2 ** tried * (1 + Math.random() / 4);
  return { recovery, next, waitMs: Math.round(failure.retryAfterMs ?? backoff) };
}

/** Chooses the way out of a fault, and journals both. The caller takes it. */
export async function planRecovery(journal: RunJournal, settings: Settings, fault: Fault): Promise<Plan> {
  const plan = planOf(journal, settings, fault);
  const {
    model,
    failure: { kind, message },
  } = fault;
  await journal.append({
    type: 'model-failed',
    model,
    kind,
    message,
    recovery: plan.recovery,
    waitMs: plan.waitMs,
  });
  return plan;
}
