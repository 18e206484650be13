import type { Step, StepCheck } from '../../domain/project';
import { TIERS } from '../../domain/task';
import { narrow, oneLine } from '../../domain/text';
import { fold } from './links';
import { splitList } from './lists';
import { leadingCode } from './markdown';
import { nearMiss, spellings } from './near-miss';
import { commandOf, flagOf, invalid, wordOf } from './values';

export const DEFAULT_TRIES = 2;
const MAX_TRIES = 20;

const WORDS = spellings({ task: '任务', diff: '差异', retry: '重试', human: '人工,人工介入' });
export const isReserved = (name: string): boolean => WORDS.has(fold(name));

/** One of `words`, or the name of an earlier step. */
function reference(typed: string, words: string[], earlier: string[]): string {
  const name = fold(typed.replaceAll('`', '').trim());
  const choices = [...words, ...earlier];
  const found = choices.find((choice) => fold(choice) === (WORDS.get(narrow(name)) ?? name));
  return (
    found ?? invalid(`names "${typed}", which is not an earlier step. Use one of ${choices.join(', ')}.`)
  );
}

/** Without backticks, a longer sentence that starts with the word is prose. */
const BARE_VERIFY = /^verify( \S+| (?:must|should) (?:pass|fail)\.?|)$/i;

function checkOf(typed: string): StepCheck[] {
  const words = oneLine(narrow(typed));
  if (/^(none|无)$/i.test(words)) return [];
  const [, bare] = BARE_VERIFY.exec(words) ?? [];
  const { code, rest } =
    bare === undefined ? (leadingCode(typed) ?? { rest: '' }) : { code: 'verify', rest: bare };
  const outcome = oneLine(narrow(rest)).replace(/[.。]$/, '');
  const passes = /^(|(must |should )?pass(es)?|通过)$/i.test(outcome);
  const fails = /^((must |should )?fails?|失败)$/i.test(outcome);
  if (code !== undefined && /^verify(_cmd)?$/i.test(narrow(code))) {
    if (!passes && !fails) invalid('must read `verify` passes, or `verify` fails.');
    return [{ kind: 'verify', expect: passes ? 'passes' : 'fails' }];
  }
  if (code !== undefined && fails)
    invalid('can expect only `verify` to fail. Start another command with `!`.');
  return [
    code !== undefined && passes
      ? { kind: 'command', command: commandOf(code) }
      : { kind: 'prose', rule: typed },
  ];
}

function fallbackOf(typed: string, earlier: string[]): Step['onFail'] {
  const counted = earlier.includes(typed)
    ? null
    : /^(.*?[^,，\s])[,，\s]+[x×]?([\d０-９]+) ?(?:times?|次)?$/.exec(typed);
  const to = reference(counted?.[1] ?? typed, ['retry', 'human'], earlier);
  const times = counted?.[2] ? Number(narrow(counted[2])) : to === 'human' ? 0 : DEFAULT_TRIES;
  return times > MAX_TRIES ? invalid(`allows at most ${MAX_TRIES} tries.`) : { to, times };
}

type Reader = (typed: string, step: Step, earlier: string[]) => Partial<Step>;

/** Each gives what its line adds to the step, or throws `Invalid`. */
export const STEP_FIELDS = {
  input: (typed, _, earlier) => ({
    inputs: splitList(typed).map((item) => reference(item, ['task', 'diff'], earlier)),
  }),
  output: (output) => ({ output }),
  run: (typed) => ({ command: commandOf(leadingCode(typed)?.code ?? typed) }),
  edits: (typed) => ({ edits: wordOf(['nothing', 'tests', 'docs', 'code'] as const, typed) }),
  check: (typed, step) => ({ checks: [...step.checks, ...checkOf(typed)] }),
  'on fail': (typed, _, earlier) => ({ onFail: fallbackOf(typed, earlier) }),
  model: (typed) => ({ tier: wordOf(TIERS, typed) }),
  pause: (typed) => ({ pause: flagOf(typed) }),
} satisfies Record<string, Reader>;

export type StepField = keyof typeof STEP_FIELDS;

export const FIELD_NAMES = spellings<StepField>({
  input: 'inputs,输入',
  output: '输出',
  run: '命令,运行',
  edits: '可修改',
  check: '校验规则,校验',
  'on fail': '回退策略,回退',
  model: '模型',
  pause: '暂停',
});

export const nearField = (label: string): string | undefined => nearMiss(label, Object.keys(STEP_FIELDS));
