import type { RunState } from '../../domain/run-state';
import { runRef } from '../../run/run';
import type { Services } from '../../run/services';
import { closeByHand } from './commands/hand';

const refsOf = ({ id }: RunState): string[] => [runRef(id, 'base'), runRef(id, 'work')];

/** Lets go of what a landed task no longer needs. Unlanded work is never pruned. */
export async function tidyAfter(services: Services, landed: RunState): Promise<void> {
  await closeByHand(services, landed.task);
  const superseded = services.queue.state
    .runs(landed.task)
    .filter((run) => run.phase === 'replaced' && run.queuedAt <= landed.queuedAt);
  await services.repo.deleteRefs(superseded.flatMap(refsOf));
}

/** A landed run's refs stay a month, so that its change can come back after a reset without a model. */
const KEEP_LANDED_MS = 30 * 24 * 60 * 60 * 1000;
const MOST_LANDED_KEPT = 200;

export async function prune({ repo, workspaces, checks, queue }: Services): Promise<void> {
  const landed = queue.state.runs().filter((run) => run.landed);
  const old = landed.filter(
    (run, index) => index < landed.length - MOST_LANDED_KEPT || run.changedAt < Date.now() - KEEP_LANDED_MS,
  );
  if (old.length > 0) {
    const held = new Set((await repo.refs('runs/')).map(({ name }) => name));
    await repo.deleteRefs(old.flatMap(refsOf).filter((ref) => held.has(ref)));
  }
  await Promise.all([workspaces.prune(), checks.prune()]);
}
