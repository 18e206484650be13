import type { LineRange } from '../../repo/code/outline';
import { termsOf } from '../../vault/search/terms';
import type { Clues } from '../clues';
import { Excerpt } from './excerpt';
import {
  calleesOf,
  centreOf,
  declarationsOf,
  extensionsOf,
  overridesOf,
  placeOf,
  stateOf,
  surroundingsOf,
  usedIn,
  usesOf,
} from './focus';
import { type Match, matchesOf } from './matches';
import { holds, lengthOf, type SourceFile } from './source-file';
import { casesNamedIn, localsOf, testsNamedIn } from './tests';

/** Tokens up to which a file goes whole. The less that points into it, the likelier a cut costs a request. */
const WHOLE = { pointed: 500, hinted: 1500, unknown: 8000, test: 300, unknownTest: 2500, reference: 200 };
/** Tokens for what stands around the place that is pointed to. */
const AROUND = {
  callees: 700,
  alike: 400,
  uses: 300,
  imports: 300,
  words: 500,
  helpers: 300,
  tables: 600,
  overrides: 300,
  sections: 1200,
};
/** An excerpt of more than this share of its file saves too little. */
const NEARLY_ALL = 0.7;
/** They come with a signature in the task, and stand all over a file. */
const LANGUAGE_WORD =
  /^(string|number|bool(ean)?|error|void|byte|float|true|false|null|none|self|this|const|return)$/i;

export interface Sight {
  clues: Clues;
  /** Lines that a failure names, or that the work so far has changed. */
  lines: number[];
  /** The names that the failing tests, and the code already chosen, use. */
  used: Set<string>;
  allowance: number;
  /** Tokens beyond the allowance, for a long function that should not be cut. */
  spare?: number;
}

const smallestFirst = (ranges: LineRange[]): LineRange[] =>
  ranges.toSorted((a, b) => lengthOf(a) - lengthOf(b));

/** What the task names keeps even a long comment, which may have to change with it. */
const commentsOn = ({ comments }: SourceFile, named: LineRange[]): LineRange[] =>
  named.flatMap(({ line }) => comments.get(line) ?? []);

function addImports(excerpt: Excerpt, tokens = AROUND.imports): void {
  const { imports } = excerpt.file;
  const used = excerpt.identifiers();
  const isUsed = ({ names }: { names: string[] }): boolean => names.some((name) => used.has(name));
  excerpt.fill([...imports.filter(isUsed), ...imports], tokens);
}

/** A fault often lies in what the named code calls. */
function addCallees(excerpt: Excerpt, tokens: number, depth: number): void {
  const limit = excerpt.spent + tokens;
  for (let level = 0; level < depth; level++) {
    excerpt.fill(smallestFirst(calleesOf(excerpt)), limit - excerpt.spent);
  }
}

function finished(excerpt: Excerpt, wholeUpTo: number): Excerpt {
  if (excerpt.isEmpty) excerpt.fill(excerpt.file.units, AROUND.alike);
  excerpt.add(excerpt.file.whole, Math.max(wholeUpTo, excerpt.spent / NEARLY_ALL) - excerpt.spent);
  return excerpt;
}

/** A place that does not fit whole is shown by the lines around it. */
function addPlaces(excerpt: Excerpt, lines: number[]): void {
  for (const line of lines.slice(0, 60)) {
    if (!excerpt.add(placeOf(excerpt.file, line))) excerpt.add({ line: line - 3, endLine: line + 3 });
  }
}

function matchesInCode(file: SourceFile, clues: Clues): Match[] {
  const end = file.inlineTestsLine;
  return matchesOf(file, clues).filter(({ line }) => line < end);
}

/** The passages about those of the task's words that nothing shown explains. */
function addUnexplained(excerpt: Excerpt, clues: Clues): void {
  const explained = new Set(termsOf(excerpt.text(false)));
  const terms = new Map([...clues.terms].filter(([term]) => !explained.has(term)));
  excerpt.fill(
    matchesInCode(excerpt.file, { ...clues, terms }).filter(({ hits }) => hits > 1),
    AROUND.alike,
  );
}

/** A changed signature or name has to be changed where it is used, too. */
function addUses(excerpt: Excerpt, { names }: Clues): void {
  const { file } = excerpt;
  const isOwner = (name: string): boolean =>
    file.symbols.some((symbol) => symbol.parent === name && names.has(symbol.name));
  const uses = usesOf(
    file,
    new Set([...names].filter((name) => name.length > 3 && !LANGUAGE_WORD.test(name) && !isOwner(name))),
  );
  const namesakes = file.symbols.filter(({ name, kind }) => names.has(name) && kind === 'method');
  const end = file.inlineTestsLine;
  const isFresh = (line: number): boolean =>
    line < end &&
    !excerpt.has({ line, endLine: line }) &&
    !namesakes.some((symbol) => holds(symbol, line)) &&
    (file.lines[line - 1] ?? '').length < 200;
  excerpt.fill(
    uses.filter(isFresh).map((line) => surroundingsOf(file, line)),
    AROUND.uses,
  );
}

function addOverrides(excerpt: Excerpt): void {
  const limit = excerpt.spent + AROUND.overrides;
  for (const method of overridesOf(excerpt))
    if (excerpt.file.tokensOf(method) <= limit - excerpt.spent) excerpt.addBeyond(method, AROUND.overrides);
}

/** Of a file to be changed: what is pointed to, what that calls, where it is used, and the imports. */
export function sliceCode(file: SourceFile, { clues, lines, used, allowance, spare = 0 }: Sight): Excerpt {
  const excerpt = new Excerpt(file, allowance);
  if (excerpt.add(file.whole, WHOLE.pointed)) return excerpt;
  addPlaces(excerpt, lines);
  excerpt.fill(testsNamedIn(file, clues.failure));
  const named = declarationsOf(file, clues.names);
  excerpt.fill([...named, ...commentsOn(file, named)]);
  const isPointed = !excerpt.isEmpty;
  const matches = isPointed ? [] : matchesInCode(file, clues);
  const hinted = usedIn(file, used);
  const isHinted = isPointed || hinted.length > 0;
  excerpt.fill(extensionsOf(file, clues.words), AROUND.callees);
  // First, since the entry points that a test uses, and what they call, could take all the room.
  excerpt.fill(matches.slice(0, 3), Math.min(AROUND.alike * 2, allowance / 2));
  // A failure's line is often only where the fault shows.
  const centre = named.length === 0 && centreOf(file, isPointed ? matchesInCode(file, clues) : matches);
  if (centre) excerpt.addBeyond(centre, spare);
  excerpt.fill(hinted, isPointed ? AROUND.callees : undefined);
  excerpt.fill(declarationsOf(file, clues.words), isPointed ? AROUND.words : allowance / 3);
  if (isHinted) addCallees(excerpt, AROUND.callees * (isPointed ? 1 : 2), 3);
  if (isPointed) addUnexplained(excerpt, clues);
  else excerpt.fill(matches, isHinted ? AROUND.alike * 2 : Math.min(allowance * 0.85, WHOLE.unknown / 2));
  excerpt.fill(stateOf(file, clues.names));
  excerpt.fill(stateOf(file, used), AROUND.helpers);
  addUses(excerpt, clues);
  addOverrides(excerpt);
  addImports(excerpt);
  return finished(excerpt, isPointed ? 0 : isHinted ? WHOLE.hinted : WHOLE.unknown);
}

/** Of a file that was only found. Unless a failing test leads into it, its likeliest passages fill the room. */
export function sliceFound(file: SourceFile, sight: Sight): Excerpt {
  const { clues, used, allowance, spare = 0 } = sight;
  if (usedIn(file, used).length > 0) return sliceCode(file, sight);
  const excerpt = new Excerpt(file, allowance);
  if (excerpt.add(file.whole, WHOLE.unknown)) return excerpt;
  const matches = matchesInCode(file, clues);
  const named = declarationsOf(file, clues.names);
  excerpt.fill([...named, ...commentsOn(file, named)], allowance / 2);
  excerpt.fill(extensionsOf(file, clues.words), AROUND.callees);
  excerpt.fill(matches.slice(0, 3));
  const centre = centreOf(file, matches);
  if (centre) excerpt.addBeyond(centre, spare);
  addImports(excerpt, allowance / 8);
  excerpt.fill(matches);
  addOverrides(excerpt);
  return finished(excerpt, 0);
}

/** Of a document that is to tell of a change to code: the sections that the task names, or is most like. */
export function sliceDocument(file: SourceFile, { clues, lines, allowance }: Sight): Excerpt {
  const excerpt = new Excerpt(file, allowance);
  if (excerpt.add(file.whole, WHOLE.hinted)) return excerpt;
  addPlaces(excerpt, lines);
  const named = file.sections.filter(({ title }) =>
    [`# ${title}`, `"${title}"`, `${title} section`].some((words) => clues.request.includes(words)),
  );
  for (const section of named) {
    excerpt.add({ line: section.line - 3, endLine: section.line + 3 });
    excerpt.add(section, AROUND.sections);
  }
  const alike = matchesOf(file, clues)
    .slice(0, 3)
    .flatMap((match) => [match, ...file.sections.filter((section) => holds(section, match.endLine))]);
  excerpt.fill(alike, AROUND.sections);
  return finished(excerpt, 0);
}

/** Of a test file: the tests that fail, or else those that are about the task. */
export function sliceTest(file: SourceFile, { clues, lines, allowance }: Sight): Excerpt {
  const excerpt = new Excerpt(file, allowance);
  if (excerpt.add(file.whole, WHOLE.test)) return excerpt;
  const imports = file.outline?.imports ?? [];
  const inTests = (line: number): boolean => !imports.some((range) => holds(range, line));
  const failing = lines.filter(inTests);
  addPlaces(excerpt, failing);
  const named = testsNamedIn(file, clues.failure);
  excerpt.fill(named);
  if (named.length === 0) excerpt.fill(casesNamedIn(file, clues.failure), AROUND.tables);
  if (excerpt.isEmpty) addPlaces(excerpt, usesOf(file, clues.names).filter(inTests));
  const isPointed = !excerpt.isEmpty;
  if (!isPointed) excerpt.fill(matchesOf(file, clues), allowance / 2);
  excerpt.fill(localsOf(excerpt), AROUND.tables);
  addCallees(excerpt, AROUND.helpers, 1);
  addImports(excerpt);
  return finished(excerpt, isPointed ? 0 : WHOLE.unknownTest);
}

/** Of a test file that only shows how tests are written: how it starts, and the test most like the task. */
export function sliceExample(file: SourceFile, { clues, allowance }: Sight): Excerpt {
  const excerpt = new Excerpt(file, allowance);
  if (excerpt.add(file.whole, WHOLE.test)) return excerpt;
  const head = file.outline?.imports.filter(({ inline }) => !inline) ?? [];
  excerpt.add({ line: 1, endLine: (head.at(-1)?.endLine ?? 0) + 1 }, allowance / 2);
  const declared = new Set(
    file.symbols.filter(({ name }) => /^test./i.test(name)).map(({ endLine }) => endLine),
  );
  const units = [...matchesOf(file, clues), ...file.units];
  const tests = units.filter(({ kind, endLine }) => kind === 'test' || declared.has(endLine));
  if (!tests.some((test) => excerpt.add(test))) excerpt.fill(units);
  addImports(excerpt);
  return finished(excerpt, 0);
}

/** Of a file or note that is only to be read: what the task names in it, or what is most like the task. */
export function sliceReference(file: SourceFile, { clues, lines, allowance }: Sight): Excerpt {
  const excerpt = new Excerpt(file, allowance);
  if (excerpt.add(file.whole, WHOLE.reference)) return excerpt;
  addPlaces(excerpt, lines);
  excerpt.fill(declarationsOf(file, new Set([...clues.names, ...clues.words])));
  if (lines.length > 0) addImports(excerpt);
  if (!excerpt.isEmpty) return finished(excerpt, 0);
  excerpt.fill(matchesOf(file, clues));
  return finished(excerpt, allowance);
}

/** Of what the user asked to have sent: all of it, or else as much as there is room for, likeliest first. */
export function sliceAskedFor(file: SourceFile, sight: Sight): Excerpt {
  const whole = new Excerpt(file, sight.allowance);
  if (whole.add(file.whole)) return whole;
  const excerpt = sliceReference(file, sight);
  excerpt.fill(matchesInCode(file, sight.clues));
  excerpt.fill(file.units);
  return excerpt;
}
