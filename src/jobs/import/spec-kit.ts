import { clip, narrow, oneLine } from '../../domain/text';
import { printable } from '../../reports/markup/inline';
import { type Line, linesOf } from '../../vault/notes/markdown';
import { type Backlog, type Item, uniqueIds } from './backlog';

const BOX = /^\s*(?:[-*+]|\d+[.)])\s*\[ {0,2}([^P\s]?)\s{0,2}\]\s*(.*)$/u;
const NUMBERED =
  /^[*_`[~]*(T-?\d+(?:[.-]?[a-z\d]{1,12})*?)(?![a-z\d]|[.-][a-z\d])[*_`\]]*[:.]?[*_]*\s*(.*)$/i;
const MARKS = /^(?:[*`]*\[[\w\s-]{1,20}\](?!\()[*`]*\s*)*/;
const WAITS = /(?:depends? on|blocked by|requires|after):?\s*((?:T\d+[a-z]?\b(?:\s|[,、;&–-]|and)*)+)/gi;

interface Entry {
  number: string;
  done: boolean;
  parallel: boolean;
  title: string;
  /** Its own line and those indented under it. */
  lines: string[];
  phase: Phase;
}

interface Phase {
  title: string;
}

const indentOf = (text: string): number => text.length - text.trimStart().length;

function entryOf({ text, code }: Line, phase: Phase): Entry | undefined {
  const [, box = '', rest = ''] = (code ? undefined : BOX.exec(narrow(text))) ?? [];
  const [, number, words = ''] = NUMBERED.exec(rest) ?? [];
  if (!number) return undefined;
  const marks = MARKS.exec(words)?.[0] ?? '';
  const title = text.slice(text.length - words.length + marks.length).trim();
  return {
    number: number.toUpperCase(),
    done: /[x✓✔✅]/iu.test(box),
    parallel: /\[P\]/i.test(marks),
    title,
    lines: [text],
    phase,
  };
}

function entriesOf(body: string, warnings: string[]): Entry[] {
  const entries: Entry[] = [];
  const skipped: number[] = [];
  let phase: Phase = { title: '' };
  let open: Entry | undefined;
  const uncommented = body.replace(/^<!--(?:(?!<!--)[^])*?-->/gm, (comment) => comment.replace(/[^\n]/g, ''));
  for (const line of linesOf({ body: uncommented, bodyLine: 1 })) {
    const { text, heading } = line;
    if (heading && (heading.level <= 2 || /^\P{L}*phase/iu.test(narrow(heading.title))))
      phase = { title: heading.title };
    const entry = entryOf(line, phase);
    if (entry) entries.push((open = entry));
    else if (open && (text.trim() === '' || indentOf(text) > indentOf(open.lines[0] ?? '')))
      open.lines.push(text);
    else {
      open = undefined;
      if (!line.code && BOX.test(narrow(text))) skipped.push(line.line);
    }
  }
  if (skipped.length > 0)
    warnings.push(`Boxes with no id such as T001 were left out, on lines ${clip(skipped.join(', '), 200)}.`);
  return entries;
}

/** The tasks that its own words name, as in "(depends on T012, T014-T016)". */
function namedBy({ lines }: Entry, numbers: string[]): string[] {
  const lists = [...oneLine(narrow(lines.join(' '))).matchAll(WAITS)].map(([, list = '']) =>
    list.toUpperCase(),
  );
  return [...lists.join(' ').matchAll(/(T\d+[A-Z]?)(?:\s*[–-]\s*(T\d+[A-Z]?))?/g)].flatMap(
    ([, first = '', last = first]) => {
      const [from, to] = [numbers.indexOf(first), numbers.indexOf(last)];
      return from >= 0 && to >= from ? numbers.slice(from, to + 1) : [first, last];
    },
  );
}

/** Reads spec-kit's tasks.md. Tasks go in order, except that neighbours marked [P] in one phase go together. */
export function readSpecKit(text: string, feature: string): Backlog {
  const warnings: string[] = [];
  const unique = uniqueIds(warnings);
  const entries = entriesOf(printable(text), warnings);
  const numbers = entries.map(({ number }) => number);
  let [before, together]: [string[], string[]] = [[], []];
  const items = entries.map((entry, index): Item => {
    const previous = entries[index - 1];
    if (!(entry.parallel && previous?.parallel && previous.phase === entry.phase))
      [before, together] = [together, []];
    const id = unique(`${feature}-${entry.number}`);
    together.push(id);
    const parts = [
      entry.phase.title,
      entry.lines
        .join('\n')
        .replace(/^.*?[\]］]\s*/, '')
        .trim(),
    ];
    return {
      id,
      title: entry.title || entry.number,
      text: parts.filter(Boolean).join('\n\n'),
      status: entry.done ? 'done' : 'draft',
      dependsOn: [...before, ...namedBy(entry, numbers).map((number) => `${feature}-${number}`)],
    };
  });
  return { items, warnings };
}
