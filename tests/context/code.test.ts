import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Excerpt } from '../../src/context/code/excerpt';
import { mentionsIn } from '../../src/context/code/mentions';
import { SourceFile } from '../../src/context/code/source-file';
import { toBytes } from '../../src/domain/text';
import { rewriteFile } from '../../src/run/agent/edits/rewrite-file';
import { commit, git } from '../support/scratch';
import { failing, filler, ordering, times } from './order';

const SLUG = 'export function slugify(title) {\n\treturn squash(strip(title)).toLowerCase();\n}';
const SHOP = {
  'package.json': '{"dependencies": {"zod": "^4.1.0", "unused": "1.0.0"}}',
  'src/big.js': `import { z } from 'zod';\nimport { strip, pad } from './text/index.js';\n\n${filler(40)}\n${SLUG}\n\n${filler(40, 'later')}\nfunction squash(text) {\n  return text.replace(/ +/g, '-');\n}\n`,
  'src/text/index.js': "export * from './strip.js';\n",
  'src/text/strip.js':
    'export function strip(text, keep = "") {\n  return STRIP_BODY;\n}\nexport function pad(text, width) {}\n',
  'src/money.js': 'export function roundCents(amount) {\n  return Math.round(amount * 100) / 100;\n}\n',
  'test/big.test.js': `import test from 'node:test';\nimport * as big from '../src/big.js';\n${times(40, (n) => `test('case ${n}', () => {\n  check(big.other${n}(1), 'case-${n}-body');\n});`).join('\n')}\n`,
};
const BIG = { allowed_files: ['src/big.js'] };

describe('a large file', () => {
  it('goes as the named symbol, what it calls, the imports and an outline of the rest', async () => {
    const { order } = await ordering({ files: SHOP });
    const { opening, omitted } = await order(BIG, 'Make `slugify` drop accents.');

    expect(opening).toContain(SLUG);
    expect(opening).toContain("return text.replace(/ +/g, '-');");
    expect(opening).toContain("import { z } from 'zod';");
    expect(opening).toMatch(/^\[… lines 3-203: other0; other1; /m);
    expect(opening).not.toContain('other-20-body');
    expect(omitted.map(({ label }) => label)).toContain('the rest of src/big.js');
  });

  it('comes with the signatures that it uses, through a barrel, and the versions of its packages', async () => {
    const { order } = await ordering({ files: SHOP });
    const { opening } = await order(BIG, 'Make `slugify` drop accents. Reuse `roundCents`.');

    expect(opening).toContain('In src/text/strip.js:\nfunction strip(text, keep = "")');
    expect(opening).toContain('In src/money.js:\nfunction roundCents(amount)');
    expect(opening).toContain('zod ^4.1.0');
    expect(opening).not.toMatch(/STRIP_BODY|pad\(text|unused/);
  });

  it('is cut by the failing test when the task names nothing', async () => {
    const { order } = await ordering({ files: SHOP });
    const { opening } = await order(BIG, 'Mend it.', failing('test/big.test.js:64'));

    expect(opening).toContain("test('case 20', () => {\n  check(big.other20(1), 'case-20-body');\n});");
    expect(opening).toContain('other-20-body');
    expect(opening).not.toMatch(/case-30-body|other-30-body/);
  });

  it('goes whole when nothing points into it, and when it is in `context`', async () => {
    const { order } = await ordering({ files: SHOP });
    expect((await order(BIG, 'Tidy up.')).opening).toContain(SHOP['src/big.js'].trim());
    expect((await order({ context: ['src/big.js'] }, 'Fix `slugify`.')).opening).toContain(
      SHOP['src/big.js'].trim(),
    );
  });

  it.each([
    [
      'shop.py',
      `class Shop:\n${times(90, (n) => `    def sell${n}(self, item):\n        return self.stock[item] - ${n}\n`).join('\n')}`,
      'class Shop:',
      'item] - 50',
    ],
    [
      'shop.go',
      `package shop\n\nimport (\n\t"fmt"\n\t"io"\n)\n\n${times(90, (n) => `func sell${n}(item int) int {\n\treturn item - ${n}\n}\n`).join('\n')}`,
      'import (\n\t"fmt"\n\t"io"\n)\n[…',
      'item - 50',
    ],
    [
      'Shop.java',
      `class Shop {\n${times(900, (n) => `  int sell${n}(int item) {\n    return item - ${n};\n  }\n`).join('\n')}}\n`,
      'class Shop {',
      'item - 50;',
    ],
  ])('is cut in any language: %s', async (path, text, opener, body) => {
    const { order } = await ordering({ files: { [path]: text } });
    const { opening } = await order({ allowed_files: [path] }, 'Fix `sell50`.');
    expect(opening).toContain(opener);
    expect(opening).toContain(body);
    expect(opening.length).toBeLessThan(text.length / 2);
  });

  it('knows functions that are assigned, and takes a method from the class that is named', async () => {
    const owner = (name: string) =>
      `class ${name} {\n${times(30, (n) => `  step${n}() {\n    return '${name}-${n}';\n  }`).join('\n')}\n}\n`;
    const text = `${owner('Cart')}${owner('Till')}${filler(30)}shop.refund = (sum) => {\n\n  const tax = sum / 5;\n\n\n\n\n  return -tax;\n};\n`;
    const { order } = await ordering({ files: { 'src/big.js': text } });
    const { opening } = await order(BIG, 'Fix `Till.step7` and `refund`.');
    expect(opening).toContain('class Till {\n[… lines');
    expect(opening).toContain('Till-7');
    expect(opening).toContain(text.slice(text.indexOf('shop.refund')));
    expect(opening).not.toContain('Cart-7');
  });

  it('cannot be written back with its gaps', async () => {
    const { order } = await ordering({ files: SHOP });
    const shown = /<file path="src\/big.js">\n([^]*)<\/file>/.exec(
      (await order(BIG, 'Fix `slugify`.')).opening,
    )![1];
    expect(rewriteFile('src/big.js', toBytes(SHOP['src/big.js']), shown)).toHaveProperty('refusal');
  });

  it('shows the work so far, and lists every file changed', async () => {
    const { repo, order } = await ordering({ files: SHOP });
    const base = git(repo, 'rev-parse', 'HEAD');
    git(repo, 'rm', '-q', 'src/money.js');
    const work = commit(repo, { 'src/big.js': SHOP['src/big.js'].replace('later-33-body', 'EDITED') });
    const { opening } = await order(BIG, 'Fix `slugify`.', { change: { start: base, base, commit: work } });
    expect(opening).toContain('return scaled - 33; // EDITED');
    expect(opening).toContain('src/big.js\nsrc/money.js (deleted)');
  });

  it('can always be put together again from what is shown and what its marks leave out', async () => {
    const line = fc.stringMatching(/^[ \t]{0,4}[a-z {}(:]{0,50}$/);
    const ranges = fc.array(fc.tuple(fc.nat(40), fc.nat(5)), { maxLength: 5 });
    const property = fc.property(fc.array(line, { minLength: 1, maxLength: 40 }), ranges, (lines, chosen) => {
      const file = new SourceFile('a.txt', `${lines.join('\n')}\n`);
      const excerpt = new Excerpt(file, Infinity);
      excerpt.fill(chosen.map(([line, more]) => ({ line, endLine: line + more })));
      const restored = excerpt
        .text(true)
        .replace(/\[… lines (\d+)-(\d+)\]/g, (_, from, to) => lines.slice(from - 1, +to).join('\n'));
      expect(restored).toBe(lines.join('\n'));
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

describe('with no allowed_files', () => {
  const files = {
    ...Object.fromEntries(times(30, (n) => [`src/part${n}.js`, filler(3, `part${n}x`)])),
    'src/checkout.js': 'export const total = (cart) => cart.price - cart.discountCoupon;\n',
    'src/mail.js': '// 发送邮件通知\nexport function send() {}\n',
    'test/post.test.js': "import { send } from '../src/mail.js';\nsend();\n",
  };

  it.each([
    ['Coupons give too large a discount.', {}, 'src/checkout.js'],
    ['邮件没有发出去', {}, 'src/mail.js'],
    ['Mend it.', failing('test/post.test.js:2'), 'src/mail.js'],
    ['See part7.js.', {}, 'src/part7.js'],
  ])('finds the file for "%s"', async (body, extra, expected) => {
    const sent = (await (await ordering({ files })).order({}, body, extra)).files;
    expect(sent).toContain(expected);
    expect(sent.length).toBeLessThan(5);
  });

  it('prefers the file in which the words stand together, and gives it most of the room', async () => {
    const about = (first: string, last: string) => `// ${first}\n${filler(200)}\n// ${last}\n`;
    const { order } = await ordering({
      files: { 'src/a.js': about('a late', 'fee'), 'src/b.js': about('a late fee', 'none') },
    });
    const { parts } = await order({}, 'Round the late fee, scaled.', { window: 8000 });
    const [first, second] = parts.filter(({ file }) => file);
    expect(first.file).toBe('src/b.js');
    expect(first.tokens).toBeGreaterThan(1.5 * second.tokens);
  });

  it('sends no file that nothing speaks for, and names some instead', async () => {
    const built = await (await ordering({ files })).order({}, 'Create a licence.');
    expect(built.files).toEqual([]);
    expect(built.opening).toContain('Other files: src/');
  });

  it('keeps within a glob, and follows the files as commits land', async () => {
    const { repo, order } = await ordering({ files });
    await order({}, 'Coupons are wrong.');
    commit(repo, {
      'lib/coupon.js': 'export const coupon = 1;\n',
      'src/part3.js': 'export const coupon = 2;\n',
    });
    const sent = (await order({ allowed_files: ['src/**'] }, 'Coupons are wrong.')).files;
    expect(sent).toContain('src/part3.js');
    expect(sent).not.toContain('lib/coupon.js');
  });
});

it('gives a new file a similar function as an example', async () => {
  const { order } = await ordering({ files: SHOP });
  const { opening } = await order({ allowed_files: ['src/tax.js'] }, 'Add the tax on an amount, rounded.');
  expect(opening).toContain('An example of the house style:\n<file path="src/money.js">');
  expect(opening).toContain('Files that do not exist yet: src/tax.js');
});

it.each(['src/tax*', 'src/tax.*', 'src/tax/**', 'src/tax/', 'src/tax.{js,test.js}', 'src/vat*'])(
  'gives %s, which holds no code yet, the example and the notes that a new file gets',
  async (pattern) => {
    const about = (files: string) => `---\nfiles: [${files}]\n---\nKeep it pure.\n`;
    const { order } = await ordering({
      files: { ...SHOP, 'src/vat.test.js': '' },
      notes: {
        'decisions/code.md': about('"src/**/*.js"'),
        'decisions/pages.md': about('"src/**/*.md", src/money.js'),
        'contracts/tax.md': about('src/tax.js, src/tax/rates.js, src/vat.js'),
      },
    });
    const { opening, notes } = await order(
      { allowed_files: [pattern] },
      'Add the tax on an amount, rounded.',
    );
    expect(opening).toContain('An example of the house style:\n<file path="src/money.js">');
    expect(notes.slice(1)).toEqual(['contracts/tax.md', 'decisions/code.md']);
  },
);

it('tells what a dependency changed', async () => {
  const { repo, order } = await ordering({ files: SHOP });
  const base = git(repo, 'rev-parse', 'HEAD');
  const added = commit(repo, {
    'src/money.js': `${SHOP['src/money.js']}export function addTax(amount, rate) {\n  return 1;\n}\n`,
    '.env': 'A=1',
  });
  const dependencies = [
    { task: 'tax', summary: 'Added the tax.', change: { start: base, base, commit: added } },
  ];
  const { opening } = await order(BIG, 'Fix `slugify`.', { dependencies });
  expect(opening).toContain(
    '# Done before: tax\nAdded the tax.\nsrc/money.js\n  function addTax(amount, rate)\n\n',
  );
});

it.each([
  ['at run (src/a.ts:12:3)', { 'src/a.ts': [12] }],
  ['Edit a.ts.', { 'src/a.ts': [] }],
  ['修改src/a.ts的逻辑', { 'src/a.ts': [] }],
  ['`app/[id]/page.tsx`, ./src\\a.ts', { 'app/[id]/page.tsx': [], 'src/a.ts': [] }],
  ['index.ts and data.ts', {}],
])('reads the paths in "%s"', (text, expected) => {
  const paths = ['src/a.ts', 'app/[id]/page.tsx', 'x/index.ts', 'y/index.ts'];
  expect(Object.fromEntries(mentionsIn(text, paths))).toEqual(expected);
});
