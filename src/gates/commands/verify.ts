import type { CheckRun } from '../checks';
import { listOf } from '../files';
import { fail, type Gate, type GateInput, type GateOutcome, hold, pass, skipped } from '../gate';
import { fileOf, fixedSince } from './compare';
import { blameObstacle } from './obstacles';
import { flaky, judgeAgainstBase } from './project';
import { exitedBadly, findingsOf, isRed, deservesRerun, runOn, summaryOf } from './runs';

const ALWAYS_SUCCEEDS = /(\|\||;)\s*(true|:|exit 0|echo [^;&|]*)\s*$/;

async function judgeWholly(input: GateInput, command: string): Promise<GateOutcome> {
  const run = await runOn(input, input.commit, command);
  const evidence = `\`${command}\`: ${summaryOf(run)}.`;
  const { outputFile } = run;
  if (!isRed(run)) return { ...pass(evidence), outputFile };
  const obstacle = await blameObstacle(input, command, run);
  if (obstacle) return obstacle;
  const passesAgain =
    deservesRerun(input, run) && !isRed(await runOn(input, input.commit, command, { attempt: 1 }));
  return passesAgain ? flaky(command, run) : { ...fail(evidence, findingsOf(run, command)), outputFile };
}

/** The task's check, as the merge queue needs it: it has been shown to be evidence already. */
export const recheckGate: Gate = async (input) => {
  const { task, settings } = input.policy;
  if (task?.verifyCmd) return judgeWholly(input, task.verifyCmd);
  if (task && settings.testCmd) return judgeAgainstBase(input, settings.testCmd);
  return skipped(task ? 'The task has no verify_cmd, and no test_cmd is set.' : 'There is no task.');
};

/** A red suite does not say which tests are the task's. Those beside the ones that it mended most likely are. */
function unfinished(before: CheckRun, after: CheckRun): string | undefined {
  const mended = new Set(fixedSince(before, after).map(fileOf));
  if (mended.size === 0) return 'No failing test was made to pass.';
  const files = after.report.failures.flatMap(
    (failure) => (mended.has(fileOf(failure)) && fileOf(failure)) || [],
  );
  return files.length > 0
    ? `Only part of ${listOf(files)} was made to pass. Set verify_cmd to say what must.`
    : undefined;
}

/** Why a check that passes says little about the change. */
function weaknessOf(
  { policy }: GateInput,
  command: string,
  before: CheckRun,
  after: CheckRun,
): string | undefined {
  if (ALWAYS_SUCCEEDS.test(command) || (isRed(before) && !exitedBadly(before))) {
    return 'It cannot fail, so it is no evidence.';
  }
  if (policy.greenIsEvidence) return undefined;
  if (!isRed(before)) return 'It passed before the change too, so it is no evidence.';
  return isRed(after) ? unfinished(before, after) : undefined;
}

/** The task's check must pass after the change, and is evidence only if it failed before. */
export const verifyGate: Gate = async (input) => {
  const { task, settings, hidden } = input.policy;
  const outcome = await recheckGate(input);
  const command = task?.verifyCmd ?? settings.testCmd;
  if (!task) return outcome;
  if (!command) return hidden.length > 0 ? outcome : hold('There is no check: set verify_cmd or test_cmd.');
  if (outcome.verdict === 'error') return outcome;
  const before = await runOn(input, input.base, command);
  const weakness =
    outcome.verdict === 'pass' &&
    weaknessOf(input, command, before, await runOn(input, input.commit, command));
  return { ...outcome, ...(weakness && hold(`${outcome.evidence} ${weakness}`)), before: summaryOf(before) };
};
