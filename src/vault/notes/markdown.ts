export interface Line {
  text: string;
  /** Its number in the note. */
  line: number;
  /** It is in a fenced code block, or is one of the fences. */
  code: boolean;
  /** It opens a code block that nothing closes. */
  unclosed?: boolean;
  heading?: { level: number; title: string };
}

function headingOf(text: string, next = ''): Line['heading'] {
  const [, hashes, title] = /^ {0,3}(#{1,6})\s+(\S.*)$/.exec(text) ?? [];
  if (hashes && title)
    return {
      level: hashes.length,
      title: title
        .trimEnd()
        .replace(/ #{1,9}$/, '')
        .trimEnd(),
    };
  const underlined = /^(={3,}|-{3,})\s*$/.test(next) && /^[\p{L}\d][^:：]*$/u.test(text);
  return underlined ? { level: next.startsWith('=') ? 1 : 2, title: text.trim() } : undefined;
}

/** A code block may open on the line of a list's marker, and never closes on one. */
const FENCE = /^[\s>]*((?:[-*+]|\d+[.)]) +)?(`{3,}(?=[^`]*$)|~{3,})(.*)/;

/** A body's lines. Unlike a full parser, this is quick enough for every note of a vault. */
export function linesOf({ body, bodyLine }: { body: string; bodyLine: number }): Line[] {
  let fence: string | undefined;
  let opening = 0;
  const lines = body.split(/\r?\n/).map((text, index, all): Line => {
    const [, item, marks, rest = ''] = FENCE.exec(text) ?? [];
    const code = fence !== undefined || marks !== undefined;
    if (fence === undefined) [fence, opening] = [marks, index];
    else if (!item && marks?.startsWith(fence) && rest.trim() === '') fence = undefined;
    return {
      text,
      line: bodyLine + index,
      code,
      heading: code ? undefined : headingOf(text, all[index + 1]),
    };
  });
  return fence === undefined
    ? lines
    : lines.map((line, index) => (index === opening ? { ...line, unclosed: true } : line));
}

export const titleOf = (lines: Line[]): string | undefined =>
  lines.find(({ heading }) => heading?.level === 1)?.heading?.title;

export const LIST_MARKER = /^\s*(?:(?:[-*+]\s|[•·－＊]|\d+[.)]\s|[\d０-９]+[、．）])\s*(?:\[[ xX]\]\s+)?)/;

/** Reads `key: value` in any dress: a list item, bold text, a full-width colon, or a table row. */
export function labelled(text: string): { label: string; value: string } | undefined {
  const bare = text.replace(LIST_MARKER, '').trim();
  const row = /^\|([^|]*)\|(.*)/.exec(bare);
  const line = row ? `${row[1]?.trim()}: ${row[2]?.replace(/\|$/, '').replaceAll('\\|', '|')}` : bare;
  const [, label, value = ''] =
    /^(?:(?:\*\*|__)?(\p{L}[\p{L} _-]{0,30}?)(?:\*\*|__)?\s?[:：]+)(.*)$/u.exec(line) ?? [];
  if (label === undefined) return undefined;
  const closesBold = /^(\*\*|__)[^*_]*[:：]\1/.test(line);
  return { label, value: value.slice(closesBold ? 2 : 0).trim() };
}

/** The code span with which a text starts, and what follows it. */
export function leadingCode(text: string): { code: string; rest: string } | undefined {
  const [, , code, rest = ''] = /^(`{1,9})(?!`)(.*?[^`])\1(?!`)(.*)$/.exec(text) ?? [];
  return code === undefined ? undefined : { code: code.replace(/^ (.+) $/, '$1'), rest: rest.trim() };
}
