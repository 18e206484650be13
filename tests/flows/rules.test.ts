import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { outlineOf } from '../../src/repo/code/parse';
import { faultsIn, spread, withFault } from '../../src/run/flows/checks/faults';
import { nameOf } from '../../src/run/flows/checks/names';
import { readReview } from '../../src/run/flows/checks/review';
import { FLOW_TEXTS } from '../../src/run/flows/flow';
import { normalise } from '../../src/run/flows/normalise';
import { routeOf } from '../../src/run/flows/routing';
import { parseFlow } from '../../src/vault/notes/flow';

it.each(Object.entries(FLOW_TEXTS))('the flow %s is sound', (name, text) => {
  expect(parseFlow(name, text).problems).toEqual([]);
});

it.each([
  ['same tests', 'same tests'],
  ['The same public surface.', 'same public surface'],
  ['catches seeded fualts', 'catches seeded faults'],
  ['The tests are readable.', undefined],
])('the check "%s" is %s', (rule, name) => expect(nameOf({ kind: 'prose', rule })).toBe(name));

describe('a step’s output', () => {
  it.each([
    ['<think>Hm.</think>\r\n# Task\r\n\r\n\r\n* one  \r\n•two', '### Task\n\n- one\n- two'],
    ['```markdown\n##Cause\n```', '### Cause'],
    ['See:\n```py\n# kept\n\n\n* kept', 'See:\n```py\n# kept\n\n\n* kept\n```'],
    ['#12 is **open**', '#12 is **open**'],
  ])('%j is read as %j', (raw, clean) => expect(normalise(raw)).toBe(clean));

  it('never leaves a code block open for what follows', async () => {
    const line = fc.constantFrom('```', '```js', '~~~', '````', '# a', 'text', '');
    const after = (lines: string[]) => normalise(`start\n${normalise(lines.join('\n'))}\n# next`);
    await fc.assert(
      fc.property(fc.array(line), (lines) => after(lines).endsWith('### next')),
      { seed: 7 },
    );
  });
});

it.each([
  ['None.', []],
  ['No issues found', []],
  ['high src/a.ts:3 off by one', ['high src/a.ts:3']],
  [
    'Two things:\n- **[Medium]** `a.ts:3-5` — slow\n2. "my file.ts":9: low: name',
    ['medium a.ts:3', 'low my file.ts:9'],
  ],
  ['| high | a.ts:3 | leaks |', ['high a.ts:3']],
  ['None of the inputs is checked', undefined],
  ['low a.ts:1 name\nhigh: it leaks', undefined],
  ['', undefined],
])('the review %j has %j', (output, remarks) => {
  expect(readReview(output)?.map(({ severity, location }) => `${severity} ${location}`)).toEqual(remarks);
});

describe('seeded faults', () => {
  it.each([
    [
      'a.ts',
      'const f = (a: Set<T>) => a.size < 2 && g("x + 1"); // a - b\nconst h = () => true;',
      ['<=', '3', '||'],
    ],
    ['a.py', 'LIMIT = 3\ndef f(a):\n    """a > b"""\n    return a // b or False  # a + b', ['and', 'True']],
    ['a.go', 'package a\nfunc f(a *T) bool { return a != nil }', ['==']],
    ['a.rs', "fn f<'a>(a: &'a T, b: i8) -> i8 { b * b }", ['/']],
  ])('in %s touch only the code under test, and leave it valid', async (path, text, swaps) => {
    const faults = faultsIn(path, text, (await outlineOf(path, text))!, new Set(['f']));
    expect(faults.map(({ to }) => to)).toEqual(swaps);
    for (const fault of faults)
      expect((await outlineOf(path, withFault(text, fault)))!.syntaxErrors).toEqual([]);
  });

  it('are at most as many as asked for', async () => {
    await fc.assert(
      fc.property(fc.nat(200), (count) => spread(Array(count).fill(0), 8).length === Math.min(count, 8)),
      { seed: 7 },
    );
  });
});

const SMALL = { allowedFiles: ['a.ts'], verifyCmd: 'check' };
it.each([
  [SMALL, 4, 4, 'standard'],
  [SMALL, 10, 8, 'light'],
  [SMALL, 10, 7, 'standard'],
  [{ ...SMALL, verifyCmd: undefined }, 10, 10, 'standard'],
  [{ ...SMALL, allowedFiles: ['src'] }, 10, 10, 'standard'],
  [{}, 10, 4, 'strong'],
  [{ body: 'word '.repeat(2000) }, 0, 0, 'strong'],
])('routes task %# by its size and its flow’s record', (keys, runs, firstRound, tier) => {
  expect(routeOf({ body: '', flow: 'implement', ...keys } as never, { runs, firstRound }).tier).toBe(tier);
});
