import type { Node } from 'web-tree-sitter';
import type { Export, Import, Reach } from '../outline';
import { ancestorsOf, childOf, field, linesOf, partsOf, type Source, unquote } from '../source';

export const specifiersOf = (node: Node): { name: string; alias: string; isType: boolean }[] =>
  node.descendantsOfType(['import_specifier', 'export_specifier']).map((specifier) => {
    const name = unquote(field(specifier, 'name')?.text ?? '');
    const alias = unquote(field(specifier, 'alias')?.text ?? name);
    return { name, alias, isType: childOf(specifier, 'type') !== undefined };
  });

export function sourceOf(statement: Node): string | undefined {
  const source = field(statement, 'source') ?? field(childOf(statement, 'import_require_clause'), 'source');
  return source && unquote(source.text);
}

const defaultOf = (statement: Node): Node | undefined =>
  childOf(childOf(statement, 'import_clause'), 'identifier');

/** Where each imported name comes from, by what this file calls it. */
export function originsOf(statement: Node): [local: string, origin: Export['origin']][] {
  const specifier = sourceOf(statement) ?? '';
  const byDefault = defaultOf(statement);
  return [...specifiersOf(statement), ...(byDefault ? [{ name: 'default', alias: byDefault.text }] : [])].map(
    ({ name, alias }) => [alias, { specifier, name }],
  );
}

/** What is read from the module that `alias` stands for as a whole. */
function reachedBy(source: Source, specifier: string, alias: Node | undefined): Reach[] | undefined {
  return alias?.type === 'identifier'
    ? [{ specifier, names: source.membersOf(alias.text, alias) }]
    : undefined;
}

/** The forms that do not run the module while the importer loads. */
const PHASE = /^\w+ (?:(?:type|defer) \*|source [\w$]+ from\b)/;

function staticImport(source: Source, statement: Node): Import[] {
  const specifier = sourceOf(statement);
  if (specifier === undefined) return [];
  const named = specifiersOf(statement);
  // The grammar lacks these words, so only the text has them.
  const phase = PHASE.exec(source.code.slice(statement.startIndex, statement.endIndex));
  const names = [...(defaultOf(statement) && !phase ? ['default'] : []), ...named.map(({ name }) => name)];
  const onlyTypes = names.length > 0 && named.filter(({ isType }) => isType).length === names.length;
  const lazy = onlyTypes || phase !== null || childOf(statement, 'type') !== undefined || undefined;
  const [namespace] = partsOf(childOf(childOf(statement, 'import_clause'), 'namespace_import'));
  const reached = reachedBy(source, specifier, namespace);
  return [{ specifier, names, reached, lazy, star: childOf(statement, '*') && true, ...linesOf(statement) }];
}

/** The names in `const { a, b: c } = require(...)`. */
function destructured(pattern: Node | undefined): string[] {
  return (pattern?.type === 'object_pattern' ? partsOf(pattern) : [])
    .map((part) => field(part, 'key') ?? part)
    .filter(({ type }) => type.includes('property_identifier'))
    .map(({ text }) => text);
}

function calledImports(source: Source): Import[] {
  const { tokens, root } = source;
  return tokens.flatMap(({ text, start }, at) => {
    if (text !== 'require' && text !== 'import') return [];
    // `import.defer(` and `import.source(`
    const open = text === 'import' && tokens[at + 1]?.text === '.' ? at + 3 : at + 1;
    if (tokens[open]?.text !== '(') return [];
    const [argument, next] = [tokens[open + 1]?.text ?? '', tokens[open + 2]?.text];
    const isFixed = /^["'`]/.test(argument) && !argument.includes('${') && (next === ')' || next === ',');
    const call = root.namedDescendantForIndex(start, start + text.length)?.parent;
    if (!isFixed || call?.type !== 'call_expression') return [];
    const around = ancestorsOf(call).map(({ type }) => type);
    const isBound = text === 'require' && call.parent?.type === 'variable_declarator';
    const target = isBound ? field(call.parent, 'name') : undefined;
    return {
      specifier: unquote(argument),
      names: destructured(target),
      reached: reachedBy(source, unquote(argument), target),
      lazy: text === 'import' || around.some((type) => /function|method/.test(type)) || undefined,
      optional: around.includes('try_statement') || undefined,
      ...linesOf(call),
    };
  });
}

export function importsOf(source: Source, statements: Node[]): Import[] {
  const declared = statements.filter(
    ({ type }) => type === 'import_statement' || type === 'export_statement',
  );
  return [...declared.flatMap((node) => staticImport(source, node)), ...calledImports(source)];
}
