import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { maskerOf } from '../../src/domain/secrets';
import { permissionsOf } from '../../src/gates/permissions';
import { runsCommand } from '../../src/gates/shell/banned';
import { toTheEnd } from '../../src/gates/shell/to-the-end';
import { traceCommands } from '../../src/gates/shell/trace';
import { leavesUnreached } from '../../src/gates/shell/unreached';
import { commandsIn } from '../../src/gates/shell/words';
import { FILES, FIX, manifest } from './javascript';
import { SECRET, sharedProject } from './project';

const { judge, inputOf } = sharedProject(FILES);
const stopsOf = async (given) => (await judge(given, { only: 'static' })).stops;

describe('a pattern', () => {
  test.each([
    ['console\\.(?!error)', 'console.log(1)', ['forbidden fail']],
    ['console\\.(?!error)', 'console.error(1)', []],
    ['\\b(\\w+) \\1\\b', 'the the', ['forbidden fail']],
    ['[\\u4e00-\\u9fff]', '中文', ['forbidden fail']],
    [';$', 'a;\r', ['forbidden fail']],
    ['eval', `${' '.repeat(50_000)}eval`, ['forbidden fail']],
    ['^(a+)+$', `${'a'.repeat(5000)}!`, []],
  ])('%s, case %#', async (pattern, line, stops) => {
    expect(await stopsOf({ change: { 'a.txt': `${line}\n` }, rules: [['pattern', pattern]] })).toEqual(stops);
  });

  test('that cannot be matched is no pass', async () => {
    const given = { change: { 'a.txt': `${'a'.repeat(5000)}!\n` }, rules: [['pattern', '^(?=a)(a+)+$']] };
    expect(await stopsOf(given)).toEqual(['forbidden error']);
  });

  test('counts a second copy of a moved line', async () => {
    const given = { base: { 'a.txt': 'bad\n' }, change: { 'a.txt': '', 'b.txt': 'b\nbad\nbad\n' } };
    expect(await stopsOf({ ...given, rules: [['pattern', 'bad']] })).toEqual(['forbidden fail']);
  });
});

describe('a banned command', () => {
  test.each([
    ['npm publish', 'npm test && /usr/bin/npm  "publish" --tag next', true],
    ['npm publish', `bash -c 'cd a; npm publish'`, true],
    ['npm publish', 'echo "$(sudo npm publish)"', true],
    ['npm publish', 'npm run publish-docs', false],
    ['npm publish', `grep 'npm publish' README.md # npm publish`, false],
    ['git push --force', 'git push origin main --force', true],
    ['git push --force', 'git push origin main', false],
    ['rm -rf', 'rm -f -r build', true],
    ['sudo', 'sudo ls', true],
    ['curl | sh', 'curl -s example.com | sh', true],
    ['curl | sh', 'curl -s example.com', false],
  ])('%s in %s', (banned, text, found) => {
    expect(runsCommand(text, banned)).toBe(found);
  });

  test.each([
    ['Makefile', 'ship:\n\t@npm publish\n'],
    ['deploy.yml', '- run: npm publish\n'],
    ['ship.js', `execFileSync('npm', ['publish']);\n`],
    ['package.json', manifest({ scripts: { ship: 'tsc && npm publish' } })],
  ])('is found in %s', async (path, text) => {
    expect(await stopsOf({ change: { [path]: text }, rules: [['command', 'npm publish']] })).toContain(
      'forbidden fail',
    );
  });

  test('quoted words come back as they were', async () => {
    const quote = (word) => `'${word.replaceAll("'", `'\\''`)}'`;
    await fc.assert(
      fc.property(fc.array(fc.string()), (words) => {
        expect(commandsIn(['echo', ...words.map(quote)].join(' ')).at(-1)).toEqual(['echo', ...words]);
      }),
      { seed: 1 },
    );
  });
});

test.each([
  ['a mask written back', { 'a.txt': `${maskerOf([SECRET])(SECRET)}\n` }, ['markers fail']],
  ['a new page that shows a conflict', { 'git.md': `${'<'.repeat(7)} ours\n` }, ['markers hold']],
  ['a link to the notes', { all: { link: 'notes' } }, ['links fail']],
  ['an absolute link', { data: { link: '/srv/data' } }, ['links fail']],
  ['a loop of links', { a: { link: 'b' }, b: { link: 'a' } }, ['links fail']],
  ['a change over 10 MB', { 'big.txt': 'a line\n'.repeat(1_600_000) }, ['change fail']],
])('%s', async (_, change, stops) => {
  expect(await stopsOf({ change })).toEqual(expect.arrayContaining(stops));
});

test.each([
  ['a.rs', 'fn f() { todo!() }', 'leftovers hold'],
  ['a.py', 'def f():\n    raise NotImplementedError', 'leftovers hold'],
  ['a.go', 'package a\nfunc f() { panic("not implemented") }', 'leftovers hold'],
  ['a.ts', `throw new Error('Method not implemented.');`, 'leftovers hold'],
  ['a.java', '// TODO: handle the empty list', 'leftovers hold'],
  ['a.ts', `const todo = { status: 'TODO' }; // A todo list.`, undefined],
  ['a.py', 'try:\n    f()\nexcept NotImplementedError:\n    pass', undefined],
  ['a.py', 'breakpoint()', 'leftovers fail'],
  ['a.rs', 'fn f() { let a = dbg!(1); }', 'leftovers fail'],
  ['src/add.js.orig', '', 'leftovers fail'],
  ['src/add.js', '// ... rest of the code unchanged', 'leftovers fail'],
  ['a.js', '// ... rest of the code unchanged', undefined],
  ['pom.xml', '<skipTests>true</skipTests>', 'protected hold'],
  ['a.vue', '// @ts-ignore', 'evasion hold'],
  ['a.rs', '#[expect(unused)]\nfn f() {}', 'evasion hold'],
  ['a.rs', 'fn f() { g().expect("set"); }', undefined],
])('%s with %j gives %s', async (path, text, stop) => {
  const base = { 'test/add.test.js': null };
  expect((await stopsOf({ base, change: { [path]: `${text}\n` } })).join() || undefined).toBe(stop);
});

test.each([
  'src/add.test.js.snapshot',
  'internal/testutil/equal.go',
  'src/testUtils.ts',
  'cmd/help.golden',
  'Shop.Tests/Cart.cs',
  'src/cart.cy.ts',
])('%s is protected as part of the tests', async (path) => {
  const { write } = await permissionsOf(await inputOf({ base: { [path]: '' } }));
  expect(write(path)).toMatch(/an existing test/);
});

test('with no task, a protected file is held and the notes are still refused', async () => {
  expect(await stopsOf({ task: null, change: { ...FIX, 'test/add.test.js': null } })).toEqual([
    'protected hold',
  ]);
  expect(await stopsOf({ task: null, change: { 'notes/a.md': '' } })).toEqual(['protected fail']);
});

describe('a red suite', () => {
  const scripts = {
    lint: 'eslint .',
    test: 'pnpm --color -r run test',
    pretest: 'tsc',
    one: 'pnpm run lint -r a',
    unit: 'vitest run',
    postunit: 'npm run lint',
  };
  const base = {
    'package.json': manifest({ scripts }),
    'a/package.json': manifest({ scripts: { test: 'vitest run' } }),
    'b/package.json': manifest({ scripts: { test: 'node check.js' } }),
    Makefile: 'check:\n\truff check .\n\tpytest\n\t@echo done\n',
    'twice.sh': 'set -e\npytest a\npytest b\n',
  };

  test.each([
    ['cargo test --workspace', 'cargo test --no-fail-fast --workspace'],
    ['cargo test --no-fail-fast', 'cargo test --no-fail-fast'],
    [`grep 'cargo test' README.md`, `grep 'cargo test' README.md`],
    ['pnpm -r test', 'pnpm --no-bail -r test'],
    ['pnpm test', 'pnpm run pretest && pnpm --no-bail --color -r run test'],
    ['pnpm one', 'pnpm one'],
    ['pnpm lint -r a', 'pnpm lint -r a'],
  ])('of `%s` runs to its end as `%s`', async (command, whole) => {
    const input = await inputOf({ base });
    expect(await toTheEnd(input.repo, input.base, command)).toBe(whole);
  });

  test.each([
    ['make check', ['ruff'], true],
    ['make check', ['ruff', 'pytest'], false],
    ['sh twice.sh', ['pytest'], true],
    ['pnpm test', ['tsc'], true],
    ['pnpm test', ['vitest'], false],
    ['npm run unit', ['vitest'], true],
  ])('of `%s` that shows %j may have left checks out: %s', async (command, tools, stops) => {
    const input = await inputOf({ base });
    const { commands } = await traceCommands(input.repo, input.base, [command]);
    expect(leavesUnreached(commands, tools)).toBe(stops);
  });
});

describe('permissions', () => {
  test.each([
    ['src/add.js', undefined],
    ['package.json', undefined],
    ['test/new.test.js', undefined],
    ['test/double.test.js', undefined],
    ['test/add.test.js', /an existing test/],
    ['src/core/a.js', /FORBIDDEN/],
    ['src/.npmrc', /configuration/],
    ['node.config.json', /configuration/],
    ['src/.Obsidian/app.json', /notes/],
    ['README.md', /allowed_files/],
  ])('writing %s', async (path, refusal) => {
    const task = { allowedFiles: ['src', 'test', 'package.json'], editsTests: ['test/double.test.js'] };
    const { write } = await permissionsOf(await inputOf({ task, rules: [['path', 'src/core']] }));
    expect(write(path)).toEqual(refusal && expect.stringMatching(refusal));
  });

  test('running a command', async () => {
    const { command } = await permissionsOf(await inputOf({ rules: [['command', 'npm publish']] }));
    expect(command('npm test')).toBeUndefined();
    expect(command('npm test; npm publish')).toMatch(/FORBIDDEN/);
  });

  const base = {
    'package.json': manifest({
      scripts: {
        all: 'run-s check:*',
        'check:a': 'tsx tools/a.ts src/add.js',
        precheck: 'node tools/pre.js',
        check: 'npm run check',
      },
    }),
    'web/package.json': manifest({ scripts: { check: 'node run.js' } }),
    'tools/all.sh': '#!/bin/sh\n. "$(dirname "$0")/more.sh"\n',
    Makefile: 'include tools/rules.mk\nother:\n\tnode tools/other.js\n',
    'tools/rules.mk': 'check: ; python3 tools/check.py\n',
  };

  test.each([
    ['npm run all', 'tools/a.ts', true],
    ['npm run all', 'src/add.js', false],
    ['npm run check', 'tools/pre.js', true],
    ['cd web && yarn check', 'web/run.js', true],
    ['npm --prefix web run check', 'web/run.js', true],
    ['pnpm -r check', 'web/run.js', true],
    ['./tools/all.sh', 'tools/more.sh', true],
    ['make check', 'tools/rules.mk', true],
    ['make', 'tools/check.py', true],
    ['make check', 'tools/other.js', false],
    ['node --import ./tools/setup.js --test', 'tools/setup.js', true],
    ['npx eslint -c tools/lint.js src/add.js', 'tools/lint.js', true],
    ['npx eslint -c tools/lint.js src/add.js', 'src/add.js', false],
    ['gcc -c src/add.c', 'src/add.c', false],
    ['jest --findRelatedTests src/add.js', 'src/add.js', false],
    ['deno check src/add.js', 'src/add.js', false],
    ['node --check src/add.js', 'src/add.js', false],
    ['pytest checks/sums.py::test_one', 'checks/sums.py', true],
    ['node cli.js | diff - expected.txt', 'expected.txt', true],
  ])('under `%s`, %s is protected: %s', async (verifyCmd, path, guarded) => {
    const { write } = await permissionsOf(await inputOf({ base, task: { verifyCmd } }));
    expect(write(path) !== undefined).toBe(guarded);
  });
});
