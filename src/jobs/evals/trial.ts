import { explain, UserError } from '../../domain/errors';
import type { FailureKind } from '../../domain/model';
import type { Halt } from '../../domain/queue-events';
import { clip, oneLine } from '../../domain/text';
import { Halted, QueuePaused } from '../../run/endings';
import { gatedStep } from '../../run/flows/flow';
import type { FixedStart } from '../../run/prepare';
import { type Run, runRef } from '../../run/run';
import { passGates } from '../../run/runner';
import { roundsUsed } from '../../state/run-record';
import type { Golden } from './golden';
import { equalsReference, referenceFailure } from './reference';
import type { Trial } from './result';
import { type Case, type Lab, scratchRun, startOf } from './scratch-run';
import { type Allowance, TrialBudget } from './trial-budget';

type Ending = Pick<Trial, 'outcome' | 'cause' | 'equalsReference'>;

const RESTS: Halt['cause'][] = ['pause', 'unchanged'];
/** These say nothing of a model's work. A mistyped model's name is one. */
const UNREACHED: FailureKind[] = ['network', 'overloaded', 'outage', 'bad_request'];

async function attempt(run: Run, golden: Golden, start: FixedStart, step?: string): Promise<Ending> {
  await passGates(run, () => Promise.resolve(start)).catch((error: unknown) => {
    // A step that runs alone has passed once it reaches its pause.
    if (step === undefined || !(error instanceof Halted) || !RESTS.includes(error.reason)) throw error;
  });
  if (step !== undefined && step !== gatedStep(run.flow)?.name) return { outcome: 'pass' };
  const cause = await referenceFailure(run, golden);
  if (cause) return { outcome: 'fail', cause };
  return { outcome: 'pass', equalsReference: await equalsReference(run.services, golden, run.change.commit) };
}

/** Only what the model did counts against it. */
function endingOf(error: unknown, { signal }: Lab, { isCutShort }: TrialBudget): Ending {
  if (signal.aborted) return { outcome: 'stopped', cause: 'It was stopped.' };
  if (!(error instanceof UserError)) throw error;
  if (error instanceof QueuePaused) return { outcome: 'stopped', cause: explain(error) };
  const reason = error instanceof Halted ? error.reason : 'environment';
  if (isCutShort && (reason === 'budget' || reason === 'model'))
    return { outcome: 'stopped', cause: 'Its budget is spent. Raise `eval_token_budget`, or take a sample.' };
  return { outcome: reason === 'environment' || reason === 'note' ? 'error' : 'fail', cause: error.message };
}

/** A trial whose model was out of reach has no verdict, also if the stand-by then did the work. */
function unlessUnreached(ending: Ending, { record }: Run): Ending {
  const failure = record.failures.find(
    ({ kind, recovery }) => UNREACHED.includes(kind) && (recovery === 'halt' || recovery === 'fallback'),
  );
  return failure && ending.outcome !== 'stopped' ? { outcome: 'error', cause: failure.message } : ending;
}

/** Runs a case once, with the runner of every task, and leaves no ref behind. */
export async function runTrial(lab: Lab, subject: Case, allowance: Allowance): Promise<Trial> {
  const { services } = lab;
  const budget = new TrialBudget(services, allowance);
  const start = await startOf(services, subject.golden);
  const run = await scratchRun(lab, subject, start.commit, budget);
  const reached = await attempt(run, subject.golden, start, lab.step)
    .catch((error: unknown) => endingOf(error, lab, budget))
    .finally(() => services.repo.deleteRefs([runRef(run.id, 'work')]));
  await run.journal.catchUp();
  const { cause, ...ending } = unlessUnreached(reached, run);
  const isClean = run.record.steps.every(
    ({ refusals, failedRounds }) => refusals.length + failedRounds === 0,
  );
  return {
    ...ending,
    cause: cause && clip(oneLine(services.credentials.mask(cause)), 300),
    firstRound: ending.outcome === 'pass' && isClean,
    rounds: roundsUsed(run.record),
    spend: budget.spend,
  };
}
