import type { LineRange } from '../../repo/code/outline';
import { linesOf } from '../../vault/notes/markdown';

export const isDocument = (path: string): boolean => /\.(md|mdx|markdown)$/i.test(path);

/** A heading with its text, up to the next heading of any level. */
export interface Section extends LineRange {
  title: string;
  level: number;
}

export function sectionsIn(lines: string[]): Section[] {
  const headings = linesOf({ body: lines.join('\n'), bodyLine: 1 }).flatMap(({ heading, line }) =>
    heading ? { ...heading, line } : [],
  );
  return headings.map((heading, at) => ({
    ...heading,
    endLine: (headings[at + 1]?.line ?? lines.length + 1) - 1,
  }));
}
