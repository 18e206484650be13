import type { Node } from 'web-tree-sitter';
import type { Reader } from './languages/reader';
import type { CodeFunction } from './outline';
import { field, linesOf, type Source, type Token, unquote } from './source';

/** Smaller functions look alike by chance, and are not worth sharing. */
const SIZEABLE_TOKENS = 50;
const RUN = 4;

export const ANONYMOUS = '(anonymous)';

/**
 * How complex the project's limit lets a function become. One that is over it already may gain a third of it,
 * so that a small fix need not take old code apart.
 */
export const mostComplexity = (limit: number, was: number): number =>
  was > limit ? was + Math.floor(limit / 3) : limit;

const KEYWORDS = new Set(
  `and async await break case catch continue default defer del elif else except false False finally for go if in
  instanceof is loop match new nil None not null or raise range return select self switch this throw true True try
  typeof undefined while with yield`.split(/\s+/),
);

const mix = (hash: number, value: number): number => Math.imul(hash ^ value, 0x01000193) ^ (hash >>> 15);

function hashText(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = mix(hash, text.charCodeAt(at));
  return hash;
}

/** Drops what formatters add or remove, and Python's docstrings. */
const matters = ({ text }: Token): boolean => text !== ';' && text !== ',' && !/^r?("""|''')/.test(text);

const spelling = ({ text, kind }: Token): string => (kind === 'literal' ? unquote(text) : text);

const hashTokens = (tokens: Token[]): number =>
  tokens.reduce((hash, token) => mix(hash, hashText(spelling(token))), 1);

/** Tokens settle the tree, except where indentation says how far a block reaches. */
export function treeHash(source: Source): number {
  const blocks = source.root.type === 'module' ? source.root.descendantsOfType('block') : [];
  return blocks
    .map((block) => source.tokensOf(block).filter(matters).length)
    .reduce(mix, hashTokens(source.tokens.filter(matters)));
}

/** What a function calls and which members it uses say what it does; its variables' names do not. */
function fingerprintOf(tokens: Token[], name: string): number[] {
  const words = tokens.map((token, at) => {
    const isMember = tokens[at - 1]?.text === '.';
    const isCall = tokens[at + 1]?.text === '(' && token.text !== name;
    const isLocal = token.kind === 'word' && !isMember && !isCall && !KEYWORDS.has(token.text);
    return isLocal ? 0 : hashText(spelling(token));
  });
  const runs = words.slice(RUN - 1).map((_, at) => words.slice(at, at + RUN).reduce(mix, 1) >>> 2);
  return [...new Set(runs)].sort((a, b) => a - b);
}

function nameOf(node: Node): string | undefined {
  const holder = node.parent;
  const isHeld = /declarator|pair|field_definition|^assignment_expression|let_declaration/.test(
    holder?.type ?? '',
  );
  const name =
    field(node, 'name') ??
    ['name', 'key', 'left', 'pattern'].map((key) => isHeld && field(holder, key)).find(Boolean);
  return name ? name.text : undefined;
}

/** The class or type of a method. */
function ownerOf(node: Node): string | undefined {
  const receiver = field(node, 'receiver');
  if (receiver) return receiver.descendantsOfType('type_identifier')[0]?.text;
  const member = /decorated|field_definition/.test(node.parent?.type ?? '') ? node.parent : node;
  const owner = member?.parent?.parent;
  if (!/class|impl_item|trait_item/.test(owner?.type ?? '')) return undefined;
  return (field(owner, 'name') ?? field(owner, 'type'))?.text.replace(/<.*/s, '');
}

function functionOf(source: Source, node: Node): CodeFunction {
  const name = nameOf(node);
  const owner = name && ownerOf(node);
  const tokens = source.tokensOf(field(node, 'body') ?? node).filter(matters);
  const isSizeable = name !== undefined && tokens.length >= SIZEABLE_TOKENS;
  return {
    name: owner ? `${owner}.${name}` : (name ?? ANONYMOUS),
    ...linesOf(node),
    complexity: 1,
    hash: hashTokens(tokens),
    fingerprint: isSizeable ? fingerprintOf(tokens, name) : undefined,
  };
}

export function functionsOf(source: Source, reader: Reader): CodeFunction[] {
  const functions: CodeFunction[] = [];
  const open: { found: CodeFunction; end: number }[] = [];
  for (const node of source.root.descendantsOfType([...reader.functions, ...reader.branches])) {
    while ((open.at(-1)?.end ?? Infinity) <= node.startIndex) open.pop();
    const around = open.at(-1);
    if (reader.functions.includes(node.type)) {
      const found = functionOf(source, node);
      functions.push(found);
      open.push({ found, end: node.endIndex });
    } else if (around) around.found.complexity++;
  }
  return functions;
}
