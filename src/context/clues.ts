import { describeFinding } from '../domain/finding';
import { asMeant } from '../domain/text';
import { isCommonWord, termsOf } from '../vault/search/terms';
import type { Brief } from './brief';
import { openFailure } from './instructions';

const IDENTIFIER = /[A-Za-z_$][\w$]*/g;
const CODE_SPAN = /`+([^`]+)`+/g;
/** `parseURL`, `parse_url`, `parse()` and `url.parse` are code even outside backticks. */
const CODE_WORD = /\b\w*(?:[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}|_)\w*|\b\w+(?=\()|(?<=\w\.)[A-Za-z]\w+/g;
/** A failing test's name often has the code's own word for what the task describes. */
const TEST_NAME = /(?<=\b[Tt]est)[_A-Z]\w+(?=: )/g;

/** A table of coverage lists every file, whatever the failure is about. */
const COVERAGE_ROW = /^[#ℹ ]*\S+ +(\| +[\d.]+ \||\d+ +\d+ [\d ]+%).*/gm;

export const identifiersIn = (text: string): Set<string> => new Set(text.match(IDENTIFIER));

/** What a task, its contracts and its failures point to. */
export interface Clues {
  /** What was asked, by the task, earlier steps and the user. */
  request: string;
  /** The check, and what fails. */
  failure: string;
  /** Names that the request or a contract writes as code. */
  names: Set<string>;
  /** The other words of the request, any of which may be a name. */
  words: Set<string>;
  /** Search terms, by weight. */
  terms: Map<string, number>;
  /** For each term of the request, those that come right after it. */
  followers: Map<string, Set<string>>;
}

const withoutPaths = (text: string): string => text.replace(/(?<![\w.@-])[\w.@-]+\/[\w./@-]*\.\w+/g, ' ');

function namesIn(text: string): string[] {
  const spans = [...text.matchAll(CODE_SPAN)].flatMap(([, code = '']) => [...identifiersIn(code)]);
  return [...spans, ...(text.match(CODE_WORD) ?? [])];
}

/** What the user asked for, in the task and in comments. */
export const askedIn = ({ task, comments }: Brief): string =>
  [asMeant(task.title), asMeant(task.body), ...comments].join('\n');

/** A finding that recurs lists its other lines, and each of them is a place to show. */
function otherPlacesIn(findings: string): string[] {
  return [...findings.matchAll(/^(\S+):\d+: .*\(also on line ([\d, ]+)/gm)].flatMap(([, path, lines = '']) =>
    (lines.match(/\d+/g) ?? []).map((line) => `${path}:${line}`),
  );
}

export function followersIn(terms: string[]): Clues['followers'] {
  const followers: Clues['followers'] = new Map();
  for (const [at, next] of terms.slice(1).entries()) {
    const term = terms[at] ?? '';
    followers.set(term, (followers.get(term) ?? new Set<string>()).add(next));
  }
  return followers;
}

export function cluesOf(brief: Brief): Clues {
  const { task, step, project } = brief;
  // A diff is full of names that nobody asked about, and its lines are pointed to already.
  const outputs = step.inputs.filter(({ name }) => name !== 'diff').map(({ text }) => text);
  const request = [askedIn(brief), ...outputs].join('\n');
  const findings = [...openFailure(brief), ...brief.findings]
    .map(describeFinding)
    .join('\n')
    .replace(COVERAGE_ROW, '');
  const declared = project.contracts
    .filter(({ path }) => task.contracts.includes(path))
    .flatMap(({ declarations }) => declarations.flatMap(({ code }) => [...identifiersIn(code)]));
  const prose = withoutPaths(request);
  const weighted = (text: string, weight: number): [string, number][] =>
    termsOf(text).map((term) => [term, weight]);
  return {
    request,
    failure: [task.verifyCmd ?? '', findings, ...otherPlacesIn(findings)].join('\n'),
    names: new Set([...namesIn(prose), ...declared]),
    words: new Set([...identifiersIn(prose)].filter((word) => !isCommonWord(word))),
    terms: new Map([
      ...weighted(withoutPaths(findings), 0.4),
      ...weighted(request, 0.5),
      ...weighted(findings.match(TEST_NAME)?.join(' ') ?? '', 0.8),
      ...weighted(task.title, 1),
    ]),
    followers: followersIn(termsOf(request)),
  };
}
