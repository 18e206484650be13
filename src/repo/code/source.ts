import type { Node } from 'web-tree-sitter';
import { clip, oneLine } from '../../domain/text';
import type { LineRange } from './outline';

export interface Token {
  text: string;
  start: number;
  kind: 'word' | 'literal' | 'sign';
}

/** A node, or text that a bridged gap left without one. */
export type Span = Pick<Node, 'startIndex' | 'endIndex'>;

const COMMENTS = ['comment', 'line_comment', 'block_comment'];
const TOKEN = /([\p{L}_$][\p{L}\p{N}_$]*)|(\d\w*)|\S/gu;
const LONGEST_SIGNATURE = 400;

export const field = (node: Node | null | undefined, name: string): Node | undefined =>
  node?.childForFieldName(name) ?? undefined;

/** The named children, without comments. */
export const partsOf = (node: Node | null | undefined): Node[] =>
  node?.namedChildren.filter((child) => !COMMENTS.includes(child.type)) ?? [];

export const childOf = (node: Node | undefined, ...types: string[]): Node | undefined =>
  node?.children.find((child) => types.includes(child.type));

export function ancestorsOf(node: Node): Node[] {
  const ancestors: Node[] = [];
  for (let parent = node.parent; parent; parent = parent.parent) ancestors.push(parent);
  return ancestors;
}

export function linesOf({ startPosition, endPosition }: Node): LineRange {
  const endsWithBreak = endPosition.column === 0 && endPosition.row > startPosition.row;
  return { line: startPosition.row + 1, endLine: endPosition.row + (endsWithBreak ? 0 : 1) };
}

/** A string's content, with its quotes and any prefix taken off. */
export const unquote = (text: string): string => text.replace(/^\w{0,2}["'`]{1,3}|["'`]{1,3}$/g, '');

/** A parsed file, and its tokens. Comments are no tokens, and a string is one. */
export class Source {
  readonly tokens: Token[] = [];
  /** The text with its comments blanked out. */
  readonly code: string;
  private readonly lines: string[];

  constructor(
    readonly root: Node,
    text: string,
    literals: string[],
  ) {
    const pieces: string[] = [];
    let from = 0;
    for (const node of root.descendantsOfType([...COMMENTS, ...literals])) {
      const start = node.startIndex;
      if (start < from) continue;
      pieces.push(this.scan(text.slice(from, start), from));
      from = node.endIndex;
      const isComment = COMMENTS.includes(node.type);
      if (!isComment) this.tokens.push({ text: text.slice(start, from), start, kind: 'literal' });
      pieces.push(isComment ? ' '.repeat(from - start) : text.slice(start, from));
    }
    this.code = pieces.join('') + this.scan(text.slice(from), from);
    this.lines = text.split('\n');
  }

  private scan(code: string, offset: number): string {
    for (const match of code.matchAll(TOKEN)) {
      const kind = match[1] ? 'word' : match[2] ? 'literal' : 'sign';
      this.tokens.push({ text: match[0], start: offset + match.index, kind });
    }
    return code;
  }

  private tokenAt(offset: number): number {
    let [low, high] = [0, this.tokens.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.tokens[middle]?.start ?? offset) < offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  tokensOf({ startIndex, endIndex }: Span): Token[] {
    return this.tokens.slice(this.tokenAt(startIndex), this.tokenAt(endIndex));
  }

  /** The names that are read after `alias.`, below a node. None, if something else may also be called `alias`. */
  membersOf(alias: string, below: Node): string[] {
    const words = alias.split(/(\.)/);
    const textAt = (at: number): string => this.tokens[at]?.text ?? '';
    const [read, assigned] = [new Set<string>(), new Set<string>()];
    for (let at = this.tokenAt(below.endIndex); at < this.tokens.length; at++) {
      if (textAt(at) !== words[0] || textAt(at - 1) === '.') continue;
      if (words.some((word, offset) => textAt(at + offset) !== word)) continue;
      const dot = at + words.length;
      if (textAt(dot) !== '.') return [];
      (textAt(dot + 2) === '=' && textAt(dot + 3) !== '=' ? assigned : read).add(textAt(dot + 1));
    }
    return [...read].filter((name) => !assigned.has(name));
  }

  /** The nodes' tokens, spelled the same whatever the spacing, quotes and separators. */
  spell(...nodes: (Span | undefined)[]): string | undefined {
    const words = nodes
      .flatMap((node) => (node ? this.tokensOf(node) : []))
      .filter(({ text }) => text !== ',' && text !== ';')
      .map(({ text, kind }) => (kind === 'literal' && /^["']/.test(text) ? `"${unquote(text)}"` : text));
    return words.length > 0 ? words.join(' ') : undefined;
  }

  /** The declaration on one line, up to its body. */
  signature(node: Node, body?: Node): string {
    const end = Math.min(body?.startIndex ?? node.endIndex, node.startIndex + LONGEST_SIGNATURE * 4);
    const text = oneLine(this.code.slice(node.startIndex, end))
      .replace(/([([]) /g, '$1')
      .replace(/,? ([)\]])/g, '$1');
    return clip(text.replace(/ ?(=>|[=:;,])$/, ''), LONGEST_SIGNATURE);
  }

  /** The node's lines, with the comments, attributes and decorators right above it. */
  rangeOf(node: Node): LineRange {
    const range = linesOf(node);
    while (/^\s*(\/\/|\/\*|\*|#|@)/.test(this.lines[range.line - 2] ?? '')) range.line--;
    return range;
  }

  lineText(line: number): string {
    return clip(oneLine(this.lines[line - 1] ?? ''), 200);
  }
}
