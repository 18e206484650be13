import { isOwn, placeOf } from '../frames';
import { blocks, captures, has, matches } from '../lines';
import { type Cause, diagnostic, type Fault, type Reader } from '../reading';

const packageResult = /^(ok {2}|FAIL|\? {3})\t(\S+)(.*)/;
const testResult = /^ *--- (PASS|FAIL|SKIP): (\S+) \(/;
const crash = /^(?:panic|fatal error): /;

/** The compiler and vet print no totals, and stop at a package that does not build: never complete. */
export const readGoBuild: Reader = (lines) => {
  const faults = blocks(lines, /^(?:vet: )?([^\s:]+\.go):(\d+):\d+: (.*)/, /^(?!\t)/).map(
    ({ head: [, file, line, message = ''], body }) =>
      diagnostic(file, line, message, body.join(' ') || undefined),
  );
  return faults.length > 0
    ? { tool: 'go', faults, complete: false, stoppedEarly: has(lines, /^# \S+/) }
    : undefined;
};

/** What each test logged: under its result, or with -v under the line that starts or resumes it. */
function logsOf(lines: string[]): Map<string, string[]> {
  const logs = new Map<string, string[]>();
  for (const { head, body } of blocks(
    lines,
    /^ *(?:--- \w+:|=== (?:RUN|CONT|NAME|ATTR|ARTIFACTS)) +(\S+)/,
    /^\S/,
  )) {
    const log = logs.get(head[1] ?? '') ?? [];
    for (const line of body) log.push(line.trim());
    logs.set(head[1] ?? '', log);
  }
  return logs;
}

function loggedError(log: string[]): Cause {
  const [first] = matches(log, /^(\S+\.go):(\d+):/);
  const text = log
    .filter((line) => !/^(Error Trace|Test):/.test(line))
    .map((line) => line.replace(/^\S+\.go:\d+:/, ''));
  return {
    actual: text.join(' ').trim() || 'failed',
    place: first && { file: first[1] ?? '', line: first[2] },
  };
}

function crashFault(lines: string[], name: string): Fault[] {
  return blocks(lines, crash)
    .slice(0, 1)
    .map(({ head, body }) => ({
      kind: 'test',
      name,
      actual: head.input.replace(/ \[recovered.*/, ''),
      place: captures(body, /^\t(\S+:\d+)/)
        .map(placeOf)
        .find(isOwn),
    }));
}

function packageFaults(lines: string[], path: string): Fault[] {
  const logs = logsOf(lines);
  const failed = captures(lines, /^ *--- FAIL: (\S+) \(/);
  const parents = new Set(failed.map((name) => name.slice(0, Math.max(0, name.lastIndexOf('/')))));
  const crashed = has(lines, crash) ? failed.pop() : undefined;
  const faults = failed
    .filter((name) => !parents.has(name) || logs.get(name)?.some(Boolean))
    .map((name): Fault => ({ kind: 'test', name: `${path} ${name}`, ...loggedError(logs.get(name) ?? []) }));
  return [...faults, ...crashFault(lines, `${path} ${crashed ?? ''}`.trim())];
}

export const readGoTest: Reader = (lines) => {
  // A package's result follows its output, so blocks are cut from the end.
  const packages = blocks(lines.toReversed(), packageResult)
    .reverse()
    .map(({ head: [, verdict, path = '', note = ''], body }) => {
      const output = body.reverse();
      const faults = verdict === 'FAIL' ? packageFaults(output, path) : [];
      // Only a test binary that reached its end prints a bare FAIL.
      const complete =
        verdict !== 'FAIL' ||
        (faults.length > 0 &&
          output.lastIndexOf('FAIL') > output.findLastIndex((line) => testResult.test(line)));
      const passed = captures(output, /^ *--- PASS: (\S+) \(/).map((name) => `${path} ${name}`);
      return {
        faults,
        complete,
        passed,
        crashed: verdict === 'FAIL' && has(output, crash),
        isEmpty: note.includes('[no test'),
      };
    });
  if (packages.length === 0) return undefined;
  const faults = packages.flatMap((result) => result.faults);
  const passedIds = packages.flatMap((result) => result.passed);
  const skipped = captures(lines, /^ *--- (SKIP): /).length;
  // Without -v, passes are not printed and cannot be counted.
  const isCounted = has(lines, /^=== RUN /) || packages.every(({ isEmpty }) => isEmpty);
  const ended =
    lines.findLastIndex((line) => packageResult.test(line)) >
    lines.findLastIndex((line) => testResult.test(line));
  return {
    tool: 'go',
    faults,
    tests: isCounted ? { passed: passedIds.length, failed: faults.length, skipped, passedIds } : undefined,
    stoppedEarly: packages.some(({ crashed }) => crashed) || has(lines, /^FAIL\t.*\[(build|setup) failed\]$/),
    complete: ended && packages.every(({ complete }) => complete),
  };
};
