import { isTestPath } from '../../domain/paths';
import { isOwn, plainPath, scriptFrame } from './frames';
import { before, captures } from './lines';
import type { Cause, Place } from './reading';
import { diffLegend, diffValues } from './value-diff';

const stackOrSource = /^\s*(at .*(:\d+|\)|\{)$|❯ .*:\d+$|(> )?\d+ ?\|( |$))/;

/** Reads a JavaScript error as test runners print it: a message, perhaps a diff, then a stack. */
export function scriptError(body: string[]): Cause {
  const printed = before(body, stackOrSource).filter((line) => line.trim());
  const message = printed.map((line) => line.trim());
  const headline = before(message, diffLegend);
  const values =
    labelledValues(message) ??
    comparedValues(message) ??
    diffValues(printed.slice(headline.length)) ??
    propertyValues(headline, body);
  return { place: placeIn(body), ...(values ?? prose(headline)) };
}

const isInTests = (place: Place | undefined): boolean => isOwn(place) && isTestPath(plainPath(place.file));

/** The first frame in the project. If that is in a helper of the tests, the test that called it says more. */
function placeIn(body: string[]): Place | undefined {
  const frames = body.filter((line) => /^\s*(at|❯) /.test(line)).map(scriptFrame);
  let at = frames.findIndex(isOwn);
  while (isInTests(frames[at]) && isInTests(frames[at + 1])) at++;
  return frames[at];
}

/** The error that ended a Node process, among whatever else it printed. */
export function crashError(printed: string[]): Cause {
  const start = printed.findLastIndex((line) => /^\w*Error\b/.test(line));
  if (start < 0) return { actual: printed.filter(Boolean).slice(-3).join(' ') || 'exited with an error' };
  const cause = scriptError(printed.slice(start));
  // A syntax error has no frame of its own: Node names the line above the excerpt.
  const excerpt = captures(printed.slice(Math.max(0, start - 5), start), /^(\S+:\d+)$/);
  return { ...cause, place: cause.place ?? excerpt.map((text) => scriptFrame(`at ${text}`)).find(isOwn) };
}

function labelledValues(message: string[]): Cause | undefined {
  const [expected] = captures(message, /^Expected: +(\S.*)/);
  const [actual] = captures(message, /^Received: +(\S.*)/);
  return expected && actual ? { actual: `got ${actual}`, expected } : undefined;
}

function comparedValues([headline = '', ...values]: string[]): Cause | undefined {
  const loose = values.length === 0 && /^AssertionError(?: \[\w+\])?: (.*)/.exec(headline)?.[1];
  const pair = /to be \w+ly (deep-)?equal:$/.test(headline) ? values.join(' ') : '';
  const [actual, expected, more] = loose
    ? loose.split(' == ')
    : pair.split(/ (?:!==|should loosely deep-equal) /);
  const isPair = expected && more === undefined;
  return isPair && !values.some((line) => diffLegend.test(line))
    ? { actual: `got ${actual}`, expected }
    : undefined;
}

/** A message of the test's own replaces the values. Node still prints them, as the error's properties. */
function propertyValues([said = '']: string[], body: string[]): Cause | undefined {
  const [actual, expected, operator = ''] = ['actual', 'expected', 'operator'].map(
    (name) => captures(body, new RegExp(`^ +${name}: (.*?),?$`))[0],
  );
  // `assert.ok` compares with true.
  const compares =
    /^'(strictEqual|deep(Strict)?Equal)'$/.test(operator) || (operator === "'=='" && expected !== 'true');
  const isWhole = (value = ''): boolean => !/^$|^\[(Object|Array)\]$|[[{+]$/.test(value);
  if (!compares || !isWhole(actual) || !isWhole(expected)) return undefined;
  return { actual: `got ${actual}`, expected, hint: said.replace(/^AssertionError( \[\w+\])?: /, '') };
}

const prose = (message: string[]): Cause => ({
  actual:
    message
      .join(' ')
      .replace(/^(\w*Error) \[\w+\]/, '$1')
      .replace(/^Error: /, '') || 'failed',
});
