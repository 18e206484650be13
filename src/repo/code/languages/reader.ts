import type { Node } from 'web-tree-sitter';
import type { Gap } from '../gaps';
import type { Grammar } from '../grammars';
import type { CodeSymbol, Export, FileOutline, Shape, SymbolKind } from '../outline';
import { linesOf, type Source } from '../source';

export type Module = Pick<FileOutline, 'symbols' | 'imports' | 'exports' | 'openExports' | 'surface'>;

/** All that is particular to one language's syntax. Lists hold the grammar's node types. */
export interface Reader {
  grammar: Grammar;
  literals: string[];
  functions: string[];
  branches: string[];
  /** Bridged for a second try, if the first finds an error. Nodes then hold that text, and tokens the real one. */
  gaps: Gap[];
  read(source: Source): Module;
  /** Faults that the grammar lets through. */
  faults?(source: Source): { line: number; message: string }[];
}

export interface Declaration {
  name: string;
  kind: SymbolKind;
  parent?: string;
  /** The whole statement. */
  node: Node;
  /** Where its signature ends. */
  body?: Node;
  shape: Shape;
  exported: boolean;
  incidental?: boolean;
}

export function symbolOf(source: Source, declaration: Declaration): CodeSymbol {
  const { name, kind, parent, node, body, exported } = declaration;
  return { name, kind, parent, exported, signature: source.signature(node, body), ...source.rangeOf(node) };
}

export function exportOf(source: Source, declaration: Declaration): Export {
  const { name, kind, parent, node, body, shape, incidental } = declaration;
  const signature = source.signature(node, body);
  return {
    name: parent ? `${parent}.${name}` : name,
    kind,
    line: linesOf(node).line,
    signature,
    shape,
    incidental,
  };
}

/** For languages where a declaration itself says whether it is public. */
export function describe(source: Source, declarations: Declaration[]): Pick<Module, 'symbols' | 'surface'> {
  return {
    symbols: declarations.map((declaration) => symbolOf(source, declaration)),
    surface: declarations.filter(({ exported }) => exported).map((found) => exportOf(source, found)),
  };
}

export const topLevelNames = (declarations: Declaration[]): string[] =>
  declarations.filter(({ parent }) => !parent).map(({ name }) => name);

export const joinTraits = (...traits: (string | false | undefined)[]): string | undefined =>
  traits.filter(Boolean).join(' ') || undefined;

/** The spelling of a value that is one literal. */
export function literalOf(source: Source, value: Node | undefined): string | undefined {
  const isLiteral = /^(number|integer|float|string|true|false)$|(int|integer|float|string|boolean)_literal$/;
  return value && isLiteral.test(value.type) ? source.spell(value)?.replace(/(?<=\d)_/g, '') : undefined;
}

/** `B | A` and `| A | B` as `A | B`. A union with nested parts stays as it is. */
export function sortUnion(type: string): string {
  const union = type.replace(/(^|[:(<=[] )\| /g, '$1');
  const parts = union.split(' | ');
  const isWhole = (part: string): boolean => part.split(/[([{<]/).length === part.split(/[)\]}>]/).length;
  return parts.every(isWhole) ? parts.sort().join(' | ') : union;
}
