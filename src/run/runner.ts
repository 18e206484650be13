import type { Finding } from '../domain/finding';
import type { Proof } from '../domain/queue-events';
import type { Start } from './base';
import { Halted } from './endings';
import { flowHolds } from './flows/evidence';
import { closingStep } from './flows/flow';
import { finishFlow, startStep } from './flows/steps';
import { begin, rebase, seeBaseline } from './prepare';
import { prove } from './proof';
import { judgeRevert } from './revert';
import { judge, type Judged, requireAnotherRound, summarise } from './rounds';
import type { Run } from './run';

/** The verdict on the work as it stands. A pass is not repeated on the same tree and base. */
async function verdictOf(run: Run): Promise<Judged> {
  const last = run.journal.events.findLast(({ type }) => type === 'judged' || type === 'based');
  const stands =
    last?.type === 'judged' &&
    last.passed &&
    last.tree === (await run.services.repo.treeOf(run.change.commit));
  return stands ? last : judge(run, 0, '');
}

/** What the merge queue found wrong, until a model has been given it. */
function findingsOfReturn(run: Run): Finding[] {
  const last = run.journal.events.findLast(({ type }) => type === 'step-started' || type === 'based');
  return last?.type === 'based' ? (run.state.returned?.findings ?? []) : [];
}

/** A conflict over a deleted or binary file leaves no markers, so no gate sees that one side has lost. */
function conflictHolds({ journal: { events } }: Run): string[] {
  const unseen = events.slice(events.findLastIndex(({ type }) => type === 'order') + 1);
  const paths = new Set(unseen.flatMap((event) => (event.type === 'based' ? (event.conflicts ?? []) : [])));
  return [...paths].map((path) => `It overrides other work in ${path}.`);
}

async function repair(run: Run, findings: Finding[]): Promise<void> {
  const step = run.state.kind === 'task' ? closingStep(run.flow) : undefined;
  if (!step) {
    const cause =
      findings.length > 0 ? `It fails the gates: ${summarise(findings)}` : 'No model works on this task.';
    throw new Halted('rounds', cause, 'Mend that, in the note or with `reins open`, then retry it.');
  }
  if (findings.length > 0) requireAnotherRound(run, findings);
  await startStep(run, step, findings);
  await finishFlow(run);
}

/** No flow can remove these last gates. */
async function workUntilProven(run: Run): Promise<Judged> {
  if (run.state.kind === 'task') await finishFlow(run);
  for (;;) {
    const judged = await verdictOf(run);
    const findings = judged.passed ? findingsOfReturn(run) : judged.findings;
    if (judged.passed && findings.length === 0 && run.unheard.length === 0)
      return { ...judged, holds: [...judged.holds, ...flowHolds(run), ...conflictHolds(run)] };
    await repair(run, findings);
  }
}

/** Takes a run from wherever its journal stands to work that passes, or throws the reason why not. */
export async function passGates(run: Run, findStart: () => Promise<Start>): Promise<Judged> {
  const { record, state } = run;
  try {
    await begin(run);
    // Once a model has started, the work keeps its base until the merge queue sends it back.
    if (record.orders.length === 0 || record.returns < (state.returned?.times ?? 0))
      await rebase(run, await findStart());
    if (state.kind === 'revert') return await judgeRevert(run);
    // New work will need its workspace, which is made while the check runs. Its first use tells of a failure.
    if (state.kind === 'task' && !state.seed && record.steps.length === 0)
      run.workspace().catch(() => undefined);
    await seeBaseline(run);
    return await workUntilProven(run);
  } finally {
    await run.releaseWorkspace();
  }
}

/** The same, and on to the verified commit that may land. */
export async function execute(run: Run, findStart: () => Promise<Start>): Promise<Proof> {
  return prove(run, await passGates(run, findStart));
}
