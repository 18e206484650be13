import { type Block, before, blocks, captures, has, matches, tally } from '../lines';
import { pythonError } from '../python-error';
import type { Fault, Reader } from '../reading';

const summary =
  /^(?:=+ )?((?:\d+ [a-z ]+, )*(?:\d+ (?:passed|failed|skipped|deselected|xfailed|xpassed|warnings?|errors?|rerun|subtests \w+)|no tests ran)) in [\d.]+s\b/;

const entryLine = /^(?:(FAILED|ERROR) |SUBFAILED([[(].*?[\])]) (?=[^\s(]\S*::))(.+)/;

/** A line of the short summary. */
interface Entry {
  verdict: string;
  /** Such as `[message] (i=1)`. */
  subtest?: string;
  nodeId: string;
  message: string;
}

/** pytest says that a unittest method passed, however many of its subtests failed. */
function passedWithFailedSubtests(entries: Entry[]): Set<string> {
  const ids = new Set(entries.filter(({ subtest }) => subtest).map(({ nodeId }) => nodeId));
  for (const { verdict, subtest, nodeId } of entries)
    if (!subtest && verdict === 'FAILED') ids.delete(nodeId);
  return ids;
}

/** Splits `file::name[parameters] - message`, where the parameters may hold ` - ` too. */
function splitEntry(entry: string): { nodeId: string; message: string } {
  const [dash, bracket] = [entry.indexOf(' - '), entry.indexOf('[')];
  const end = bracket >= 0 && bracket < dash ? entry.indexOf('] - ', bracket) + 1 : dash;
  return end > 0
    ? { nodeId: entry.slice(0, end), message: entry.slice(end + 3) }
    : { nodeId: entry, message: '' };
}

const detailKey = (verdict: string, title: string): string => `${verdict} ${title.replaceAll('::', '.')}`;

/** Tracebacks by heading, last first: a heading leaves out the file, so several may share one. */
function detailsOf(sections: Block[]): Map<string, string[][]> {
  const details = new Map<string, string[][]>();
  const tracebacks = sections
    .filter(({ head }) => head[1] === 'FAILURES' || head[1] === 'ERRORS')
    .flatMap(({ body }) => blocks(body, /^_+ (ERROR (?:at \w+ of|collecting) )?([^_ ].*|_\S.*) _+$/));
  for (const { head, body } of tracebacks.reverse()) {
    const key = detailKey(head[1] ? 'ERROR' : 'FAILED', head[2] ?? '');
    const traceback = before(body, /^-+ Captured /);
    if (!details.get(key)?.push(traceback)) details.set(key, [traceback]);
  }
  return details;
}

export const readPytest: Reader = (lines) => {
  const summaries = captures(lines, summary);
  if (summaries.length === 0) return undefined;
  const sections = blocks(lines, /^=+ (\S.*) =+$/, summary);
  const details = detailsOf(sections);
  const entries = sections
    .filter(({ head }) => head[1] === 'short test summary info')
    .flatMap(({ body }) => matches(body, entryLine))
    .map(([, verdict = 'FAILED', subtest, entry = '']): Entry => ({
      verdict,
      subtest,
      ...splitEntry(entry),
    }));
  const faults = entries.flatMap(({ verdict, subtest, nodeId, message }): Fault | [] => {
    const [file = '', ...names] = nodeId.split('::');
    const name = names.join('::') + (subtest ? ` ${subtest}` : '');
    const traceback = details.get(detailKey(verdict, name || file))?.pop();
    if (/^contains \d+ failed subtest/.test(traceback?.[0] ?? message)) return [];
    const cause = traceback ? pythonError(traceback) : { actual: message || 'failed' };
    return name ? { kind: 'test', file, name, passedId: nodeId, ...cause } : { kind: 'load', file, ...cause };
  });
  const failures = tally(summaries, 'failed') + tally(summaries, 'errors?');
  const subtests = entries.filter(({ subtest }) => subtest).length;
  const spoiled = passedWithFailedSubtests(entries);
  const passedIds = captures(lines, /^([^\s:]+::.*) PASSED\b/).filter((id) => !spoiled.has(id));
  // A subtest is in the totals only while it fails, so counting it would make its repair look like a lost test.
  const tests = {
    passed: Math.max(0, tally(summaries, 'passed') + tally(summaries, 'xpassed') - spoiled.size),
    failed: Math.max(0, failures - subtests + spoiled.size),
    skipped: tally(summaries, 'skipped') + tally(summaries, 'xfailed'),
    passedIds: passedIds.length > 0 ? passedIds : undefined,
    files: captures(lines, /^([^\s:]+\.py)(?:::| [.FEsxXu][.FEsxXuy-]*(?: |$))/),
  };
  const complete =
    entries.length === failures &&
    captures(lines, /^=+ (test session starts) /).length <= summaries.length &&
    !has(lines, /^FAIL Required test coverage/);
  return { tool: 'pytest', faults, tests, complete, stoppedEarly: has(lines, /^(!{3,} |INTERNALERROR>)/) };
};
