import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { quotaWait } from '../../src/run/acp/quota';

const NOW = Date.parse('2026-12-30T12:00:00Z');
const MINUTE = 60_000;

test.each([
  [`Claude AI usage limit reached|${NOW / 1000 + 600}`, 10],
  ["You've hit your limit · resets 2pm (Europe/Berlin)", 60],
  ["You've hit your limit · resets 1:30am (Asia/Dhaka)", 450],
  ["You've hit your limit · resets Jan 1 at 7am (America/New_York)", 48 * 60],
  ["You've hit your limit · resets 12pm (UTC)", 5],
  ["You've hit your usage limit. Try again in 1 day 2 hours 3 minutes.", 26 * 60 + 3],
  ['You have exhausted your capacity on this model. Your quota will reset after 2h1m30s.', 121.5],
  ['429 Too Many Requests', 30],
  ['Usage limit reached. Try again in 400 days.', 8 * 24 * 60],
])('%s: %d minutes', (message, minutes) => {
  expect(quotaWait(message, NOW)).toBe(minutes * MINUTE);
});

test('any other fault is no quota', () => {
  expect(quotaWait('Internal error: connection reset after 3s', NOW)).toBeUndefined();
});

test('whatever follows a limit, the wait is a real span of at most eight days', async () => {
  const word = fc.constantFrom(
    'in',
    'after',
    '0s',
    '99pm',
    '3:61am',
    '(No/Where)',
    'Feb 31',
    '|0000000000',
    '7 days',
  );
  await fc.assert(
    fc.property(fc.array(word), (words) => {
      const wait = quotaWait(`quota ${words.join(' ')}`, NOW)!;
      return wait > 0 && wait <= 8 * 24 * 60 * MINUTE;
    }),
    { seed: 8 },
  );
});
