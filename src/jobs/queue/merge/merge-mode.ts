import type { Proof } from '../../../domain/queue-events';
import type { RunState } from '../../../domain/run-state';
import type { MergeMode } from '../../../domain/task';

const WINDOW = 20;
const NEEDED = 19;
const STILL_REVIEWED = 5;

const wasReviewed = ({ approval, phase }: RunState): boolean =>
  approval?.by === 'user' || phase === 'replaced';

/** Whether a flow's record lets its next change land unreviewed. */
function hasEarned(runs: RunState[], flow: string): boolean {
  const ofFlow = runs.filter((run) => run.kind === 'task' && run.proof?.flow === flow);
  const byOutcome = ofFlow.toSorted((a, b) => a.changedAt - b.changedAt);
  const record = byOutcome.slice(
    byOutcome.findLastIndex(({ phase }) => phase === 'rejected' || phase === 'reverted') + 1,
  );
  const reviewed = record.filter(wasReviewed).slice(-WINDOW);
  const unchanged = reviewed.filter(({ phase }) => phase !== 'replaced');
  const recent = ofFlow
    .toSorted((a, b) => (a.verifiedAt ?? 0) - (b.verifiedAt ?? 0))
    .slice(1 - STILL_REVIEWED);
  const isDue = recent.every(({ approval }) => approval?.by === 'auto');
  return reviewed.length === WINDOW && unchanged.length >= NEEDED && !isDue;
}

export function landsUnreviewed(mode: MergeMode, proof: Proof, earlier: () => RunState[]): boolean {
  return (
    proof.holds.length === 0 && (mode === 'auto' || (mode === 'earned' && hasEarned(earlier(), proof.flow)))
  );
}
