import { describe, expect, it } from 'vitest';
import { describeFinding } from '../../../src/domain/finding';
import { mayStopEarly, readJUnit, readOutput } from '../../../src/gates/output/read';
import { captured, capturedNames, readCaptured } from './captured';

const ids = (report) => report.failures.map(({ id }) => id);
const told = (report) => report.findings.map(describeFinding);

describe('real output', () => {
  // prettier-ignore
  it.each([
    // name, tool, failures, complete, [passed, failed, skipped], part of one finding
    ['node20-tap', 'node:test', 4, true, [2, 4, 2], 'test/cart.test.js:5: cart > multiplies by quantity: got 2 (expected: 6)'],
    ['node20-spec', 'node:test', 4, true, [2, 4, 2], 'src/cart.js:5: cart > owner > has a name: TypeError: Cannot read'],
    ['node24-tap', 'node:test', 4, true, [2, 4, 2], "got { id: 1, sum: 2, tags: [ 'a' ] } (expected: { id: 1, sum: 6, tags: [ 'a', 'b' ] })"],
    ['node24-spec', 'node:test', 4, true, [2, 4, 2], "Cannot find module 'src/tax.js'"],
    ['node20-hooks', 'node:test', 4, true, [0, 4, 0], 'hooked: no setup'],
    ['node24-hooks', 'node:test', 4, true, [0, 4, 0], 'parent > child: boom'],
    ['node26-expected', 'node:test', 1, true, [2, 1, 0], "test/cart.test.js:4: refunds: 'test was expected to fail"],
    ['vitest', 'vitest', 4, true, [4, 3, 1], 'test/cart.test.js:5: cart > multiplies by quantity: got 2 (expected: 6)'],
    ['vitest-unhandled', 'vitest', 3, false, [1, 2, 0], 'same 1: x (and 1 more alike)'],
    ['jest', 'jest', 4, true, [2, 3, 1], '(expected: Object { "id": 1, "sum": 6, "tags": Array [ "a", "b" ] })'],
    ['jest-recap', 'jest', 4, true, [2, 3, 1], 'got 2 (expected: 6)'],
    ['mocha', 'mocha', 3, true, [1, 3, 1], 'test/cart.test.js:5: cart > multiplies by quantity: got 2 (expected: 6)'],
    ['pytest', 'pytest', 3, true, [1, 3, 1], 'tests/test_cart.py:13: test_quantity: assert 2 == 6'],
    ['pytest-q', 'pytest', 3, true, [1, 3, 1], "shop/cart.py:10: TestOwner::test_name[a - b.c]: KeyError: 'user'"],
    ['pytest-v', 'pytest', 3, true, [1, 3, 1], 'tests/test_cart.py:6: test_saved: RuntimeError: no schema'],
    ['pytest-x', 'pytest', 1, false, [1, 1, 0], 'assert 2 == 6'],
    ['pytest-collect', 'pytest', 1, false, [0, 1, 0], "No module named 'shop.tax'"],
    ['pytest-subtests', 'pytest', 5, true, [1, 3, 0], 'tests/test_cart.py:6: test_sizes [odd - only] (size=2): assert (2 % 2) == 1'],
    ['pytest-subtests', 'pytest', 5, true, [1, 3, 0], "tests/test_cart.py:12: test_saved: ExceptionGroup: saving (1 sub-exception) KeyError: 'user'"],
    ['unittest-subtests', 'unittest', 2, true, [0, 1, 0], 'test_counts (count=2): 2 != 1'],
    ['unittest', 'unittest', 3, true, [1, 3, 1], 'unit/test_cart.py:8: test_cart.CartTest.test_quantity: 2 != 6'],
    ['go-test', 'go', 1, true, undefined, 'TestTotal/by_quantity: Total(2, 3) = 2, want 6'],
    ['go-test-v', 'go', 1, true, [3, 1, 1], 'TestTotal/by_quantity: Total(2, 3) = 2, want 6'],
    ['go-attr', 'go', 1, true, [0, 1, 0], 'cart_test.go:7: example.com/shop/cart TestTotal: Total(2, 3) = 2, want 6'],
    ['go-test-build', 'go', 3, false, undefined, 'tax/tax.go:3: undefined: missing'],
    ['go-panic', 'go', 1, false, undefined, 'crash/crash_test.go:5: example.com/shop/crash TestFirst: panic'],
    ['go-build', 'go', 2, false, undefined, 'tax/tax.go:4: cannot use 1'],
    ['go-vet', 'go', 2, false, undefined, 'v/v.go:3: fmt.Printf format %d'],
    ['cargo-test', 'cargo', 2, false, [1, 2, 1], 'src/lib.rs:6: shop tests::quantity: not ==, left: 2 right: 6'],
    ['cargo-test-all', 'cargo', 2, true, [1, 2, 1], 'src/lib.rs:7: shop tests::owner: called `Option::unwrap()`'],
    ['cargo-2024', 'cargo', 2, true, [2, 2, 0], 'src/lib.rs:1: shop src/lib.rs - total: not ==, left: 2 right: 6'],
    ['cargo-2024', 'cargo', 2, true, [2, 2, 0], 'src/lib.rs:11: shop overflows: note: test did not panic'],
    ['cargo-build', 'cargo', 2, false, undefined, 'src/lib.rs:1: E0308 mismatched types (expected `u32`, found `&str`)'],
    ['cargo-clippy', 'cargo', 1, false, undefined, 'src/lib.rs:1: unneeded `return` statement'],
    ['tsc', 'tsc', 4, true, undefined, "src/a.ts:1: TS2322 Type 'string' is not assignable to type 'number'. (also on line 2)"],
    ['tsc-pretty', 'tsc', 4, true, undefined, "src/a.ts:3: TS2304 Cannot find name 'missing'."],
    ['eslint', 'eslint', 3, true, undefined, "src/a.js:2: 'c' is not defined (no-undef)"],
    ['ruff', 'ruff', 2, true, undefined, 'shop/cart.py:1: F401 `os` imported but unused'],
    ['ruff-concise', 'ruff', 2, true, undefined, 'shop/cart.py:9: F841'],
    ['mypy', 'mypy', 1, true, undefined, 'shop/cart.py:5: Incompatible return value type (got "int", expected "str")'],
    ['npm-workspaces', 'node:test', 2, true, [0, 2, 0], 'packages/b/sum.test.js:1: adds: got 1 (expected: 2)'],
    ['pnpm-no-bail', 'node:test', 2, true, [0, 2, 0], 'packages/b/sum.test.js:1: adds: got 1 (expected: 2)'],
    ['pnpm-bail', 'node:test', 1, false, [0, 1, 0], 'packages/a/sum.test.js:1: adds'],
    ['junit-node', 'junit', 4, true, [2, 4, 2], 'test/cart.test.js:5: cart > multiplies by quantity: got 2 (expected: 6)'],
    ['junit-pytest', 'junit', 3, true, [1, 3, 1], 'tests/test_cart.py:13: tests.test_cart > test_quantity: assert 2 == 6'],
  ])('%s', async (name, tool, failures, complete, counts, finding) => {
    const report = await readCaptured(name);
    const { tests } = report;
    expect(report).toMatchObject({ tools: [tool], complete });
    expect(report.cannotRun).toBeUndefined();
    expect(new Set(ids(report)).size).toBe(failures);
    expect(tests && [tests.passed, tests.failed, tests.skipped]).toEqual(counts);
    expect(told(report).join('\n')).toContain(finding);
    for (const text of told(report)) expect(text.length).toBeLessThan(260);
  });

  it.each(['node20-tap', 'node20-spec', 'node24-tap', 'node24-spec', 'vitest', 'jest'])(
    '%s puts a file that fails to load first, as one failure',
    async (name) => {
      const report = await readCaptured(name);
      expect(report.failures[0]).toMatchObject({ kind: 'load', file: 'test/tax.test.js' });
      expect(ids(report).slice(1)).toEqual(
        ['multiplies by quantity', 'owner > has a name', 'lists lines'].map(
          (test) => `test/cart.test.js > cart > ${test}`,
        ),
      );
    },
  );

  it('reads several tools in one output', () => {
    const parts = ['tsc', 'eslint', 'vitest', 'ruff', 'mypy', 'pytest'].map((name) => captured(name).output);
    const report = readOutput(parts.join(''), 1);
    expect(report.failures).toHaveLength(4 + 3 + 4 + 2 + 1 + 3);
    expect(report).toMatchObject({ complete: true, tests: { passed: 5, failed: 6 } });
  });

  it('reads absolute paths and file URLs', async () => {
    const report = await readCaptured('node20-tap', (text) =>
      text.replaceAll('file://', 'file:///my%20shop/'),
    );
    expect(report.findings[1].location).toBe('/my shop/test/cart.test.js:5');
  });

  it('does not count a file that ran no test as a pass', async () => {
    expect((await readCaptured('node20-no-tests')).tests).toEqual({ passed: 0, failed: 0, skipped: 0 });
  });

  it('shows long values from where they part', async () => {
    const same = 'a'.repeat(300);
    const report = await readCaptured('jest', (text) =>
      text.replace(/(Expected|Received): (\d)/g, `$1: ${same}$2`),
    );
    expect(told(report)[1]).toMatch(/got …a+2 \(expected: …a+6\)/);
  });

  it('decodes the references in a JUnit message', async () => {
    const xml =
      '<testsuite><testcase name="a"><failure message="1 &lt; 2&#10;&#233;"/></testcase></testsuite>';
    expect(told(await readJUnit(xml))).toEqual(['a: 1 < 2 é']);
  });

  it('keeps the head and tail of unknown output', () => {
    const report = readOutput(`first\n${'noise\n'.repeat(5000)}last`, 2);
    expect(report).toMatchObject({ tools: [], failures: [], complete: false });
    expect(report.findings[0].actual).toMatch(/^first\n[^]{1000,1200}\nlast$/);
  });

  it.each([
    [
      'jest',
      'PASS src/a.test.ts\n------|------|---\n a.ts |  100 |  100 |  100 |  100 |',
      ' b.ts | 85.7 | 50 | 100 | 85.7 | 7',
    ],
    [
      'vitest',
      ' ✓ src/a.test.ts (2 tests) 3ms',
      'ERROR: Coverage for lines (90%) does not meet global threshold',
    ],
    [
      'pytest',
      'tests/test_a.py ..s  [ 50%]\ntests/test_b.py::test_b PASSED [100%]\na.py  10  0  100%',
      'b.py  10  1  90%',
    ],
    ['go', '=== RUN   TestA\n--- PASS: TestA (0.00s)\nok  \tshop/a\t0.1s', 'total: 80.0%'],
    ['cargo', 'test tests::adds ... ok', 'error: too little coverage'],
  ])('leaves out what passed when %s fails for another reason', (_, passed, cause) => {
    expect(told(readOutput(`${passed}\n${cause}\n`, 1))).toEqual([`exit code 1: ${cause.trim()}`]);
  });

  it('opens an uncaught error with its message', () => {
    const output =
      'node:internal/modules/run_main:123\n    triggerUncaughtException(\n    ^\n\nError: no\n    at f (a.js:1:2)\n    at f (a.js:1:2)\n\nNode.js v20.1.0\n';
    expect(readOutput(output, 1).findings[0].actual).toBe('Error: no\n    at f (a.js:1:2)');
  });
});

describe('comparing with a base', async () => {
  const reports = await Promise.all(capturedNames.map((name) => readCaptured(name)));
  const comparable = capturedNames.filter(
    (_, index) => reports[index].complete && reports[index].failures.length > 0,
  );
  const printed = comparable.filter((name) => !name.startsWith('junit'));

  it.each(comparable)(
    '%s keeps its ids when lines move, times change and lines end in CRLF',
    async (name) => {
      const moved = (text) =>
        text
          .replace(/(\.(?:js|ts|py|go|rs)[:(])(?!1:1\b)(\d)/g, '$17$2')
          .replace(/\d\.\d+(ms|s)\b/g, '9.87$1')
          .replaceAll('\n', '\r\n');
      expect(ids(await readCaptured(name, moved))).toEqual(ids(await readCaptured(name)));
    },
  );

  it.each(printed)('%s, run twice, counts each failure twice', async (name) => {
    const twice = await readCaptured(name, (text) => text + text);
    expect(new Set(ids(twice)).size).toBe(2 * (await readCaptured(name)).failures.length);
  });

  // tsc prints no summary to check against.
  it.each(printed.filter((name) => name !== 'tsc'))(
    '%s is not complete once a lost line loses a failure',
    (name) => {
      const { output, code } = captured(name);
      const lines = output.split('\n');
      const count = readOutput(output, code).failures.length;
      const hiding = lines.filter((line, index) => {
        if (line.includes('node:internal')) return false;
        const report = readOutput(lines.toSpliced(index, 1).join('\n'), code);
        return report.complete && report.failures.length < count;
      });
      expect(hiding).toEqual([]);
    },
  );

  it.each([
    ['was cut', 'tsc', (text) => `${text}[900 bytes left out]\n`, 2],
    ['was killed', 'vitest', (text) => text, 137],
    ['hid its exit code', 'vitest', (text) => text, 0],
    ['has a syntax error, which hides type errors', 'tsc', (text) => text.replace('TS2304', 'TS1005'), 2],
    ['stopped a chain', 'tsc', (text) => `\n> shop@1.0.0 check\n> tsc && vitest run\n\n${text}`, 2],
    ['left a package out', 'pnpm-no-bail', (text) => text.replace('2 of 3', '3 of 4'), 1],
    ['has a package that failed unread', 'pnpm-no-bail', (text) => `${text}c test$ ./x\nc test: Failed\n`, 1],
  ])('is not complete if the check %s', (_, name, change, code) => {
    expect(readOutput(captured(name).output, captured(name).code).complete).toBe(true);
    expect(readOutput(change(captured(name).output), code).complete).toBe(false);
  });

  it.each([
    ['vitest run', false],
    ['tsc && vitest run', false],
    ['cd web && npm test', false],
    ['vitest run && eslint .', true],
    ['vitest run a && vitest run b', true],
    ['vitest run --bail 1', true],
  ])('knows whether `%s` may stop early when vitest fails', (command, stops) => {
    expect(mayStopEarly(command, ['vitest'])).toBe(stops);
  });

  it('names a failing test as it will be named once it passes', async () => {
    const { failures } = await readCaptured('pytest-v');
    const fixed = await readCaptured('pytest-v', (text) =>
      text.replace('test_quantity FAILED', 'test_quantity PASSED'),
    );
    expect(fixed.tests.passedIds).toContain(failures[0].passedId);
  });

  it.each([
    ['node26-expected', ['adds', 'rounds']],
    ['pytest-subtests', ['tests/test_cart.py::test_empty']],
    ['cargo-2024', ['shop refuses', 'shop src/lib.rs - total']],
  ])('%s names the tests that passed as it would name their failures', async (name, passed) => {
    expect((await readCaptured(name)).tests.passedIds).toEqual(passed);
  });

  it('does not trust a JUnit report that is cut short or miscounts', async () => {
    const { output } = captured('junit-pytest');
    for (const xml of [
      '',
      output.slice(0, output.lastIndexOf('<testcase')),
      output.replace('failures="2"', 'failures="3"'),
    ]) {
      expect((await readJUnit(xml)).complete).toBe(false);
    }
  });
});

describe('a check that cannot run', () => {
  it.each([
    ['npm-no-script', 'Missing script', undefined],
    ['pnpm-no-script', 'NO_SCRIPT', undefined],
    ['npm-no-program', 'playwrong', undefined],
    ['python-no-runner', 'nose2', undefined],
    ['go-no-module', 'does not contain main module', undefined],
    ['node20-refused', 'refused the connection', undefined],
    ['node-no-script', 'not found', 'scripts/check.js'],
    ['bash-no-script', 'not found', 'scripts/check.sh'],
    ['node20-no-file', 'not found', 'test/nope.test.js'],
    ['vitest-no-file', 'No test file matches', 'test/nope.test.js'],
    ['bun-no-match', 'No test file matches refund', undefined],
    ['yarn-no-script', 'script named "jset"', undefined],
    ['pnpm-no-program', 'jset was not found', undefined],
    ['uv-no-program', 'pytset was not found', undefined],
    ['poetry-no-program', 'pytset was not found', undefined],
    ['pdm-no-program', 'pytset was not found', undefined],
    ['pytest-no-file', 'not found', 'tests/test_nope.py'],
  ])('%s', async (name, cause, missingFile) => {
    const report = await readCaptured(name);
    expect(report.cannotRun).toContain(cause);
    expect(report.missingFile).toBe(missingFile);
  });

  it.each([
    ["the project's own missing module", captured('node-crash').output],
    ["the project's own Python module", '/usr/bin/python3: No module named shop'],
    ['words that a script prints', 'sh: 1: foo: not found'],
    ['words beside failing tests', `${captured('jest').output}npm error Missing script: "x"\n`],
    [
      'an assertion about a refusal',
      captured('pytest').output.replaceAll(/^E .*/gm, "E   assert 'connect ECONNREFUSED ' == ''"),
    ],
  ])('is not %s', (_, output) => {
    expect(readOutput(output, 1).cannotRun).toBeUndefined();
  });
});
