import { describe, expect, test } from 'vitest';
import { parseGuardrails } from '../../src/vault/notes/guardrails';

async function rulesOf(text: string) {
  const { guardrails, problems } = await parseGuardrails(text);
  expect(problems).toEqual([]);
  return guardrails.rules.map(({ kind, value, within }) => `${kind} ${value}${within ? ` @ ${within}` : ''}`);
}

test('the five keyed forms and prose, each with its line and reason', async () => {
  const text = [
    '# Forbidden',
    '- path: `src/core/**` The core is',
    '  written by hand.',
    '- pattern: `:\\s*any\\b` in `**/*.ts` Use unknown.',
    '- import: `lodash`',
    '- command: `npm publish`',
    '- review: `db/migrations/**`',
    '- Add no new global state.',
  ].join('\r\n');
  expect((await parseGuardrails(`\uFEFF${text}`)).guardrails.rules).toEqual([
    { kind: 'path', value: 'src/core/**', reason: 'The core is written by hand.', line: 2 },
    { kind: 'pattern', value: ':\\s*any\\b', within: '**/*.ts', reason: 'Use unknown.', line: 4 },
    { kind: 'import', value: 'lodash', reason: '', line: 5 },
    { kind: 'command', value: 'npm publish', reason: '', line: 6 },
    { kind: 'review', value: 'db/migrations/**', reason: '', line: 7 },
    { kind: 'prose', value: 'Add no new global state.', reason: '', line: 8 },
  ]);
});

test.each([
  'path: `src/core`',
  '* Path: `./src/core/` Why.',
  '1. **path:** `src\\core`',
  '- [ ] **path**: `src/core`',
  '- path：`src/core` 手写。',
  '- path: src/core Written by hand.',
  '> [!warning]\n> - path: `src/core`',
  '## path: `src/core`',
  '| path | `src/core` | Why |',
  '-path: `src/core`',
  '－ ｐａｔｈ：`src/core`',
  '– path: `src/core`',
  '- 🚫 path: `src/core`',
  '- *path*: `src/core`',
  '- `path`: `src/core`',
  '-\u00a0path:\u00a0`src/core`',
  '## Files\n\t- path: `src/core`',
])('one rule in any dress: %j', async (text) => expect(await rulesOf(text)).toEqual(['path src/core']));

test.each([
  ['- import: `a`, `b` and `c` are slow.', ['import a', 'import b', 'import c']],
  ['- import: `a` `b`', ['import a', 'import b']],
  ['- path: `a`,\n  `b`\n  and `c` Why.', ['path a', 'path b', 'path c']],
  ['- pattern: `x` in\n  `*.ts`', ['pattern x @ **/*.ts']],
  ['- import: `a`\n  `b` is lighter.', ['import a']],
  ['- path: `a`; `b` / `c` Why.', ['path a', 'path b', 'path c']],
  ['- import: `a`; `b` is lighter.', ['import a']],
  ['- import: `a, b`', ['import a', 'import b']],
  ['- path: `a.ts, src/{b,c}.ts`', ['path a.ts', 'path src/{b,c}.ts']],
  ['- path: `docs/Hello, world.md`', ['path docs/Hello, world.md']],
  ['- pattern: `var ` `let` is safer.', ['pattern var ']],
  ['- pattern: `x` in `a`, `b`', ['pattern x @ a', 'pattern x @ b']],
  ['- pattern: `x` in `*.ts` use y', ['pattern x @ **/*.ts']],
  ['- pattern: `console\\.(?!error)`', ['pattern console\\.(?!error)']],
  ['- pattern: `` `x` ``', ['pattern `x`']],
  ['- path: `*.pem`', ['path **/*.pem']],
  ['- import: `a` In `src/utils` there are helpers.', ['import a']],
  ['- import: `a` Internal/legacy code only.', ['import a']],
  ['- import: `a` in case of doubt, ask.', ['import a']],
  ['<!--\n- path: `a`\n-->\n%% - path: `b` %%\n- pattern: `%%`', ['pattern %%']],
])('%j', async (text, rules) => expect(await rulesOf(text)).toEqual(rules));

test.each([
  ['Use `zod` for input.', ['Use `zod` for input.']],
  ['Never log\nsecrets.\n\nKeep it short.', ['Never log secrets.', 'Keep it short.']],
  ['Never use:\n- `eval`\n- globals', ['Never use: `eval`', 'Never use: globals']],
  ['# 禁止事项\n## 数据库\n1、不要删除表', ['数据库: 不要删除表']],
  ['## No globals\n## Keine Singletons', ['No globals', 'Keine Singletons']],
  ['- Review: every change needs a test', ['Review: every change needs a test']],
  ['Never:\n- ```js\n  var a\n  ```', ['Never:\n- ```js\n  var a\n  ```']],
  ['Never this:\n```js\nvar a\n```', ['Never this:\n```js\nvar a\n```']],
])('prose is judged, and code formatting bans nothing: %j', async (text, rules) => {
  expect(await rulesOf(text)).toEqual(rules.map((rule) => `prose ${rule}`));
});

describe('a mistyped rule stops every run', () => {
  test.each([
    ['- paths: `a`', 'Did you mean `path`?'],
    ['- patern: `a`', 'Did you mean `pattern`?'],
    ['- regex: `a`', 'Did you mean `pattern`?'],
    ['- 路径：`a`', 'Did you mean `path`?'],
    ['- path `a`', 'needs a colon'],
    ['- path = `a`', 'needs a colon'],
    ['- `path: src/**`', 'goes outside the backticks'],
    ['- path:\n  - `a`', 'needs its value in backticks'],
    ['- path: `a', 'needs its value in backticks'],
    ['- path: “src/core”', 'needs its value in backticks'],
    ['- command: npm publish', 'needs its value in backticks'],
    ['- pattern: `(`', 'not a valid regular expression'],
    ['- pattern: `/todo/i`', 'Write: `(?i)todo`'],
    ['- pattern: `a` in **/*.ts', 'needs the glob after `in` in backticks'],
    ['- path: `../a`', 'inside the repository'],
    ['```js\nvar a\n\n- path: `a`', 'never closed'],
    ['<<<<<<< HEAD\n- path: `a`\n=======\n>>>>>>> b', 'merge conflict'],
  ])('%j', async (text, cause) => {
    const [problem] = (await parseGuardrails(`\n${text}`)).problems;
    expect(problem).toMatchObject({ line: 2, severity: 'fatal', message: expect.stringContaining(cause) });
  });

  test('one in the front matter too; one in a code block is an example', async () => {
    const problemsOf = async (text: string) => (await parseGuardrails(text)).problems;
    expect(await problemsOf('---\npath: a\n---\n')).toMatchObject([{ line: 2, severity: 'fatal' }]);
    expect(await problemsOf('```\n- path: `a`\n```')).toMatchObject([{ line: 2, severity: 'warning' }]);
  });
});
