import type { LineRange } from '../../repo/code/outline';
import { identifiersIn } from '../clues';
import type { Excerpt } from './excerpt';
import { holds, type SourceFile } from './source-file';

const LOCAL = /^(\s+)(?:const|let|var) ([\w$]+)\b.*=/;
const PHRASE = /(['"`])(\w[^'"`]{10,200})\1/g;

/** The tests that a failure names. Its place may be in the code under test, or in a helper. */
export function testsNamedIn(file: SourceFile, failure: string): LineRange[] {
  const names = identifiersIn(failure);
  const titled = file.units.filter((unit) => {
    const title = unit.kind === 'test' && file.titleOf(unit);
    return title && failure.includes(` ${title}: `);
  });
  const isNamed = (name: string): boolean =>
    names.has(name) && (/^test./i.test(name) || failure.includes(`::${name}: `));
  return [
    ...titled,
    ...file.symbols.filter(({ name, kind }) => /function|method/.test(kind) && isNamed(name)),
  ];
}

/** The cases that a helper or a loop makes tests of. A failure's title holds their words, the longest first. */
export function casesNamedIn(file: SourceFile, failure: string): LineRange[] {
  const phrases = file.lines.flatMap((text, at) =>
    [...text.matchAll(PHRASE)].flatMap(([, , phrase = '']) =>
      phrase.includes(' ') && failure.includes(phrase) ? { phrase, line: at + 1 } : [],
    ),
  );
  return phrases
    .sort((a, b) => b.phrase.length - a.phrase.length)
    .flatMap(({ line }) => file.units.find((unit) => unit.kind === 'paragraph' && holds(unit, line)) ?? []);
}

/** What the shown tests use of the blocks around them, such as the table of cases that they loop over. */
export function localsOf(excerpt: Excerpt): LineRange[] {
  const { lines } = excerpt.file;
  const used = identifiersIn(excerpt.text(false));
  /** The nearest line from `start` on that is indented by no more than `depth`. */
  const outerLine = (start: number, step: number, depth: number): number => {
    let at = start;
    while ((lines[at] !== undefined && (lines[at]?.search(/\S|$/) ?? 0) > depth) || lines[at] === '')
      at += step;
    return at + 1;
  };
  return lines.flatMap((text, at) => {
    const [, indent = '', name = ''] = LOCAL.exec(text) ?? [];
    if (!used.has(name)) return [];
    const opener = outerLine(at, -1, indent.length - 1);
    if (!excerpt.has({ line: opener, endLine: opener })) return [];
    return { line: at + 1, endLine: /[[{(]$/.test(text) ? outerLine(at + 1, 1, indent.length) : at + 1 };
  });
}
