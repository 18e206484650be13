import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { toText } from '../../src/domain/text';
import { editBytes } from '../../src/vault/edit-bytes';
import { parseGuardrails } from '../../src/vault/notes/guardrails';
import { parseDecision } from '../../src/vault/notes/decision';
import { parseFlow } from '../../src/vault/notes/flow';
import { parseTask } from '../../src/vault/notes/task';
import { readFlat } from '../../src/vault/yaml/flat';
import { readFull } from '../../src/vault/yaml/full';
import { yamlOf } from '../../src/vault/yaml/quote';
import { setKey } from '../../src/vault/yaml/splice';

const textFrom = (pieces: string[], maxLength: number) =>
  fc.array(fc.constantFrom(...pieces), { maxLength }).map((chosen) => chosen.join(''));
const MARKS = [...'"\'[]{},:#-&*!|>%@`?~\\.\t\u00a0\u0085\u2028', '', ' ', ': ', ', ', ' #', 'null'];
const WORDS = ['a', 'b', 'c d', '007', 'é', '中', 'x/y.z'];
const scalar = fc.oneof(textFrom(WORDS, 2), textFrom([...WORDS, ...WORDS, ...WORDS, ...MARKS], 4));

test('the flat reader gives what the full one gives, or leaves the text to it', async () => {
  const value = fc.oneof(
    scalar,
    fc.tuple(fc.constantFrom('"', "'"), scalar).map(([quote, text]) => quote + text + quote),
  );
  const list = fc.array(value, { maxLength: 3 }).map((items) => `[${items.join(', ')}]`);
  const start = fc.constantFrom('a: ', 'b-c:  ', 'd:', 'e:\n- ', 'e:\n  - ', 'null: ', '  - ', '- ', ' ', '');
  const line = fc
    .tuple(start, fc.oneof(value, list), fc.constantFrom('\n', ' \n'))
    .map((parts) => parts.join(''));
  let taken = 0;
  const property = fc.property(fc.array(line, { minLength: 1, maxLength: 3 }), (lines) => {
    const fields = readFlat(lines.join(''), 2);
    if (!fields) return;
    taken++;
    expect(fields).toEqual(readFull(lines.join(''), 2));
  });
  await fc.assert(property, { seed: 1, numRuns: 5000 });
  expect(taken).toBeGreaterThan(500);
});

test('any text that is written reads back the same', async () => {
  const property = fc.property(fc.oneof(scalar, fc.string({ unit: 'binary' })), (text) => {
    expect(parse(`a: ${yamlOf(text)}\nb: ${yamlOf([text])}`)).toEqual({ a: text, b: [text] });
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test('a status edit changes that word, and keeps every other byte', async () => {
  // Each character stands for one byte: UTF-8, then Latin-1 and GBK.
  const foreign = textFrom(
    ['a', ' b', '\xc3\xa9', '\xf0\x9f\x99\x82', '\xef\xbf\xbd', '\xe9', '\xd6\xd0'],
    4,
  );
  const forms = [
    '# status: $',
    'k@: x$',
    'k@:   [a,"$" ] # $',
    "k@: '$'",
    'k@:\n  status: x$',
    'k@: |\n  status: $',
    'k@:\n-   x$',
    '',
  ];
  const entries = fc.array(fc.tuple(fc.constantFrom(...forms), foreign), { maxLength: 3 });
  const notes = fc.record({
    start: fc.constantFrom('', '\xef\xbb\xbf', '\n'),
    lineEnd: fc.constantFrom('\n', '\r\n'),
    status: fc.constantFrom(
      'status: §',
      'Status:   "§"  ',
      "status: '§' # todo",
      'status:\n  - §',
      'status: [§]',
      undefined,
    ),
    above: entries,
    below: entries,
    body: fc.tuple(fc.constantFrom('', '---\nstatus: todo\n---\n'), fc.uint8Array({ min: 1 })),
  });
  const property = fc.property(notes, ({ start, lineEnd, status, above, below, body }) => {
    const linesOf = (some, from: number) =>
      some.map(([form, text], n) => form.replace('@', from + n).replaceAll('$', text));
    const bytesOf = (word: string, added: string[]) => {
      const lines = [
        ...linesOf(above, 0),
        ...(status ? [status.replace('§', word)] : []),
        ...linesOf(below, 5),
        ...added,
      ];
      const head = `${start}---\n${lines.map((line) => `${line}\n`).join('')}---\n${body[0]}`;
      return Buffer.concat([Buffer.from(head.replaceAll('\n', lineEnd), 'latin1'), body[1]]);
    };
    const edited = editBytes(bytesOf('todo', []), (text) => setKey(text, 'status', 'done'))!;
    expect(Buffer.from(edited).toString('latin1')).toBe(
      bytesOf('done', status ? [] : ['status: done']).toString('latin1'),
    );
    expect(parseTask('a.md', toText(edited)).task.values.status).toBe('done');
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test('no text makes a parser throw', async () => {
  const pieces = [
    ...MARKS,
    ...WORDS,
    '\n',
    '\n',
    '\r',
    '---\n',
    '## ',
    '```',
    '[[',
    ']]',
    'status',
    'path',
    'check',
    'depends_on',
  ];
  const property = fc.property(textFrom(pieces, 12), textFrom(pieces, 12), async (keys, body) => {
    const text = `---\n${keys}\n---\n${body}`;
    const parsed = [
      parseTask('a.md', text).task,
      parseDecision('a.md', text),
      parseFlow('a', text),
      await parseGuardrails(text),
    ];
    for (const { line } of parsed.flatMap(({ problems = [] }) => problems)) expect(line).toBeGreaterThan(0);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
