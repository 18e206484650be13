import type { Finding } from '../../domain/finding';
import { plural } from '../../domain/text';
import type { CheckRun } from '../checks';
import { listOf } from '../files';
import { fail, type Gate, type GateInput, type GateOutcome, hold, pass, skipped } from '../gate';
import { compare, type Comparison } from './compare';
import { blameObstacle } from './obstacles';
import { findingsOf, isRed, deservesRerun, runOn, summaryOf } from './runs';

export function flaky(command: string, failed: CheckRun): GateOutcome {
  const names = listOf(failed.report.failures.map(({ id }) => id));
  const evidence = `\`${command}\` is flaky: it failed once and then passed${names && ` (${names})`}.`;
  return { ...hold(evidence), flaky: true, outputFile: failed.outputFile };
}

function regression(command: string, run: CheckRun, { fresh }: Comparison): GateOutcome {
  const onlySome = fresh.length < run.report.failures.length;
  // Output in an unknown format does not say which of a round's commands it came from.
  const named = (finding: Finding): Finding =>
    finding.location.startsWith('exit code ') ? { ...finding, location: command } : finding;
  return fail(
    `\`${command}\`: ${summaryOf(run)}${onlySome ? `, ${fresh.length} of them new` : ''}.`,
    onlySome ? fresh.map(({ finding }) => finding) : findingsOf(run, command).map(named),
  );
}

function noWorse(command: string, run: CheckRun, { comparable, stoppedEarly }: Comparison): GateOutcome {
  if (comparable) return pass(`\`${command}\`: ${summaryOf(run)}${isRed(run) ? ', none of them new' : ''}.`);
  const [cause, remedy] = stoppedEarly
    ? ['it stops at the first part that fails', 'a single tool that runs to its end']
    : ['its output does not list every failure', 'a tool that lists them all'];
  return hold(
    `\`${command}\` fails with and without the change, and the two cannot be compared: ${cause}. ` +
      `Such holds end once it passes on the branch, or once REINS.md names ${remedy} in its place.`,
    findingsOf(run, command),
  );
}

/** The same tests also come and go without the change. */
async function flakesOnBase(input: GateInput, command: string, { fresh }: Comparison): Promise<boolean> {
  const again = await runOn(input, input.base, command, { attempt: 1 });
  return (
    fresh.length > 0 && fresh.every(({ id }) => again.report.failures.some((failure) => failure.id === id))
  );
}

async function judgeFailure(
  input: GateInput,
  command: string,
  before: CheckRun,
  run: CheckRun,
): Promise<GateOutcome> {
  const first = await compare(input, command, before, run);
  if (!first.worse) return noWorse(command, run, first);
  if (!deservesRerun(input, run)) return regression(command, run, first);
  const rerun = await runOn(input, input.commit, command, { attempt: 1 });
  const second = await compare(input, command, before, rerun);
  if (second.worse || !second.comparable) return regression(command, run, first);
  if (!(await flakesOnBase(input, command, first))) return flaky(command, run);
  const evidence = `\`${command}\` passed when run again; ${plural(first.fresh.length, 'test')} also flaky without the change.`;
  return { ...pass(evidence), flaky: true };
}

/** Judges a command of the whole project, where only new failures count. The base runs only if the change fails. */
export async function judgeAgainstBase(input: GateInput, command: string): Promise<GateOutcome> {
  const run = await runOn(input, input.commit, command);
  const { outputFile } = run;
  if (!isRed(run)) return { ...pass(`\`${command}\`: ${summaryOf(run)}.`), outputFile };
  const before = await runOn(input, input.base, command);
  const outcome =
    (await blameObstacle(input, command, run)) ?? (await judgeFailure(input, command, before, run));
  return { outputFile, ...outcome, before: summaryOf(before) };
}

function projectGate(key: string, command: string | undefined, input: GateInput): Promise<GateOutcome> {
  return command ? judgeAgainstBase(input, command) : Promise.resolve(skipped(`No ${key} is set.`));
}

export const typecheckGate: Gate = (input) =>
  projectGate('typecheck_cmd', input.policy.settings.typecheckCmd, input);

export const lintGate: Gate = (input) => projectGate('lint_cmd', input.policy.settings.lintCmd, input);

export const testGate: Gate = async (input) => {
  const { task, settings } = input.policy;
  const ranAsVerify = task && settings.testCmd && (task.verifyCmd ?? settings.testCmd) === settings.testCmd;
  return ranAsVerify
    ? skipped('test_cmd ran as the task’s check.')
    : projectGate('test_cmd', settings.testCmd, input);
};
