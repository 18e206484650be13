import type { ParserPlugin } from '@babel/parser';
import type { Node } from 'web-tree-sitter';
import { clip, oneLine } from '../../domain/text';
import type { Reader } from './languages/reader';
import type { Language, SyntaxFault } from './outline';
import { linesOf, type Source } from './source';

type Fault = Pick<SyntaxFault, 'line' | 'message'>;

const MOST_FAULTS = 20;

function grammarFaults(root: Node): Fault[] {
  const faults: Fault[] = [];
  const pending = [root];
  for (let node = pending.pop(); node && faults.length < MOST_FAULTS; node = pending.pop()) {
    const inner = node.children.filter(({ hasError }) => hasError);
    const message = node.isMissing
      ? `Missing ${node.type}.`
      : `Cannot parse: ${clip(oneLine(node.text.slice(0, 200)), 60)}`;
    if (node.isError || inner.length === 0) faults.push({ line: linesOf(node).line, message });
    else pending.push(...inner.reverse());
  }
  return faults;
}

/** No new syntax will ever leave a bracket open, or look like a merge conflict. */
function isBeyondDoubt({ tokens, code }: Source): boolean {
  const count = (bracket: string): number => tokens.filter(({ text }) => text === bracket).length;
  const isOpen = count('(') !== count(')') || count('[') !== count(']') || count('{') !== count('}');
  // A parser that lost its way also misses strings, whose brackets would then be counted.
  return /^<{7} /m.test(code) || (isOpen && count('"') + count('`') === 0);
}

const DIALECTS: Partial<Record<Language, ParserPlugin[]>> = {
  typescript: ['typescript'],
  tsx: ['typescript', 'jsx'],
  javascript: ['flow', 'jsx'],
};

export async function syntaxFaults(
  file: { path: string; text: string; language: Language },
  source: Source,
  reader: Reader,
): Promise<SyntaxFault[]> {
  const describe = (faults: Fault[], certain: boolean): SyntaxFault[] =>
    faults.slice(0, MOST_FAULTS).map((fault) => ({ ...fault, text: source.lineText(fault.line), certain }));
  if (!source.root.hasError) return describe(reader.faults?.(source) ?? [], false);
  const dialect = DIALECTS[file.language];
  if (!dialect) return describe(grammarFaults(source.root), isBeyondDoubt(source));
  const { secondOpinion } = await import('./second-opinion');
  return describe(secondOpinion(file.path, file.text, dialect), true);
}
