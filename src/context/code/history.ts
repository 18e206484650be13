import { LOCAL_ONLY } from '../../repo/git/command';
import type { Repository } from '../../repo/git/repository';
import { rarity, termsOf } from '../../vault/search/terms';

const MOST_COMMITS = 400;
/** A sweeping commit says nothing about any one file. */
const MOST_FILES = 12;
const HALF_LIFE_COMMITS = 40;
const LATEST_COMMITS = 6;

export interface PastChange {
  terms: Set<string>;
  paths: string[];
}

/** Newest first. A history that cannot be read is an empty one. */
export async function historyOf(repo: Repository, commit: string): Promise<PastChange[]> {
  const flags = ['--no-merges', '--no-renames', '--name-only', '-z', '--format=%x01%s'];
  const log = await repo.git(['log', `-${MOST_COMMITS}`, ...flags, commit, '--'], LOCAL_ONLY).catch(() => '');
  return log.split('\x01').flatMap((entry) => {
    const [subject = '', ...paths] = entry.split(/\0\n?/).filter(Boolean);
    return paths.length > 0 && paths.length <= MOST_FILES ? { terms: new Set(termsOf(subject)), paths } : [];
  });
}

function spread(
  history: PastChange[],
  weigh: (change: PastChange, age: number) => number,
): Map<string, number> {
  const sums = new Map<string, number>();
  history.forEach((change, age) => {
    const share = weigh(change, age) / Math.sqrt(change.paths.length);
    for (const path of change.paths) sums.set(path, (sums.get(path) ?? 0) + share);
  });
  return new Map([...sums].map(([path, sum]) => [path, Math.sqrt(sum)]));
}

/** How much each file has been worked on of late. */
export const activity = (history: PastChange[]): Map<string, number> =>
  spread(history, (_, age) => 0.1 + 0.5 ** (age / HALF_LIFE_COMMITS));

/** The files of the last few commits. A task often goes on from them. */
export const latest = (history: PastChange[]): Map<string, number> =>
  new Map(
    history
      .slice(0, LATEST_COMMITS)
      .flatMap(({ paths }, age) => paths.map((path): [string, number] => [path, 0.6 ** age]))
      .reverse(),
  );

/** How much each file was changed by commits whose subjects read like the task. */
export function precedents(history: PastChange[], terms: Map<string, number>): Map<string, number> {
  const weights = [...terms].map(([term, weight]) => {
    const holders = history.filter((change) => change.terms.has(term)).length;
    return { term, weight: weight * rarity(holders, history.length) };
  });
  const likeness = (change: PastChange): number =>
    weights.reduce((sum, { term, weight }) => sum + (change.terms.has(term) ? weight : 0), 0);
  return spread(history, (change) => likeness(change) ** 3 / change.terms.size || 0);
}
