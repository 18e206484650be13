import type { Node } from 'web-tree-sitter';
import type { Parameter, Shape } from '../outline';
import { childOf, field, partsOf, type Source } from '../source';
import { type Declaration, joinTraits, literalOf, sortUnion } from './reader';

function typeOf(source: Source, node: Node | undefined): string | undefined {
  const type = source
    .spell(node)
    ?.replace(/^"(\w+)"$/, '$1')
    .replace(/\b(typing|t) \. /g, '')
    .replace(/\b(List|Dict|Set|Tuple|Type)\b/g, (name) => name.toLowerCase())
    .replace(/^Optional \[ (.*) \]$/, '$1 | None');
  return type && sortUnion(type);
}

function parametersOf(source: Source, definition: Node): Parameter[] {
  let afterStar = false;
  return partsOf(field(definition, 'parameters')).flatMap((node) => {
    const [, stars = '', name = ''] = /^(\**)\s*([\p{L}\p{N}_]*)/u.exec(node.text) ?? [];
    const mode = stars || joinTraits(afterStar && 'keyword', field(node, 'value') && 'optional') || '';
    afterStar ||= stars !== '';
    const value = literalOf(source, field(node, 'value'));
    return name ? { name, mode, value, type: typeOf(source, field(node, 'type')) } : [];
  });
}

function functionShape(source: Source, definition: Node, decorators: string): Shape {
  const type = typeOf(source, field(definition, 'return_type'));
  if (/property|\.setter/.test(decorators)) return { type };
  const binding = /staticmethod|classmethod/.exec(decorators)?.[0];
  const traits = joinTraits(
    childOf(definition, 'async')?.type,
    binding,
    source.spell(field(definition, 'type_parameters')),
  );
  return { parameters: parametersOf(source, definition), type, traits };
}

type Found = Omit<Declaration, 'exported'>;

function assigned(source: Source, node: Node, assignment: Node | undefined): Found[] {
  if (assignment?.type !== 'assignment') return [];
  const [target, value] = [field(assignment, 'left'), field(assignment, 'right')];
  const names = /^(attribute|subscript)$/.test(target?.type ?? '')
    ? []
    : (target?.descendantsOfType('identifier') ?? []);
  const shape = { type: typeOf(source, field(assignment, 'type')), value: literalOf(source, value) };
  const body = value && value.endIndex - value.startIndex > 60 ? value : undefined;
  const found = names.map(({ text }): Found => ({ name: text, kind: 'value', node, body, shape }));
  return [...found, ...assigned(source, node, value)];
}

/** The attributes that `__init__` sets. */
function attributesOf(source: Source, { name, body }: Found): Found[] {
  return (name === '__init__' ? partsOf(body) : []).flatMap((node) => {
    const assignment = childOf(node, 'assignment');
    const attribute = /^self\.(\w+)$/.exec(field(assignment, 'left')?.text ?? '')?.[1];
    const shape = { type: typeOf(source, field(assignment, 'type')) };
    return attribute ? { name: attribute, kind: 'value', node, shape, incidental: true } : [];
  });
}

function declared(source: Source, node: Node): Found[] {
  const definition = field(node, 'definition') ?? node;
  const base = { name: field(definition, 'name')?.text ?? '', node, body: field(definition, 'body') };
  switch (definition.type) {
    case 'function_definition': {
      const decorators = source.code.slice(node.startIndex, definition.startIndex);
      const shape = functionShape(source, definition, decorators);
      return [
        {
          ...base,
          kind: shape.parameters ? 'function' : 'value',
          shape,
        },
      ];
    }
    case 'class_definition': {
      const traits = source.spell(
        field(definition, 'type_parameters'),
        ...partsOf(field(definition, 'superclasses')),
      );
      return [{ ...base, kind: 'class', shape: { traits } }];
    }
    case 'type_alias_statement': {
      const name = /^\w*/.exec(field(node, 'left')?.text ?? '')?.[0] ?? '';
      return [{ name, kind: 'type', node, shape: { type: typeOf(source, field(node, 'right')) } }];
    }
    case 'expression_statement':
      return assigned(source, node, partsOf(node)[0]);
    default:
      return [];
  }
}

function membersOf(source: Source, owner: Declaration): Declaration[] {
  const members = partsOf(owner.body).flatMap((node) => declared(source, node));
  return [...members, ...members.flatMap((member) => attributesOf(source, member))].map((member) => {
    const isSpecial = /^__\w+__$/.test(member.name);
    return {
      ...member,
      parent: owner.name,
      kind: member.kind === 'function' ? 'method' : 'field',
      exported: owner.exported && (isSpecial || !member.name.startsWith('_')),
      incidental: member.incidental ?? (isSpecial || owner.incidental),
    };
  });
}

/** What a top-level statement declares. `listed` holds the names in `__all__`, if there is one. */
export function declarationsOf(source: Source, node: Node, listed: Set<string> | undefined): Declaration[] {
  return declared(source, node).flatMap((found) => {
    const exported = listed?.has(found.name) ?? !found.name.startsWith('_');
    const isHelper = !listed && found.kind === 'value' && /getLogger\(|TypeVar\(|ParamSpec\(/.test(node.text);
    const declaration = { ...found, exported, incidental: found.incidental ?? (isHelper || undefined) };
    return [declaration, ...(found.kind === 'class' ? membersOf(source, declaration) : [])];
  });
}
