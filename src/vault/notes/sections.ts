import type { Root } from 'mdast';
import { narrow } from '../../domain/text';

/** The full markdown parser is slow, so it is loaded for, and used on, only the note in hand. */
export async function markdownTree(body: string): Promise<Root> {
  const { remark } = await import('remark');
  return remark().parse(body);
}

const JUDGED = /^[^\p{L}]*(constraints?|interfaces?|约束|接口)(?![a-z])/iu;

/** The text of a task's Constraints and Interface sections. */
export async function constraintsOf(body: string): Promise<string[]> {
  if (!/constraint|interface|约束|接口/i.test(narrow(body))) return [];
  const headings = (await markdownTree(body)).children
    .filter((node) => node.type === 'heading')
    .map(({ depth, position }) => ({
      depth,
      start: position?.start.offset ?? 0,
      end: position?.end.offset ?? 0,
    }));
  const sections: string[] = [];
  let covered = 0;
  for (const [index, { depth, start, end }] of headings.entries()) {
    const title = narrow(body.slice(start, end));
    // A title such as "Interface for payments" heads the whole note, not a section.
    const isTitle = index === 0 && depth === 1 && title.replace(JUDGED, '').trim() !== '';
    if (start < covered || isTitle || !JUDGED.test(title)) continue;
    covered = headings.slice(index + 1).find((next) => next.depth <= depth)?.start ?? body.length;
    sections.push(body.slice(end, covered).trim());
  }
  return sections.filter(Boolean);
}
