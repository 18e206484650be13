import type { GateResult } from '../domain/finding';
import { describeProblem } from '../domain/problem';
import { NO_COVERAGE_CMD } from './commands/coverage';
import { hiddenObstacle } from './commands/hidden';
import { cannotRun, mayCreate } from './commands/obstacles';
import { type CheckInput, findingsOf, isRed, runOn, summaryOf } from './commands/runs';
import { error, fail, type GateOutcome, pass, skipped } from './gate';
import { miscasedPaths } from './letter-case';
import { asError, resultOf } from './result';

/** What would make a gate end in `error`, or miss its files, once the change is paid for. */
async function obstacleOf(input: CheckInput): Promise<GateOutcome | undefined> {
  const { task, settings, contracts } = input.policy;
  const miscased = miscasedPaths(await input.code.tree(input.base), input.policy, task ? [task] : []);
  if (miscased.length > 0) return error(miscased.map(describeProblem).join(' '));
  const named = contracts.filter(({ path }) => task?.contracts.includes(path));
  if (!settings.coverageCmd && [settings, ...named].some(({ coverage }) => coverage))
    return error(NO_COVERAGE_CMD);
  for (const command of new Set([
    task?.verifyCmd,
    settings.testCmd,
    settings.typecheckCmd,
    settings.lintCmd,
  ])) {
    if (!command) continue;
    const run = await runOn(input, input.base, command);
    if (run.report.cannotRun && !(await mayCreate(input, run))) return cannotRun(command, run);
  }
  return hiddenObstacle(input);
}

async function judgeBase(input: CheckInput): Promise<GateOutcome> {
  const obstacle = await obstacleOf(input);
  if (obstacle) return obstacle;
  const command = input.policy.task?.verifyCmd ?? input.policy.settings.testCmd;
  if (!command) return skipped('There is no check.');
  const run = await runOn(input, input.base, command);
  const evidence = `\`${command}\`: ${summaryOf(run)}.`;
  return {
    ...(isRed(run) ? fail(evidence, findingsOf(run, command)) : pass(evidence)),
    outputFile: run.outputFile,
  };
}

/**
 * The task's check before any change. `fail`: red, as it should be. `pass`: already green. `skipped`: there is
 * none. `error`: it, or a command of the project, cannot run, and the task may not create what is missing;
 * or a note has a path in the wrong letter case.
 */
export function checkBaseline(input: CheckInput): Promise<GateResult> {
  return resultOf('verify', input, () => judgeBase(input).catch(asError));
}
