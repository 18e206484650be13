import type { Node } from 'web-tree-sitter';
import { asName, brackets } from '../gaps';
import type { Import, Parameter, Shape } from '../outline';
import { childOf, field, linesOf, partsOf, type Source, type Span, unquote } from '../source';
import { type Declaration, describe, literalOf, type Module, type Reader, topLevelNames } from './reader';

type Found = Omit<Declaration, 'exported'>;

const isPublic = (name: string): boolean => /^\p{Lu}/u.test(name);

const typeOf = (source: Source, node: Span | undefined): string | undefined =>
  source.spell(node)?.replaceAll('interface { }', 'any');

const namesOf = (node: Node): string[] =>
  node
    .childrenForFieldName('name')
    .filter(({ isNamed }) => isNamed)
    .map(({ text }) => text);

/** `a, b int` gives two parameters. */
function parametersOf(source: Source, list: Node | undefined): Parameter[] {
  return partsOf(list).flatMap((node) => {
    const names = namesOf(node);
    const mode = node.type.startsWith('variadic') ? 'rest' : '';
    return (names.length > 0 ? names : ['']).map((name) => ({
      name,
      mode,
      type: typeOf(source, field(node, 'type')),
    }));
  });
}

function functionShape(source: Source, node: Node): Shape {
  const [name, list] = [field(node, 'name'), field(node, 'parameters')];
  const result = field(node, 'result');
  const results =
    result?.type === 'parameter_list'
      ? parametersOf(source, result).map(({ type }) => type)
      : [typeOf(source, result)];
  return {
    parameters: parametersOf(source, list),
    type: results.join(', '),
    // A method's type parameters have no node.
    traits: name && list && typeOf(source, { startIndex: name.endIndex, endIndex: list.startIndex }),
  };
}

function membersOf(source: Source, type: Node, parent: string): Found[] {
  return partsOf(childOf(type, 'field_declaration_list') ?? type).flatMap((node): Found[] => {
    const names = namesOf(node);
    if (node.type === 'method_elem') {
      return names.map((name) => ({
        name,
        parent,
        node,
        kind: 'method',
        shape: functionShape(source, node),
      }));
    }
    const own = field(node, 'type') ?? node;
    const embedded = own.text.replace(/^\*?(\w+\.)?/, '');
    const shape = { type: typeOf(source, own) };
    return (names.length > 0 ? names : [embedded]).map((name) => ({
      name,
      parent,
      node,
      kind: 'field',
      shape,
    }));
  });
}

function typeDeclarations(source: Source, spec: Node, node: Node): Found[] {
  const [name = ''] = namesOf(spec);
  const type = field(spec, 'type');
  const traits = typeOf(source, field(spec, 'type_parameters'));
  if (type?.type !== 'struct_type' && type?.type !== 'interface_type') {
    return [{ name, kind: 'type', node, shape: { type: typeOf(source, type), traits } }];
  }
  const body = type.child(1) ?? undefined;
  return [
    { name, kind: 'type', node, body, shape: { type: type.type, traits } },
    ...membersOf(source, type, name),
  ];
}

function valueDeclarations(source: Source, spec: Node, node: Node): Found[] {
  const values = field(spec, 'value');
  const body = values && values.endIndex - values.startIndex > 60 ? values : undefined;
  return namesOf(spec).map((name, at) => {
    const shape = {
      type: typeOf(source, field(spec, 'type')),
      value: literalOf(source, partsOf(values)[at]),
    };
    return { name, kind: 'value', node, body, shape };
  });
}

function declared(source: Source, node: Node): Found[] {
  if (node.type === 'function_declaration' || node.type === 'method_declaration') {
    const parent = field(node, 'receiver')?.descendantsOfType('type_identifier')[0]?.text;
    const [name = ''] = namesOf(node);
    const kind = parent ? 'method' : 'function';
    return [{ name, parent, kind, node, body: field(node, 'body'), shape: functionShape(source, node) }];
  }
  if (!/^(type|const|var)_declaration$/.test(node.type)) return [];
  const specs = partsOf(childOf(node, 'var_spec_list') ?? node);
  const readSpec = node.type === 'type_declaration' ? typeDeclarations : valueDeclarations;
  return specs.flatMap((spec) => readSpec(source, spec, specs.length === 1 ? node : spec));
}

function importOf(source: Source, spec: Node): Import {
  const specifier = unquote(field(spec, 'path')?.text ?? '');
  const alias = field(spec, 'name')?.text ?? specifier.slice(specifier.lastIndexOf('/') + 1);
  return { specifier, names: source.membersOf(alias, spec).filter(isPublic), ...linesOf(spec) };
}

function read(source: Source): Module {
  const declarations = partsOf(source.root)
    .flatMap((node) => declared(source, node))
    .map((found) => ({ ...found, exported: isPublic(found.name) && isPublic(found.parent ?? found.name) }));
  return {
    ...describe(source, declarations),
    imports: source.root.descendantsOfType('import_spec').map((spec) => importOf(source, spec)),
    exports: topLevelNames(declarations).filter(isPublic),
    openExports: false,
  };
}

/** A type that cannot be read as a value, such as `[]int)` or `chan`. With `{` after it, `[]int` is a value. */
const TYPE_LITERAL = String.raw`(?:\*|(?:map)?${brackets()})*(?:(?:<-)?chan|func|struct|interface)\b|\**(?:(?:map)?${brackets()}\**)+[\w.]+(?:${brackets()})?\)`;

export const go: Reader = {
  grammar: 'go',
  literals: ['interpreted_string_literal', 'raw_string_literal', 'rune_literal'],
  functions: ['function_declaration', 'method_declaration', 'func_literal'],
  branches: [
    'if_statement',
    'for_statement',
    'expression_case',
    'type_case',
    'communication_case',
    '&&',
    '||',
  ],
  gaps: [
    // The type parameters of a method.
    new RegExp(String.raw`(?=\[)(?<=^func ?\([^()]{1,200}\) ?[\p{L}\p{N}_]{1,200})${brackets()}`, 'gmu'),
    // The grammar takes only a type after `new`, and only a value after another name.
    [new RegExp(String.raw`(?<!\.|func |\) )\bnew(?=\((?!${TYPE_LITERAL}))`, 'g'), asName],
  ],
  read,
};
