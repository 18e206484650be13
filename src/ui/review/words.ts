import { diffArrays } from 'diff';
import type { DiffLine } from '../../domain/change';

interface Piece {
  text: string;
  changed: boolean;
}

/** These keep the comparison of any two lines well under a millisecond. */
const LONGEST_LINE = 600;
const MOST_EDITS = 40;
/** Lines that share less than this were rewritten, and marks would only be noise. */
const LEAST_SHARED = 0.35;

const wordsOf = (text: string): string[] => text.match(/\p{Script=Han}|\w+|[ \t]+|[^]/gu) ?? [];

/** The line's text, with the words that differ from its partner's marked. */
export function piecesOf(line: DiffLine, partner: DiffLine | undefined): Piece[] {
  const whole = [{ text: line.text, changed: false }];
  if (!partner || Math.max(line.text.length, partner.text.length) > LONGEST_LINE) return whole;
  const [before, after] = line.kind === 'removed' ? [line, partner] : [partner, line];
  const parts = diffArrays(wordsOf(before.text), wordsOf(after.text), { maxEditLength: MOST_EDITS });
  if (!parts) return whole;
  const pieces = parts
    .filter(({ added, removed }) => !(line === before ? added : removed))
    .map(({ value, added, removed }) => ({ text: value.join(''), changed: added || removed }));
  const shared = pieces.flatMap(({ text, changed }) => (changed ? [] : text)).join('');
  const shorter = Math.min(before.text.trim().length, after.text.trim().length);
  return shared.trim().length < shorter * LEAST_SHARED ? whole : pieces;
}
