import { blocks, captures, has, total } from '../lines';
import { pythonError, pythonFrames } from '../python-error';
import type { Fault, Reader } from '../reading';

const ran = /^Ran (\d+) tests? in [\d.]+s$/;

export const readUnittest: Reader = (lines) => {
  if (!has(lines, ran)) return undefined;
  const verdicts = captures(lines, /^((?:OK|FAILED|NO TESTS RAN)(?: \([\w =,]+\))?)$/);
  const count = (name: string): number => total(verdicts, new RegExp(`(?:\\(|, )${name}=(\\d+)`));
  const faults = blocks(lines, /^(?:FAIL|ERROR): (\w+ \([\w.]+\).*)/, /^(={70}$|Ran \d+ test)/).map(
    ({ head: [, name = ''], body }): Fault => {
      const traceback = body.filter((line) => !/^-{70}$/.test(line));
      const cause = pythonError(traceback);
      if (name.includes('loader._FailedTest'))
        return { kind: 'load', file: pythonFrames(traceback)[0]?.file, ...cause };
      return { kind: 'test', name: name.replace(/^(\w+) \(([\w.]+\.\1)\)/, '$2'), ...cause };
    },
  );
  const failures = count('failures') + count('errors') + count('unexpected successes');
  // Each subtest that fails is a failure, but its method ran once.
  const methods = faults.flatMap(({ name = '' }) => /^([\w.]+\.\w+) [[(]/.exec(name)?.[1] ?? []);
  const failed = Math.max(0, failures - methods.length + new Set(methods).size);
  const skipped = count('skipped') + count('expected failures');
  const tests = { passed: Math.max(0, total(lines, ran) - failed - skipped), failed, skipped };
  const complete = faults.length === failures && verdicts.length >= captures(lines, ran).length;
  return { tool: 'unittest', faults, tests, complete };
};
