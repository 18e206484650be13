import { cleanPath } from '../../domain/paths';
import type { Problem } from '../../domain/problem';
import type { Decision } from '../../domain/project';
import { narrow } from '../../domain/text';
import { linkTarget, noteName } from './links';
import { splitList } from './lists';
import { labelled, type Line, linesOf, LIST_MARKER, titleOf } from './markdown';
import { keyShape } from './near-miss';
import { Note } from './note';

/** One decision as its own note tells it. The two lists hold text that refers to other decisions. */
export interface DecisionNote {
  decision: Decision;
  replacedBy: string[];
  replaces: string[];
  problems: Problem[];
}

const STATUS_WORDS: [Decision['status'], RegExp][] = [
  [
    'superseded',
    /^(super[sc]eded|deprecated|obsolete|replaced(?! (?!by))|retired|outdated|已?(被.*)?(取代|替代|废弃|弃用|过时))/,
  ],
  ['rejected', /^(rejected|declined|withdrawn|abandoned|cancell?ed|not accepted|已?被?(拒绝|否决|驳回))/],
  [
    'proposed',
    /^(propos|draft|pending|open|wip|rfc|in (?!force|effect|use)|under |on hold|deferred|已?提议|提案|草[案稿]|待|讨论)/,
  ],
  [
    'accepted',
    /^(accepted|approved|adopted|active|decided|implemented|done|final|amended|in (force|effect|use)|已?(接受|采纳|采用|通过|批准|决定|实施))/,
  ],
];

/** Of the statuses in a history, the first of these that occurs holds. */
const FINALITY = ['superseded', 'rejected', 'accepted', 'proposed'] as const;
/** A line of such a history, as opposed to a sentence that starts with the same word. */
const HISTORY_LINE = /^\p{L}+( (on|in))?[^\p{L}]*$|^\p{L}+ by\b|^已?被/u;
const UNTICKED = /^\s*[-*+] \[ \]/;

const REPLACED = /(?<!partially |partly )super[sc]eded[ -]by(.*)|被(.{0,200})(?:取代|替代)/i;
const REPLACES = /(?<!partially |partly )super[sc]edes(.*)/i;

const BLANK_FIELD =
  /^[*_]*super[sc]eded[ -]by[\s*_:：]{0,9}\(?(none|nothing|n\/?a|无|[-–—]+)?[\s*_.)]{0,9}$/i;

/** A template's "Superseded by:" that was left empty. One that other lines follow may go on in them. */
function isLeftBlank(words: string, index: number, all: string[]): boolean {
  const blank = index > 0 ? BLANK_FIELD.exec(words.trim()) : null;
  return blank !== null && (blank[1] !== undefined || index === all.length - 1);
}

const wordsOf = (text: string): string =>
  narrow(text)
    .replace(/~~.*?~~/g, '')
    .replace(/^[^\p{L}]+/u, '')
    .toLowerCase();

const statusIn = (text: string): Decision['status'] | undefined =>
  STATUS_WORDS.find(([, words]) => words.test(wordsOf(text)))?.[0];

/** The values of a field, wherever ADRs keep one: in front matter, under a heading, or on a line at the top. */
function fieldOf(note: Note, lines: Line[], name: RegExp): string[] {
  const named = (label = ''): boolean => name.test(keyShape(label.replace(/[^\p{L}]/gu, '')));
  const own = note.fields.filter(({ key }) => named(key)).flatMap(({ value }) => value);
  const inFrontMatter = own.filter((value) => typeof value === 'string').filter(Boolean);
  if (inFrontMatter.length > 0) return inFrontMatter;

  const headings = lines.flatMap(({ heading }, index) => (heading ? [index] : []));
  const start = headings.find((index) => named(lines[index]?.heading?.title));
  const section =
    start === undefined
      ? []
      : lines.slice(
          start + 1,
          headings.find((index) => index > start),
        );
  const sections = headings.filter((index) => index > 0 && !labelled(lines[index]?.heading?.title ?? ''));
  const onLines = (some: Line[]): string[] =>
    some.flatMap(({ text, heading }) => {
      const field = labelled(heading?.title ?? text);
      return field?.value && named(field.label) ? [field.value] : [];
    });
  const places = [
    onLines(lines.slice(0, sections[0])),
    section
      .filter(({ text }) => /\p{L}/u.test(text) && !UNTICKED.test(text))
      .map(({ text }) => text.replace(LIST_MARKER, '')),
    // Further down, a line that follows a colon is being quoted.
    onLines(lines.filter((_, index) => !/[:：]$/.test(lines[index - 1]?.text.trimEnd() ?? ''))),
  ];
  return places.find((values) => values.length > 0) ?? [];
}

function filesIn(text: string): string[] {
  const spans = [...text.matchAll(/`([^`]+)`/g)].map(([, code = '']) => code);
  return (spans.length > 0 ? spans : splitList(text)).map((item) => cleanPath(linkTarget(item) ?? item));
}

function statusOf(note: Note, stated: string[], replacedBy: string[]): Decision['status'] {
  if (replacedBy.length > 0) return 'superseded';
  const known = stated
    .map((text) => (statusIn(labelled(text)?.value ?? '') ? (labelled(text)?.value ?? '') : text))
    .filter(statusIn);
  const found = known.filter((text, index) => index === 0 || HISTORY_LINE.test(wordsOf(text))).map(statusIn);
  const status = FINALITY.find((word) => found.includes(word));
  if (status || stated.every((text) => REPLACES.test(text))) return status ?? 'accepted';
  note.warn(1, `The status "${stated[0]}" is not known, so this decision counts as only proposed.`);
  return 'proposed';
}

export function parseDecision(path: string, text: string): DecisionNote {
  const note = new Note(path, text, 'warning');
  // Broken front matter is read line by line, so that it cannot bring a rejected decision back.
  const body = note.problems.length > 0 ? text.slice(0, 10_000).replaceAll('\r', '') : note.body;
  const all = linesOf({ body: body.replace(/<!--(?:(?!<!--)[^])*?-->/g, ''), bodyLine: note.bodyLine });
  const lines = all.filter((line) => !line.code && line.text.trim() !== '');
  const field = (name: RegExp): string[] => fieldOf(note, lines, name);
  const stated = field(/^(status|state|状态|决策状态)$/).filter((...line) => !isLeftBlank(...line));
  const mentions = (phrase: RegExp): string[] =>
    stated.flatMap((words) => phrase.exec(words)?.slice(1).join('') ?? []);
  const isReference = (words: string): boolean => /\d|\[/.test(words);
  const replacedBy = [...field(/^super[sc]ededby$/).filter(isReference), ...mentions(REPLACED)];
  const title = note.fields.find(({ key }) => keyShape(key) === 'title')?.value;
  const decision = {
    path,
    title: (typeof title === 'string' && title) || (titleOf(lines) ?? noteName(path)),
    text: note.body.trim(),
    status: statusOf(note, stated, replacedBy),
    files: field(/^(files|relatedfiles|affectedfiles|相关文件)$/).flatMap(filesIn),
  };
  const replaces = [...field(/^super[sc]edes$/), ...mentions(REPLACES)];
  return { decision, replacedBy, replaces, problems: note.problems };
}
