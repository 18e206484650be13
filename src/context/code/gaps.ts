import { clip, plural } from '../../domain/text';
import type { CodeSymbol, LineRange } from '../../repo/code/outline';
import { holds, type SourceFile } from './source-file';

/** Of all the gaps of a file together. */
const MOST_NAMES = 36;
const MOST_SIGNATURES = 10;
/** Each gap names so many things, whatever the others have taken. */
const LEAST_NAMES = 3;
const MOST_HEADINGS = 8;
const LONGEST_TITLE = 40;

const contains = (outer: LineRange, { line, endLine }: LineRange): boolean =>
  holds(outer, line) && holds(outer, endLine);

const rank = ({ parent, kind }: CodeSymbol): number => (kind === 'value' ? 2 : Number(!!parent));

/** The first, which tells where the gap starts, and those of the highest level. */
function headingsOf(sections: SourceFile['sections']): string[] {
  const top = sections.reduce((least, { level }) => Math.min(least, level), Infinity);
  const told = sections.filter(({ level }, at) => at === 0 || level <= Math.max(top, 2));
  return told.slice(0, MOST_HEADINGS).map(({ title }) => title);
}

/** Says what the gaps of one excerpt hide: declarations, then values, then tests, then how much more. */
export class GapLabels {
  private readonly hidden: CodeSymbol[];
  private readonly signed: Set<CodeSymbol>;
  private readonly named: Set<CodeSymbol>;

  /** What the shown code has `used` gets its signature. Unless `outlined`, each gap names only a few others. */
  constructor(
    private readonly file: SourceFile,
    gaps: LineRange[],
    { used, outlined }: { used: Set<string>; outlined: boolean },
  ) {
    this.hidden = file.symbols
      .filter((symbol) => symbol.kind !== 'field' && gaps.some((gap) => contains(gap, symbol)))
      .sort((a, b) => rank(a) - rank(b));
    this.signed = new Set(this.hidden.filter(({ name }) => used.has(name)).slice(0, MOST_SIGNATURES));
    this.named = new Set([...this.signed, ...this.hidden.slice(0, outlined ? MOST_NAMES : 0)]);
  }

  of(gap: LineRange): string {
    const inside = this.hidden.filter((symbol) => contains(gap, symbol));
    const tests = this.file.units.filter((unit) => unit.kind === 'test' && contains(gap, unit));
    const titles = tests.slice(0, LEAST_NAMES).flatMap((test) => this.file.titleOf(test) ?? []);
    const told = inside.filter((symbol, at) => this.named.has(symbol) || at < LEAST_NAMES);
    const values = told.filter(({ kind }) => kind === 'value');
    const sections = this.file.sections.filter(({ line }) => holds(gap, line));
    const headings = headingsOf(sections);
    const labels = [
      ...this.declarations(
        told.filter(({ kind }) => kind !== 'value'),
        gap,
      ),
      ...(values.length > 0 ? [`values: ${values.map((value) => this.labelOf(value)).join(', ')}`] : []),
      ...[...titles, ...headings].map((title) => `"${clip(title, LONGEST_TITLE)}"`),
    ];
    const more =
      inside.length - told.length + tests.length - titles.length + sections.length - headings.length;
    if (labels.length === 0) return more > 0 ? `: ${plural(more, 'test')}` : '';
    return `: ${[...new Set(labels), ...(more > 0 ? [`${more} more`] : [])].join('; ')}`;
  }

  private labelOf(symbol: CodeSymbol): string {
    return this.signed.has(symbol) ? this.file.signatureOf(symbol) : symbol.name;
  }

  /** Methods stand with their owner, unless the gap lies within it. */
  private declarations(symbols: CodeSymbol[], gap: LineRange): string[] {
    const around = new Set(
      this.file.symbols
        .filter((one) => holds(one, gap.line - 1) && holds(one, gap.line))
        .map(({ name }) => name),
    );
    const byOwner = Map.groupBy(symbols, ({ parent }) => (parent && !around.has(parent) ? parent : ''));
    return [...byOwner].flatMap(([owner, own]) => {
      const labels = [...new Set(own.map((symbol) => this.labelOf(symbol)))];
      return owner ? `${owner} { ${labels.join('; ')} }` : labels.filter((label) => !byOwner.has(label));
    });
  }
}
