import { dollars } from '../../domain/model';
import { plural } from '../../domain/text';
import { figure, percent } from '../../reports/figures';
import { type EvalResult, majorityOf, type Trial } from './result';
import type { Estimate } from './statistics';
import { type Difference, type Measure, MEASURES, type Summary } from './summary';

const LOOKS: Record<Measure, [string, (value: number) => string]> = {
  pass: ['Pass rate', percent],
  firstRound: ['First-round rate', percent],
  rounds: ['Rounds', (value) => value.toFixed(1)],
  tokens: ['Tokens', figure],
  cost: ['Cost', (cost) => dollars({ cost, estimated: false })],
};

export const letterOf = (variant: number): string => 'AB'.charAt(variant);

function describeEstimate(measure: Measure, { value, low, high }: Estimate): string {
  const [, format] = LOOKS[measure];
  return low === undefined || high === undefined
    ? format(value)
    : `${format(value)} (${format(low)} – ${format(high)})`;
}

export const describeFigure = (variant: Summary['variants'][number], measure: Measure): string =>
  variant.unknown && (measure === 'tokens' || measure === 'cost')
    ? 'unknown'
    : describeEstimate(measure, variant[measure]);

export const measureRows = ({ variants }: Summary): string[][] =>
  MEASURES.map((measure) => [
    LOOKS[measure][0],
    ...variants.map((variant) => describeFigure(variant, measure)),
  ]);

export function describeTrials(trials: Trial[], repeats: number): string {
  const verdict = majorityOf(trials, repeats);
  const passes = trials.filter(({ outcome }) => outcome === 'pass');
  const tally = repeats > 1 && verdict ? ` (${passes.length} of ${trials.length} passed)` : '';
  if (verdict === 'pass')
    return `pass${tally}${passes.some((trial) => trial.equalsReference) ? ', equals the reference' : ''}`;
  const cause = trials.findLast((trial) => trial.cause)?.cause;
  return `${verdict ?? 'no verdict'}${tally}${cause ? `: ${cause}` : ''}`;
}

function describeDifference(
  { verdict, wins, losses, p, tokens }: Difference,
  [first, second]: Summary['variants'],
): string {
  const finding =
    verdict === 'unclear'
      ? `${second?.label} is not shown to differ from ${first?.label} in passes`
      : `${second?.label} is ${verdict} than ${first?.label}`;
  const counts = `it gains ${plural(wins, 'task')} and loses ${losses} (sign test, p = ${p.toFixed(3)})`;
  const change = first?.unknown || second?.unknown ? 'unknown' : describeEstimate('tokens', tokens);
  return `${finding}: ${counts}. Change in tokens per task: ${change}.`;
}

/** What the eval found, a sentence or two each. */
export function conclusions(
  { tasks, step, stopped }: EvalResult,
  { counted, variants, difference }: Summary,
): string[] {
  const subject = step === undefined ? '' : ` at the step ${step}`;
  return [
    ...variants.map(
      ({ label, passed }) => `${label}: ${passed} of ${plural(counted, 'golden task')} passed${subject}.`,
    ),
    difference && counted > 0 && describeDifference(difference, variants),
    counted < tasks.length && `Left out, for want of a verdict: ${plural(tasks.length - counted, 'task')}.`,
    stopped !== undefined && `The eval ended early. ${stopped}`,
  ].filter((line) => typeof line === 'string');
}
