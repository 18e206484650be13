import { describe, expect, test } from 'vitest';
import { secretsGate } from '../../../src/gates/code/secrets';
import { syntaxGate } from '../../../src/gates/code/syntax';
import { gateBench, PASS } from './support';

const { judge, table } = gateBench();

describe('syntax', () => {
  const gaps = `export type * from './a';\ninterface I<in out T> {}\nimport defer * as n from 'n';\nlet a: import('x').Y<Z>[];`;
  table(syntaxGate, [
    ['broken TypeScript', {}, { 'a.ts': 'let a = 1;\nconst b = ;' }, /^fail: a.ts:2: Unexpected token/],
    ['an open brace in Go', {}, { 'a.go': 'package a\nfunc f() {\n' }, /^fail: a.go/],
    ['an open bracket in Rust', {}, { 'a.rs': 'fn f() { g(1; }' }, /^fail: a.rs:1/],
    ['what might be new Python', {}, { 'a.py': 'def f()\n    pass\n' }, /^advisory: a.py:1/],
    ['Python that does not line up', {}, { 'a.py': 'def f():\nreturn 1\n' }, /^advisory: a.py/],
    ["TypeScript in the grammar's gaps", {}, { 'a.ts': gaps }, PASS],
    [
      'Flow, and JSX with an ampersand',
      {},
      { 'a.js': 'type A = {| a: ?string |};\n<a href="?a&b">A & B</a>;' },
      PASS,
    ],
    [
      'recent Python',
      {},
      { 'a.py': 'class A[T = int]: ...\ndef f(*a: *tuple[int]): return f"{a["b"]}"\n' },
      PASS,
    ],
    [
      'recent Rust',
      {},
      { 'a.rs': 'unsafe extern "C" { pub safe fn f(); }\nfn g() { if let Some(a) = b && c {} }' },
      PASS,
    ],
    ['recent Go', {}, { 'a.go': 'package a\ntype S[T any] = []T\nvar p = new(1 + 2)\n' }, PASS],
    [
      'what older compilers take and Babel does not',
      {},
      {
        'a.ts': `${gaps}\nmodule A {}\ndeclare module '*.css' with { type: 'css' } {}`,
        'a.js': "import a from 'a' assert { type: 'json' };\n<a b={c, d}>A & B > C</a>;",
      },
      PASS,
    ],
    ['JSX that TypeScript refuses', {}, { 'a.tsx': '<a>A & B > C</a>;' }, /^fail: a.tsx:1/],
    [
      'unknown syntax before brackets in strings',
      {},
      { 'a.go': 'package a\ntype T enum[?] {}\nvar s = "a[[b]"\n' },
      /^advisory: a.go/,
    ],
    ['a fault that was there', { 'a.ts': 'const b = ;' }, { 'a.ts': 'let a;\nconst b = ;' }, PASS],
    ['a broken sample for a test', {}, { 'tests/fixtures/a.ts': '(', 'a.ts': '' }, PASS],
    ['a trailing comma in JSON', {}, { 'a.json': '{\n"a": 1,\n}' }, /^fail: a.json:3/],
    ['comments where they are allowed', {}, { 'tsconfig.json': '{ "a": "//", /* b */ }' }, PASS],
    ['comments where there were some', { 'a.json': '{} // a' }, { 'a.json': '[] // a' }, PASS],
    ['a file too long to read', {}, { 'a.ts': ' '.repeat(2_000_001) }, /^hold: .*a.ts/],
    ['another language', {}, { 'A.java': 'class {' }, /^skipped: Did not apply to A.java/],
    [
      'another language beside a known one',
      {},
      { 'A.java': '{', 'a.ts': '' },
      /^pass: .*Did not apply to A.java/,
    ],
  ]);
});

describe('secrets', () => {
  const noise = 'aB3dE7gH1jK9mN5pQ2sT8vW4yZ6aB3dE7gH1';
  const line = `const key = 'ghp_${noise}';\n`;
  table(secretsGate, [
    ['a token, in any language', {}, { 'A.java': `\n${line}` }, /^fail: A.java:2: .*GitHub token/],
    ['a token in a test', {}, { 'a.test.ts': line }, /^fail/],
    ['a token that moved', { 'a.ts': line }, { 'a.ts': '', 'b.ts': `// b\n${line}` }, PASS],
    ['a password', {}, { 'a.py': `password = "${noise}"` }, /^fail/],
    ['a made-up password in a test', {}, { 'test_a.py': `password = "${noise}"` }, PASS],
    ['a new file for secrets', {}, { '.env': 'A=1' }, /^hold: .*\.env/],
  ]);

  test('the outcome never quotes the secret', async () => {
    const outcome = await judge(secretsGate, {}, { 'a.ts': line });
    expect(outcome.findings).toHaveLength(1);
    expect(JSON.stringify(outcome)).not.toContain(noise.slice(0, 6));
  });
});
