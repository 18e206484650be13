import { messageOf } from '../../domain/errors';
import type { ExactRuleKind, Rule } from '../../domain/project';
import { splitList } from './lists';
import { LIST_MARKER, labelled, leadingCode } from './markdown';
import { keyShape, nearMiss, spellings } from './near-miss';
import { compilePattern } from './pattern';
import { guardedPathOf, invalid } from './values';

const KINDS: ExactRuleKind[] = ['path', 'pattern', 'import', 'command', 'review'];

const MISTAKES = spellings<ExactRuleKind>({
  path: 'file,files,folder,dir,directory,glob,路径,文件,目录',
  pattern: 'regex,regexp,正则,模式',
  import: 'package,module,dependency,导入,依赖',
  command: 'cmd,命令',
  review: '审查,审核',
});

const SEPARATOR = /^[,，、]?\s*(?:(?:and|or)\s|[和或])?\s*/;
/** These also stand between a value and a reason, so they join two values only if no sentence goes on. */
const LOOSE_SEPARATOR = /^[;；&+/与及]\s*(?=`[^`]+`\s*(?:$|[;；&+/与及,，、.。]|in `|\p{Lu}))/u;
const SCOPE = /^\(?(in\b|在)[:：]?\s*(.*)/i;

/** The words after a code span go on with its sentence, as in "`let` is safer". */
const goesOn = (rest: string): boolean => /^(?!(in|and|or)\b)\p{Ll}/u.test(rest);

const afterSeparator = (text: string): string => text.replace(LOOSE_SEPARATOR, '').replace(SEPARATOR, '');

/** The values in a run of code spans, such as "`a`, `b` and `c`", and the text after them. */
function leadingValues(text: string): { values: string[]; rest: string } {
  const values: string[] = [];
  let rest = text;
  for (let span = leadingCode(rest); span; span = leadingCode(afterSeparator(rest))) {
    if (values.length > 0 && rest.startsWith('`') && goesOn(span.rest)) break;
    values.push(span.code);
    rest = span.rest;
  }
  return { values, rest };
}

/** The globs after `in`. A reason that only starts like them, as in "In `src/lib` there is one", narrows nothing. */
function scopeOf(text: string): { values: string[]; rest: string } {
  const [, word, scope = ''] = SCOPE.exec(text) ?? [];
  if (/^[^`\s]*[*/]/.test(scope)) invalid('needs the glob after `in` in backticks.');
  const within = leadingValues(scope);
  const isReason = word === 'In' && (goesOn(within.rest) || within.rest.startsWith(','));
  return within.values.length === 0 || isReason ? { values: [], rest: text } : within;
}

/** Without backticks a value's end is plain only if it is one word, or clearly a path. */
function bareValue(kind: ExactRuleKind, text: string): { values: string[]; rest: string } {
  const [, word = '', rest = ''] = /^(\S*)\s*(.*)$/.exec(text) ?? [];
  const isPath = (kind === 'path' || kind === 'review') && /[/*]/.test(word) && !/[/*]/.test(rest);
  if (/^[^`"'“‘]*[^`"'”’,.]$/.test(word) && (rest === '' || isPath)) return { values: [word], rest };
  return invalid(`needs its value in backticks, on the same line: - ${kind}: \`value\` The reason.`);
}

async function checkPattern(pattern: string): Promise<void> {
  const [, inner = '', flags] = /^\/(.+)\/([gimsu]*)$/.exec(pattern) ?? [];
  if (flags === 'i' || /[\\|^$(]/.test(inner)) {
    invalid(`takes no slashes around it. Write: \`${flags?.includes('i') ? '(?i)' : ''}${inner}\``);
  }
  try {
    // What the linear engine cannot run, such as lookaround, the gate runs in a process with a time limit.
    await compilePattern(pattern).catch(() => new RegExp(pattern));
  } catch (error) {
    invalid(`is not a valid regular expression (${messageOf(error)}).`);
  }
}

/** One pair of backticks may hold a list. In `docs/Hello, world.md` the comma is part of a name. */
function pathsIn(typed: string): string[] {
  const items = splitList(typed);
  const isList =
    items.length > 1 &&
    (items.slice(0, -1).every((item) => /(\.\w+|[/*])$/.test(item)) ||
      items.every((item) => /[/*]/.test(item)));
  return (isList ? items : [typed]).map(guardedPathOf);
}

async function rulesOf(kind: ExactRuleKind, text: string, line: number): Promise<Rule[]> {
  const { values, rest } =
    text.startsWith('`') && leadingCode(text) ? leadingValues(text) : bareValue(kind, text);
  const within = scopeOf(rest);
  const reason = within.rest.replace(/^[\s|)—–:：,，.。-]+/, '');
  if (kind === 'pattern') for (const value of values) await checkPattern(value);
  const isPaths = kind === 'path' || kind === 'review';
  const cleaned = values.flatMap((value) =>
    isPaths ? pathsIn(value) : kind === 'import' ? splitList(value) : value,
  );
  const scopes =
    within.values.length > 0 ? within.values.flatMap(pathsIn).map((glob) => ({ within: glob })) : [{}];
  return cleaned.flatMap((value) => scopes.map((narrowed) => ({ kind, value, ...narrowed, reason, line })));
}

interface KeyedLine {
  label: string;
  /** Throws `Invalid` if the line is mistyped. */
  read(line: number): Promise<Rule[]>;
}

/** Stray marks around the key of a value in code: a bullet with no space, an emoji, italics. */
const DRESSED_KEY = /^[^\p{L}|~]*(\p{L}+)[`*_]*\s?[:：][*_]*\s*(?=`)/u;

/** Recognises a line that is, or was meant to be, one of the five keyed forms. */
export function keyedLine(text: string): KeyedLine | undefined {
  const refused = (label: string, cause: string): KeyedLine => ({ label, read: async () => invalid(cause) });
  const { label, value } = labelled(text) ??
    labelled(text.replace(LIST_MARKER, '').replace(DRESSED_KEY, '$1: ')) ?? { label: '', value: '' };
  const kind = KINDS.find((known) => known === keyShape(label));
  const hasCode = value.startsWith('`');
  // A table's header, or a sentence such as "Review: every change needs a test".
  const isProse =
    !hasCode && (text.trim().startsWith('|') || (label !== kind && /^[\p{L}']+ \p{L}/u.test(value)));
  if (kind && !isProse) return { label, read: (line) => rulesOf(kind, value, line) };
  const meant = nearMiss(label, KINDS) ?? (hasCode ? MISTAKES.get(keyShape(label)) : undefined);
  if (meant && !isProse && value !== '')
    return refused(label, `is not a kind of rule. Did you mean \`${meant}\`?`);
  const [, enclosed] =
    /^`(path|pattern|command|import|review): [^`]+`(?: *$| +\p{Lu})/u.exec(text.replace(LIST_MARKER, '')) ??
    [];
  if (enclosed) return refused(enclosed, `goes outside the backticks: - ${enclosed}: \`value\``);
  const colonless = /^(path|pattern|command|import|review)(?: +| ?= ?)`[^`]+`(?: *$| +\p{Lu}| in `)/u.exec(
    text.replace(LIST_MARKER, ''),
  )?.[1];
  return colonless === undefined ? undefined : refused(colonless, 'needs a colon after it.');
}
