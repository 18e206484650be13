import { UserError } from '../../domain/errors';
import type { RunState } from '../../domain/run-state';
import { isPending, STATUSES } from '../../domain/task';
import { writeRunNotes } from '../../reports/run-notes';
import type { Services } from '../../run/services';
import { RunJournal } from '../../state/run-journal';
import { isUnderWay } from '../../state/run-phases';
import { remember } from '../memory/remember';
import { statusOfRun } from './status';
import { tidyAfter } from './tidy';

/** A run that is still moving will be written up when it rests. */
const isMoving = (run: RunState): boolean => isUnderWay(run) || (run.phase === 'approved' && !run.held);

async function writeLog(services: Services, run: RunState): Promise<string | undefined> {
  if (isMoving(run)) return undefined;
  const { events } = await RunJournal.open(services.places.run(run.id));
  const neverBegan = events.length === 0 && run.halt?.cause === 'stopped';
  return neverBegan
    ? undefined
    : writeRunNotes({ ...services, mask: services.credentials.mask, run, events });
}

async function writeStatus(
  { vault, queue }: Services,
  run: RunState,
  log: string | undefined,
): Promise<void> {
  if (queue.state.latest(run.task)?.id !== run.id || (run.phase === 'approved' && !run.held)) return;
  const undoes = run.kind === 'revert' && run.phase === 'landed';
  // Until a rollback has landed, the task's change is still that of the run before it.
  const lastRun = run.kind === 'revert' && !undoes ? undefined : log;
  try {
    await vault.setTaskKeys(
      run.task,
      { status: statusOfRun(run), lastRun },
      undoes ? [] : STATUSES.filter((status) => !isPending(status)),
    );
  } catch (error) {
    // A note that is gone or broken has no status to keep, and `check` names it.
    if (!(error instanceof UserError)) throw error;
  }
}

/** Brings a run's notes up to date. It can be repeated, so a kill at any point loses nothing. */
export async function publish(services: Services, run: RunState): Promise<void> {
  // Of another machine's result, the shared notes get the very bytes that it wrote, so git finds no conflict.
  const origin = run.startedAt === undefined ? run.origin : undefined;
  const isTheirs = origin && (run.landed ?? run.halt);
  const log = isTheirs ? origin.log : await writeLog(services, run);
  await writeStatus(services, run, origin ? origin.log : log);
  if (log && !origin) await remember(services, run);
  if (run.phase === 'landed') await tidyAfter(services, run);
  await services.queue.append({ type: 'noted', run: run.id, version: run.version, log });
}
