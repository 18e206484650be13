import { type QueueEvent, STOPPED } from '../domain/queue-events';
import type { Phase, RunState } from '../domain/run-state';

export type RunUpdate = Exclude<
  Extract<QueueEvent, { run: string }>,
  { type: 'queued' | 'arrived' | 'renamed' }
>;

export const isUnderWay = (run: RunState | undefined): boolean =>
  run?.phase === 'queued' || run?.phase === 'working';

/** It has passed its gates and has not landed. */
export const isProven = (run: RunState | undefined): boolean =>
  run?.phase === 'verified' || run?.phase === 'approved';

/** Its work is kept until it lands, or the user lets go of it. */
export const isOpen = (run: RunState | undefined): boolean =>
  isUnderWay(run) || isProven(run) || run?.phase === 'halted';

/** The phases in which each event counts. In any other it lost a race between processes, and is ignored. */
const LEGAL: Record<RunUpdate['type'], Phase[] | 'any'> = {
  started: ['queued', 'working'],
  interrupted: ['working'],
  verified: ['working'],
  approved: ['verified', 'approved'],
  held: ['approved'],
  returned: ['verified', 'approved'],
  merged: ['verified', 'approved'],
  halted: ['queued', 'working', 'verified', 'approved'],
  continued: ['halted'],
  rejected: ['verified', 'approved', 'halted', 'queued'],
  claimed: ['queued'],
  pull: ['verified', 'approved'],
  stop: ['queued', 'working'],
  remark: ['queued', 'working', 'halted'],
  noted: 'any',
};

const STOPS: Partial<RunState> = { phase: 'halted', halt: STOPPED, stopAsked: false };

function afterVerified(
  run: RunState,
  { proof, at }: Extract<RunUpdate, { type: 'verified' }>,
): Partial<RunState> {
  // A person approved a diff, so that holds while the diff is the same and nothing new speaks against it.
  const stands =
    !run.stopAsked &&
    run.approval?.by === 'user' &&
    run.approval.patchId === proof.patchId &&
    proof.holds.every((hold) => run.proof?.holds.includes(hold));
  const kept = { proof, change: proof.change, verifiedAt: run.verifiedAt ?? at, stopAsked: false };
  return stands ? { ...kept, phase: 'approved' } : { ...kept, phase: 'verified', approval: undefined };
}

function changesOf(run: RunState, event: RunUpdate): Partial<RunState> | undefined {
  switch (event.type) {
    case 'started':
      return { phase: 'working', startedAt: run.startedAt ?? event.at, claimedBy: undefined };
    case 'interrupted':
      return run.stopAsked ? STOPS : { phase: 'queued' };
    case 'verified':
      return afterVerified(run, event);
    case 'approved':
      if (run.proof?.change.commit !== event.commit) return undefined;
      return { phase: 'approved', approval: { by: event.by, patchId: run.proof.patchId }, held: undefined };
    case 'held':
      return { held: event.reason };
    case 'returned': {
      const returned = {
        reason: event.reason,
        findings: event.findings,
        times: (run.returned?.times ?? 0) + 1,
      };
      return { phase: 'queued', returned, held: undefined, askedAt: event.at };
    }
    case 'merged':
      return { phase: 'landed', landed: { commit: event.commit, at: event.at }, held: undefined };
    case 'halted':
      return { phase: 'halted', halt: event.halt, change: event.change ?? run.change, stopAsked: false };
    case 'continued':
      return { phase: 'queued', halt: undefined, askedAt: event.at };
    case 'rejected':
      return {
        phase: 'rejected',
        held: undefined,
        comments: [...run.comments, event.reason].filter(Boolean),
      };
    case 'claimed':
      return { claimedBy: event.by };
    case 'pull':
      return { pull: event.pull };
    case 'stop':
      return run.phase === 'queued' ? STOPS : { stopAsked: true };
    case 'remark':
      return { comments: [...run.comments, event.text] };
    case 'noted':
      return { noted: event.version, log: event.log ?? run.log };
  }
}

export function changed(run: RunState, changes: Partial<RunState>, at: number): RunState {
  const shows = 'phase' in changes || 'held' in changes;
  return shows ? { ...run, ...changes, changedAt: at, version: run.version + 1 } : { ...run, ...changes };
}

/** The run after the event: a new object if anything changed, so that views can compare by identity. */
export function advance(run: RunState, event: RunUpdate): RunState {
  const legal = LEGAL[event.type];
  const changes = (legal === 'any' || legal.includes(run.phase)) && changesOf(run, event);
  return changes ? changed(run, changes, event.at) : run;
}
