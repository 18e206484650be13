import pLimit from 'p-limit';
import type { RunState } from '../../domain/run-state';
import type { ProjectAccess } from '../../run/services';
import { RunJournal } from '../../state/run-journal';
import { isUnderWay } from '../../state/run-phases';
import type { RunRecord, StepAttempt } from '../../state/run-record';

/** Whether one run's step was right at its first try. */
export interface StepOutcome {
  flow: string;
  step: string;
  passed: boolean;
}

const RUNS_READ = 300;
const READERS = 16;

/** A run's state is a new object whenever it changes, so each journal is read once. */
const known = new WeakMap<RunState, StepOutcome[]>();

/** Gives nothing while it is open: the step was cut short, or the user has yet to answer its pause. */
function verdictOn(attempt: StepAttempt, { steps }: RunRecord, run: RunState): boolean | undefined {
  const wasRedone = steps.some(({ step, attempt: number }) => step === attempt.step && number > 1);
  if (wasRedone || attempt.refusals.length > 0 || attempt.failedRounds > 0) return false;
  if (!attempt.finished) return run.halt?.cause === 'stuck' ? false : undefined;
  const restsHere = attempt.pausedAt !== undefined && attempt === steps.at(-1) && !run.proof;
  if (!restsHere || (run.phase === 'halted' && run.halt?.cause === 'unchanged'))
    return attempt.finished.passed;
  return run.phase === 'halted' ? undefined : false;
}

async function outcomesOf({ places }: ProjectAccess, run: RunState): Promise<StepOutcome[]> {
  const { record } = await RunJournal.open(places.run(run.id));
  return record.steps
    .filter(({ attempt, carried }) => attempt === 1 && !carried)
    .flatMap((attempt) => {
      const passed = verdictOn(attempt, record, run);
      return passed === undefined ? [] : { flow: record.began?.flow ?? '', step: attempt.step, passed };
    });
}

/** The steps of this device's latest runs, oldest first. */
export async function stepOutcomes(access: ProjectAccess): Promise<StepOutcome[]> {
  await access.queue.catchUp();
  const runs = access.queue.state.runs().filter((run) => run.kind === 'task' && !isUnderWay(run));
  const outcomes = await pLimit(READERS).map(runs.slice(-RUNS_READ), async (run) => {
    const own = known.get(run) ?? (await outcomesOf(access, run));
    known.set(run, own);
    return own;
  });
  return outcomes.flat();
}
