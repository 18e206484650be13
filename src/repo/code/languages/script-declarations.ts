import type { Node } from 'web-tree-sitter';
import type { Parameter, Shape } from '../outline';
import { childOf, field, partsOf, type Source, unquote } from '../source';
import { type Declaration, joinTraits, literalOf, sortUnion } from './reader';

const CALLABLE = /^(arrow_function|function_expression|generator_function|function_type)$/;
const LITERAL_TYPES: Record<string, string> = {
  number: 'number',
  string: 'string',
  template_string: 'string',
  true: 'boolean',
  false: 'boolean',
};

function typeOf(source: Source, node: Node | undefined): string | undefined {
  const type = source.spell(node)?.replace(/^: /, '');
  return type && sortUnion(type.replace(/\bArray < (\w+) >/g, '$1 [ ]'));
}

function parameterOf(source: Source, node: Node): Parameter {
  const pattern = field(node, 'pattern') ?? node;
  const value = field(node, 'value');
  const isOptional = node.type === 'optional_parameter' || value !== undefined;
  return {
    name: source.spell(pattern) ?? '',
    type: typeOf(source, field(node, 'type')) ?? LITERAL_TYPES[value?.type ?? ''],
    value: literalOf(source, value),
    mode: pattern.type === 'rest_pattern' ? 'rest' : isOptional ? 'optional' : '',
  };
}

function callableShape(source: Source, node: Node): Shape {
  const lone = field(node, 'parameter');
  return {
    parameters: (lone ? [lone] : partsOf(field(node, 'parameters'))).map((part) => parameterOf(source, part)),
    type: typeOf(source, field(node, 'return_type')),
    traits: source.spell(field(node, 'type_parameters')),
  };
}

/** A variable or a field. One that holds a function has that function's shape. */
function holderOf(
  source: Source,
  type: Node | undefined,
  value: Node | undefined,
): Pick<Declaration, 'shape' | 'body'> {
  const callable = [partsOf(type)[0], value].find((node) => node && CALLABLE.test(node.type));
  const isShort = value && value.endIndex - value.startIndex <= 60;
  const body = value && CALLABLE.test(value.type) ? field(value, 'body') : isShort ? undefined : value;
  if (callable) return { shape: callableShape(source, callable), body };
  const inferred = LITERAL_TYPES[value?.type ?? ''];
  return { shape: { type: typeOf(source, type) ?? inferred, value: literalOf(source, value) }, body };
}

function memberOf(source: Source, node: Node, parent: string): Declaration {
  const isCallable = field(node, 'parameters') !== undefined;
  const key = field(node, 'name') ?? field(node, 'pattern');
  const name = unquote(key?.text ?? (isCallable ? '()' : node.text));
  const isAccessor = childOf(node, 'get', 'set') !== undefined;
  const { shape, body } = isCallable
    ? { shape: callableShape(source, node), body: field(node, 'body') }
    : holderOf(source, field(node, 'type'), field(node, 'value'));
  const traits = joinTraits(childOf(node, 'static')?.type, childOf(node, '?') && 'optional', shape.traits);
  const access = childOf(node, 'accessibility_modifier')?.text ?? 'public';
  return {
    name,
    parent,
    node,
    body,
    kind: shape.parameters && !isAccessor ? 'method' : 'field',
    shape: isAccessor ? { type: shape.type ?? shape.parameters?.[0]?.type, traits } : { ...shape, traits },
    exported: access === 'public' && !name.startsWith('#'),
    incidental: name === 'constructor' || name.startsWith('_') || key?.type === 'identifier' || undefined,
  };
}

function membersOf(source: Source, body: Node | undefined, parent: string): Declaration[] {
  return partsOf(body)
    .filter(({ type }) => type !== 'decorator' && type !== 'class_static_block')
    .flatMap((node) => {
      const isConstructor = field(node, 'name')?.text === 'constructor';
      const parameters = isConstructor ? partsOf(field(node, 'parameters')) : [];
      return [node, ...parameters.filter((part) => childOf(part, 'accessibility_modifier', 'readonly'))];
    })
    .map((node) => memberOf(source, node, parent));
}

function typeDeclarations(source: Source, node: Node, name: string, statement: Node): Declaration[] {
  const value = field(node, 'value');
  const body = field(node, 'body') ?? (value?.type === 'object_type' ? value : undefined);
  const heritage = childOf(node, 'class_heritage');
  const supertypes = childOf(heritage, 'extends_clause') ?? childOf(node, 'extends_type_clause');
  const shape = {
    type: body ? undefined : typeOf(source, value),
    traits: source.spell(field(node, 'type_parameters'), supertypes),
  };
  const kind = node.type.includes('class') ? 'class' : 'type';
  return [{ name, kind, node: statement, body, shape, exported: false }, ...membersOf(source, body, name)];
}

/** What `name` is, given the expression that it stands for. */
export function valueDeclarations(
  source: Source,
  name: string,
  statement: Node,
  value: Node | undefined,
  type?: Node,
): Declaration[] {
  if (value?.type === 'class') return typeDeclarations(source, value, name, statement);
  const { shape, body } =
    value?.type === 'method_definition'
      ? { shape: callableShape(source, value), body: field(value, 'body') }
      : holderOf(source, type, value);
  return [
    { name, kind: shape.parameters ? 'function' : 'value', node: statement, body, shape, exported: false },
  ];
}

function variableDeclarations(source: Source, node: Node, statement: Node): Declaration[] {
  const target = field(node, 'name');
  if (target?.type === 'identifier') {
    return valueDeclarations(source, target.text, statement, field(node, 'value'), field(node, 'type'));
  }
  const names = target?.descendantsOfType(['identifier', 'shorthand_property_identifier_pattern']) ?? [];
  return names.flatMap(({ text }) => valueDeclarations(source, text, statement, undefined));
}

/** What a top-level statement declares. Members say if they are public; the module decides for the rest. */
export function declarationsOf(source: Source, node: Node, statement = node): Declaration[] {
  const name = field(node, 'name')?.text ?? 'default';
  const base = { name, node: statement, body: field(node, 'body'), exported: false };
  switch (node.type) {
    case 'ambient_declaration':
    case 'expression_statement':
      return partsOf(node).flatMap((part) => declarationsOf(source, part, statement));
    case 'function_declaration':
    case 'generator_function_declaration':
    case 'function_signature':
      return [{ ...base, kind: 'function', shape: callableShape(source, node) }];
    case 'class_declaration':
    case 'abstract_class_declaration':
    case 'interface_declaration':
    case 'type_alias_declaration':
    case 'enum_declaration':
      return typeDeclarations(source, node, name, statement);
    case 'lexical_declaration':
    case 'variable_declaration':
      return partsOf(node).flatMap((part) => variableDeclarations(source, part, statement));
    case 'internal_module':
    case 'module':
      return [{ ...base, kind: 'module', shape: {} }];
    case 'import_alias':
      return [{ ...base, name: partsOf(node)[0]?.text ?? name, kind: 'value', shape: {} }];
    default:
      return [];
  }
}
