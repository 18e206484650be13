import { expect, it } from 'vitest';
import { failing, filler, ordering, times } from './order';

const prose = (word: string) => times(60, (n) => `Line ${n} has plenty to say about ${word}.`).join('\n');
const manual = (word: string) => prose(word).replace(/^/gm, '// ');
const GUIDE = ['Install', 'Rounding', 'Themes', 'Plugins', 'Licence']
  .map((title) => `## ${title}\n\n\`\`\`sh\n# no heading\n\`\`\`\n\n${prose(title)}\n`)
  .join('\n');
const failure = (location: string, actual: string) => {
  const { baseline } = failing(location);
  baseline.findings[0].actual = actual;
  return { baseline };
};
const methods = (owner: string) =>
  times(80, (n) => `    def ${owner}_${n}(self):\n        return ${n} + 1000\n`).join('\n');

it.each([
  {
    name: 'the override of a method',
    files: {
      'a.py': `class Base:\n    def label(self):\n        return 1\n\n${methods('a')}\nclass Heir(Base):\n${methods('b')}\n    def label(self):\n        return "of the heir"\n\nclass Other:\n${methods('c')}\n    def label(self):\n        return "of a stranger"\n`,
    },
    task: 'Mend it.',
    extra: failing('a.py:3'),
    shown: ['of the heir'],
    hidden: ['of a stranger'],
  },
  {
    name: 'the one method that a file gives to a type of the task',
    files: {
      'a.rs': times(
        60,
        (n) =>
          `impl Read for Kind${n} {\n    fn read() -> u8 {\n        let body${n} = 1;\n        1\n    }\n}\n`,
      ).join('\n'),
    },
    task: 'An empty Kind31 needs a better message.',
    extra: failing('a.rs:3'),
    shown: ['body31'],
    hidden: ['body32'],
  },
  {
    name: 'a long comment only on what the task names',
    files: {
      'a.js': `${filler(40)}\n${manual('callers')}\nexport function outer() {\n  return inner();\n}\n\n${manual('callees')}\nfunction inner() {\n  return 'inner-body';\n}\n`,
    },
    task: 'Fix `outer`.',
    shown: ['about callers', 'inner-body'],
    hidden: ['about callees'],
  },
  {
    name: 'a short statement to its end',
    files: {
      'a.js': `export function sift() {}\n${filler(40)}\nstart({\n  sift:\n    given ??\n    choose(\n      'the last part',\n    ),\n});\n`,
    },
    task: 'Rename `sift`.',
    shown: ['the last part'],
    hidden: ['other-20-body'],
  },
  {
    name: 'what an imported file offers for the task',
    files: {
      'a.js': "import { bar } from './b.js';\nexport const ask = (text) => bar() + text;\n",
      'b.js':
        'export function bar() {}\nexport function wrapText(text, width) {}\nexport function padText(text) {}\n',
    },
    allowed: ['a.js'],
    task: 'Long questions should be wrapped.',
    shown: ['wrapText(text, width)'],
    hidden: ['padText'],
  },
  {
    name: 'one section of a guide that changes with code',
    files: { 'a.js': filler(1), 'guide.md': GUIDE },
    task: 'Add a mode of rounding.',
    shown: ['Line 59 has plenty to say about Rounding', '"Themes"; "Plugins"; "Licence"]'],
    hidden: ['about Plugins', '"no heading"'],
  },
  {
    name: 'the same of a guide with underlined headings, CRLF and a fence in a fence',
    files: {
      'a.js': filler(1),
      'guide.md': `~~~\n\`\`\`\n~~~\n${GUIDE.replace(/^## (.*)/gm, '$1\n---')}`.replaceAll('\n', '\r\n'),
    },
    task: 'Add a mode of rounding.',
    shown: ['Line 59 has plenty to say about Rounding', '"Themes"; "Plugins"; "Licence"]'],
    hidden: ['about Plugins', '"no heading"'],
  },
  {
    name: 'where a gap in a guide starts, and how many headings it hides',
    files: {
      'a.js': filler(1),
      'guide.md': GUIDE.replace('## Themes', '### Themes').replace('## Plugins', '### Plugins'),
    },
    task: 'Add a mode of rounding.',
    shown: ['"Themes"; "Licence"; 1 more]'],
    hidden: [],
  },
  {
    name: 'all of a guide that changes alone',
    files: { 'guide.md': GUIDE },
    task: 'Add a mode of rounding.',
    shown: ['about Plugins'],
    hidden: ['[… lines'],
  },
  {
    name: 'the case that a helper made the failing test of',
    files: {
      'a.test.js': times(
        80,
        (n) => `check({\n  title: 'the shape ${n} of many',\n  value: 'case-${n}-body',\n});\n`,
      ).join('\n'),
    },
    task: 'Mend it.',
    extra: failure('a.test.js:1', 'renders the shape 41 of many as JSON: wrong'),
    shown: ['case-41-body'],
    hidden: ['case-42-body'],
  },
])('shows $name', async ({ files, allowed = Object.keys(files), task, extra, shown, hidden }) => {
  const { opening } = await (await ordering({ files })).order({ allowed_files: allowed }, task, extra);
  for (const text of shown) expect(opening).toContain(text);
  for (const text of hidden) expect(opening).not.toContain(text);
});

it('shows the function that a new one is tested beside, though the test imports it through an index', async () => {
  const files = {
    ...Object.fromEntries(times(4, (n) => [`lib/part${n}.js`, filler(1)])),
    'src/query.js': '// Filter a query.\nexport function parseQuery(query) {}\n',
    'src/tools.js': `${filler(30)}\nexport function withQuery() {\n  return 'beside-body';\n}\n`,
    'index.js': "export * from './src/query.js';\nexport * from './src/tools.js';\n",
    'test/query.test.js': "import { filterQuery, withQuery } from '..';\nfilterQuery();\n",
  };
  const { order } = await ordering({ files });
  const { opening, parts } = await order({}, '# Add `filterQuery`', failing('test/query.test.js:2'));
  expect(parts.find(({ file }) => file === 'src/tools.js')?.reason).toBe('the failing test imports from it');
  expect(opening).toContain('beside-body');
  expect(opening).not.toContain('other-20-body');
});
