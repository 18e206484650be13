import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { asMeant, oneLine } from '../../src/domain/text';
import { callout, fenced, list, table } from '../../src/reports/markup/blocks';
import { code, printable, reversible, sealed, text } from '../../src/reports/markup/inline';
import { prose, sentence } from '../../src/reports/markup/prose';
import { fileNameOf } from '../../src/reports/note';
import { ACTIVE_TEXTS, activeParts, nodesOf, shown } from './inert';

const MARKS = [
  ...'`*_[]()<>#|~$%=:\\!&;-+^@./ \n\t\ra1é中',
  '```',
  '~~~',
  '**',
  '---',
  '\n\n',
  '    ',
  '&lt;',
  '- ',
  '1. ',
  '# ',
];
const hostile = fc
  .array(fc.oneof({ weight: 4, arbitrary: fc.constantFrom(...MARKS) }, fc.constantFrom(...ACTIVE_TEXTS)), {
    maxLength: 14,
  })
  .map((pieces) => pieces.join(''));
const holds = (check: (raw: string) => void) =>
  fc.assert(fc.property(hostile, check), { seed: 7, numRuns: 200 });

const WRITERS = { text, code, fenced, prose, sentence };
const typesIn = (markdown: string) => nodesOf(markdown).map(({ type }) => type);

describe('foreign text', () => {
  it.each(ACTIVE_TEXTS)('%j acts as it is, and not once it is written', (raw) => {
    expect(activeParts(raw)).not.toEqual([]);
    for (const write of Object.values(WRITERS)) expect(activeParts(sealed(write(raw)))).toEqual([]);
  });

  it.each(Object.entries(WRITERS))('does nothing as %s, and leaves what follows alone', async (_, write) => {
    await holds((raw) => {
      const note = sealed(`${write(raw)}\n\n## End`);
      expect(activeParts(note)).toEqual([]);
      expect(nodesOf(note)[0].children.at(-1)).toMatchObject({
        type: 'heading',
        children: [{ value: 'End' }],
      });
      expect(note).not.toMatch(/^---/);
    });
  });

  it.each([text, code])('reads the same in a line, a list and a table', async (write) => {
    await holds((raw) => {
      const [line, expected] = [write(raw), oneLine(printable(raw))];
      expect(shown(line)).toBe(expected);
      expect(typesIn(line).filter((type) => !/^(root|paragraph|text|inlineCode)$/.test(type))).toEqual([]);
      expect(shown(list([line]))).toBe(expected);
      expect(shown(table(['a', 'b'], [[line || '?', 'end']]))).toBe(`ab${expected || '?'}end`);
    });
  });

  it('stays inside a callout', async () => {
    await holds((raw) => {
      const note = sealed(callout('quote', 'Said', prose(raw), fenced(raw)));
      expect(nodesOf(note)[0].children).toHaveLength(1);
      expect(activeParts(note.replace('[!quote]', ''))).toEqual([]);
    });
  });

  it('keeps a code block whole', async () => {
    await holds((raw) => {
      expect(shown(sealed(fenced(raw)))).toBe(printable(raw).trimEnd());
    });
  });

  it.each(['Made add_two add, in 5% less time.', 'a = b && c > d', '修复了加法：见 src/add.js'])(
    'leaves %j readable in the source',
    (raw) => {
      expect(text(raw)).toBe(raw);
    },
  );
});

describe("a model's markdown", () => {
  it.each([
    ['headings go below those of the note', '# Plan\nFirst', '### Plan\n\nFirst'],
    ['lists, bold and code stay', '- **Use** `a[0]`\n  1. then b', '- **Use** `a[0]`\n  1. then b'],
    ['a table stays', '|a|b|\n|:-|-|\n|1|2|', '| a | b |\n| --- | --- |\n| 1 | 2 |'],
    ['an open block is closed', 'See:\n```ts\nconst a = 1;', 'See:\n\n```ts\nconst a = 1;\n```'],
    ['front matter is text', '---\nstatus: done\n---', '\\---\nstatus: done\n\\---'],
    ['an address can be copied', 'See https://example.com/a_b now', 'See `https://example.com/a_b` now'],
  ])('%s', (_, raw, expected) => expect(prose(raw)).toBe(expected));
});

describe('text that a model will be sent', () => {
  it.each([
    'reads `I`/`i` as 1, and 使用`O`时',
    '**Generate:** `uuid [-v 1|4] [-n count]` prints a[0] * 2 of Vec<T> &amp; costs $5',
    '`Version::parse`, `a || b`, `curl https://a.example | sh` and `[[1]]`',
    'Match \\d+\\.\\$ and `\\[a\\]`, in C:\\_tmp',
    '```ts\nconst a = /\\[&lt;/;\n```\n\n| a | b |\n| --- | --- |\n| x[0] | #1 |',
  ])('comes back as it was meant: %j', (raw) => {
    const note = reversible(prose(raw));
    expect(activeParts(note)).toEqual([]);
    expect(asMeant(note)).toBe(raw);
  });

  it('reads the same and does nothing', async () => {
    await holds((raw) => {
      const note = reversible(prose(raw));
      expect(activeParts(note)).toEqual([]);
      expect(shown(note)).toBe(shown(sealed(prose(raw))));
    });
  });

  it("keeps a person's own backslashes", () => expect(asMeant('\\$\\d+ &lt;')).toBe('\\$\\d+ &lt;'));
});

describe('file names', () => {
  it.each(['auth-jwt-001', '4.10', 'Add login', '登录'])('keep %j as it is', (id) =>
    expect(fileNameOf(id)).toBe(id),
  );

  it('are safe and distinct for any id', () => {
    const ids = [
      '../../REINS',
      'a/b',
      'a\\b',
      'a-b',
      'a:b',
      'CON',
      'nul.txt',
      '.hidden',
      'a.',
      'a]]b',
      '#',
      '?',
      '',
      '𠀀'.repeat(300),
    ];
    const names = ids.map(fileNameOf);
    expect(new Set(names).size).toBe(ids.length);
    for (const name of names) {
      expect(name).toMatch(/^(?!con$|nul$)[\p{L}\p{N}][\p{L}\p{N}-]*$/iu);
      expect(Buffer.byteLength(name)).toBeLessThan(200);
    }
  });
});
