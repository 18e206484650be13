const unspaced = (text: string): string => text.replace(/\s/g, '');
const wordsOf = (text: string): string => text.match(/[\p{L}\p{N}_]+/gu)?.join(' ') ?? '';
const restOfLine = (text: string): string => unspaced(text.split('\n', 1)[0] ?? '');

/** Splits `old` around what `next` changes. The changed part begins with a visible character, which anchors it. */
function difference(old: string, next: string): { head: string; from: string; to: string; tail: string } {
  const [a, b] = [Array.from(old), Array.from(next)];
  const shorter = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < shorter && a[head] === b[head]) head++;
  while (head + tail < shorter && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  while (head > 0 && (head + tail === a.length || !a[head]?.trim())) head--;
  const middle = (letters: string[]): string => letters.slice(head, letters.length - tail).join('');
  return {
    head: a.slice(0, head).join(''),
    from: middle(a),
    to: middle(b),
    tail: a.slice(a.length - tail).join(''),
  };
}

/** Where the visible character with this number stands. */
function placeOfVisible(text: string, number: number): number {
  let seen = 0;
  for (const { index } of text.matchAll(/\S/g)) if (seen++ === number) return index;
  return text.length;
}

/**
 * Places a change within one line, when only the layout of the text around it was misquoted, as by joining lines.
 * The file keeps its own layout, so nothing is guessed.
 */
export function matchReflowed(
  text: string,
  old: string,
  next: string,
): { start: number; end: number; text: string } | undefined {
  const [have, want] = [unspaced(text), unspaced(old)];
  const at = have.indexOf(want);
  const { head, from, to, tail } = difference(old, next);
  if (at === -1 || at !== have.lastIndexOf(want) || !from || (from + to).includes('\n')) return undefined;
  const found = text.slice(placeOfVisible(text, at), placeOfVisible(text, at + want.length));
  if (wordsOf(found) !== wordsOf(old)) return undefined;
  const start = placeOfVisible(text, at + unspaced(head).length);
  const end = start + from.length;
  // If the file's line goes on where the model's ends, a new comment would swallow the rest.
  const endsEarly = tail.includes('\n') && restOfLine(text.slice(end)).length > restOfLine(tail).length;
  return text.startsWith(from, start) && !endsEarly ? { start, end, text: to } : undefined;
}
