import { pacer } from '../system/pace';

/** How many notes are handled between two looks at the clock. */
export const SLICE = 64;

/** Shared, because one pass over a project's tasks follows another on the same thread. */
export const pace = pacer();

/** Maps a list that may hold every task of a project, and leaves the window responsive. */
export async function mapInSlices<T, R>(
  items: readonly T[],
  map: (item: T, index: number) => R,
): Promise<R[]> {
  const results: R[] = [];
  for (const item of items) {
    if (results.push(map(item, results.length)) % SLICE === 0) await pace();
  }
  return results;
}
