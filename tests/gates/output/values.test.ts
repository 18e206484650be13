import assert from 'node:assert';
import { inspect } from 'node:util';
import { expect, it } from 'vitest';
import { describeFinding } from '../../../src/domain/finding';
import { findingOf } from '../../../src/gates/output/findings';
import { pythonError } from '../../../src/gates/output/python-error';
import { scriptError } from '../../../src/gates/output/script-error';
import { readCaptured } from './captured';

function toldOf(assertion) {
  try {
    assertion();
  } catch ({ message }) {
    const cause = scriptError(`AssertionError: ${message}`.split('\n').map((line) => `  ${line}`));
    return describeFinding(findingOf({ kind: 'test', file: 'a.js', ...cause }));
  }
}

const long = 'x'.repeat(50);

// prettier-ignore
it.each([
  [[333, 333, 333], [334, 333, 333], 'got [ 333, 333, 333 ] (expected: [ 334, 333, 333 ])'],
  [[-1, -2], [-1, 2], 'got [ -1, -2 ] (expected: [ -1, 2 ])'],
  [false, true, 'got false (expected: true)'],
  [-3, 11, 'got -3 (expected: 11)'],
  [[[-1], long, -5, long], [[-1], long, 5, long], 'got -5 (expected: 5) (first differs at [2])'],
  [{ rows: [{ a: 1, b: long + long }] }, { rows: [{ a: 2, b: long + long }] }, 'got a: 1 (expected: a: 2) (first differs at rows[0])'],
])('tells %j from %j', (actual, expected, told) => {
  expect(toldOf(() => assert.deepStrictEqual(actual, expected))).toBe(`a.js: ${told}`);
});

it('keeps the spaces of a text that is not quoted', () => {
  const cause = scriptError(['AssertionError: no', '- Expected', '+ Received', '  x', '- a  b', '+ a b']);
  expect(findingOf({ kind: 'test', ...cause })).toMatchObject({
    actual: 'got x\\na b',
    expected: 'x\\na  b',
  });
});

it.each([
  [() => assert.strictEqual('a', 'b', 'optional'), "got 'a' (expected: 'b') (optional)"],
  [() => assert.equal('a', 'b', 'optional'), "got 'a' (expected: 'b') (optional)"],
  // Node prints `[Array]` for these values.
  [() => assert.deepEqual([1], [2], 'optional'), 'AssertionError: optional'],
  [() => assert.ok(0, 'optional'), 'AssertionError: optional'],
  [() => assert.notEqual(1, 1, 'optional'), 'AssertionError: optional'],
])('finds the values behind a message of the test’s own, case %#', (assertion, told) => {
  expect.assertions(1);
  try {
    assertion();
  } catch (error) {
    const cause = scriptError(inspect(error).split('\n'));
    expect(describeFinding(findingOf({ kind: 'test', ...cause, place: undefined }))).toBe(`project: ${told}`);
  }
});

it('labels the values of a loose comparison', () => {
  expect(toldOf(() => assert.deepEqual([1], [2]))).toBe('a.js: got [ 1 ] (expected: [ 2 ])');
  expect(toldOf(() => assert.equal('a', 'b'))).toBe("a.js: got 'a' (expected: 'b')");
});

it.each([
  ['the test, not its helper', ['check (test/helpers.js:3:1)', 'test/a.test.js:9:1'], 'test/a.test.js:9'],
  [
    'the caller of evaluated code',
    ['eval (eval at build (src/a.js:3:1), <anonymous>:67:13)', 'test/a.test.js:9:1'],
    'test/a.test.js:9',
  ],
  ['the code that threw', ['add (src/a.js:3:1)', 'test/a.test.js:9:1'], 'src/a.js:3'],
  [
    'the assertion, not the loop around it',
    ['test/a.test.js:9:1', 'Array.forEach (<anonymous>)', 'test/a.test.js:8:1'],
    'test/a.test.js:9',
  ],
])('points to %s', (_, frames, location) => {
  const { place } = scriptError(['Error: no', ...frames.map((frame) => `    at ${frame}`)]);
  expect(`${place?.file}:${place?.line}`).toBe(location);
});

it("leaves out pytest's diff of values that it has given whole", () => {
  const diff = ['E     - b', 'E     + a', 'E    +  where 1 = f()'];
  expect(pythonError(["E   AssertionError: assert 'a' == 'b'", ...diff]).actual).toBe(
    "assert 'a' == 'b' +  where 1 = f()",
  );
  expect(pythonError(["E   assert 'a...z' == 'b...z'", ...diff]).actual).toContain('- b + a');
});

it("reads a vitest project's badge alike with and without colour", async () => {
  const badged = (badge) =>
    readCaptured('vitest', (text) => text.replace(/^( FAIL | [✓❯]) (?=test\/\S+ )/gm, `$1 ${badge} `));
  const report = await badged(' web app ');
  expect(report).toEqual(await badged('|web app|'));
  expect(report.failures[1].id).toBe('test/cart.test.js > |web app| cart > multiplies by quantity');
});

it('keeps the line breaks of a text that differs', () => {
  const diff = ['Error: Snapshot mismatched', '- Expected', '+ Received', '  one', '- > two', '+ two'];
  expect(scriptError(diff)).toMatchObject({ actual: 'got one\\ntwo', expected: 'one\\n> two' });
});

it('starts paths at the package that vitest ran in', async () => {
  const report = await readCaptured('vitest', (text) => text.replace(/^( RUN +\S+).*/m, '$1 packages/shop'));
  expect(report.findings[1].location).toBe('packages/shop/test/cart.test.js:5');
});

it('undoes the escapes that TAP adds', async () => {
  const report = await readCaptured('node20-hooks', (text) =>
    text.replace("'no setup'", String.raw`'no C:\\setup'`),
  );
  expect(report.findings.map(describeFinding).join()).toContain(String.raw`no C:\setup`);
});

it('keeps spaces that are all that differs', () => {
  expect(toldOf(() => assert.equal('a   ', 'a '))).toBe("a.js: got 'a   ' (expected: 'a ')");
  const diff = ['Error: Snapshot mismatched', '- Expected', '+ Received', '  one', '-   two', '+ two'];
  expect(scriptError(diff)).toMatchObject({ actual: 'got "two"', expected: '"  two"' });
});
