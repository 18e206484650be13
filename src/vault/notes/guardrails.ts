import type { Problem } from '../../domain/problem';
import type { Guardrails, Rule } from '../../domain/project';
import { keyedLine } from './exact-rule';
import { type Line, linesOf, LIST_MARKER } from './markdown';
import { Note } from './note';
import { Invalid } from './values';

export const GUARDRAILS_NOTE = 'FORBIDDEN.md';

/** Blank lines, dividers, the line under a table's header, and the head of a callout. */
const NO_WORDS = /^[^\p{L}\p{N}]*$|^\[![\w-]+\][+-]?\s*$/u;

/** Blanks HTML and Obsidian comments, keeping line numbers. Code spans may hold their marks. */
const withoutComments = (body: string): string =>
  body.replace(/`[^`\n]*`|<!--(?:(?!<!--)[^])*?-->|%%[^]*?%%/g, (found) =>
    found.startsWith('`') ? found : found.replace(/[^\n]/g, ''),
  );

/** A list of values that was wrapped, at a comma or a word such as `and`, goes on in the next line. */
function goesOnIn(text: string, next: string): boolean {
  const joint = /`\s*(?:[,，、]\s*)?(?:and|or|in|和|或)?\s*$/.exec(text)?.[0];
  if (!joint || !/^\s*((and|or) )?`/.test(next)) return false;
  return joint.trim() !== '`' || /^\s+((and|or) `|`[^`]+`[,，、]?\s*$)/.test(next);
}

/** The lines without their marks of quotation, and each wrapped list of a keyed rule as one. */
function unwrapped(quoted: Line[]): Line[] {
  const lines: Line[] = [];
  let tail = '';
  for (const line of quoted) {
    const text = line.text.replace(/^(\s*>)+ ?/, '');
    const last = lines.at(-1);
    const isWrapped = last && !line.code && goesOnIn(tail, text) && keyedLine(last.text.slice(0, 200));
    if (isWrapped) last.text += ` ${text.trim()}`;
    else lines.push({ ...line, text });
    tail = text.slice(-100);
  }
  return lines;
}

/** Gathers prose into rules: one for each item, table row or paragraph, under the words that introduce it. */
class Prose {
  private readonly found: Rule[] = [];
  private heading?: Rule;
  private leadIn?: Rule;
  private open?: Rule;
  /** Headings and lead-ins that only introduce other rules. */
  private readonly spent = new Set<Rule | undefined>();

  get rules(): Rule[] {
    return this.found.filter((rule) => !this.spent.has(rule));
  }

  add({ text, line, code, heading }: Line): void {
    const last = this.found.at(-1);
    const isItem = LIST_MARKER.test(text) || text.trim().startsWith('|');
    if (code && last) last.value += `\n${text}`;
    else if (NO_WORDS.test(text)) this.open = undefined;
    else if (heading) this.addHeading(heading, line);
    else if (this.open && !isItem) this.open.value += ` ${text.trim()}`;
    else {
      this.introduce(isItem);
      const words = text.replace(LIST_MARKER, '').trim();
      const introductions = [this.heading, this.leadIn].flatMap(
        (rule) => rule?.value.replace(/[:：]$/, '') ?? [],
      );
      const context = this.leadIn ? introductions.slice(-1) : introductions;
      this.open = this.start([...context, words].join(': '), line);
      if (!/^\s/.test(text) && /[:：]$/.test(words)) this.leadIn = this.open;
    }
  }

  /** Marks what stands above as an introduction. A lead-in reaches only as far as its list. */
  introduce(isItem: boolean): void {
    if (!isItem) this.leadIn = undefined;
    this.spent.add(this.heading).add(this.leadIn);
    this.open = undefined;
  }

  private addHeading({ level, title }: { level: number; title: string }, line: number): void {
    this.open = this.leadIn = undefined;
    const isTitle = level === 1 && /forbidden|guardrail|rules|禁止事项|禁区|规则|护栏/i.test(title);
    this.heading = isTitle ? undefined : this.start(title, line);
  }

  private start(value: string, line: number): Rule {
    const rule: Rule = { kind: 'prose', value, reason: '', line };
    this.found.push(rule);
    return rule;
  }
}

export async function parseGuardrails(
  text: string,
): Promise<{ guardrails: Guardrails; problems: Problem[] }> {
  const note = new Note(GUARDRAILS_NOTE, text, 'fatal');
  for (const { key, line } of note.fields) {
    if (keyedLine(`${key}: \`.\``)) note.error(line, `Rules go in the body, as - ${key}: \`value\``);
  }
  const exact: Rule[] = [];
  const prose = new Prose();
  let continued: Rule[] = [];
  for (const line of unwrapped(linesOf({ body: withoutComments(note.body), bodyLine: note.bodyLine }))) {
    const keyed = keyedLine(line.heading?.title ?? line.text);
    if (line.unclosed) note.error(line.line, 'This code block is never closed, so no rule below it counts.');
    if (keyed && line.code) {
      if (LIST_MARKER.test(line.text))
        note.warn(line.line, 'This rule is in a code block, so it is not enforced.');
    } else if (keyed) {
      prose.introduce(true);
      continued = await keyed.read(line.line).catch((error: unknown) => {
        if (!(error instanceof Invalid)) throw error;
        note.error(line.line, `\`${keyed.label}\` ${error.message}`);
        return [];
      });
      exact.push(...continued);
    } else if (continued.length > 0 && /^\s+\S/.test(line.text) && !LIST_MARKER.test(line.text)) {
      for (const rule of continued) rule.reason = `${rule.reason} ${line.text.trim()}`.trim();
    } else {
      continued = [];
      prose.add(line);
    }
  }
  const rules = [...exact, ...prose.rules].sort((a, b) => a.line - b.line);
  return { guardrails: { text: note.body.trim(), rules }, problems: note.problems };
}
