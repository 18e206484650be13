import { looseMatches, retab } from './indentation';
import { endingAt, linesOf, positionIn, toLf, withEndingsOf } from './line-endings';
import { excerpt, nearMiss } from './near-miss';
import { placeholderIn } from './placeholders';
import { matchReflowed } from './reflowed';
import {
  damageIn,
  type Edited,
  notText,
  type Source,
  sourceOf,
  splice,
  splitsCharacter,
  withoutBom,
} from './source';

const MAX_LISTED = 12;
const ALREADY_MADE = 'It already holds the new text. If that was your edit, go on or submit. If not: ';

/** A range of the file's LF text, and what takes its place. */
type Match = { start: number; end: number; text: string } | Exclude<Edited, { bytes: unknown }>;

const isAscii = (text: string): boolean => !/\P{ASCII}/u.test(text);

function ambiguous(path: string, lines: number[]): Match {
  const list =
    [...new Set(lines.slice(0, MAX_LISTED))].join(', ') + (lines.length > MAX_LISTED ? ' and more' : '');
  return {
    refusal: `The old text occurs more than once in ${path}, at lines ${list}. Add neighbouring lines until it is unique.`,
  };
}

function exactMatches(source: Source, text: string, old: string): number[] {
  const starts: number[] = [];
  for (let at = text.indexOf(old); at !== -1 && starts.length <= MAX_LISTED; at = text.indexOf(old, at + 1)) {
    if (!splitsCharacter(source, text, at)) starts.push(at);
  }
  return starts;
}

/** A model that repeats an edit must hear that it is made, or it goes on to copy the new text over itself. */
function missing(path: string, text: string, old: string, given: string): Match {
  const lines = text.split('\n');
  const made = given.trim() !== '' && looseMatches(lines, given.replace(/\n$/, '').split('\n')).length === 1;
  const closest = nearMiss(lines, old.replace(/\n$/, '').split('\n'));
  const next = closest
    ? `Copy it from the closest text, ${closest}`
    : 'Read the file, and copy the text exactly.';
  const looksMade = given.trim() !== '' && text.includes(given);
  return { refusal: `The old text is not in ${path}. ${made ? ALREADY_MADE : ''}${next}`, looksMade };
}

/** Matches whole lines whose tabs were typed as spaces. Absent if no lines are alike. */
function matchByLines(path: string, text: string, old: string, next: string): Match | undefined {
  const lines = text.split('\n');
  const ended = old.endsWith('\n');
  const wanted = (ended ? old.slice(0, -1) : old).split('\n');
  const [first, ...others] = looseMatches(lines, wanted);
  if (first === undefined) return undefined;
  if (others.length > 0)
    return ambiguous(
      path,
      [first, ...others].map((index) => index + 1),
    );
  const actual = lines.slice(first, first + wanted.length);
  const retabbed = retab(actual, wanted, next.split('\n'));
  if (!retabbed) {
    return {
      refusal: `The old text differs from ${path} in whitespace. Copy it from ${excerpt(lines, first, wanted.length)}`,
    };
  }
  const start = lines.slice(0, first).reduce((length, line) => length + line.length + 1, 0);
  const end = Math.min(text.length, start + actual.join('\n').length + Number(ended));
  return { start, end, text: retabbed.join('\n') };
}

function findMatch(path: string, source: Source, old: string, next: string): Match {
  const text = toLf(source.text);
  const starts = exactMatches(source, text, old);
  if (starts.length > 1)
    return ambiguous(
      path,
      starts.map((start) => linesOf(text.slice(0, start)).length),
    );
  const [start] = starts;
  if (start !== undefined) return { start, end: start + old.length, text: next };
  return (
    matchByLines(path, text, old, next) ??
    (source.legacy ? undefined : matchReflowed(text, old, next)) ??
    missing(path, text, old, next)
  );
}

function objection(path: string, source: Source, old: string, next: string): string | undefined {
  if (old === '' && source.text !== '') return `The old text is empty. Quote the lines of ${path} to change.`;
  if (old === next)
    return `The old and new text are the same, so ${path} would not change. Give the new text, or submit if it is right.`;
  if (source.legacy && !isAscii(old + next)) {
    return `${path} is not UTF-8, so only its ASCII text can be edited. Keep other characters out of the old and new text.`;
  }
  if (!old.isWellFormed()) return `The old text holds half a character. Copy it again from ${path}.`;
  return damageIn(path, next, source.text) ?? placeholderIn(path, source.text, old, next);
}

/** Replaces the one place where `old` stands. Line endings, the BOM and all other bytes stay as they are. */
export function replaceText(path: string, current: Uint8Array, old: string, next: string): Edited {
  const source = sourceOf(current);
  if (!source) return notText(path);
  const [wanted, given] = [toLf(withoutBom(old)), toLf(withoutBom(next))];
  const refusal = objection(path, source, wanted, given);
  if (refusal) return { refusal };
  const match =
    source.text === '' && wanted === ''
      ? { start: 0, end: 0, text: given }
      : findMatch(path, source, wanted, given);
  if ('refusal' in match) return match;
  const [start, end] = [positionIn(source.text, match.start), positionIn(source.text, match.end)];
  const ending = endingAt(source.text, Math.max(start, end - 1));
  return {
    bytes: splice(source, start, end, withEndingsOf(source.text.slice(start, end), match.text, ending)),
  };
}
