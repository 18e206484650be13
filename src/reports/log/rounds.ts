import { shortCommit } from '../../domain/change';
import { describeFinding, type Finding } from '../../domain/finding';
import { partsOf } from '../../domain/question';
import { clip } from '../../domain/text';
import type { Round } from '../../state/run-record';
import { blocks, callout, fenced, list, section, table } from '../markup/blocks';
import { code, text } from '../markup/inline';
import { prose, sentence } from '../markup/prose';
import type { Story } from '../story';

const MOST_FINDINGS = 10;
const MOST_SIDE_BY_SIDE = 5;

export const failedGates = ({ gates }: Round): string =>
  gates
    .flatMap(({ gate, verdict }) => (verdict === 'fail' || verdict === 'error' ? text(gate) : []))
    .join(', ');

export function firstFinding({ judged }: Round): string {
  const [first] = judged?.findings ?? [];
  return first ? `${code(first.location)} ${text(clip(first.actual, 160))}` : '';
}

export function findingsBlock(findings: Finding[]): string {
  const shown = findings.slice(0, MOST_FINDINGS).map((finding) => clip(describeFinding(finding), 1000));
  const more = findings.length - shown.length;
  return blocks(shown.length > 0 && fenced(shown.join('\n')), more > 0 && `And ${more} more.`);
}

function resultOf(round: Round): string {
  if (!round.judged) return 'the gates did not finish';
  return round.judged.passed ? 'passed' : `failed ${failedGates(round)}`;
}

function roundBlock(round: Round): string {
  return blocks(
    `### ${round.round === 0 ? 'Checked with no request' : `Round ${round.round}`}: ${resultOf(round)}`,
    round.round > 0 && round.summary && callout('quote', 'The model said', prose(clip(round.summary, 2000))),
    findingsBlock(round.judged?.findings ?? []),
  );
}

function commentBlock(comment: string): string {
  const { asked, words } = partsOf(comment);
  return blocks(
    asked && callout('quote', 'The model asked', prose(asked)),
    callout('quote', 'You said', prose(words)),
  );
}

export function roundsSection({ record: { rounds, failures }, run }: Story): string {
  const faults = list(failures.map(({ kind, message }) => `${code(kind)} ${text(clip(message, 300))}`));
  return section(
    '## Rounds',
    ...run.comments.map(commentBlock),
    ...rounds.map(roundBlock),
    faults && callout('warning-', `Requests that failed, and used up no round: ${failures.length}`, faults),
  );
}

/** For a run that gave up: what each round tried and where it failed, to be compared at a glance. */
export function attemptsSection({ run, record }: Story): string {
  const failed = record.rounds
    .filter(({ round, judged }) => round > 0 && judged?.passed === false)
    .slice(-MOST_SIDE_BY_SIDE);
  if (!run.halt || failed.length < 2) return '';
  const treeOf = (round: Round): string => {
    const first = failed.find(({ judged }) => judged?.tree === round.judged?.tree);
    return first === round ? code(shortCommit(round.commit)) : `the same as in round ${first?.round}`;
  };
  const rows = [
    ['**Tried**', ...failed.map(({ summary }) => sentence(clip(summary, 160)))],
    ['**Failed**', ...failed.map(failedGates)],
    ['**Because**', ...failed.map(firstFinding)],
    ['**Change**', ...failed.map(treeOf)],
  ];
  return section('## Attempts', table(['', ...failed.map(({ round }) => `Round ${round}`)], rows));
}
