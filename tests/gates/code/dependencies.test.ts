import { execFileSync } from 'node:child_process';
import { builtinModules } from 'node:module';
import { describe, expect, test } from 'vitest';
import { dependenciesGate } from '../../../src/gates/code/dependencies';
import { importRulesGate } from '../../../src/gates/code/import-rules';
import { gateBench, PASS } from './support';

const { judge, table } = gateBench();

const npm = (dependencies: object) => ({ 'package.json': JSON.stringify({ dependencies }) });
const allows = (name: string, range?: string) => ({ task: { newDependencies: [{ name, range }] } });
const TS = {
  ...npm({ zod: '^4.0.0' }),
  'a.ts': 'export const one = 1;',
  'b.ts': "import { one } from './a';",
};
const PY = { 'requirements.txt': 'PyYAML', 'app/__init__.py': '', 'app/a.py': 'one = 1' };
const GO = { 'go.mod': 'module x.dev/m\n', 'u/u.go': 'package u\nfunc One() {}\n' };
const RS = {
  'Cargo.toml': '[package]\nname = "m"\n[dependencies]\n',
  'src/lib.rs': 'mod a;',
  'src/a.rs': 'pub fn one() {}',
};
const goMain = (body: string) => ({ 'm.go': `package m\nimport "x.dev/m/u"\nfunc f() { ${body} }\n` });

describe('imports', () => {
  table(dependenciesGate, [
    [
      'built-in, local and declared',
      TS,
      { 'c.ts': "import 'node:fs'; import 'zod'; import { one } from './a.js';" },
      PASS,
    ],
    ['an invented package', TS, { 'c.ts': "await import('left-pad');" }, /^fail: c.ts:1: left-pad is not/],
    ['an optional package', TS, { 'c.js': "try { require('left-pad'); } catch {}" }, /^hold/],
    [
      'a package that a host supplies',
      { ...TS, 'h.ts': "import 'host';" },
      { 'c.ts': "import 'host';" },
      PASS,
    ],
    ['an invented file', TS, { 'c.ts': "import './gone';" }, /^fail: .*no module .\/gone/],
    ['a file that a build writes', TS, { 'c.ts': "import './dist/a.js';" }, PASS],
    ['an invented name', TS, { 'c.ts': "import { ones } from './a';" }, /^fail: .*not export ones.*is one/],
    [
      'a name behind export *',
      TS,
      { 'i.ts': "export * from './a';", 'c.ts': "import { one } from './i';" },
      PASS,
    ],
    [
      'an invented CommonJS name',
      { 'a.js': 'exports.a = 1;' },
      { 'c.js': "const { b } = require('./a');" },
      /^fail/,
    ],
    [
      'computed CommonJS names',
      { 'a.js': 'module.exports = make();' },
      { 'c.js': "const { b } = require('./a');" },
      PASS,
    ],
    [
      'a type from a declaration file',
      { 'a.js': 'export {};', 'a.d.ts': 'export type T = 1;' },
      { 'c.ts': "import type { T } from './a.js';" },
      PASS,
    ],
    [
      'a package in deno.json',
      { 'deno.json': '{"imports":{"@std/path":"jsr:@std/path@1"}}' },
      { 'c.ts': "import '@std/path';" },
      PASS,
    ],
    ['a removed export in use', TS, { 'a.ts': 'export const two = 2;' }, /^fail: b.ts:1: .*not export one/],
    [
      'a declared type',
      { 'a.d.ts': 'type A = 1;\nexport type B = A;' },
      { 'b.ts': "import { A } from './a';" },
      PASS,
    ],
    ['a removed file in use', TS, { 'a.ts': null }, /^fail: b.ts:1/],
    ['a removed package in use', { ...TS, 'z.ts': "import 'zod';" }, npm({}), /^fail: z.ts:1/],
    ['a fault that was there', { 'c.ts': "import './gone';" }, { 'c.ts': "let a;\nimport './gone';" }, PASS],
    ['sound Python', PY, { 'm.py': 'import os, yaml\nfrom app import a\nfrom app.a import one' }, PASS],
    ['an invented package, imported lazily', PY, { 'm.py': 'lazy import numpy' }, /^fail: .*numpy/],
    [
      'a name that is missing beside a lazy import',
      { ...PY, 'app/a.py': 'lazy import os' },
      { 'm.py': 'lazy from app.a import os, two' },
      /^fail: [^|]*not export two[^|]*$/,
    ],
    [
      'a module of the project’s that Python later gained',
      { 'profiling.py': 'one = 1' },
      { 'm.py': 'from profiling import two' },
      /^fail: .*not export two/,
    ],
    [
      'an alias from the folder of the extending tsconfig',
      {
        'base.json': '{"compilerOptions":{"paths":{"#a/*":["${configDir}/src/*"]}}}',
        'web/tsconfig.json': '{"extends":"../base.json"}',
        'web/src/a.ts': 'export const one = 1;',
      },
      { 'web/c.ts': "import { one } from '#a/a';" },
      PASS,
    ],
    ['an invented Python package', PY, { 'm.py': 'import numpy' }, /^fail: .*numpy/],
    ['an invented Python name', PY, { 'app/b.py': 'from .a import two' }, /^fail: .*not export two/],
    [
      'a Python import for type checkers',
      PY,
      { 'm.py': 'if TYPE_CHECKING:\n    import typing_extensions' },
      PASS,
    ],
    [
      'a removed member in use',
      { ...TS, 'b.ts': "import * as a from './a';\na.one;" },
      { 'a.ts': 'export {};' },
      /^advisory: b.ts:1: .*not export one/,
    ],
    [
      'an invented member',
      TS,
      { 'c.js': "const a = require('./a');\na.one + a.two;" },
      /^advisory: [^|]*not export two[^|]*$/,
    ],
    [
      'a removed Python member in use',
      { ...PY, 'app/b.py': 'from . import a\na.one' },
      { 'app/a.py': '' },
      /^advisory: app\/b.py:1: .*not export one/,
    ],
    [
      'an invented Python member',
      PY,
      { 'm.py': 'import app.a\napp.a.one + app.a.two' },
      /^advisory: [^|]*not export two[^|]*$/,
    ],
    ['a member that the importer sets', PY, { 'm.py': 'from app import a\na.two = 2\na.two' }, PASS],
    [
      'a value named as its module',
      { ...PY, 'app/__init__.py': 'from .a import one as a' },
      { 'm.py': 'from app import a\na.real' },
      PASS,
    ],
    [
      'a listed package’s module of another name',
      PY,
      { 'm.py': 'import googleapiclient' },
      /^hold/,
      allows('google-api-python-client'),
    ],
    [
      'an invented package beside a listed one',
      PY,
      { 'm.py': 'import yaml, numpy' },
      /^fail/,
      allows('pyyaml'),
    ],
    ['sound Go', GO, goMain('u.One()'), PASS],
    ['a Go variable named as a package', GO, goMain('u := u.One(); u.Two()'), PASS],
    ['an invented Go name', GO, goMain('u.Two()'), /^fail: .*not export Two/],
    ['an invented Go module', GO, { 'm.go': 'package m\nimport "github.com/a/b"\n' }, /^fail/],
    [
      'sound Rust',
      RS,
      { 'src/lib.rs': 'mod a;\nuse a::one;\nuse std::fmt;\nuse fmt::Debug;\nfn f() { u8::MAX; }' },
      PASS,
    ],
    ['a macro from the crate root', RS, { 'src/a.rs': 'use crate::warn;\nfn f() { warn!(); }' }, PASS],
    ['a macro passed on', RS, { 'src/a.rs': 'macro_rules! warn { () => {} }\npub(crate) use warn;' }, PASS],
    ['an invented crate', RS, { 'src/a.rs': 'use rand::Rng;' }, /^fail: .*rand/],
    ['an invented Rust name', RS, { 'src/lib.rs': 'mod a;\nuse crate::a::two;' }, /^fail: .*not export two/],
    ['a Rust module without a file', RS, { 'src/lib.rs': 'mod a;\nmod b;' }, /^fail: src\/lib.rs:2/],
    ['another language', {}, { 'a.rb': 'require "x"' }, /^skipped: Did not apply/],
  ]);
});

test('knows every standard module of the installed Python and Node', async () => {
  const script = 'import sys; print(*sys.stdlib_module_names, sep=", ")';
  const change = {
    'm.py': `import ${execFileSync('python3', ['-c', script], { encoding: 'utf8' })}`,
    'm.js': builtinModules.map((name) => `import '${name}';`).join('\n'),
  };
  expect(await judge(dependenciesGate, {}, change)).toMatchObject({ verdict: 'pass', findings: [] });
});

describe('manifests', () => {
  const withMs = npm({ zod: '^4.0.0', ms: '^2.1.3' });
  table(dependenciesGate, [
    ['an unlisted package', TS, withMs, /^fail: package.json: Adds the package ms/],
    ['a listed package', TS, withMs, PASS, allows('ms', '^2')],
    ['a listed package at another version', TS, withMs, /^fail: .*expected: \^3/, allows('ms', '^3')],
    ['a package without a task to list it', TS, withMs, /^hold/, { task: undefined }],
    ['another version', TS, npm({ zod: '^5.0.0' }), /^hold: .*zod to \^5/],
    ['another package under the old name', TS, npm({ zod: 'npm:other@1' }), /^fail/],
    ['a requirement', PY, { 'requirements.txt': 'pyyaml\nnumpy>=2' }, /^fail: [^|]*numpy[^|]*$/],
    ['a Go module', GO, { 'go.mod': 'module x.dev/m\nrequire github.com/a/b v1.0.0\n' }, /^fail/],
    ['a crate', RS, { 'Cargo.toml': `${RS['Cargo.toml']}rand = "0.8"` }, /^fail: .*rand/],
    ['a manifest that does not parse', RS, { 'Cargo.toml': '[' }, /^fail: .*not parse/],
  ]);
});

describe('import rules', () => {
  const bans = (value: string, within?: string) => ({
    guardrails: { rules: [{ kind: 'import', value, within, reason: 'No.' }] },
  });
  const lodash = "import { map } from 'lodash';\n";
  table(importRulesGate, [
    ['a subpath', {}, { 'a.js': "require('lodash/fp');" }, /^fail: a.js:1: .*No\.$/, bans('lodash')],
    [
      'a longer name, a comment and a string',
      {},
      { 'a.ts': `import 'lodash-es';\n// ${lodash}"lodash";` },
      PASS,
      bans('lodash'),
    ],
    ['a built-in by its other name', {}, { 'a.ts': "import 'node:fs';" }, /^fail/, bans('fs')],
    ['a glob', {}, { 'a.ts': "export * from '@aws-sdk/client-s3';" }, /^fail/, bans('@aws-sdk/*')],
    ['a local folder', { 'src/old/x.ts': '' }, { 'src/a.ts': "import './old/x';" }, /^fail/, bans('src/old')],
    ['a Python name', {}, { 'a.py': 'from os import system' }, /^fail/, bans('os.system')],
    ['a lazy import', {}, { 'a.py': 'lazy import banned' }, /^fail/, bans('banned')],
    ['a deferred import', {}, { 'a.js': "import.defer('banned');" }, /^fail/, bans('banned')],
    [
      'a re-export with attributes',
      {},
      { 'a.ts': "export * from 'banned' with {};" },
      /^fail/,
      bans('banned'),
    ],
    ['a crate without use', {}, { 'a.rs': 'fn f() { once_cell::go(); }' }, /^fail/, bans('once-cell')],
    ['outside its folder', {}, { 'a.ts': lodash }, PASS, bans('lodash', 'src/**')],
    [
      'an import that moved',
      { 'a.ts': lodash },
      { 'a.ts': '', 'b.ts': `${lodash}map();` },
      PASS,
      bans('lodash'),
    ],
    [
      'one more name',
      { 'a.ts': lodash },
      { 'a.ts': lodash.replace('map', 'map, zip') },
      /^fail/,
      bans('lodash'),
    ],
  ]);

  test('names the rule that fired', async () => {
    expect((await judge(importRulesGate, {}, { 'a.ts': lodash }, bans('lodash'))).rules).toEqual(['lodash']);
  });
});
