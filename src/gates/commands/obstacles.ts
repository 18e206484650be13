import { isGlob, isTestPath } from '../../domain/paths';
import type { Task } from '../../domain/task';
import type { CheckRun } from '../checks';
import { scopeOf } from '../diff/scope';
import { error, fail, type GateOutcome } from '../gate';
import { permissionsOf } from '../permissions';
import { protectionOf } from '../protection/protection';
import { type CheckInput, findingsOf, runOn } from './runs';

/** The manifest whose absence, or whose lack of a script, a tool reports in these words. */
const MANIFESTS: [RegExp, string][] = [
  [/script|package\.json|ERR_PNPM|^Command "/i, 'package.json'],
  [/Cargo\.toml/, 'Cargo.toml'],
  [/^go: /, 'go.mod'],
  [/make/, 'Makefile'],
];

/** Whether the task may write a test whose path holds a runner's filter. A glob or a folder may hold any name. */
function mayWriteMatch({ allowedFiles, editsTests }: Task, filter: string): boolean {
  const scope = [...(allowedFiles ?? ['**']), ...editsTests];
  const hasRoom = !filter.includes('/') && scope.some((entry) => isGlob(entry) || !/\.\w+$/.test(entry));
  return (
    hasRoom || scope.some((entry) => isTestPath(entry) && entry.toLowerCase().includes(filter.toLowerCase()))
  );
}

/** Whether what the check lacks is the task's to write. */
export async function mayCreate(input: CheckInput, { report }: CheckRun): Promise<boolean> {
  const { task } = input.policy;
  if (!task) return false;
  if (report.unmatched && mayWriteMatch(task, report.unmatched)) return true;
  if (report.missingFile) return (await permissionsOf(input)).write(report.missingFile) === undefined;
  const manifest = MANIFESTS.find(([words]) => words.test(report.cannotRun ?? ''))?.[1];
  if (!manifest || report.unmatched || report.cannotRun?.endsWith(' was not found')) return false;
  return scopeOf(task)(manifest) && (await protectionOf(input)).part(manifest, 'a manifest').permitted;
}

export function cannotRun(command: string, { report, outputFile }: CheckRun): GateOutcome {
  const remedy = 'Correct the command, provide what it needs, or let the task create it.';
  return {
    ...error(`\`${command}\` cannot run: ${report.cannotRun?.replace(/\.$/, '')}. ${remedy}`),
    outputFile,
  };
}

/** For a check that did not get to its end: the change's fault if the base gets there, else nobody's to repair. */
export async function blameObstacle(
  input: CheckInput,
  command: string,
  run: CheckRun,
): Promise<GateOutcome | undefined> {
  if (!run.timedOut && !run.report.cannotRun) return undefined;
  const before = await runOn(input, input.base, command);
  if (run.timedOut && before.timedOut) {
    return error(
      `\`${command}\` timed out with and without the change. Make sure that it ends by itself, or raise command_timeout.`,
    );
  }
  if (!run.timedOut && before.report.cannotRun && !(await mayCreate(input, before)))
    return cannotRun(command, run);
  const what = run.timedOut ? 'times out' : 'cannot run';
  return {
    ...fail(`\`${command}\` ${what} after the change.`, findingsOf(run, command)),
    outputFile: run.outputFile,
  };
}
