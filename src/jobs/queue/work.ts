import { isDiskFull, messageOf, UserError } from '../../domain/errors';
import type { Unstamped } from '../../domain/event';
import { type Halt, type Proof, type QueueEvent, STOPPED } from '../../domain/queue-events';
import type { RunState } from '../../domain/run-state';
import { isPending, type MergeMode } from '../../domain/task';
import { isProjectWide, TrustError } from '../../domain/trust';
import { Blocked, Halted, QueuePaused } from '../../run/endings';
import { Run } from '../../run/run';
import { execute } from '../../run/runner';
import type { Services } from '../../run/services';
import { RunJournal } from '../../state/run-journal';
import { requireSound } from '../setup/admission';
import { claim } from '../team/teamwork';
import { landsUnreviewed } from './merge/merge-mode';
import { startOf } from './start';

type Outcome = Unstamped<QueueEvent>[];

export const DISK_FULL = {
  type: 'paused',
  reason: 'The disk is full.',
  next: 'Free some space, then run again.',
} as const;

function haltOf(error: unknown): Halt {
  if (error instanceof UserError) {
    return {
      cause: error instanceof Halted ? error.reason : 'environment',
      message: error.message,
      next: error.next,
    };
  }
  return {
    cause: 'bug',
    message: `Reins failed: ${messageOf(error)}`,
    next: 'Retry it, and please report this.',
  };
}

/** How an attempt ended. It is told only at the last moment, since `earned` counts the runs that ended before. */
type Ending = () => Outcome;

function verifiedAs({ queue }: Services, state: RunState, proof: Proof, mode: MergeMode): Outcome {
  const { id, kind, approval } = state;
  const unreviewed = kind === 'revert' || landsUnreviewed(mode, proof, () => queue.state.runs());
  const verified: Outcome = [{ type: 'verified', run: id, proof }];
  const keepsApproval = approval?.by === 'user' && approval.patchId === proof.patchId;
  // A stop that came as the gates finished must still keep the change from landing.
  if (!unreviewed || keepsApproval || queue.state.get(id)?.stopAsked) return verified;
  return [...verified, { type: 'approved', run: id, commit: proof.change.commit, by: 'auto' }];
}

async function attempt(
  services: Services,
  state: RunState,
  journal: RunJournal,
  signal: AbortSignal,
): Promise<Ending> {
  const { id, kind, branch } = state;
  // Under broken settings, a note that seems to be gone is not at fault.
  requireSound(await services.vault.current());
  const task = await services.vault.readTask(state.task);
  if (kind !== 'revert' && !isPending(task.status)) return () => [{ type: 'halted', run: id, halt: STOPPED }];
  const project = await services.admit([task]);
  const run = new Run({ services, id, journal, project, task, signal });
  const proof = await execute(run, () =>
    startOf(services, kind === 'revert' ? { ...task, dependsOn: [] } : task, branch),
  );
  return () => verifiedAs(services, state, proof, task.merge ?? project.settings.merge);
}

/** What would stop every other task too is no fault of this one. */
function stopsAll(error: unknown): error is UserError {
  return error instanceof QueuePaused || (error instanceof TrustError && error.missing.some(isProjectWide));
}

function outcomeOf(error: unknown, state: RunState, journal: RunJournal, signal: AbortSignal): Outcome {
  const { id: run } = state;
  const change = journal.record.change;
  const interrupted = { type: 'interrupted' as const, run };
  if (signal.aborted) return [state.stopAsked ? { type: 'halted', run, halt: STOPPED, change } : interrupted];
  if (error instanceof Blocked) return [interrupted];
  if (stopsAll(error)) return [{ type: 'paused', reason: error.message, next: error.next }, interrupted];
  if (!(error instanceof Halted) && isDiskFull(error)) return [DISK_FULL, interrupted];
  return [{ type: 'halted', run, halt: haltOf(error), change }];
}

/** Works on a queued run until it is verified, halts or is interrupted, and records which. */
export async function work(services: Services, queued: RunState, signal: AbortSignal): Promise<void> {
  const { queue, places, credentials } = services;
  const { id } = queued;
  const current = (): RunState => queue.state.get(id) ?? queued;
  if (!(await claim(services, queued))) return;
  await queue.append({ type: 'started', run: id });
  if (current().phase !== 'working') return;
  const journal = new RunJournal(places.run(id), credentials.mask);
  const ending = await journal
    .catchUp()
    .then(() => attempt(services, current(), journal, signal))
    .catch(
      (error: unknown): Ending =>
        () =>
          outcomeOf(error, current(), journal, signal),
    );
  await journal.finish().catch(() => undefined);
  await queue.decide(ending);
}
