import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { LONGEST_SOURCE, outlineOf } from '../../src/repo/code/parse';

const SAMPLES = [
  {
    path: 'a.ts',
    text: `import type { T } from './t';
import d, { x as y } from 'p';
export * from './all';
/** 文档 */
export async function f(
  a: string, // why
  b = 1,
): Promise<T> {
  return a && b ? import('./late') : y;
}
const g = (n: number): number => n;
export { g as h };
export default class C {
  private hidden = 1;
  run(): void { if (d) [].map(() => d ?? 1); }
}`,
    symbols: [
      'f 4-10 export async function f(a: string, b = 1): Promise<T>',
      'g 11-11 const g = (n: number): number',
      'C 13-16 export default class C',
      'C.hidden 14-14 private hidden = 1',
      'C.run 15-15 run(): void',
    ],
    imports: ['./t T lazy', 'p default,x', './all ', './late  lazy'],
    surface: ['f', 'h', 'default', 'default.run'],
    functions: ['f 3', 'g 1', 'C.run 2', '(anonymous) 2'],
  },
  {
    path: 'a.cjs',
    text: `const { a, b: c } = require('./x');
function f() { return <p>it's {require('late')}</p>; }
module.exports = { f, g(n) {} };
exports.h = 1;`,
    symbols: [
      "a 1-1 const { a, b: c } = require('./x')",
      "c 1-1 const { a, b: c } = require('./x')",
      'f 2-2 function f()',
      'g 3-3 g(n)',
      'h 4-4 exports.h = 1',
    ],
    imports: ['./x a,b', 'late  lazy'],
    surface: ['f', 'g', 'h'],
    functions: ['f 1', 'g 1'],
  },
  {
    path: 'a.py',
    text: `import os.path
from ..m import a as b
@cached
def f(x: int) -> str:
    import late
    return [y for y in x if y]
class C(Base):
    size: int = 1
    def _run(self): pass`,
    symbols: [
      'f 3-6 @cached def f(x: int) -> str',
      'C 7-9 class C(Base)',
      'C.size 8-8 size: int = 1',
      'C._run 9-9 def _run(self)',
    ],
    imports: ['os.path ', '..m a', 'late  lazy'],
    surface: ['f', 'C', 'C.size', 'b'],
    functions: ['f 3', 'C._run 1'],
  },
  {
    path: 'a.go',
    text: `package a
import ("fmt"; u "x.dev/util")
type T struct { A, b int }
// Run runs.
func (t *T) Run(n int) error { if n > 0 || t.b > 0 { fmt.Println(u.Name) }; return nil }`,
    symbols: [
      'T 3-3 type T struct',
      'T.A 3-3 A, b int',
      'T.b 3-3 A, b int',
      'T.Run 4-5 func (t *T) Run(n int) error',
    ],
    imports: ['fmt Println', 'x.dev/util Name'],
    surface: ['T', 'T.A', 'T.Run'],
    functions: ['T.Run 3'],
  },
  {
    path: 'a.rs',
    text: `use crate::x::{a, b::C};
mod sub;
#[derive(Debug)]
pub struct S<'a> { pub n: &'a str }
impl<'a> S<'a> { pub fn new() -> Self { if a() { regex::go() } else { todo!() } } }
mod tests { use super::*; }`,
    symbols: [
      'sub 2-2 mod sub',
      "S 3-4 pub struct S<'a>",
      "S.n 3-4 pub n: &'a str",
      'S.new 5-5 pub fn new() -> Self',
      'tests 6-6 mod tests',
    ],
    imports: ['crate::x a', 'crate::x::b C', './sub  lazy', 'regex  lazy'],
    surface: ['S', 'S.n', 'S.new'],
    functions: ['S.new 2'],
  },
];

test.each(SAMPLES)('outlines $path, with LF or CRLF', async ({ path, text, ...expected }) => {
  for (const ending of ['\n', '\r\n']) {
    const outline = (await outlineOf(path, text.replaceAll('\n', ending)))!;
    expect(outline.syntaxErrors).toEqual([]);
    expect({
      symbols: outline.symbols.map(
        (s) => `${s.parent ? `${s.parent}.` : ''}${s.name} ${s.line}-${s.endLine} ${s.signature}`,
      ),
      imports: outline.imports.map((i) => `${i.specifier} ${i.names}${i.lazy ? ' lazy' : ''}`),
      surface: outline.surface.map(({ name }) => name),
      functions: outline.functions.map(({ name, complexity }) => `${name} ${complexity}`),
    }).toEqual(expected);
  }
});

test('gives nothing for another language, or past the limit', async () => {
  expect(await outlineOf('a.rb', 'def a; end')).toBeUndefined();
  expect(await outlineOf('a.ts', ';'.repeat(LONGEST_SOURCE + 1))).toBeUndefined();
});

test('damaged code still gives plain data, with ranges inside the file', async () => {
  await fc.assert(
    fc.property(
      fc.constantFrom(...SAMPLES),
      fc.nat(300),
      fc.nat(40),
      fc.string(),
      async (sample, at, cut, junk) => {
        const text = sample.text.slice(0, at) + junk + sample.text.slice(at + cut);
        const outline = (await outlineOf(sample.path, text))!;
        expect(JSON.parse(JSON.stringify(outline))).toEqual(outline);
        for (const { line, endLine } of [...outline.symbols, ...outline.functions, ...outline.imports]) {
          expect(1 <= line && line <= endLine && endLine <= text.split('\n').length).toBe(true);
        }
      },
    ),
    { seed: 2, numRuns: 150 },
  );
});
