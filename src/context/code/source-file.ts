import { hasMask } from '../../domain/secrets';
import { clip } from '../../domain/text';
import { countTokens } from '../../domain/tokens';
import type { CodeSymbol, FileOutline, LineRange } from '../../repo/code/outline';
import { pacer } from '../../system/pace';
import { termsOf } from '../../vault/search/terms';
import { commentsIn } from './comments';
import { isDocument, type Section, sectionsIn } from './documents';
import { type Counted, counted } from './signals';

const LONGEST_SIGNATURE = 200;
const LONGEST_PARAGRAPH = 24;
/** A longer declaration is also offered in paragraphs. */
const LONGEST_UNIT = 120;
/** A longer comment is a manual, and does not come along with its declaration. */
const LONGEST_COMMENT = 24;
const TEST_CASE = /^\s*(?:await )?(?:(?:Deno\.|t\.)?(?:it|test)\b[\w.]*[(`]|t\.Run\()/;
const TITLE = /\b(?:it|test|Run)\b[\w.]*\((['"`])(.+?)\1/;

/** A stretch of a file that is shown or left out as one: a declaration or a test with its comment, or a paragraph. */
export interface Unit extends LineRange {
  kind: 'symbol' | 'test' | 'paragraph';
}

export const lengthOf = ({ line, endLine }: LineRange): number => endLine - line + 1;

export const holds = (range: LineRange, line: number): boolean => range.line <= line && line <= range.endLine;

/** A file's text, with what is known of its shape. It needs no outline. */
export class SourceFile {
  readonly lines: string[];
  readonly symbols: CodeSymbol[];
  /** By line. */
  readonly comments: Map<number, LineRange>;
  /** Of a Markdown file. */
  readonly sections: Section[];
  private divided?: Unit[];
  private readonly terms = new Map<Unit, Counted>();

  constructor(
    readonly path: string,
    readonly text: string,
    readonly outline?: FileOutline,
  ) {
    this.lines = text.replace(/\n$/, '').split('\n');
    this.comments = commentsIn(this.lines);
    this.sections = isDocument(path) ? sectionsIn(this.lines) : [];
    this.symbols = outline ? this.withInnerFunctions(outline) : [];
  }

  get whole(): LineRange {
    return { line: 1, endLine: this.lines.length };
  }

  /** The imports at the top level. Go lists its own in a block, which is edited as one. */
  get imports(): FileOutline['imports'] {
    return (this.outline?.imports ?? []).flatMap((request) => {
      if (request.inline) return [];
      if (!/^\s/.test(this.lines[request.line - 1] ?? '')) return request;
      const line = this.lines.lastIndexOf('import (', request.line - 1) + 1;
      return line > 0 ? { ...request, line, endLine: this.lines.indexOf(')', line) + 1 } : [];
    });
  }

  /** Where Rust's tests begin, which stand at the end of their source file. */
  get inlineTestsLine(): number {
    const at = this.lines.findIndex(
      (text, index) => text === '#[cfg(test)]' && /^mod \w+ \{/.test(this.lines[index + 1] ?? ''),
    );
    return at < 0 ? Infinity : at + 1;
  }

  textOf({ line, endLine }: LineRange): string {
    return this.lines.slice(line - 1, endLine).join('\n');
  }

  /** The range without the end of an earlier comment, or a comment on what comes after it. */
  withoutLooseComments({ line, endLine }: LineRange): LineRange {
    const [first, last] = [this.comments.get(line), this.comments.get(endLine)];
    if (first && first === last) return { line, endLine };
    return {
      line: first && first.line < line ? first.endLine + 1 : line,
      endLine: last && endLine < this.lines.length ? last.line - 1 : endLine,
    };
  }

  /** A declaration without the long comment above it. The whole file stays whole. */
  withoutManual({ line, endLine }: LineRange): LineRange {
    const comment = this.comments.get(line);
    const isManual = comment && lengthOf(comment) > LONGEST_COMMENT && comment.endLine < endLine;
    const isWhole = line === 1 && endLine === this.lines.length;
    return { line: isManual && !isWhole ? comment.endLine + 1 : line, endLine };
  }

  /** Long texts are not worth counting. */
  tokensOf(range: LineRange): number {
    const text = this.textOf(range);
    return text.length > 100_000 ? text.length / 3 : countTokens(text) + lengthOf(range) / 2;
  }

  /** An outline is made from the unmasked text, so a declaration that holds a secret is only named. */
  signatureOf(symbol: CodeSymbol): string {
    return hasMask(this.textOf(symbol))
      ? symbol.name
      : clip(symbol.signature.replace(/^export /, ''), LONGEST_SIGNATURE);
  }

  titleOf(test: LineRange): string | undefined {
    return TITLE.exec(this.textOf(test))?.[2];
  }

  membersOf(owner: CodeSymbol): CodeSymbol[] {
    return this.symbols.filter(({ parent, line }) => parent === owner.name && holds(owner, line));
  }

  /** The whole file, in order and without overlaps. */
  get units(): Unit[] {
    return (this.divided ??= this.divide());
  }

  termsIn(unit: Unit): Counted {
    const terms = this.terms.get(unit) ?? counted(termsOf(this.textOf(unit)));
    this.terms.set(unit, terms);
    return terms;
  }

  /** Finds every unit's terms in stretches. In one go, a large file would hold up the window. */
  async study(): Promise<void> {
    const pace = pacer();
    for (const unit of this.units) {
      this.termsIn(unit);
      await pace();
    }
  }

  /** Functions that are assigned to a member, or that stand inside a long declaration, have names too. */
  private withInnerFunctions({ symbols, functions }: FileOutline): CodeSymbol[] {
    const all = [...symbols];
    const units = symbols.filter((symbol) => lengthOf(symbol) <= LONGEST_UNIT);
    for (const { name, line, endLine } of functions) {
      const own = /[\w$]+$/.exec(name)?.[0];
      const isKnown = (symbol: CodeSymbol): boolean => symbol.endLine === endLine && symbol.name === own;
      if (!own || units.some((unit) => holds(unit, line)) || symbols.some(isKnown)) continue;
      const signature = (this.lines[line - 1] ?? '').replace(/^\s+|\s*(=>)?\s*\{\s*$/g, '');
      const symbol = { name: own, kind: 'function' as const, line, endLine, signature, exported: false };
      all.push(symbol);
      if (lengthOf(symbol) <= LONGEST_UNIT) units.push(symbol);
    }
    return all.sort((a, b) => a.line - b.line);
  }

  private divide(): Unit[] {
    const owners = new Set(this.symbols.map(({ parent }) => parent));
    const leaves = this.symbols.filter(
      (symbol) => !owners.has(symbol.name) || lengthOf(symbol) < LONGEST_PARAGRAPH,
    );
    const tests =
      this.outline?.functions.filter(({ line }) => TEST_CASE.test(this.lines[line - 1] ?? '')) ?? [];
    const known = [
      ...leaves.map(({ line, endLine }): Unit => ({ line, endLine, kind: 'symbol' })),
      ...tests.map(({ line, endLine }): Unit => ({ line, endLine, kind: 'test' })),
    ].filter((unit) => lengthOf(unit) <= LONGEST_UNIT);
    const units: Unit[] = [];
    let next = 1;
    for (const unit of known.sort((a, b) => a.line - b.line || b.endLine - a.endLine)) {
      if (unit.line < next) continue;
      const comment = this.comments.get(unit.line - 1);
      const line =
        comment && comment.line >= next && lengthOf(comment) <= LONGEST_UNIT ? comment.line : unit.line;
      units.push(...this.paragraphs(next, line - 1), { ...unit, line });
      next = unit.endLine + 1;
    }
    return units.concat(this.paragraphs(next, this.lines.length));
  }

  private paragraphs(from: number, to: number): Unit[] {
    const units: Unit[] = [];
    for (let line = from; line <= to; line++) {
      if (!this.lines[line - 1]?.trim()) continue;
      const last = units.at(-1);
      const goesOn = last && lengthOf(last) < (last.endLine === line - 1 ? LONGEST_PARAGRAPH : 4);
      if (goesOn) last.endLine = line;
      else units.push({ line, endLine: line, kind: 'paragraph' });
    }
    return units;
  }
}
