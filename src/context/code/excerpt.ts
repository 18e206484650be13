import type { LineRange } from '../../repo/code/outline';
import { identifiersIn } from '../clues';
import { GapLabels } from './gaps';
import { holds, lengthOf, type SourceFile } from './source-file';

/** A gap of fewer characters costs less than its mark. */
const SHORTEST_GAP = 40;

export const fileBlock = (path: string, text: string): string =>
  `<file path="${path}">\n${text.replace(/\n$/, '')}\n</file>`;

const indentOf = (text: string): number => text.search(/\S/);

/** The chosen lines of a file. They are shown exactly as they are, so that an edit can quote them. */
export class Excerpt {
  private readonly chosen = new Set<number>();
  /** The chosen lines, and those that open the blocks around them. */
  private readonly shown = new Set<number>();
  spent = 0;

  constructor(
    readonly file: SourceFile,
    private allowance: number,
  ) {}

  get isEmpty(): boolean {
    return this.shown.size === 0;
  }

  get isWhole(): boolean {
    return this.shown.size === this.file.lines.length;
  }

  has(range: LineRange): boolean {
    const { line, endLine } = this.file.withoutManual(range);
    for (let at = line; at <= endLine; at++) if (!this.shown.has(at)) return false;
    return true;
  }

  /** Shows a range if the allowance, and `most`, have room for it. */
  add(range: LineRange, most = Infinity): boolean {
    const { line, endLine } = this.file.withoutManual(
      this.file.withoutLooseComments({
        line: Math.max(1, range.line),
        endLine: Math.min(this.file.lines.length, range.endLine),
      }),
    );
    const fresh = Array.from({ length: endLine - line + 1 }, (_, at) => line + at).filter(
      (at) => !this.shown.has(at),
    );
    const tokens =
      fresh.length && (this.file.tokensOf({ line, endLine }) * fresh.length) / (endLine - line + 1);
    if (tokens > Math.min(most, this.allowance - this.spent)) return false;
    this.spent += tokens;
    for (let at = line; at <= endLine; at++) this.chosen.add(at);
    const code = fresh.find((at) => this.file.lines[at - 1]?.trim() && !this.file.comments.has(at));
    for (const at of [...fresh, ...(code ? this.openersOf(code) : [])]) this.shown.add(at);
    return true;
  }

  /** Shows a range that may overdraw the allowance by `spare`. */
  addBeyond(range: LineRange, spare: number): void {
    this.allowance += spare;
    this.add(range);
    this.allowance = Math.max(this.allowance - spare, this.spent);
  }

  /** Shows, in order, those of the ranges that fit into `tokens` together. */
  fill(ranges: LineRange[], tokens = Infinity): void {
    const limit = this.spent + tokens;
    for (const range of ranges.slice(0, 60)) this.add(range, limit - this.spent);
  }

  /** What is shown, without its imports, comments and docstrings. */
  code(): string {
    const imports = this.file.outline?.imports ?? [];
    const lines = [...this.chosen].filter(
      (at) => !this.file.comments.has(at) && !imports.some((range) => holds(range, at)),
    );
    const texts = lines.sort((a, b) => a - b).map((at) => this.file.lines[at - 1] ?? '');
    return texts.join('\n').replace(/"""[^]*?"""/g, '');
  }

  identifiers(): Set<string> {
    return identifiersIn(this.code());
  }

  /** Each gap says what it hides, and with `outlined` at more length. */
  text(outlined: boolean): string {
    const gaps = this.gaps();
    const labels = new GapLabels(this.file, gaps, { used: this.identifiers(), outlined });
    const { lines } = this.file;
    const marked = gaps.flatMap((gap, at) => [
      ...lines.slice(gaps[at - 1]?.endLine ?? 0, gap.line - 1),
      `[… lines ${gap.line}-${gap.endLine}${labels.of(gap)}]`,
    ]);
    return [...marked, ...lines.slice(gaps.at(-1)?.endLine ?? 0)].join('\n');
  }

  private gaps(): LineRange[] {
    const gaps: LineRange[] = [];
    for (let line = 1; line <= this.file.lines.length; line++) {
      if (this.shown.has(line)) continue;
      const last = gaps.at(-1);
      if (last?.endLine === line - 1) last.endLine = line;
      else gaps.push({ line, endLine: line });
    }
    return gaps.filter((gap) => lengthOf(gap) >= 6 || this.file.textOf(gap).length >= SHORTEST_GAP);
  }

  /** The lines that open the blocks around a line: its class, its `describe`. */
  private openersOf(line: number): number[] {
    const openers: number[] = [];
    let indent = indentOf(this.file.lines[line - 1] ?? '');
    for (let at = line - 1; at > 0 && indent > 0; at--) {
      const text = this.file.lines[at - 1] ?? '';
      const opens = indentOf(text) >= 0 && indentOf(text) < indent && /^\s*\w.{0,200}[{([:]\s*$/.test(text);
      if (!opens) continue;
      openers.push(at);
      indent = indentOf(text);
    }
    return openers;
  }
}
