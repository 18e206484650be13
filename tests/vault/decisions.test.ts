import { expect, test } from 'vitest';
import { parseDecision } from '../../src/vault/notes/decision';
import { note, open } from './project';

const under = (status: string) =>
  `# 1. Use queues\n\nDate: 2026-01-02\n\n## Status\n\n${status}\n\n## Context\nText.`;

test.each([
  ['# Use queues\nNo status.', 'accepted'],
  [note('status: "proposed"'), 'proposed'],
  [note('Status: [Rejected]'), 'rejected'],
  [note('status: rejected\ntitle: a: b'), 'rejected'],
  ['# Use queues\n\n* Status: deprecated <!-- optional -->\n* Deciders: us', 'superseded'],
  ['# Use queues\n**Status:** ✅ Accepted', 'accepted'],
  ['# Use queues\n| Status | Draft |', 'proposed'],
  ['# 使用队列\n状态：已废弃\n## 背景', 'superseded'],
  ['Use queues\n===\nStatus\n---\nRejected\n', 'rejected'],
  [under('Superceded by ADR 7'), 'superseded'],
  [under('~~Accepted~~ Rejected'), 'rejected'],
  [under('Ｒｅｊｅｃｔｅｄ'), 'rejected'],
  [under('Accepted\n\n**Superseded by:** N/A'), 'accepted'],
  [under('Accepted\n\nSuperseded by:'), 'accepted'],
  [under('Accepted\n\nSuperseded by:\n- ADR 7'), 'superseded'],
  [under('In force'), 'accepted'],
  [under('In review'), 'proposed'],
  [under('Accepted\n\nPartially superseded by [7](0007-a.md)'), 'accepted'],
  [
    under('Accepted\n\nReplaced the cron jobs.\nRejected options are below.\nDeprecated calls go.'),
    'accepted',
  ],
  [under('- Proposed 2026-01-02\n- Accepted on 2026-02-03'), 'accepted'],
  [under('2026-01-02: Accepted\n2026-03-04: Deprecated'), 'superseded'],
  [under('- [ ] Proposed\n- [x] Accepted\n- [ ] Superseded'), 'accepted'],
  [`${under('Accepted')}\nStatus: superseded`, 'accepted'],
  [
    '# A\n## Context\nThe old one says:\nStatus: rejected\n> Status: rejected\n```\nStatus: rejected\n```',
    'accepted',
  ],
])('%j is %s', (text, status) => expect(parseDecision('a.md', text).decision.status).toBe(status));

test('an unknown status is never given as a rule, and says so', () => {
  expect(parseDecision('a.md', under('Parked'))).toMatchObject({
    decision: { status: 'proposed' },
    problems: [{ severity: 'warning' }],
  });
});

test.each([
  note('files: [./src/a.ts, src/b/]'),
  '# A\n相关文件：src/a.ts、src/b',
  '# A\n## Related files\n- `src/a.ts`\n- `src/b`',
])('files: %j', (text) => expect(parseDecision('a.md', text).decision.files).toEqual(['src/a.ts', 'src/b']));

test.each([
  [under('Superseded by [2. New](0002-new.md)'), '', 'decisions/0002-new.md'],
  [note('status: superseded by ADR-0002'), '', 'decisions/0002-new.md'],
  [note('superseded_by: "[[0002-new]]"'), '', 'decisions/0002-new.md'],
  ['状态：被 [[0002-new]] 取代', '', 'decisions/0002-new.md'],
  [under('Accepted'), under('Accepted\n\nSupersedes [1. Old](0001-old.md)'), 'decisions/0002-new.md'],
  [under('Accepted'), under('Accepted\n\nSupersedes ADR-7 and ADR-1.'), 'decisions/0002-new.md'],
  [under('Accepted'), note('status: proposed\nsupersedes: 1'), undefined],
])('what replaced %j', async (old, next, supersededBy) => {
  const files = {
    'decisions/0001-old.md': old,
    'decisions/0002-new.md': next,
    'decisions/adr-template.md': '',
  };
  const { decisions } = (await open(files)).project;
  expect(decisions).toHaveLength(2);
  expect([decisions[0].status, decisions[0].supersededBy]).toEqual([
    supersededBy ? 'superseded' : 'accepted',
    supersededBy,
  ]);
});
