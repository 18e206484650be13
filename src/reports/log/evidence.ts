import type { GateResult, Verdict } from '../../domain/finding';
import { blocks, callout, list, section, table } from '../markup/blocks';
import { code, text } from '../markup/inline';
import { sentence } from '../markup/prose';
import type { Story } from '../story';

const VERDICTS: Record<Verdict, string> = {
  pass: '✓ passed',
  fail: '✗ failed',
  hold: '⚠ held',
  error: '✗ could not run',
  skipped: 'did not apply',
};

const verdictOf = ({ verdict, flaky }: GateResult): string => `${VERDICTS[verdict]}${flaky ? ', flaky' : ''}`;

function gateTable(gates: GateResult[]): string {
  const rows = gates.map((result) => [
    text(result.gate),
    verdictOf(result),
    sentence(result.before ?? ''),
    sentence(result.evidence),
  ]);
  return table(['Gate', 'Verdict', 'Before', 'After'], rows);
}

/** Gates that ran a command on both sides, or have something to say, come before those that quietly passed. */
const isNotable = ({ verdict, before, outputFile, flaky }: GateResult): boolean =>
  verdict !== 'pass' || Boolean(before ?? outputFile ?? flaky);

function folded(title: string, gates: GateResult[]): string | false {
  const items = list(gates.map(({ gate, evidence }) => `**${text(gate)}** ${sentence(evidence)}`));
  return (
    gates.length > 0 &&
    callout('abstract-', `${title}: ${gates.map(({ gate }) => text(gate)).join(', ')}`, items)
  );
}

const JOINED = 'Uncommitted tests that joined it: ';

/** Those of the files that a log names as having joined its run. */
export function joinedIn(log: string, paths: string[]): string[] {
  const line = log.split('\n').find((each) => each.startsWith(`- ${JOINED}`));
  return paths.filter((path) => line?.includes(code(path)));
}

function circumstances({ run, record, diff }: Story): string {
  const { baseline, joined, stackedOn, began, rounds } = record;
  const tree = rounds.at(-1)?.judged?.tree;
  const merged = run.landed && diff.tree !== tree && diff.tree;
  const flaky = new Set(
    rounds.flatMap(({ gates }) => gates.filter((result) => result.flaky).map(({ gate }) => text(gate))),
  );
  return list([
    baseline && `Before any change: ${sentence(baseline.evidence)}`,
    tree && `The tree that was checked: ${code(tree)}`,
    merged && `The branch had moved, so it landed as the merged tree ${code(merged)}`,
    flaky.size > 0 && `Flaky, with different results on the same tree: ${[...flaky].join(', ')}`,
    joined.length > 0 && JOINED + joined.map(code).join(', '),
    stackedOn.length > 0 &&
      `Built on the unlanded work of ${stackedOn.map(({ task }) => code(task)).join(', ')}`,
    run.returned && `Sent back by the merge queue: ${sentence(run.returned.reason)}`,
    began?.sandboxed === false && 'Commands ran with no sandbox.',
  ]);
}

/** What each step's own checks showed at its last attempt. */
function stepTable({ record }: Story): string {
  const last = new Map(record.steps.map(({ step, finished }) => [step, finished?.checks ?? []]));
  const rows = [...last].flatMap(([step, checks]) =>
    checks.map((check) => [text(step), text(check.gate), verdictOf(check), sentence(check.evidence)]),
  );
  return table(['Step', 'Check', 'Verdict', 'Seen'], rows);
}

export function evidenceSection(story: Story): string {
  const gates = story.record.rounds.at(-1)?.gates ?? [];
  const applied = gates.filter(({ verdict }) => verdict !== 'skipped');
  const quiet = applied.filter((result) => !isNotable(result));
  const skipped = gates.filter(({ verdict }) => verdict === 'skipped');
  const results = blocks(
    stepTable(story),
    gateTable(applied.filter(isNotable)),
    folded('Also passed', quiet),
    folded('Did not apply', skipped),
  );
  return section('## Evidence', results, circumstances(story));
}
