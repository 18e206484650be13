import { EnvironmentError } from '../domain/errors';
import { describeFinding, type Finding } from '../domain/finding';
import { asSentence, plural } from '../domain/text';
import { runGates } from '../gates/pipeline';
import { type EventOf, type Round, roundsUsed } from '../state/run-record';
import { Halted } from './endings';
import { policyHash } from './policy';
import type { Run } from './run';

export type Judged = EventOf<'judged'>;

const RETRY = 'Retry it with a hint, fix it by hand with `reins open`, or split the task.';

const failed = (round: Round, gate: string): boolean =>
  round.gates.some((result) => result.gate === gate && result.verdict === 'fail');

/** The advisory gates that have had their one round. */
function warnedGates(run: Run): string[] {
  return run.record.rounds.flatMap(({ gates, judged }) =>
    judged ? gates.filter(({ advisory }) => advisory).map(({ gate }) => gate) : [],
  );
}

/** Runs the gates on the work so far. Round 0 checks work again, and uses up no round. */
export async function judge(run: Run, round: number, summary: string): Promise<Judged> {
  const { journal, services } = run;
  const input = await run.gateInput();
  journal.add({ type: 'submitted', round, commit: input.commit, summary });
  const options: Parameters<typeof runGates>[1] = {
    onStart: (gate) => journal.add({ type: 'gate-started', gate }),
    onResult: async (result) => journal.add({ type: 'gate', result }),
  };
  const lastChance = round >= run.maxRounds || run.state.kind === 'hand';
  const warned = lastChance ? 'all' : warnedGates(run);
  const { verdict, results, findings, holds } = await runGates(input, { ...options, warned });
  run.signal.throwIfAborted();
  const broken = results.find((result) => result.verdict === 'error');
  if (verdict === 'error') {
    throw new EnvironmentError(
      `The ${broken?.gate} gate could not run: ${broken?.evidence}`,
      'Mend that, then run the task again. Its work is kept.',
    );
  }
  const tree = await services.repo.treeOf(input.commit);
  const policy = policyHash(input.policy);
  const judged = {
    type: 'judged' as const,
    round,
    tree,
    passed: verdict === 'pass',
    findings,
    holds,
    policy,
  };
  await journal.append(judged);
  return { ...judged, at: Date.now() };
}

export function summarise(findings: Finding[]): string {
  const [first, ...others] = findings;
  const more = others.length > 0 ? ` (and ${others.length} more)` : '';
  return first ? asSentence(`${describeFinding(first)}${more}`) : '';
}

/** How many judged rounds before the last had the same tree as it. */
export function repeatsOfLastRound(run: Run): number {
  const trees = run.record.rounds.filter(({ round }) => round > 0).map(({ judged }) => judged?.tree);
  return trees.filter((tree) => tree === trees.at(-1)).length - 1;
}

/** A check that selects too much fails for good, and no hint mends that. */
function adviceOn({ record }: Run, findings: Finding[]): string {
  const before = record.baseline?.findings.map(describeFinding) ?? [];
  const isLeftOver =
    findings.length > 0 &&
    findings.length < before.length &&
    findings.every((finding) => before.includes(describeFinding(finding)));
  return isLeftOver
    ? `What still fails did so before the change. If that is not this task's to mend, narrow \`verify_cmd\`. ${RETRY}`
    : RETRY;
}

/** Ends the run unless another round could help. */
export function requireAnotherRound(run: Run, findings: Finding[]): void {
  const used = roundsUsed(run.record);
  if (run.record.rounds.filter((round) => round.round > 0 && failed(round, 'hidden')).length >= 2) {
    throw new Halted('rounds', 'A hidden check failed twice.', RETRY);
  }
  if (used >= run.maxRounds) {
    throw new Halted(
      'rounds',
      `It still fails after ${plural(used, 'round')}: ${summarise(findings)}`,
      adviceOn(run, findings),
    );
  }
  if (repeatsOfLastRound(run) >= 2) {
    throw new Halted(
      'stuck',
      `The same failing change came three times: ${summarise(findings)}`,
      adviceOn(run, findings),
    );
  }
}
