import { blocks, has } from '../lines';
import type { Reader } from '../reading';
import { scriptError } from '../script-error';
import { faultOf, figure, totals } from './node-test';

interface SpecResult {
  mark: string;
  /** The line after its mark, which the list of failing tests repeats. */
  title: string;
  name: string;
  isParent: boolean;
  printed: string[];
}

/** Skipped or to do. A test that is expected to fail counts, and its mark says whether it did. */
const isExcused = (title: string): boolean => /ms\) # (?!EXPECTED FAILURE)/.test(title);
const untimed = (title: string): string => title.replace(/ \([\d.]+ms\)( # .*)?$/, '');

function specTree(lines: string[]): SpecResult[] {
  const results: SpecResult[] = [];
  const open: string[] = [];
  let [printed, isListing]: [string[], boolean] = [[], false];
  for (const line of lines) {
    const [, indent = '', mark, title = ''] = /^( *)([▶✔✖﹣⚠]) (.*)/.exec(line) ?? [];
    if (line === '✖ failing tests:' || (isListing && !mark && line.startsWith('test at '))) {
      isListing = true;
      printed = [line];
    } else if (isListing && mark && (indent || printed.at(-1)?.startsWith('test at '))) printed = [];
    else if (!mark) printed.push(line);
    else {
      const depth = Math.floor(indent.length / 2);
      const name = [...open.slice(0, depth), untimed(title)].join(' > ');
      if (mark !== '▶') results.push({ mark, title, name, isParent: open.length > depth, printed });
      open.splice(depth, Infinity, ...(mark === '▶' ? [title] : []));
      [printed, isListing] = [[], false];
    }
  }
  return results;
}

export const readNodeSpec: Reader = (lines) => {
  if (!has(lines, /^ℹ duration_ms /)) return undefined;
  const results = specTree(lines);
  const failing = results.filter(({ mark, title }) => mark === '✖' && !isExcused(title));
  const unlisted = new Map<string, SpecResult[]>();
  for (const result of failing.toReversed()) {
    if (!unlisted.get(result.title)?.push(result)) unlisted.set(result.title, [result]);
  }
  const listed = blocks(lines, /^test at (.+)/, /^[^\s✖⚠]/).filter(({ body }) => !isExcused(body[0] ?? ''));
  const faults = listed.flatMap(({ head, body: [first = '', ...error] }) => {
    const result = unlisted.get(first.slice(2))?.pop();
    return result ? [faultOf(result.name, head[1] ?? '', scriptError(error), result.printed)] : [];
  });
  const passed = results.filter(
    ({ mark, title, isParent }) => mark === '✔' && !isParent && !isExcused(title),
  );
  const tests = totals(
    lines,
    'ℹ',
    passed.map(({ name }) => name),
  );
  const complete =
    results.length === figure(lines, 'ℹ', 'tests') + figure(lines, 'ℹ', 'suites') &&
    failing.length >= tests.failed &&
    faults.length === listed.length &&
    [...unlisted.values()].flat().every(({ isParent }) => isParent);
  return { tool: 'node:test', faults, tests, complete };
};
