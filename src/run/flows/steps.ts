import type { Unstamped } from '../../domain/event';
import type { Finding } from '../../domain/finding';
import { isTestPath } from '../../domain/paths';
import type { Step } from '../../domain/project';
import type { EventOf, StepAttempt } from '../../state/run-record';
import { Halted } from '../endings';
import { judge, requireAnotherRound, summarise } from '../rounds';
import type { Run } from '../run';
import { carriedStep } from './carried';
import { checkStep, failureIn } from './checks/checks';
import { closingStep, gatedStep } from './flow';
import { gatherInputs } from './inputs';
import { requireFeasible } from './obstacles';
import { awaitUser } from './pause';
import { judgeSubmission, runStep, type StepResult } from './step';

const attemptsAt = ({ record }: Run, { name }: Step): StepAttempt[] =>
  record.steps.filter(({ step }) => step === name);

function started(run: Run, step: Step, findings: Finding[]): Unstamped<EventOf<'step-started'>> {
  return { type: 'step-started', step: step.name, attempt: attemptsAt(run, step).length + 1, findings };
}

export async function startStep(run: Run, step: Step, findings: Finding[] = []): Promise<void> {
  await run.journal.append({ ...started(run, step, findings), inputs: await gatherInputs(run, step) });
}

async function finish(run: Run, step: Step, from: string, result: StepResult): Promise<void> {
  const changes = step.edits === 'nothing' ? [] : await run.services.repo.changes(from, run.change.commit);
  const files = changes.map(({ path }) => path).filter((path) => step.edits !== 'tests' || isTestPath(path));
  await run.journal.append({ type: 'step-finished', ...result, files });
}

/** Work that is there already saves the step's requests, and never its checks. */
export async function enter(run: Run, step: Step): Promise<void> {
  const carried = await carriedStep(run, step);
  if (!carried) return startStep(run, step);
  const checks = await checkStep(run, step, carried.output);
  const isClosing = step === closingStep(run.flow);
  const isGated = isClosing && step === gatedStep(run.flow);
  const findings = failureIn(checks)?.findings ?? (isGated ? (await judge(run, 0, '')).findings : []);
  if (findings.length > 0 || (isClosing && run.unheard.length > 0)) return startStep(run, step, findings);
  await run.journal.append({ ...started(run, step, []), carried: carried.seen ? 'seen' : 'unseen' });
  await finish(run, step, run.change.base, { passed: true, output: carried.output, checks });
}

/** Failed attempts are counted in the journal, so a loop between steps is bounded across resumes. */
async function fallBack(run: Run, step: Step, { refusals }: StepAttempt): Promise<void> {
  const findings = refusals.at(-1) ?? [];
  const earlier = run.flow.steps.find(({ name }) => name === step.onFail.to);
  const failures = attemptsAt(run, step).filter(({ finished }) => finished?.passed === false).length;
  if (earlier && failures <= step.onFail.times) return startStep(run, earlier, findings);
  throw new Halted(
    'rounds',
    `The step ${step.name} fails: ${summarise(findings)}`,
    'Retry it with a hint, or mend that in the note or with `reins open`.',
  );
}

/** When a command has the last word on the files, the gates follow it, and what they find goes to the model. */
async function failsGates(run: Run, step: Step): Promise<boolean> {
  const closing = closingStep(run.flow);
  if (!closing || step === closing || step !== gatedStep(run.flow)) return false;
  const { passed, findings } = await judgeSubmission(
    run,
    attemptsAt(run, closing).at(-1)?.finished?.output ?? '',
  );
  if (passed) return false;
  requireAnotherRound(run, findings);
  await startStep(run, closing, findings);
  return true;
}

/** Runs the flow from wherever its journal stands to its end. */
export async function finishFlow(run: Run): Promise<void> {
  const { steps } = run.flow;
  if (run.record.orders.length === 0) requireFeasible(run);
  for (;;) {
    run.signal.throwIfAborted();
    const attempt = run.record.steps.at(-1);
    const index = steps.findIndex(({ name }) => name === attempt?.step);
    const [step, next] = [steps[index], steps[index + 1]];
    if (attempt && step) {
      if (!attempt.finished) await finish(run, step, attempt.from, await runStep(run, step, attempt));
      if (!attempt.finished?.passed) await fallBack(run, step, attempt);
      else if (!(await failsGates(run, step)) && (await awaitUser(run, step, attempt)))
        await startStep(run, step);
      if (attempt !== run.record.steps.at(-1)) continue;
    }
    if (!next) return;
    await enter(run, next);
  }
}
