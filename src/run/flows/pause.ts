import type { Step } from '../../domain/project';
import { clip, oneLine } from '../../domain/text';
import type { StepAttempt } from '../../state/run-record';
import { Halted } from '../endings';
import type { Run } from '../run';
import { closingStep } from './flow';

/** With no model step that edits and no change, there is nothing for the gates to judge or to land. */
const endsWithoutChange = ({ flow, change }: Run, step: Step): boolean =>
  step === flow.steps.at(-1) && !closingStep(flow) && change.commit === change.base;

function haltAfter(run: Run, step: Step, { finished }: StepAttempt): Halted {
  const said = clip(oneLine(finished?.output ?? ''), 300);
  const redo = step.command === undefined ? ' With a message, the step is done again.' : '';
  return endsWithoutChange(run, step)
    ? new Halted(
        'unchanged',
        `It has finished, and changed no file. ${said}`.trim(),
        `If that is right, set the task to done. If not, retry it.${redo}`,
      )
    : new Halted(
        'pause',
        `It waits for you after the step ${step.name}. ${said}`.trim(),
        `To go on, choose Continue or run \`reins retry\`.${redo}`,
      );
}

/** Halts where the flow waits for the user, until they have answered. Gives whether they want the step redone. */
export async function awaitUser(run: Run, step: Step, attempt: StepAttempt): Promise<boolean> {
  const isEnd = endsWithoutChange(run, step);
  if (!isEnd && (!step.pause || attempt.carried === 'seen')) return false;
  if (attempt.pausedAt === undefined) await run.journal.append({ type: 'step-paused' });
  // A run that was killed on its way into the pause is resumed, too, and nobody has seen its work.
  const isAnswered = run.state.askedAt > (attempt.pausedAt ?? Infinity);
  if (isAnswered && step.command === undefined && run.unheard.length > 0) return true;
  if (isAnswered && !isEnd) return false;
  throw haltAfter(run, step, attempt);
}
