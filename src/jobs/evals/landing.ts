import { UserError } from '../../domain/errors';
import type { Task } from '../../domain/task';
import { joinedIn } from '../../reports/log/evidence';
import type { Services } from '../../run/services';
import { branchTip } from '../queue/branch';

const FORMAT = '--format=%H%n%s%n%(trailers:key=Reins-Task,valueonly,separator=%x20)';

/** The commit that did a task. One from another device is known by its trailer. */
export async function landingOf(services: Services, id: string): Promise<string> {
  const own = services.queue.state.landedRun(id)?.landed?.commit;
  if (own) return own;
  const flags = ['-z', '--fixed-strings', `--grep=Reins-Task: ${id}`, FORMAT];
  const log = await services.repo.git(['log', ...flags, await branchTip(services), '--']);
  const commits = log.split('\0').map((entry) => entry.split('\n'));
  const [commit, subject] = commits.find(([, , task]) => task === id) ?? [];
  if (commit && !subject?.startsWith('Revert "')) return commit;
  throw new UserError(
    `No change of ${id} has landed on the branch.`,
    'Run and approve it first, or pull the commit that did it.',
  );
}

/** Where this device has no journal of the run, its log says which tests were there before it. */
export async function joinedByLog(
  { vault, repo }: Services,
  { lastRun }: Task,
  base: string,
  reference: string,
): Promise<string[]> {
  const log = lastRun && (await vault.readNote(lastRun));
  const changed = (await repo.changes(base, reference)).map(({ path }) => path);
  return joinedIn(log ?? '', changed);
}
