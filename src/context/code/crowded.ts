import { mostComplexity } from '../../repo/code/functions';
import type { Assembly } from '../assembly';
import type { Shown } from './files';

/** A small change seldom adds more branches than this. */
const MARGIN = 2;
const MOST_FUNCTIONS = 4;

/** No model counts the branches of a function that it adds one line to, so the order does. */
export function addCrowded({ brief, draft }: Assembly, shown: Shown[]): void {
  if ((brief.step.edits ?? 'code') !== 'code') return;
  const limit = brief.project.settings.maxComplexity;
  const crowded = shown
    .filter(({ concern }) => concern.role === 'change' || concern.role === 'found')
    .flatMap(({ excerpt }) => excerpt.file.outline?.functions.filter((one) => excerpt.has(one)) ?? [])
    .map(({ name, complexity }) => ({ name, room: mostComplexity(limit, complexity) - complexity }))
    .filter(({ room }) => room < MARGIN)
    .slice(0, MOST_FUNCTIONS)
    .map(({ name, room }) => `${name} ${room}`);
  draft.offer({
    section: 'code',
    label: 'Functions near the limit',
    reason: '`max_complexity`',
    text: crowded.length > 0 ? `Branches that may still be added: ${crowded.join(', ')}` : '',
  });
}
