import type { Finding } from '../../domain/finding';
import { mostComplexity } from '../../repo/code/functions';
import { listOf } from '../files';
import { advisory, type Gate } from '../gate';
import { changedCode, notApplied, outcomeOf } from './changed';
import { type Lineage, maintainedLineages } from './lineage';

/** The functions that are more complex than `most` allows, given what each was before. */
export function tooComplex(lineages: Lineage[], most: (was: number) => number): Finding[] {
  return lineages
    .map(({ now, was }) => ({ now, allowed: most(was?.complexity ?? 0) }))
    .filter(({ now, allowed }) => now.complexity > allowed)
    .map(({ now, allowed }) => ({
      location: `${now.path}:${now.line}`,
      expected: `at most ${allowed}`,
      actual: `${now.name} has a complexity of ${now.complexity}.`,
      hint: 'Move some of its branches into functions of their own.',
    }));
}

export const complexityGate: Gate = async (input) => {
  const changed = await changedCode(input);
  if (changed.sources.length === 0) return notApplied(changed);
  const limit = input.policy.settings.maxComplexity;
  const lineages = maintainedLineages(changed.sources);
  const findings = tooComplex(lineages, (was) => mostComplexity(limit, was));
  const grown = lineages.flatMap(({ now, was }) =>
    was && now.complexity > Math.max(limit, was.complexity)
      ? `${now.name} from ${was.complexity} to ${now.complexity}`
      : [],
  );
  const clean =
    grown.length > 0
      ? `Over ${limit} already, and grew a little: ${listOf(grown)}.`
      : `No new or worsened function has a complexity over ${limit}.`;
  return advisory(outcomeOf(changed, findings, { clean, noun: 'overly complex function' }));
};
