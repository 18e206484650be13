import { explain, UserError } from '../domain/errors';
import { describeFinding, type Finding, type GateResult } from '../domain/finding';
import { clip, oneLine } from '../domain/text';
import { error, type GateInput, type GateOutcome } from './gate';

const MAX_FINDINGS = 8;
/** The most that one field may hold. `actual` has room for the head and tail of unknown output. */
const LENGTHS = { location: 200, expected: 200, actual: 1500, hint: 240 };

/** Stands for the findings that were left out. */
export const ELSEWHERE = 'elsewhere';

export const distinct = (findings: Finding[]): Finding[] => [
  ...new Map(findings.map((finding) => [describeFinding(finding), finding])).values(),
];

/** Keeps the first few, and says how many more there are. */
export function fewOf(findings: Finding[], most = MAX_FINDINGS): Finding[] {
  const unique = distinct(findings);
  if (unique.length <= most) return unique;
  return [
    ...unique.slice(0, most - 1),
    { location: ELSEWHERE, actual: `${unique.length - most + 1} more findings.` },
  ];
}

function tidy(finding: Finding, mask: (text: string) => string): Finding {
  const field = (key: keyof Finding): string => clip(mask(finding[key] ?? ''), LENGTHS[key]);
  return {
    location: field('location'),
    ...(finding.expected !== undefined && { expected: field('expected') }),
    actual: field('actual'),
    ...(finding.hint !== undefined && { hint: field('hint') }),
  };
}

/** A gate that something of the user's keeps from running ends in `error`. A bug still throws. */
export function asError(cause: unknown): GateOutcome {
  if (!(cause instanceof UserError)) throw cause;
  return error(explain(cause));
}

/** Runs one gate. All that it says is masked and kept short. */
export async function resultOf(
  gate: string,
  { checks, signal }: Pick<GateInput, 'checks' | 'signal'>,
  judge: () => Promise<GateOutcome>,
): Promise<GateResult> {
  const started = Date.now();
  const outcome = await judge();
  signal?.throwIfAborted();
  const mask = (text: string): string => checks.mask(text);
  return {
    gate,
    ...outcome,
    evidence: clip(oneLine(mask(outcome.evidence)), 600),
    findings: fewOf(outcome.findings).map((finding) => tidy(finding, mask)),
    ms: Date.now() - started,
  };
}
