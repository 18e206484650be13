import { expect, test } from 'vitest';
import { outlineOf } from '../../src/repo/code/parse';

/** A file's extension and text, then its imports, and each function with its first line and complexity. */
type Sample = [extension: string, text: string, imports: string[], functions?: string[]];

// prettier-ignore
const SAMPLES: Sample[] = [
  ['py', 'lazy import a.b as c\nif c:\n    lazy from .d import e\n    import f\ndef g(): pass', ['a.b lazy', '.d e lazy', 'f'], ['g 5 1']],
  ['py', 'lazy import a\nlazy = 1\nfrom lazy import b', ['a lazy', 'lazy b']],
  ['py', '__lazy_modules__ = ["a"]\nimport a, b', ['a lazy', 'b']],
  ['py', 'def f(b):\n  return [*[a] for a in b], {\n  # All.\n  **a for a in b}, (*a + b for a in b)', [], ['f 1 4']],
  ['py', 'x = *[1], *(2,), *"ab"', []],
  ['py', 'def f():\n  try: t"{a!r}"\n  except A, B,: pass', [], ['f 1 2']],
  ['py', 'def f(a):\n  match a:\n    case +1 | [+2.5]: pass', [], ['f 1 2']],
  ['py', 'class A[\n  T: list[int] = list[list[int]],\n  *Ts = *tuple[int],\n  **P = [int],\n]:\n  def f(): pass', [], ['A.f 6 1']],
  ['go', 'package a\nfunc (s *S[T]) Map[\n\tU ~[]E,\n\tE any,\n](u U) { if s.ok {} }\nfunc F() {}', [], ['S.Map 2 2', 'F 6 1']],
  ['go', 'package a\nvar _ = f(new(1), new([]int{1}), new(<-c), new([]int), new(map[K][]V), new(chan int))', []],
  ['go', 'package a\nfunc (s S) new() { s.new(new(1)) }', [], ['S.new 2 1']],
  ['rs', 'fn f() { match a { Some(b) if let Ok(c) = b && c => async || 1 } }', [], ['f 1 3', '(anonymous) 1 1']],
  ['rs', 'unsafe extern "C" { pub safe fn f(); pub unsafe static A: u8; pub type T; }\nuse a::b;', ['a b']],
  ['rs', 'fn f() { let S {\n#[cfg(feature = "x")]\na, .. } = s; }\nfn g() -> impl Sized + use<> {}', [], ['f 1 1', 'g 4 1']],
  ['rs', 'fn f() { let raw @ 1 = str![["a"]]; m!(~, [$]); }', [], ['f 1 1']],
  ['rs', "fn f(a: N<-1, -2>, b: Box<dyn 'static + Send>) where (): Sized {}", [], ['f 1 1']],
  ['ts', 'async function f() { using a: A = g(), b = g(); for (await using c of d) {} }', [], ['f 1 2']],
  ['ts', "import defer * as a from 'a';\nimport source b from 'b';\nexport type * from 'c';", ['a lazy', 'b lazy', 'c lazy']],
  ['ts', "import defer from 'a';\nimport source from 'b';", ['a default', 'b default']],
  ['js', "import.defer('a'); import.source('b'); import.meta.resolve('c');", ['a lazy', 'b lazy']],
  ['ts', "export { a } from 'a' with { type: 'json' };\nexport * from 'b' with {\n};", ['a a', 'b']],
  ['ts', 'class A { static accessor #a = 1; f() {} }', [], ['A.f 1 1']],
];

test.each(SAMPLES)('reads all of a .%s file with %j', async (extension, text, imports, functions = []) => {
  for (const ending of ['\n', '\r\n']) {
    const outline = (await outlineOf(`a.${extension}`, `${text}\n`.replaceAll('\n', ending)))!;
    expect({
      faults: outline.syntaxErrors,
      openExports: outline.openExports,
      imports: outline.imports.map((i) => [i.specifier, ...i.names, ...(i.lazy ? ['lazy'] : [])].join(' ')),
      functions: outline.functions.map(({ name, line, complexity }) => `${name} ${line} ${complexity}`),
    }).toEqual({ faults: [], openExports: false, imports, functions });
  }
});

test('new syntax elsewhere in a file leaves a function’s shape as it is', async () => {
  const text = 'def f[T](a=1, *b: int, c=(2, 3), **d) -> list[T]: return {**d}, a *(c)\n';
  const [plain, bridged] = await Promise.all(
    [text, `${text}lazy import os\n`].map((code) => outlineOf('a.py', code)),
  );
  expect(bridged!.surface).toEqual(plain!.surface);
  expect(bridged!.functions).toEqual(plain!.functions);
});
