import type { RunState } from '../domain/run-state';
import { RunJournal } from '../state/run-journal';
import type { RunRecord } from '../state/run-record';
import { closingStep } from './flows/flow';
import type { Run } from './run';

/** The runs whose work the newest one carries on. One with no seed started afresh. */
function lineageOf(runs: RunState[]): RunState[] {
  const dropped = runs.findLastIndex(({ phase }) => phase === 'rejected' || phase === 'reverted');
  const fresh = runs.findLastIndex(({ seed }) => !seed);
  return runs.slice(Math.max(dropped + 1, fresh)).filter(({ kind }) => kind !== 'revert');
}

/** What was said of the work before its last repair or revision: when it last passed, or else when it was first submitted. */
async function saidBefore(run: Run): Promise<string> {
  const { queue, places } = run.services;
  const line = lineageOf(queue.state.runs(run.task.id));
  const passed = line.findLast(({ proof }) => proof)?.proof;
  if (passed) return passed.summary;
  const firstIn = ({ steps, rounds }: RunRecord): string | undefined =>
    [
      ...rounds.map(({ summary }) => summary),
      ...steps.map(({ step, finished }) => (step === closingStep(run.flow)?.name ? finished?.output : '')),
    ].find(Boolean);
  for (const { id } of line) {
    const first = firstIn(id === run.id ? run.record : (await RunJournal.open(places.run(id))).record);
    if (first) return first;
  }
  return '';
}

/** What the change does, in the model's words. Those of a repair tell only of the repair, so they follow the earlier ones. */
export async function summaryOf(run: Run): Promise<string> {
  const { kind, origin } = run.state;
  if (kind === 'revert') return '';
  const closing = closingStep(run.flow)?.name;
  const own = run.record.steps.findLast(({ step }) => step === closing)?.finished?.output ?? '';
  const last = kind === 'hand' && !origin ? 'Fixed by hand.' : own;
  const before = await saidBefore(run);
  if (before.includes(last)) return before;
  return last.includes(before) ? last : `${before}\nThen: ${last}`;
}
