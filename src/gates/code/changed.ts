import type { FileChange, TreeEntry } from '../../domain/change';
import type { Finding } from '../../domain/finding';
import { clip, plural } from '../../domain/text';
import type { FileOutline } from '../../repo/code/outline';
import { isSource } from '../../repo/code/source-tree';
import { isOtherCode, listOf, onceEach } from '../files';
import { fail, type GateInput, type GateOutcome, pass, skipped } from '../gate';

export interface ChangedSource {
  /** The path after the change, or the deleted one. */
  path: string;
  oldPath?: string;
  before?: FileOutline;
  after?: FileOutline;
}

export interface ChangedCode {
  changes: FileChange[];
  sources: ChangedSource[];
}

/** Samples that tests read as data, and templates, are often not valid code on purpose. */
export const isSample = (path: string): boolean =>
  /(^|\/)(_*fixtures?_*|test-?data|__snapshots__)\/|\{\{/.test(path);

export async function changedCode({ repo, code, base, commit }: GateInput): Promise<ChangedCode> {
  const changes = await repo.changes(base, commit);
  const outline = async (entry?: TreeEntry): Promise<FileOutline | undefined> =>
    entry && isSource(entry) ? code.outline(entry) : undefined;
  const all = await Promise.all(
    changes.map(async ({ path, before, after }) => ({
      path,
      oldPath: before?.path,
      before: await outline(before),
      after: await outline(after),
    })),
  );
  return { changes, sources: all.filter(({ before, after }) => before ?? after) };
}

/** Says which changed code a gate could not read. */
function unread({ changes }: ChangedCode): string {
  const paths = changes.map(({ path }) => path).filter((path) => isOtherCode(path));
  return paths.length === 0
    ? ''
    : ` Did not apply to ${clip(paths.join(', '), 120)}: not a language that Reins reads.`;
}

export function notApplied(changed: ChangedCode): GateOutcome {
  return skipped(
    unread(changed).trim() || 'Did not apply: no TypeScript, JavaScript, Python, Go or Rust changed.',
  );
}

/** Passes with `clean` as evidence, or fails with the number of faults, each a `noun`. */
export function outcomeOf(
  changed: ChangedCode,
  findings: Finding[],
  words: { clean: string; noun: string },
): GateOutcome {
  if (findings.length === 0) return pass(words.clean + unread(changed));
  const places = listOf(findings.map(({ location }) => location));
  return fail(`${plural(findings.length, words.noun)}: ${places}.${unread(changed)}`, findings);
}

/** The items of `after` that have no partner of the same key in `before`. */
export function newIn<T>(after: T[], before: T[], keyOf: (item: T) => string): T[] {
  const isOld = onceEach(before.map(keyOf));
  return after.filter((item) => !isOld(keyOf(item)));
}
