import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseEmbed } from '../../src/ui/board/embed-query';
import { strings } from '../../src/ui/board/strings';
import { gapAt } from '../../src/ui/writing/gap';

test.for([
  ['---\ndepends_on: ', { kind: 'task', typed: '' }],
  ['---\nDepends-On: [a, lo', { kind: 'task', typed: 'lo' }],
  ['---\nallowed_files:\n  - src/a.ts\n  - app/[id]/p', { kind: 'file', typed: 'app/[id]/p' }],
  ['\n---\nflow: im', { kind: 'flow', typed: 'im' }],
  ['---\n---\nChange `src/a', { kind: 'code', typed: 'src/a' }],
  ['---\ndepends_on:', undefined],
  ['---\ndepends_on: [a]', undefined],
  ['---\ndepends_on: "[[lo', undefined],
  ['---\nallowed_files: ["src/', undefined],
  ['---\nallowed_files: []\ntags:\n  - sr', undefined],
  ['---\nverify_cmd: npm', undefined],
  ['---\n---\nflow: im', undefined],
  ['Change `src/a.ts` so', undefined],
  ['```ts', undefined],
])('the gap in %j', ([before, gap]) => {
  expect(gapAt(before)).toEqual(gap);
});

test.for([
  ['', {}],
  [
    'View: TABLE\r\n\r\nstatus: [To Do, needs-review]\r\n',
    { view: 'table', statuses: ['todo', 'needs_review'] },
  ],
  ['tags：#Auth，api\nstatus: 待办', { tags: ['auth', 'api'], statuses: ['todo'] }],
  ['folder: "./tasks/api/"\nonly: mine', { folder: 'tasks/api', needsUser: true }],
  ['\nstauts: todo', { problem: expect.stringMatching(/^Line 2 .* status/) }],
  ['priority: urgent', { problem: expect.stringContaining('“urgent” is not one of: high, medium, low') }],
  ['constructor: x', { problem: expect.any(String) }],
])('the code block %j', ([source, query]) => {
  const parsed = parseEmbed(source, strings.en);
  expect(parsed).toMatchObject(query);
  expect('problem' in parsed).toBe('problem' in query);
});

test('a completion only ever replaces the text just before the cursor', async () => {
  const piece = fc.constantFrom(
    '---\n',
    '\n',
    'flow: ',
    'context:',
    '  - ',
    '[',
    ']',
    ', ',
    '"',
    '`',
    'src',
    ' ',
    '中',
  );
  const property = fc.property(fc.array(piece, { maxLength: 12 }), (pieces) => {
    const before = `---\n${pieces.join('')}`;
    const typed = gapAt(before)?.typed ?? '';
    return before.endsWith(typed) && !typed.includes('\n');
  });
  await fc.assert(property, { seed: 1, numRuns: 2000 });
});
