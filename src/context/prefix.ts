import type { Project } from '../domain/project';
import { asMeant } from '../domain/text';
import type { Piece } from './draft';
import { headed } from './instructions';
import implement from './prompts/implement.md';
import summary from './prompts/summary.md';

export const promptsOf = ({ prompts }: Project): Record<'implement' | 'summary', string> => ({
  implement: prompts.implement ?? implement,
  summary: prompts.summary ?? summary,
});

/** A limit that is first heard of in a rejection costs a round. */
function limitsOf({ settings: { maxComplexity, coverage } }: Project): string {
  const covered = coverage ? ` Tests must cover ${coverage}% of changed lines.` : '';
  return `A function may have at most ${maxComplexity - 1} branches (if, loop, case, catch, ?:, &&, ||, ??), and may not copy another.${covered}`;
}

/** What every task of a project begins with. */
export function rulesOf(project: Project): Piece[] {
  const prefix = { section: 'prefix', reason: 'sent with every task' } as const;
  return [
    { ...prefix, label: 'Prompt', text: promptsOf(project).implement },
    { ...prefix, label: 'Limits', text: limitsOf(project) },
    {
      ...prefix,
      label: 'Conventions',
      note: 'REINS.md',
      text: headed('Conventions', asMeant(project.conventions)),
    },
    {
      ...prefix,
      label: 'FORBIDDEN.md',
      note: 'FORBIDDEN.md',
      text: headed('Forbidden', asMeant(project.guardrails.text)),
    },
  ];
}
