import { mapInSlices } from '../../vault/slices';

/** An unfinished task, and the longest chain that is known to start with it. */
interface Start {
  path: string;
  length: number;
  next?: Start;
  /** How many of its dependents have yet to be measured. */
  waiting: number;
}

/** The longest chain among `paths`, in the order it runs. What leads into a cycle has no length, and is left out. */
export async function longestChain(
  paths: string[],
  dependenciesOf: (path: string) => string[],
): Promise<string[]> {
  const starts = new Map<string, Start>();
  const all = await mapInSlices(paths, (path) => {
    const start: Start = { path, length: 1, waiting: 0 };
    starts.set(path, start);
    return start;
  });
  const before = ({ path }: Start): Start[] =>
    dependenciesOf(path).flatMap((other) => starts.get(other) ?? []);
  await mapInSlices(all, (start) => before(start).forEach((earlier) => earlier.waiting++));
  // It grows while it is walked.
  const measured = all.filter(({ waiting }) => waiting === 0);
  let longest: Start | undefined;
  await mapInSlices(measured, (start) => {
    if (start.length > (longest?.length ?? 0)) longest = start;
    for (const earlier of before(start)) {
      if (start.length >= earlier.length) [earlier.length, earlier.next] = [start.length + 1, start];
      if (--earlier.waiting === 0) measured.push(earlier);
    }
  });
  const chain: string[] = [];
  for (let start = longest; start; start = start.next) chain.push(start.path);
  return chain;
}
