import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { visible } from '../../src/ui/format';
import { rowsOf } from '../../src/ui/review/rows';
import { piecesOf } from '../../src/ui/review/words';

const marked = (line, partner) =>
  piecesOf(line, partner)
    .map(({ text, changed }) => (changed ? `[${visible(text, true)}]` : visible(text)))
    .join('');

test.for([
  ['return a - b;', 'return a + b;', 'return a [-] b;', 'return a [+] b;'],
  ['call(userId)', 'call(userName, 1)', 'call([userId])', 'call([userName, 1])'],
  ['// 检查用户名', '// 检查用户组', '// 检查用户[名]', '// 检查用户[组]'],
  ['  indented', '\tindented', '[  ]indented', '[\t]indented'],
  ['ending', 'ending\r', 'ending', 'ending[␍]'],
  ['crlf a\r', 'crlf b\r', 'crlf [a]', 'crlf [b]'],
  ['admin', 'admin\u200b', 'admin', 'admin[‹U+200B›]'],
  ['one thing here', 'something quite else', 'one thing here', 'something quite else'],
])('words: %j', ([before, after, ...expected]) => {
  const [removed, added] = [
    { kind: 'removed', text: before },
    { kind: 'added', text: after },
  ];
  expect([marked(removed, added), marked(added, removed)]).toEqual(expected);
});

test('marking words never changes a line', async () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', ' ', '(', '中', '😀', '\r'), maxLength: 30 });
  const property = fc.property(text, text, (before, after) => {
    const pieces = piecesOf({ kind: 'added', text: after }, { kind: 'removed', text: before });
    expect(pieces.map(({ text }) => text).join('')).toBe(after);
  });
  await fc.assert(property, { seed: 1 });
});

test('both layouts show every line, in order', async () => {
  const hunk = fc.array(fc.record({ kind: fc.constantFrom('same', 'added', 'removed'), text: fc.string() }));
  const property = fc.property(fc.array(hunk), (hunks) => {
    const lines = hunks.flat();
    const side = (split, index) =>
      rowsOf([{ path: 'a', binary: false, hunks }], split).files[0].rows.flatMap(
        ({ cells }) => cells[index] ?? [],
      );
    expect(side(false, 0)).toEqual(lines);
    expect(side(true, 0)).toEqual(lines.filter(({ kind }) => kind !== 'added'));
    expect(side(true, 1)).toEqual(lines.filter(({ kind }) => kind !== 'removed'));
  });
  await fc.assert(property, { seed: 1 });
});
