import { describe, expect, test, vi } from 'vitest';
import { complexityGate } from '../../../src/gates/code/complexity';
import { cyclesGate } from '../../../src/gates/code/cycles';
import { dependenciesGate } from '../../../src/gates/code/dependencies';
import { duplicatesGate } from '../../../src/gates/code/duplicates';
import { CodeIndex } from '../../../src/repo/code/code-index';
import { outlineOf } from '../../../src/repo/code/parse';
import { sizeable } from '../../code/support';
import { gateBench, PASS } from './support';

const { shared, judge, table } = gateBench();

describe('cycles', () => {
  const uses = (name: string) => `import './${name}';\n`;
  const chain = { 'a.ts': `${uses('b')}export interface A {}`, 'b.ts': uses('c'), 'c.ts': '' };
  const ring = { ...chain, 'c.ts': uses('a') };
  const go = (name: string, other: string) => `package ${name}\nimport "m/${other}"\n`;
  table(cyclesGate, [
    ['a new cycle', chain, { 'c.ts': uses('a') }, /^advisory: c.ts:1: .*c.ts -> a.ts -> b.ts -> c.ts/],
    ['only types', chain, { 'c.ts': "import { A } from './a';" }, PASS],
    ['a deferred import', chain, { 'c.ts': "export const f = () => import('./a');" }, PASS],
    ['one more import in an old tangle', ring, { 'a.ts': uses('b') + uses('c') }, PASS],
    ['a file split inside an old tangle', ring, { 'c.ts': uses('d'), 'd.ts': `${uses('a')}let d;` }, PASS],
    [
      'Python',
      { 'p/__init__.py': '', 'p/a.py': 'from . import b', 'p/b.py': '' },
      { 'p/b.py': 'import p.a' },
      /^advisory/,
    ],
    ['a lazy import', { 'a.py': 'import b', 'b.py': '' }, { 'b.py': 'lazy import a' }, PASS],
    [
      'Go packages',
      { 'go.mod': 'module m', 'a/x.go': go('a', 'b'), 'b/x.go': 'package b' },
      { 'b/y.go': go('b', 'a') },
      /b\/ -> a\/ -> b\//,
    ],
    [
      'Rust siblings',
      { 'src/lib.rs': '', 'src/a.rs': 'use crate::b::B;', 'src/b.rs': '' },
      { 'src/b.rs': 'use crate::a::A;' },
      /^advisory/,
    ],
    [
      'a Rust module and its parent',
      { 'src/lib.rs': 'mod a;\nuse a::A;', 'src/a.rs': '' },
      { 'src/a.rs': 'use crate::B;' },
      PASS,
    ],
  ]);
});

describe('complexity', () => {
  const branchy = (name: string, count: number) =>
    `function ${name}(a) {\n${Array.from({ length: count - 1 }, (_, at) => `if (a === ${at}) go(${at});\n`).join('')}}\n`;
  const old = { 'a.js': branchy('f', 20) };
  table(complexityGate, [
    ['at the limit', {}, { 'a.js': branchy('f', 15) }, PASS],
    ['over it', {}, { 'a.js': branchy('f', 16) }, /^advisory: a.js:1: f has a complexity of 16/],
    ['taken over it', { 'a.js': branchy('f', 15) }, { 'a.js': branchy('f', 16) }, /^advisory: .*at most 15/],
    ['a small edit of an old one', old, { 'a.js': branchy('f', 25) }, /^pass: .*f from 20 to 25/],
    ['a larger one', old, { 'a.js': branchy('f', 26) }, /^advisory: .*at most 25/],
    ['untouched', old, { 'a.js': `let b;\n${branchy('f', 20)}` }, PASS],
    ['moved, renamed and improved', old, { 'a.js': '', 'b.js': branchy('g', 19) }, PASS],
    ['copied', old, { 'a.js': branchy('g', 20) + branchy('f', 20) }, /^advisory: a.js:1: g [^|]*$/],
    ['a Rust test', {}, { 'a.rs': `mod tests { fn f() { ${'if a {} '.repeat(20)} } }` }, PASS],
    ['called generated', old, { 'a.js': `// @generated\n${branchy('f', 26)}` }, /^advisory/],
  ]);
});

describe('duplicates', () => {
  const old = { 'a.js': sizeable('bill') };
  const other = sizeable('sum')
    .replace(/if .*/, 'await log.write(item.id, Date.now());')
    .replace(/return .*/, 'cache.set(rate, [tax]);');
  table(duplicatesGate, [
    [
      'a copy under other names',
      old,
      { 'b.ts': sizeable('sum', 'row') },
      /^advisory: b.ts:1: sum is 100% like bill in a.js:1. Reuse bill/,
    ],
    ['a copy with a small edit', old, { 'b.js': sizeable('sum').replace('negative', 'bad') }, /^advisory/],
    [
      'two new copies, reported once',
      {},
      { 'a.js': sizeable('f') + sizeable('g') },
      /^advisory: a.js:10: g [^|]*$/,
    ],
    ['a function that only starts alike', old, { 'b.js': other }, PASS],
    ['a move', old, { 'a.js': '', 'b.js': `let b;\n${sizeable('sum')}` }, PASS],
    ['an edit of an old copy', { ...old, 'b.js': sizeable('sum') }, { 'b.js': sizeable('sum', 'row') }, PASS],
    ['a copy in a test', old, { 'b.test.js': sizeable('sum') }, PASS],
  ]);
});

test('a change with no new import or sizeable function parses only itself and what it imports', async () => {
  const parse = vi.fn(outlineOf);
  const code = new CodeIndex(shared.repo, { outlineOf: parse });
  const files = {
    'a.ts': "import './b';\nexport const old = 1;",
    'b.ts': "import './c';",
    'c.ts': sizeable('c'),
  };
  for (const gate of [dependenciesGate, cyclesGate, complexityGate, duplicatesGate]) {
    expect(
      (await judge(gate, files, { 'a.ts': "import './b';\nexport const f = () => 1;" }, {}, code)).verdict,
    ).toBe('pass');
  }
  expect(parse.mock.calls.map(([path]) => path)).not.toContain('c.ts');
});
