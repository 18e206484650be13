import { pacer } from '../../system/pace';
import type { CodeFunction } from './outline';

/** A function and its file. */
export interface Placed extends CodeFunction {
  path: string;
}

export interface Likeness {
  copy: Placed;
  original: Placed;
  percent: number;
}

/** Bounds the comparisons that one run of tokens can cause, and so keeps a scan linear. */
const HOLDERS_PER_RUN = 24;

/** The share of two sorted fingerprints that they have in common. It gives 0 early, once `floor` is out of reach. */
function similarity(a: number[], b: number[], floor: number): number {
  const needed = (floor * (a.length + b.length)) / 200;
  let [i, j, shared] = [0, 0, 0];
  while (i < a.length && j < b.length) {
    if (shared + Math.min(a.length - i, b.length - j) < needed) return 0;
    const order = (a[i] ?? 0) - (b[j] ?? 0);
    if (order === 0) shared++;
    if (order <= 0) i++;
    if (order >= 0) j++;
  }
  return (200 * shared) / (a.length + b.length);
}

const overlap = (a: Placed, b: Placed): boolean =>
  a.path === b.path && a.line <= b.endLine && b.line <= a.endLine;

/** The candidate most like `copy`, if any is more than `percent` like it. */
export function mostAlike(copy: Placed, candidates: Iterable<Placed>, percent: number): Likeness | undefined {
  let best: Likeness | undefined;
  for (const original of candidates) {
    if (!copy.fingerprint || !original.fingerprint) continue;
    const floor = best?.percent ?? percent;
    const found = similarity(copy.fingerprint, original.fingerprint, floor);
    if (found > floor) best = { copy, original, percent: found };
  }
  return best;
}

/** Like `mostAlike`, among the functions of one commit: none is a copy of itself, or of one around it. */
export function originalOf(copy: Placed, functions: Placed[], percent: number): Likeness | undefined {
  return mostAlike(
    copy,
    functions.filter((other) => !overlap(copy, other)),
    percent,
  );
}

/**
 * Each function that is more than `percent` like an earlier one. Two such functions must share one of their
 * rarest runs, so only those are indexed.
 */
export async function findDuplicates(functions: Placed[], percent: number): Promise<Likeness[]> {
  const pace = pacer();
  const counts = new Map<number, number>();
  for (const { fingerprint = [] } of functions) {
    for (const run of fingerprint) counts.set(run, (counts.get(run) ?? 0) + 1);
    await pace();
  }
  const holders = new Map<number, Placed[]>();
  const found: Likeness[] = [];
  for (const copy of functions) {
    const runs = copy.fingerprint ?? [];
    const rarest = [...Map.groupBy(runs, (run) => counts.get(run) ?? 0)]
      .sort(([a], [b]) => a - b)
      .flatMap(([, group]) => group)
      .slice(0, Math.floor(runs.length * (1 - percent / (200 - percent))) + 1)
      .filter((run) => counts.get(run) !== 1);
    const candidates = new Set(rarest.flatMap((run) => holders.get(run) ?? []));
    for (const run of rarest) {
      const held = holders.get(run) ?? [];
      if (held.length < HOLDERS_PER_RUN) holders.set(run, [...held, copy]);
    }
    const likeness = originalOf(copy, [...candidates], percent);
    if (likeness) found.push(likeness);
    await pace();
  }
  return found;
}
