import { describe, expect, it } from 'vitest';
import { landsUnreviewed } from '../../src/jobs/queue/merge/merge-mode';

const proof = { flow: 'implement', holds: [] };
const OUTCOMES = {
  U: { phase: 'landed', approval: { by: 'user' } },
  A: { phase: 'landed', approval: { by: 'auto' } },
  C: { phase: 'replaced' },
  X: { phase: 'rejected' },
  R: { phase: 'reverted', approval: { by: 'auto' } },
};
const history = (letters) => () =>
  [...letters].map((letter, changedAt) => ({ kind: 'task', proof, changedAt, ...OUTCOMES[letter] }));
const approved = (count) => 'U'.repeat(count);

describe('merge: earned', () => {
  it.each([
    ['19 reviews are too few', approved(19), false],
    ['20 approved unchanged', approved(20), true],
    ['one of 20 was changed', `C${approved(19)}`, true],
    ['two of 20 were changed', `CC${approved(18)}`, false],
    ['the fourth since a review', `${approved(20)}AAA`, true],
    ['every fifth is still reviewed', `${approved(20)}AAAA`, false],
    ['a rejection ends it', `${approved(25)}XU`, false],
    ['a rollback ends it', `${approved(25)}RU`, false],
    ['it can be earned again', `X${approved(20)}`, true],
  ])('%s', (_, letters, lands) => {
    expect(landsUnreviewed('earned', proof, history(letters))).toBe(lands);
  });

  it('counts runs in the order in which they passed, not that of the queue', () => {
    const runs = history(`${approved(20)}AAAA`)().map((run) => ({ ...run, verifiedAt: run.changedAt }));
    expect(landsUnreviewed('earned', proof, () => runs.toReversed())).toBe(false);
  });

  it("counts only the flow's own record, and never lands weak evidence", () => {
    expect(landsUnreviewed('earned', { ...proof, flow: 'quick' }, history(approved(20)))).toBe(false);
    expect(landsUnreviewed('earned', { ...proof, holds: ['No check.'] }, history(approved(20)))).toBe(false);
  });
});
