import type { FileChange } from '../../domain/change';
import type { CheckRun } from '../checks';
import type { GateInput } from '../gate';
import { type Failure, mayStopEarly } from '../output/read';
import { traceCommands } from '../shell/trace';
import { leavesUnreached } from '../shell/unreached';
import { isRed } from './runs';

export interface Comparison {
  /** The change made the check worse, whether or not `fresh` can say how. */
  worse: boolean;
  fresh: Failure[];
  /** Both runs account for all their failures, so nothing new can hide behind an old one. */
  comparable: boolean;
  /** One of them may have ended at its first failure. */
  stoppedEarly?: boolean;
}

/** Tools print a path from the repository, from a package, or as a bare name. */
export function isSameFile(one: string | undefined, other: string | undefined): boolean {
  return !!one && !!other && (`/${one}`.endsWith(`/${other}`) || `/${other}`.endsWith(`/${one}`));
}

function idAfter({ id, file }: Failure, changes: FileChange[]): string {
  const renamed = changes.find(({ before }) => before?.path === file);
  return file && renamed ? id.replace(file, () => renamed.path) : id;
}

async function stopsEarly(
  { repo, base }: GateInput,
  command: string,
  { report }: CheckRun,
): Promise<boolean> {
  if (report.stoppedEarly || mayStopEarly(command, report.tools)) return true;
  return leavesUnreached((await traceCommands(repo, base, [command])).commands, report.tools);
}

const listsAll = ({ report, timedOut }: CheckRun): boolean =>
  report.complete && !timedOut && report.failures.length > 0;

/** Sets a run against an earlier one. Only failures that are new count. */
export async function compare(
  input: GateInput,
  command: string,
  before: CheckRun,
  after: CheckRun,
): Promise<Comparison> {
  if (!isRed(after)) return { worse: false, fresh: [], comparable: true };
  if (!isRed(before)) return { worse: true, fresh: after.report.failures, comparable: true };

  const changes = await input.repo.changes(input.base, input.commit);
  const known = new Set(before.report.failures.map((failure) => idAfter(failure, changes)));
  const unloaded = before.report.failures.filter(({ kind }) => kind !== 'test');
  const isRevealed = (failure: Failure): boolean =>
    failure.kind === 'test' && unloaded.some((old) => isSameFile(old.file, fileOf(failure)));
  const isInChange = ({ kind, file }: Failure): boolean =>
    kind !== 'test' && changes.some(({ path }) => isSameFile(path, file));
  const passedBefore = ({ passedId = '' }: Failure): boolean =>
    before.report.tests?.passedIds?.includes(passedId) ?? false;
  // Tests that could not even load before are no regression. They are the task's own, if it has no other check.
  const { task } = input.policy;
  const suiteIsTheCheck = task !== undefined && task.verifyCmd === undefined;
  const baseStopped = await stopsEarly(input, command, before);
  const baseIsWhole = listsAll(before) && !baseStopped;

  const fresh = after.report.failures
    .filter(({ id }) => !known.has(id))
    .filter((failure) =>
      isRevealed(failure) ? suiteIsTheCheck : baseIsWhole || passedBefore(failure) || isInChange(failure),
    );
  const stoppedEarly = baseStopped || (await stopsEarly(input, command, after));
  const comparable = baseIsWhole && listsAll(after) && !stoppedEarly;
  return { worse: fresh.length > 0, fresh, comparable, stoppedEarly };
}

/** The file of a test, also where its runner names only the line that failed. */
export const fileOf = ({ file, finding }: Failure): string | undefined =>
  file ?? finding.location.split(':')[0];

/** The failures of `before` that `after` no longer has. */
export function fixedSince(before: CheckRun, after: CheckRun): Failure[] {
  const left = new Set(isRed(after) ? after.report.failures.map(({ id }) => id) : []);
  return before.report.failures.filter(({ id }) => !left.has(id));
}
