import type { Node } from 'web-tree-sitter';
import { IMPORT_ATTRIBUTES } from '../gaps';
import type { Export } from '../outline';
import { childOf, field, linesOf, partsOf, type Source, unquote } from '../source';
import { type Declaration, exportOf, type Module, type Reader, symbolOf, topLevelNames } from './reader';
import { declarationsOf, valueDeclarations } from './script-declarations';
import { importsOf, originsOf, sourceOf, specifiersOf } from './script-imports';

/** A public name, and the local or foreign one that it stands for. */
interface Binding {
  name: string;
  local?: string;
  origin?: Export['origin'];
  node: Node;
}

interface Statement {
  declarations: Declaration[];
  bindings: Binding[];
  /** It is a CommonJS export, all of whose names are known. */
  common?: boolean;
}

function bindValue(source: Source, name: string, node: Node, value: Node | undefined): Statement {
  const isName = value?.type === 'identifier' || value?.type === 'shorthand_property_identifier';
  return {
    declarations: isName ? [] : valueDeclarations(source, name, node, value),
    bindings: [{ name, local: isName ? value.text : name, node }],
  };
}

function readExport(source: Source, node: Node): Statement {
  const declared = field(node, 'declaration');
  if (declared) {
    const declarations = declarationsOf(source, declared, node);
    const isDefault = childOf(node, 'default') !== undefined;
    const bindings = topLevelNames(declarations).map((local) => ({
      name: isDefault ? 'default' : local,
      local,
      node,
    }));
    return { declarations, bindings };
  }
  if (childOf(node, 'default', '=')) return bindValue(source, 'default', node, partsOf(node).at(-1));
  const specifier = sourceOf(node);
  const bindings = specifiersOf(node).map(({ name, alias }): Binding =>
    specifier ? { name: alias, origin: { specifier, name }, node } : { name: alias, local: name, node },
  );
  const namespace = partsOf(childOf(node, 'namespace_export')).map(({ text }) => ({
    name: unquote(text),
    node,
  }));
  return { declarations: [], bindings: [...bindings, ...namespace] };
}

function readCommonExport(source: Source, node: Node): Statement | undefined {
  const assignment = childOf(node, 'assignment_expression');
  const target = /^(?:module\.exports|(?:module\.)?exports\.([\w$]+))$/.exec(
    field(assignment, 'left')?.text ?? '',
  );
  if (!target) return undefined;
  const value = field(assignment, 'right');
  if (target[1]) return { ...bindValue(source, target[1], node, value), common: true };
  if (value?.type !== 'object') return bindValue(source, 'default', node, value);
  const parts = partsOf(value).filter(({ type }) => type !== 'spread_element');
  const entries = parts.map((part) => {
    const name = unquote((field(part, 'key') ?? field(part, 'name') ?? part).text);
    return bindValue(source, name, part, field(part, 'value') ?? part);
  });
  return {
    declarations: entries.flatMap(({ declarations }) => declarations),
    bindings: entries.flatMap(({ bindings }) => bindings),
    common: parts.length === partsOf(value).length,
  };
}

function readStatement(source: Source, node: Node): Statement {
  if (node.type === 'export_statement') return readExport(source, node);
  const common = node.type === 'expression_statement' ? readCommonExport(source, node) : undefined;
  return common ?? { declarations: declarationsOf(source, node), bindings: [] };
}

/** Callers see a function's overloads, and not the implementation behind them. */
function withoutImplementations(declarations: Declaration[]): Declaration[] {
  const overloaded = new Set(
    declarations.filter(({ shape, body }) => shape.parameters && !body).map(({ name }) => name),
  );
  return declarations.filter(({ name, body }) => !body || !overloaded.has(name));
}

function surfaceOf(
  source: Source,
  { name, node, origin }: Binding,
  declarations: Declaration[] | undefined,
): Export[] {
  if (!declarations) {
    return [
      { name, kind: 'value', line: linesOf(node).line, signature: source.signature(node), shape: {}, origin },
    ];
  }
  return withoutImplementations(declarations)
    .filter(({ parent, exported }) => !parent || exported)
    .map((found) => exportOf(source, found.parent ? { ...found, parent: name } : { ...found, name }));
}

/** True unless every mention of `exports` is an assignment that was understood. */
function hasOpenExports({ tokens }: Source, nodes: Node[], statements: Statement[]): boolean {
  const exported = nodes.filter(({ type }) => type === 'export_statement');
  if (exported.length > 0) return exported.some((node) => childOf(node, '='));
  const mentions = tokens.filter(({ text }) => text === 'exports').length;
  return mentions === 0
    ? nodes.some(({ type }) => type === 'ambient_declaration')
    : mentions !== statements.filter(({ common }) => common).length;
}

function read(source: Source): Module {
  const nodes = partsOf(source.root);
  const statements = nodes.map((node) => readStatement(source, node));
  const declarations = statements.flatMap((statement) => statement.declarations);
  const byOwner = Map.groupBy(declarations, ({ parent, name }) => parent ?? name);
  const origins = new Map(nodes.filter(({ type }) => type === 'import_statement').flatMap(originsOf));
  const bindings = new Map(
    statements.flatMap((statement) => statement.bindings).map((found) => [found.name, found]),
  );
  const locals = new Set([...bindings.values()].map(({ local }) => local));
  const isCommon = statements.some(({ common }) => common);
  return {
    symbols: declarations.map((found) => {
      const exported = found.parent ? found.exported && locals.has(found.parent) : locals.has(found.name);
      return symbolOf(source, { ...found, exported });
    }),
    imports: importsOf(source, nodes),
    exports: [...bindings.keys(), ...(isCommon ? ['default'] : [])],
    openExports: hasOpenExports(source, nodes, statements),
    surface: [...bindings.values()].flatMap(({ local = '', ...binding }) =>
      surfaceOf(source, { origin: origins.get(local), ...binding }, byOwner.get(local)),
    ),
  };
}

export const typescript: Reader = {
  grammar: 'typescript',
  literals: ['string_fragment', 'string', 'regex', 'jsx_text'],
  functions: [
    'function_declaration',
    'generator_function_declaration',
    'function_expression',
    'generator_function',
    'arrow_function',
    'method_definition',
  ],
  branches: [
    'if_statement',
    'for_statement',
    'for_in_statement',
    'while_statement',
    'do_statement',
    'switch_case',
    'catch_clause',
    'ternary_expression',
    '&&',
    '||',
    '??',
  ],
  gaps: [
    IMPORT_ATTRIBUTES,
    /(?<=\b(?:export|import) )(?:(?:type|defer)(?= \*)|source(?= [\w$]+ from\b))/g,
    /(?<=\bimport)\.(?:defer|source)(?=\()/g,
    /(?<=[<,]\s{0,20})(?:in out|in|out)(?= [A-Z])/g,
    /(?<=\b(?:static|abstract|override) )accessor(?= [#\w$])/g,
    [/\b(?:await )?using(?= [\w$]+(?::| = | of ))/g, () => 'const'],
  ],
  read,
};

export const tsx: Reader = { ...typescript, grammar: 'tsx' };
