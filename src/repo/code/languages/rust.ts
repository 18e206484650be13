import type { Node } from 'web-tree-sitter';
import { asName } from '../gaps';
import type { Export, Shape, SymbolKind } from '../outline';
import { childOf, field, linesOf, partsOf, type Source } from '../source';
import {
  type Declaration,
  describe,
  joinTraits,
  literalOf,
  type Module,
  type Reader,
  topLevelNames,
} from './reader';
import { importsOf, usesOf } from './rust-imports';

const KINDS: Record<string, SymbolKind> = {
  function_item: 'function',
  function_signature_item: 'function',
  macro_definition: 'function',
  struct_item: 'type',
  enum_item: 'type',
  union_item: 'type',
  trait_item: 'type',
  type_item: 'type',
  associated_type: 'type',
  const_item: 'value',
  static_item: 'value',
  field_declaration: 'value',
  enum_variant: 'value',
  mod_item: 'module',
};

const isPublic = (node: Node): boolean => childOf(node, 'visibility_modifier')?.text === 'pub';

function shapeOf(source: Source, node: Node, owner?: string): Shape {
  const spell = (part: Node | undefined): string | undefined =>
    source.spell(part)?.replace(/\bSelf\b/g, owner ?? 'Self');
  const generics = source.spell(
    field(node, 'type_parameters'),
    field(node, 'bounds'),
    childOf(node, 'where_clause'),
  );
  const traits = joinTraits(source.spell(childOf(node, 'function_modifiers')), generics);
  const list = field(node, 'parameters');
  if (list) {
    const parameters = partsOf(list).map((part) => ({
      name: field(part, 'pattern')?.text ?? 'self',
      type: spell(field(part, 'type') ?? part)?.replace(/^mut self$/, 'self'),
      mode: '',
    }));
    return { parameters, type: spell(field(node, 'return_type')) ?? '( )', traits };
  }
  if (node.type === 'enum_variant') return { type: spell(field(node, 'body')) ?? '' };
  return { type: spell(field(node, 'type')), value: literalOf(source, field(node, 'value')), traits };
}

function declared(source: Source, node: Node, exported: boolean, parent?: string): Declaration[] {
  const kind = KINDS[node.type];
  const name = field(node, 'name')?.text.replace(/^r#/, '');
  if (!kind || !name) return [];
  const body = node.type === 'enum_variant' ? undefined : (field(node, 'body') ?? childOf(node, '{'));
  const memberKind = kind === 'function' ? 'method' : 'field';
  return [
    {
      name,
      parent,
      kind: parent ? memberKind : kind,
      node,
      body,
      exported,
      shape: shapeOf(source, node, parent),
    },
  ];
}

function itemDeclarations(source: Source, node: Node): Declaration[] {
  const parts = partsOf(field(node, 'body'));
  if (node.type === 'foreign_mod_item')
    return parts.flatMap((part) => declared(source, part, isPublic(part)));
  if (node.type === 'impl_item') {
    const type = field(node, 'type');
    const owner = (field(type, 'type') ?? type)?.text;
    return parts.flatMap((part) => declared(source, part, isPublic(part), owner));
  }
  const [item] = declared(source, node, isPublic(node));
  if (!item) return [];
  const sharesAll = node.type === 'enum_item' || node.type === 'trait_item';
  const members = node.type === 'mod_item' ? parts.filter(isPublic) : parts;
  return [
    item,
    ...members.flatMap((part) =>
      declared(source, part, item.exported && (sharesAll || isPublic(part)), item.name),
    ),
  ];
}

function reexportsOf(source: Source, node: Node): Export[] {
  const base = {
    kind: 'value',
    line: linesOf(node).line,
    signature: source.signature(node),
    shape: {},
  } as const;
  return usesOf(node)
    .filter(({ alias }) => alias !== '*')
    .map(({ path, alias }) => {
      const origin = { specifier: path.slice(0, -1).join('::'), name: path.at(-1) ?? alias };
      return { ...base, name: alias, origin };
    });
}

function read(source: Source): Module {
  const items = partsOf(source.root);
  const found = items.flatMap((node) => itemDeclarations(source, node));
  const hidden = new Set(topLevelNames(found.filter(({ exported, kind }) => !exported && kind === 'type')));
  const declarations = found.map((item) =>
    hidden.has(item.parent ?? '') ? { ...item, exported: false } : item,
  );
  const uses = items.filter(({ type }) => type === 'use_declaration');
  const crates = items.filter(({ type }) => type === 'extern_crate_declaration');
  const { symbols, surface } = describe(source, declarations);
  return {
    symbols,
    surface: [...surface, ...uses.filter(isPublic).flatMap((node) => reexportsOf(source, node))],
    imports: importsOf(source),
    // Private items too: the modules below this one may import them.
    exports: [
      ...topLevelNames(declarations),
      ...uses.flatMap(usesOf).map(({ alias }) => alias),
      ...crates.map((node) => partsOf(node).at(-1)?.text ?? ''),
    ],
    openExports:
      source.code.includes('#[proc_macro_derive') ||
      items.some(({ type }) => type === 'macro_invocation' || type === 'expression_statement'),
  };
}

export const rust: Reader = {
  grammar: 'rust',
  literals: ['string_literal', 'raw_string_literal', 'char_literal'],
  functions: ['function_item', 'closure_expression'],
  branches: [
    'if_expression',
    'for_expression',
    'while_expression',
    'loop_expression',
    'match_arm',
    '&&',
    '||',
  ],
  gaps: [
    // The items of an `extern` block.
    /\bsafe(?= (?:fn|static) )|\bunsafe(?= static )|\bpub(?:\(\w+\))?(?= type \w+(?:<[^;=\n]*>)?;)/g,
    // Attributes in patterns, tuples and the parameters of closures.
    /#\[(?:cfg|allow|expect)\((?:[^"[\]]|"[^"\n]*"){0,400}?\)\]/g,
    // Macros and bindings that are named as a type or a keyword.
    [/\b(?:str|char|bool|[iuf]\d+|[iu]size|try|raw)(?=! ?[([{]| @)/g, asName],
    // Signs that only macros take.
    /~|\$(?=[\s)\]])/g,
    // A negative constant as a generic argument, a lifetime as the first bound, and a bound on `()`.
    /(?<=<|, )-(?=\d)|(?<=\bdyn )'\w+ \+/g,
    [/\(\)(?=: )(?<=(?:\bwhere|,)\s{1,80}\(\))/g, () => 'T'],
  ],
  read,
};
