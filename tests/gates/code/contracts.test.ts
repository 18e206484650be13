import { describe } from 'vitest';
import { contractsGate } from '../../../src/gates/code/contracts';
import { type Case, gateBench, PASS } from './support';

const { table } = gateBench();

function contract(files: string[], language: string, code?: string, keys = {}) {
  const declarations = code ? [{ language, code, line: 4 }] : [];
  return { contracts: [{ path: 'contracts/c.md', files, declarations, ...keys }] };
}
const NAMED = { task: { contracts: ['contracts/c.md'] } };

/** Each text in turn is the file, under a contract that the task names. */
function writings(path: string, language: string, code: string, cases: [string, string, RegExp][]) {
  const policy = { ...contract([path], language, code), ...NAMED };
  table(
    contractsGate,
    cases.map(([name, text, outcome]): Case => [name, {}, { [path]: text }, outcome, policy]),
  );
}

const SLUG = "export function slug(title: string, style?: 'a' | 'b'): string;";
const slug = SLUG.replace(';', ' { return title; }\n');
const CHANGED = /^fail: \S+:\d+: (?!.*is exported).*\(expected: /;

describe('TypeScript', () => {
  writings('a.ts', 'ts', SLUG, [
    ['as declared, with a private helper', `${slug}function helper() {}`, PASS],
    [
      'in another style',
      'const s = (\n  text: string, // why\n  style: "b" | "a" = "a",\n): string => text;\nexport { s as slug };',
      PASS,
    ],
    ['missing', slug.replace('export ', ''), /^fail: a.ts: slug is not exported/],
    ['only in a comment', `// ${slug}`, /not exported/],
    ['another type', slug.replace('title: string', 'title: any'), CHANGED],
    ['a required parameter', slug.replace('?', ''), CHANGED],
    ['no stated result', slug.replace('): string', ')'), CHANGED],
    ['one more export', `${slug}export const extra = 1;`, /^fail: a.ts:2: extra is exported/],
  ]);
  const store =
    'export class Store { constructor(private a: number) {} get(key: string): void {} #b() {} }\n';
  const options = 'export type Options = {\n  b?: Array<string>\n  a: number\n}';
  writings(
    'a.ts',
    '',
    'interface Options { a: number; b?: string[] }\nclass Store { get(key: string): void }',
    [
      ['members in any order, under a sketch', store + options, PASS],
      ['a changed field', store + options.replace('b?', 'b'), CHANGED],
      ['one more method', store.replace('#b', 'b') + options, /Store.b is exported/],
    ],
  );
  writings('a.js', 'ts', 'export function copy(from: string, to: string): void;', [
    ['CommonJS', 'function copy(from, to) {}\nmodule.exports = { copy };', PASS],
    ['swapped parameters', 'export function copy(to, from) {}', CHANGED],
  ]);
});

describe('Python', () => {
  const code =
    'import logging\nlog = logging.getLogger()\ndef slug(\n    title: "str", *, size: Optional[int] = 3,\n) -> str:\n    return title\n';
  writings('a.py', 'python', 'def slug(title: str, *, size: int | None = None) -> str', [
    ['in another style', `${code}def _helper(): pass`, PASS],
    ['a renamed parameter', code.replace('size', 'length'), CHANGED],
    ['async', code.replace('def', 'async def'), CHANGED],
    ['one more function', `${code}def extra(): pass`, /extra is exported/],
    ['one left out of __all__', `${code}__all__ = ["slug"]\ndef extra(): pass`, PASS],
  ]);
  writings(
    'a.py',
    'py',
    'class Cart:\n    total: int\n    def add(\n        self, n: int\n    ) -> None:\n        """Adds."""',
    [
      [
        'a class',
        'class Cart:\n    def __init__(self):\n        self.total = 0\n    def add(self, n: int): pass',
        PASS,
      ],
    ],
  );
});

describe('Go', () => {
  const code =
    'package a\ntype T struct { N int; m int }\nfunc (t *T) Add(a int, b int) (n int, err error) { return }\n';
  writings('a.go', 'go', 'type T struct { N int }\nfunc (t *T) Add(a, b int) (int, error)', [
    ['in another style', code, PASS],
    ['another result', code.replace(', err error', ''), CHANGED],
    ['one more field', code.replace('m int', 'M int'), /T.M is exported/],
  ]);
  const generic = 'package a\nfunc (t T) Map[U any](u U) U { return u }\n';
  writings('a.go', 'go', 'func (t T) Map[U any](u U) U', [
    ['a generic method', generic, PASS],
    ['another constraint', generic.replace('any', 'comparable'), CHANGED],
  ]);
});

describe('Rust', () => {
  const code =
    'pub struct S { n: u8 }\nimpl S { pub fn new(mut n: u8,) -> S { S { n } } pub(crate) fn f() {} }\n';
  writings('a.rs', 'rust', 'pub struct S;\nimpl S {\n    pub fn new(n: u8) -> Self\n}', [
    ['in another style', code, PASS],
    ['another type', code.replace('mut n: u8', 'n: u16'), CHANGED],
    ['one more method', code.replace('(crate)', ''), /S.f is exported/],
  ]);
});

describe('what counts', () => {
  const plain = contract(['src'], 'ts', SLUG);
  const index = contract(['i.ts'], 'ts', SLUG);
  const stray = { 'src/a.ts': 'export const stray = 1;' };
  const zod = (range: string) => ({ 'package.json': `{"dependencies":{"zod":"${range}","ms":"2"}}` });
  const packages = contract(['a.ts'], '', undefined, { dependencies: [{ name: 'zod', range: '^4' }] });
  const simple = contract(['a.ts'], '', undefined, { maxComplexity: 1 });
  const branchy = 'function f(a) { return a ? 1 : 2; }';
  table(contractsGate, [
    ['old breaches, if touched', stray, { 'src/b.ts': 'let b;' }, PASS, plain],
    ['old breaches, if named', stray, { 'b.ts': '' }, /^fail: .*slug.*stray/, { ...plain, ...NAMED }],
    ['a missing export added wrongly', stray, { 'src/b.ts': slug.replace('?', '') }, CHANGED, plain],
    ['a deleted file', { 'src/a.ts': slug }, { 'src/a.ts': null }, /not exported/, plain],
    ['a test among its files', {}, { 'src/a.ts': slug, 'src/a.test.ts': 'export const t = 1;' }, PASS, plain],
    [
      'a re-export',
      {},
      { 'a.ts': slug.replace('?', ''), 'i.ts': "export { slug } from './a';" },
      CHANGED,
      index,
    ],
    [
      'export *',
      {},
      { 'a.ts': `${slug}export let b;`, 'i.ts': "export * from './a';" },
      /^fail: a.ts:2: b is/,
      index,
    ],
    ['untouched', stray, { 'b.ts': '' }, /^skipped/, plain],
    ['an allowed package', zod('^4.1.0'), { 'a.ts': "import 'zod'; import 'node:fs';" }, PASS, packages],
    ['another package', zod('^4.1.0'), { 'a.ts': "import 'ms';" }, /^fail: a.ts:1: Imports ms/, packages],
    [
      'another version',
      { ...zod('^4.1.0'), 'a.ts': "import 'zod';" },
      zod('^3.0.0'),
      /^fail: .*\^3/,
      packages,
    ],
    [
      'another default',
      {},
      { 'a.py': 'def f(a=100): pass' },
      /^fail: .*a=100/,
      contract(['a.py'], 'python', 'def f(a=10): ...'),
    ],
    [
      'the default by its name',
      {},
      { 'a.ts': 'export function f(a: number = TEN) {}' },
      PASS,
      contract(['a.ts'], 'ts', 'export function f(a = 10);'),
    ],
    ['new complexity', {}, { 'a.ts': branchy }, /^fail: .*complexity of 2/, simple],
    [
      'worsened complexity',
      { 'a.ts': 'let f = () => a && b && c && d;' },
      { 'a.ts': 'let f = () => a && b && c && d && e;' },
      /^fail: .*at most 4/,
      contract(['a.ts'], '', undefined, { maxComplexity: 3 }),
    ],
    ['old complexity', { 'a.ts': branchy }, { 'a.ts': `${branchy}\nlet b;` }, PASS, simple],
    [
      'a block that does not parse',
      {},
      { 'a.ts': '' },
      /^error: contracts\/c.md:5/,
      contract(['a.ts'], 'ts', 'export function ('),
    ],
    [
      'another language',
      {},
      { 'A.java': '' },
      /^skipped: Did not apply/,
      contract(['A.java'], 'java', 'class A {}'),
    ],
  ]);
});
