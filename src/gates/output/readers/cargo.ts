import { isOwn, placeOf } from '../frames';
import { before, blocks, captures, has, matches, tally } from '../lines';
import { type Cause, diagnostic, type Fault, type Reader } from '../reading';

/** Never complete: rustc stops at the first phase that fails, and cargo at the first crate. */
export const readCargoBuild: Reader = (lines) => {
  const faults = blocks(lines, /^error(?:\[(E\d+)\])?: (.*)/, /^$/).flatMap(
    ({ head: [, code, message = ''], body }) =>
      matches(body.slice(0, 1), /^ *--> (.+):(\d+):\d+$/).map(([, file, line]) => {
        const [label] = captures(body, /^ *\|[ |_-]*\^+[ ^-]* (\w.*)/);
        const [help] = captures(body, /^(?: *= )?help: (?!for further|to override)(.*)/);
        return diagnostic(file, line, [code, message, label && `(${label})`].filter(Boolean).join(' '), help);
      }),
  );
  return faults.length > 0 ? { tool: 'cargo', faults, complete: false, stoppedEarly: true } : undefined;
};

function panicOf(name: string, output: string[]): Cause {
  const [panic] = blocks(output, /^thread '.* panicked at (.+):$/);
  const message = before(panic?.body ?? output, /^(stack backtrace:|note: run with)/);
  const frames = [
    panic?.head[1] ?? '',
    ...captures(output, /^(?: +|note: test did not panic as expected )at (\S+)$/),
    // Since edition 2024, examples run from one temporary file, so only the name says where this one is.
    name.replace(/^(.+?\.(?:rs|md)) - .*\(line (\d+)\)$/, '$1:$2'),
  ];
  const actual = message
    .join(' ')
    .trim()
    .replace(/^assertion `left (\S+) right` failed:?/, 'not $1,');
  return { actual: actual || 'failed', place: frames.map(placeOf).find(isOwn) };
}

/** A documentation test's name holds its line. */
const stableName = (target: string, name: string): string =>
  `${target} ${name.replace(/ \(line \d+\)/, '')}`.trim();

/** One test binary. Its name, without the hash, tells apart the crates of a workspace. */
function readTarget(title: string, lines: string[]): { faults: Fault[]; passed: string[] } {
  const target = /([\w-]+)-[\da-f]{16}/.exec(title)?.[1] ?? title;
  const outputs = new Map(
    blocks(lines, /^---- (.+) stdout ----$/, /^failures:$/).map(({ head, body }) => [head[1], body]),
  );
  const failed = blocks(lines, /^failures:$/, /^(?! {4}\S)/).flatMap(({ body }) =>
    body.map((line) => line.trim()),
  );
  const causes = new Map([...new Set(failed)].map((name) => [name, panicOf(name, outputs.get(name) ?? [])]));
  return {
    faults: [...causes].map(([name, cause]) => ({ kind: 'test', name: stableName(target, name), ...cause })),
    // The list of failures names a test without its mode.
    passed: captures(lines, /^test (.+?)(?: - (?:should panic|compile fail|compile))? \.\.\. ok$/).map(
      (name) => stableName(target, name),
    ),
  };
}

export const readCargoTest: Reader = (lines) => {
  const summaries = captures(lines, /^test result: \w+\. (.*)/);
  if (summaries.length === 0) return undefined;
  // With --quiet, no line names a target.
  const targets = blocks([' Running ', ...lines], /^ +(?:Running|Doc-tests) (.*)/).map(({ head, body }) =>
    readTarget(head[1] ?? '', body),
  );
  const faults = targets.flatMap((target) => target.faults);
  const tests = {
    passed: tally(summaries, 'passed'),
    failed: tally(summaries, 'failed'),
    skipped: tally(summaries, 'ignored'),
    passedIds: targets.flatMap(({ passed }) => passed),
  };
  // Without --no-fail-fast, the targets after a failing one do not run. Documentation tests come last.
  const ranAll = tests.failed === 0 || has(lines, /^error: (\d+ targets? failed|doctest failed)/);
  const ended = captures(lines, /^running (\d+) tests?$/).length === summaries.length;
  return {
    tool: 'cargo',
    faults,
    tests,
    stoppedEarly: !ranAll || !ended,
    complete: ended && faults.length === tests.failed,
  };
};
