import { expect, test } from 'vitest';
import { parseFlow } from '../../src/vault/notes/flow';
import { note, open } from './project';

const secondStep = (text: string) => parseFlow('mine', `## plan\n## fix\n${text}`, 'flows/mine.md');
const fails = { kind: 'verify', expect: 'fails' };

test.each([
  ['', { inputs: ['task'], edits: 'code', checks: [], onFail: { to: 'retry', times: 2 }, pause: false }],
  [
    '- input: task, Plan\n- model: Strong\n- pause: yes',
    { inputs: ['task', 'plan'], tier: 'strong', pause: true },
  ],
  [
    '- check: `verify` fails\n\nWrite a test.\n- Check: twice',
    { checks: [fails], prompt: 'Write a test.\n- Check: twice' },
  ],
  ['check: verify fails', { checks: [fails] }],
  ['-check: verify must fail\n– pause: ｙｅｓ', { checks: [fails], pause: true }],
  [
    '－ ｃｈｅｃｋ：verify\u3000fails\n－ on fail：重试，３次',
    { checks: [fails], onFail: { to: 'retry', times: 3 } },
  ],
  ['- check: `npm run lint`', { checks: [{ kind: 'command', command: 'npm run lint' }] }],
  ['- check: `README` names\n  the flag', { checks: [{ kind: 'prose', rule: '`README` names the flag' }] }],
  ['- check:\n  - `verify` fails\n  - `make`', { checks: [fails, { kind: 'command', command: 'make' }] }],
  ['- input:\n  - plan\n  - diff', { inputs: ['plan', 'diff'] }],
  ['- on fail: plan, 3', { onFail: { to: 'plan', times: 3 } }],
  ['* **On fail:** human', { onFail: { to: 'human', times: 0 } }],
  [
    '- 输入：任务\n- 校验规则：`verify` 失败\n- 回退策略：重试，1次',
    { checks: [fails], onFail: { to: 'retry', times: 1 } },
  ],
  ['```\n## not a step\n- check: x\n```', { checks: [], prompt: '```\n## not a step\n- check: x\n```' }],
])('%j', (text, step) => {
  expect(secondStep(text)).toMatchObject({ flow: { steps: [{ name: 'plan' }, step] }, problems: [] });
});

test.each([
  ['- chek: `verify` fails', 3, 'Did you mean `check`?'],
  ['- check: `verify` breaks', 3, 'must read `verify` passes'],
  ['- check: `make` fails', 3, 'can expect only `verify` to fail'],
  ['- on fail: later\n## later', 3, 'not an earlier step'],
  ['- on fail: retry, 500', 3, 'at most 20'],
  ['- pause: maybe', 3, 'must be yes or no'],
  ['- pause: yes\n- pause: no', 4, 'already has `pause`'],
  ['Write a test.\n- check: `verify` fails', 4, 'has no effect in a prompt'],
  ['Check: `verify` fails', 3, 'has no effect in a prompt'],
  ['### review\n- pause: yes', 4, 'has no effect in a prompt'],
  ['## Plan', 3, 'is taken'],
  [Array.from({ length: 99 }, (_, n) => `## ${n}`).join('\n'), 1, 'limit of 100 steps'],
])('%j is refused', (text, line, cause) => {
  expect(secondStep(text).problems).toMatchObject([{ line, message: expect.stringContaining(cause) }]);
});

test('a broken flow stops only the tasks that use it', async () => {
  const { project, vault } = await open({
    'flows/Mine.md': '## work',
    'flows/tdd.md': 'No steps.',
    'tasks/a.md': note('flow: "[[mine]]"'),
    'tasks/b.md': note('flow: tdd'),
  });
  expect(project.tasks.map(({ broken }) => broken)).toEqual([false, true]);
  expect((await vault.readTask('a')).flow).toBe('Mine');
});
