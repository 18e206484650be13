import { distance } from 'fastest-levenshtein';

/** What `Task_ID`, `task-id`, `taskId` and their full-width forms have in common. */
export const keyShape = (key: string): string =>
  key
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_-]/g, '');

const sorted = (word: string): string => [...word].sort().join('');

function isSlip(typed: string, known: string): boolean {
  if (known.length < 4) return false;
  const apart = distance(typed, known);
  return apart <= 1 || (apart === 2 && (known.length >= 8 || sorted(typed) === sorted(known)));
}

/** The known word of which `typed` is most likely a misspelling. */
export function nearMiss(typed: string, known: Iterable<string>): string | undefined {
  const shape = keyShape(typed);
  const apart = (word: string): number => distance(shape, keyShape(word));
  return [...known].filter((word) => isSlip(shape, keyShape(word))).sort((a, b) => apart(a) - apart(b))[0];
}

/** Looks words up by any of their spellings, which are given as comma-separated text. */
export function spellings<Word extends string>(table: Partial<Record<Word, string>>): Map<string, Word> {
  const rows = Object.entries(table) as [Word, string][];
  return new Map(
    rows.flatMap(([word, others]) =>
      [word, ...others.split(',').filter(Boolean)].map((spelling) => [keyShape(spelling), word] as const),
    ),
  );
}
