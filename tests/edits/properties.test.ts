import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { replaceText } from '../../src/run/agent/edits/replace-text';
import { rewriteFile } from '../../src/run/agent/edits/rewrite-file';

const check = (property) => fc.assert(property, { seed: 1, numRuns: 300 });
const textOf = (...pieces: string[]) => fc.string({ unit: fc.constantFrom(...pieces), maxLength: 12 });

const word = textOf('a', 'b', ' ', '\t', '中', '🙂', '}');
const ending = fc.constantFrom('\n', '\r\n');
const bom = fc.constantFrom('', '\uFEFF');
const lines = fc.array(fc.tuple(word, ending), { minLength: 1, maxLength: 8 });
const numbered = (rows) => rows.map(([text, end], n) => `<${n}>${text}${end}`);
const lf = (text: string) => text.replaceAll('\r\n', '\n');
const shown = (edited) => edited.refusal ?? Buffer.from(edited.bytes).toString();

test('whatever bytes surround a match stay as they are', async () => {
  const noise = fc.uint8Array({ min: 1, maxLength: 30 }).map((bytes) => Buffer.from(bytes));
  await check(
    fc.property(noise, noise, (before, after) => {
      fc.pre(before[0] < 0xfe);
      const around = (text) => Buffer.concat([before, Buffer.from(text), after]);
      expect(Buffer.from(replaceText('a', around(' needle '), 'needle', 'pin').bytes)).toEqual(
        around(' pin '),
      );
    }),
  );
});

test('a change to one line, quoted with any context, changes only that line', async () => {
  await check(
    fc.property(bom, lines, fc.nat(), fc.nat(3), (mark, rows, pick, margin) => {
      const all = numbered(rows);
      const at = pick % all.length;
      const change = (text) => text.replace(`<${at}>`, 'changed');
      const file = mark + all.join('');
      const old = lf(all.slice(Math.max(0, at - margin), at + margin + 1).join(''));
      expect(shown(replaceText('a', Buffer.from(file), old, change(old)))).toBe(change(file));
      expect(shown(rewriteFile('a', Buffer.from(file), change(lf(all.join('')))))).toBe(change(file));
    }),
  );
});

test('an exact edit applies if and only if its match is unique', async () => {
  const text = textOf('a', 'b', '\n', '中');
  await check(
    fc.property(text, fc.nat(), fc.nat(4), text, ending, (file, pick, length, next, end) => {
      const old = file.slice(pick % (file.length || 1)).slice(0, length + 1);
      fc.pre(old !== next && file.includes('\n'));
      const result = shown(replaceText('a', Buffer.from(file.replaceAll('\n', end)), old, next));
      if (file.indexOf(old) === file.lastIndexOf(old))
        expect(result).toBe(file.replace(old, next).replaceAll('\n', end));
      else expect(result).toContain('more than once');
    }),
  );
});

test('any input gives bytes or a refusal that names the file', async () => {
  const text = textOf('a', 'bc', ' ', '\t', '\n', '\r', '\uFEFF', '\uD83D', '// ...');
  await check(
    fc.property(text, text, text, (file, old, next) => {
      for (const edited of [
        replaceText('x.c', Buffer.from(file), old, next),
        rewriteFile('x.c', Buffer.from(file), next),
      ]) {
        if ('refusal' in edited) expect(edited.refusal).toContain('x.c');
        else if (!file.includes('\uD83D')) expect(shown(edited)).not.toContain('\uFFFD');
      }
    }),
  );
});
