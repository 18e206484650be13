import { rarity, termsOf } from '../../vault/search/terms';
import type { Clues } from '../clues';

/** What speaks for each of some items, and how much that counts. */
type Signal = [weight: number, values: number[]];

/** Terms or names, each with a weight or a count. */
export type Amounts = Map<string, number>;

export const evenly = (keys: Iterable<string>, amount = 1): Amounts =>
  new Map(Array.from(keys, (key) => [key, amount]));

/** The keys that the items hold. Each is worth more the fewer hold it. */
export function worthOf(items: Amounts[], weights: Amounts): Amounts {
  const holders: Amounts = new Map();
  for (const held of items)
    for (const key of held.keys()) if (weights.has(key)) holders.set(key, (holders.get(key) ?? 0) + 1);
  return new Map(
    Array.from(holders, ([key, count]) => [key, (weights.get(key) ?? 0) * rarity(count, items.length)]),
  );
}

/** Sums, for each item, what its keys are worth. `share` says how much a key's amount in an item counts. */
export function weighed(
  items: Amounts[],
  weights: Amounts,
  share = (amount: number, _item: number) => amount,
): number[] {
  const worth = worthOf(items, weights);
  return items.map((held, at) => {
    let sum = 0;
    if (worth.size > 0) held.forEach((amount, key) => (sum += (worth.get(key) ?? 0) * share(amount, at)));
    return sum;
  });
}

/** Adds up signals, each as a share of its best. */
export function combine(...signals: Signal[]): number[] {
  const sums: number[] = [];
  for (const [weight, values] of signals) {
    const top = values.reduce((most, value) => Math.max(most, value), 0) || 1;
    values.forEach((value, at) => (sums[at] = (sums[at] ?? 0) + (weight * value) / top));
  }
  return sums;
}

export interface Counted {
  counts: Amounts;
  terms: string[];
}

export function counted(terms: string[]): Counted {
  const counts: Amounts = new Map();
  for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
  return { counts, terms };
}

/** The text with the counts of only those terms, which is quicker to score. */
export function narrowed({ counts, terms }: Counted, wanted: string[]): Counted {
  const held: Amounts = new Map();
  for (const term of wanted) {
    const count = counts.get(term);
    if (count) held.set(term, count);
  }
  return { counts: held, terms };
}

/** BM25. A term that a text of the usual length holds `half` times counts half. */
export function textScores(texts: Counted[], weights: Amounts, half = 1.2): number[] {
  const usual = texts.reduce((sum, { terms }) => sum + terms.length, 1) / texts.length;
  const halves = texts.map(({ terms }) => half * (0.5 + (0.5 * terms.length) / usual));
  return weighed(
    texts.map(({ counts }) => counts),
    weights,
    (count, at) => count / (count + (halves[at] ?? half)),
  );
}

/** The names that the task writes as code, each as one term. */
export const wholeNames = ({ names }: Clues): Amounts =>
  evenly([...names].flatMap((name) => termsOf(name).slice(0, 1)));

/** By the pairs of terms that stand side by side, as they do in the request. */
export function phraseScores(texts: Counted[], { followers }: Clues): number[] {
  const phrases = texts.map(({ terms }) => {
    const own: Amounts = new Map();
    terms.forEach((term, at) => {
      const next = terms[at + 1] ?? '';
      if (followers.get(term)?.has(next)) own.set(`${term} ${next}`, 1);
    });
    return own;
  });
  return weighed(phrases, evenly(phrases.flatMap((own) => [...own.keys()])));
}

/** The most that the different terms of any one stretch of `length` are worth. */
export function bestStretch(terms: string[], worth: Amounts, length: number): number {
  const inView: Amounts = new Map();
  let [sum, best] = [0, 0];
  const count = (term: string, step: number): void => {
    const amount = worth.get(term);
    if (!amount) return;
    const before = inView.get(term) ?? 0;
    inView.set(term, before + step);
    if (before === 0 || before + step === 0) sum += step * amount;
  };
  terms.forEach((term, at) => {
    if (at >= length) count(terms[at - length] ?? '', -1);
    count(term, 1);
    best = Math.max(best, sum);
  });
  return best;
}
