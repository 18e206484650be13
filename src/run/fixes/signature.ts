import type { Finding } from '../../domain/finding';
import { hashOf } from '../../domain/hash';
import { oneLine } from '../../domain/text';
import type { Round } from '../../state/run-record';

/** A failure, in the form in which it can be known again. */
export interface Failure {
  gate: string;
  finding: Finding;
  signature: string;
}

/** Their cure is to undo an edit, or their findings say nothing of the cause. */
const TEACH_NOTHING = [
  'change',
  'scope',
  'protected',
  'links',
  'filters',
  'syntax',
  'secrets',
  'integrity',
  'hidden',
];
const FEWEST_TELLING_WORDS = 4;

const tellsOfCause = ({ actual, location }: Finding): boolean =>
  actual !== 'Failed with no output.' && location !== 'output';

export const fileOf = ({ location }: Finding): string => location.replace(/(:\d+)+$/, '');

function causeOf({ actual }: Finding): string {
  // A test's name comes before the error that it met.
  const message = actual.slice(Math.max(0, actual.search(/\b[A-Z]\w*(Error|Exception)\b/)));
  return oneLine(message)
    .split(' ')
    .map((word) => (/[/\\]/.test(word) ? 'PATH' : word.replace(/\b(0x[\da-f]+|\d+(\.\d+)?(ms|s)?)\b/g, 'N')))
    .join(' ');
}

/** An error is the same wherever it occurs. A wrong value, or a terse message, is the same only in the same file. */
export function signatureOf(finding: Finding): string {
  const cause = causeOf(finding);
  const isTerse = cause.split(' ').length < FEWEST_TELLING_WORDS;
  return hashOf([cause, finding.expected !== undefined || isTerse ? fileOf(finding) : '']).slice(0, 10);
}

/** One for each signature, first cause first. Conflict markers trip other gates too, whose findings then mislead. */
export function failuresOf({ gates }: Round): Failure[] {
  if (gates.some(({ gate, verdict }) => gate === 'markers' && verdict === 'fail')) return [];
  const failures = gates
    .filter(({ gate, verdict }) => verdict === 'fail' && !TEACH_NOTHING.includes(gate))
    .flatMap(({ gate, findings }) =>
      findings.filter(tellsOfCause).map((finding) => ({ gate, finding, signature: signatureOf(finding) })),
    );
  return failures.filter(
    (failure, index) => failures.findIndex(({ signature }) => signature === failure.signature) === index,
  );
}

/** Absent if that gate did not judge the round, as when an earlier one failed. */
export function isCuredIn(round: Round, { gate, signature }: Failure): boolean | undefined {
  const result = round.gates.find((candidate) => candidate.gate === gate);
  if (result?.verdict === 'pass') return true;
  return result?.findings.some((finding) => signatureOf(finding) === signature) ? false : undefined;
}
