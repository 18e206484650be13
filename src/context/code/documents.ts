import type { LineRange } from '../../repo/code/outline';

export const isDocument = (path: string): boolean => /\.(md|mdx|markdown)$/i.test(path);

/** A heading with its text, up to the next heading of any level. */
export interface Section extends LineRange {
  title: string;
  level: number;
}

export function sectionsIn(lines: string[]): Section[] {
  const sections: Section[] = [];
  let isInFence = false;
  for (const [at, text] of lines.entries()) {
    if (/^\s*(```|~~~)/.test(text)) isInFence = !isInFence;
    const [, marks, title = ''] = /^(#{1,6}) (.*)/.exec(text) ?? [];
    if (!marks || isInFence) continue;
    const last = sections.at(-1);
    if (last) last.endLine = at;
    sections.push({ line: at + 1, endLine: lines.length, title: title.trim(), level: marks.length });
  }
  return sections;
}
