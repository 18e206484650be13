import { distance } from 'fastest-levenshtein';
import { clip } from '../../../domain/text';

const MAX_LINES = 60;
const MAX_LINE_LENGTH = 400;
/** A file this short costs less to show than to ask for. */
const FEW_LINES = 10;
const MARGIN = 2;
const LEAST_LIKENESS = 0.5;

/** Where the most text of `wanted` lines up with whole lines of the file. */
function bestAlignment(lines: string[], wanted: string[]): number | undefined {
  const offsets = new Map(wanted.map((line, index) => [line, index]));
  const scores = new Map<number, number>();
  lines.forEach((line, index) => {
    const offset = offsets.get(line);
    if (offset === undefined || !/[\p{L}\p{N}]/u.test(line)) return;
    scores.set(index - offset, (scores.get(index - offset) ?? 0) + line.length);
  });
  return [...scores].sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** Where the longest line of `wanted` has its closest likeness. */
function bestLikeness(lines: string[], wanted: string[]): number | undefined {
  const longest = wanted.reduce((a, b) => (b.length > a.length ? b : a));
  const probe = longest.slice(0, MAX_LINE_LENGTH);
  const scores = lines.map((whole) => {
    const line = whole.slice(0, MAX_LINE_LENGTH);
    return line.includes(probe) ? 1 : 1 - distance(line, probe) / Math.max(line.length, probe.length);
  });
  const best = scores.reduce((a, b) => Math.max(a, b));
  return best < LEAST_LIKENESS ? undefined : scores.indexOf(best) - wanted.indexOf(longest);
}

/** Lines as they are, so that the model can copy them without reading the file again. */
export function excerpt(lines: string[], start: number, count: number): string {
  const from = Math.max(0, start - MARGIN);
  // What follows the last line break is no line.
  const length = lines.length > 1 && lines.at(-1) === '' ? lines.length - 1 : lines.length;
  const shown = lines.slice(from, Math.min(start + count + MARGIN, from + MAX_LINES, length));
  const text = shown.map((line) => clip(line, MAX_LINE_LENGTH).toWellFormed()).join('\n');
  return `lines ${from + 1}-${from + shown.length}:\n${text}`;
}

export function nearMiss(lines: string[], wanted: string[]): string | undefined {
  const have = lines.map((line) => line.trim());
  const want = wanted.map((line) => line.trim());
  const start = bestAlignment(have, want) ?? bestLikeness(have, want);
  if (start !== undefined) return excerpt(lines, start, wanted.length);
  return lines.length <= FEW_LINES ? excerpt(lines, 0, lines.length) : undefined;
}
