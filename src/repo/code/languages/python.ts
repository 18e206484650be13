import type { Node } from 'web-tree-sitter';
import { brackets } from '../gaps';
import type { Export, Import } from '../outline';
import { ancestorsOf, childOf, field, linesOf, partsOf, type Source, unquote } from '../source';
import { declarationsOf } from './python-declarations';
import { describe, type Module, type Reader, topLevelNames } from './reader';

const IMPORTS = ['import_statement', 'import_from_statement'];

const namesOf = (statement: Node): { name: string; alias: string }[] =>
  statement.childrenForFieldName('name').map((part) => {
    const name = (field(part, 'name') ?? part).text;
    return { name, alias: field(part, 'alias')?.text ?? name.split('.')[0] ?? name };
  });

function contextOf(node: Node): Pick<Import, 'lazy' | 'optional' | 'line' | 'endLine'> {
  const around = ancestorsOf(node);
  const conditions = around.map((ancestor) => field(ancestor, 'condition')?.text ?? '').join(' ');
  const isIn = (wanted: string): boolean => around.some(({ type }) => type === wanted);
  return {
    lazy: isIn('function_definition') || /TYPE_CHECKING|__main__/.test(conditions) || undefined,
    optional: isIn('try_statement') || /version_info|platform|os\.name/.test(conditions) || undefined,
    ...linesOf(node),
  };
}

function importsOf(source: Source, statement: Node): Import[] {
  const from = field(statement, 'module_name')?.text;
  const context = contextOf(statement);
  if (source.code.startsWith('lazy', statement.startIndex)) context.lazy = true;
  const parts = statement.childrenForFieldName('name').map((part) => {
    const name = (field(part, 'name') ?? part).text;
    const names = source.membersOf(field(part, 'alias')?.text ?? name, statement);
    const specifier = from === undefined ? name : `${from.replace(/\.$/, '')}.${name}`;
    const reach = { specifier, names: names.filter((used) => !used.startsWith('__')), through: from && name };
    return { name, reached: reach.names.length > 0 ? [reach] : [] };
  });
  if (from === undefined)
    return parts.map(({ name, reached }) => ({ specifier: name, names: [], reached, ...context }));
  const [names, reached] = [parts.map(({ name }) => name), parts.flatMap((part) => part.reached)];
  return [
    { specifier: from, names, reached, star: childOf(statement, 'wildcard_import') && true, ...context },
  ];
}

function calledImports({ tokens, root }: Source): Import[] {
  return tokens.flatMap(({ text, start }, at) => {
    if (text !== 'import_module' && text !== '__import__') return [];
    const call = tokens.slice(at + 1, at + 4).map((token) => token.text);
    const specifier = /^\(["'](\w[\w.]*)["']\)$/.exec(call.join(''))?.[1];
    const node = root.descendantForIndex(start);
    return specifier && node ? { specifier, names: [], ...contextOf(node), lazy: true } : [];
  });
}

/** The statements that run when the module loads, also those under `if`, `try` and the like. */
function topLevel(node: Node): Node[] {
  return partsOf(node).flatMap((part) =>
    /^(block|(if|try|with|for|while)_statement|(else|elif|except|finally)_clause)$/.test(part.type)
      ? topLevel(part)
      : part,
  );
}

/** The names in a list such as `__all__`, if the module has one. */
function listedNames(statements: Node[], list: string): Set<string> | undefined {
  const lists = statements.filter(
    (node) => node.type === 'expression_statement' && node.text.startsWith(list),
  );
  if (lists.length === 0) return undefined;
  return new Set(lists.flatMap((node) => node.descendantsOfType('string')).map(({ text }) => unquote(text)));
}

function reexportsOf(source: Source, statement: Node, listed: Set<string> | undefined): Export[] {
  const specifier = field(statement, 'module_name')?.text;
  if (!specifier) return [];
  const base = {
    kind: 'value',
    line: linesOf(statement).line,
    signature: source.signature(statement),
    shape: {},
  } as const;
  return namesOf(statement)
    .filter(({ alias }) => listed?.has(alias) ?? specifier.startsWith('.'))
    .map(({ name, alias }) => ({ ...base, name: alias, origin: { specifier, name }, incidental: !listed }));
}

function read(source: Source): Module {
  const statements = topLevel(source.root);
  const listed = listedNames(statements, '__all__');
  const deferred = listedNames(statements, '__lazy_modules__');
  const declarations = statements.flatMap((node) => declarationsOf(source, node, listed));
  const imported = statements.filter(({ type }) => IMPORTS.includes(type));
  const globals = source.root.descendantsOfType('global_statement').flatMap(partsOf);
  const names = [
    ...topLevelNames(declarations),
    ...imported.flatMap(namesOf).map(({ alias }) => alias),
    ...globals.map(({ text }) => text),
  ];
  const { symbols, surface } = describe(source, declarations);
  return {
    symbols,
    surface: [...surface, ...imported.flatMap((statement) => reexportsOf(source, statement, listed))],
    imports: [
      ...source.root.descendantsOfType(IMPORTS).flatMap((node) => importsOf(source, node)),
      ...calledImports(source),
    ].map((found) => (deferred?.has(found.specifier) && !found.star ? { ...found, lazy: true } : found)),
    exports: [...new Set(names)],
    openExports: names.includes('__getattr__') || /\b(globals\(\)|sys\.modules\[)/.test(source.code),
  };
}

/** The grammar accepts an empty block, and statements that do not line up. */
function faults(source: Source): { line: number; message: string }[] {
  return [source.root, ...source.root.descendantsOfType('block')].flatMap((block) => {
    const statements = partsOf(block).filter(({ type }) => type !== 'line_continuation');
    const column = block.type === 'module' ? 0 : statements[0]?.startPosition.column;
    if (column === undefined) return { line: linesOf(block).line, message: 'An indented block must follow.' };
    const stray = statements.find(
      ({ startPosition }, at) =>
        startPosition.column !== column && startPosition.row !== statements[at - 1]?.endPosition.row,
    );
    return stray ? { line: linesOf(stray).line, message: 'The indentation does not match.' } : [];
  });
}

export const python: Reader = {
  grammar: 'python',
  literals: ['string'],
  functions: ['function_definition'],
  branches: [
    'if_statement',
    'elif_clause',
    'for_statement',
    'while_statement',
    'except_clause',
    'case_clause',
    'conditional_expression',
    'boolean_operator',
    'for_in_clause',
    'if_clause',
  ],
  gaps: [
    // The statement must still start in the column of `lazy`.
    [/\blazy(?<=(?:^|[;:])\s{0,80}lazy) +(?:import|from)\b/gm, (found) => found.replace(/lazy +/, '')],
    // The defaults of type parameters, as more parameters.
    [
      new RegExp(String.raw`\b(?:def|class|type) \w+${brackets()}`, 'g'),
      (found) => found.replace(/(?<![=!<>])=(?!=)/g, ','),
    ],
    // Unpacking of more than a name, as in comprehensions. A parameter must keep its star.
    [/\*\*(?<=\{(?:\s|#[^\n]*\n){0,80}\*\*)/g, () => '0:'],
    /\*(?!\*)(?<=[[{](?:\s|#[^\n]*\n){0,80}\*)/g,
    /\*(?=[([{"']|[\w.]+\[|\w[^,:\n]{0,200} for )(?<=(?:[(,:=]|\breturn|\bin)\s{0,80}\*)/g,
    // A plus sign in a pattern, and a comma after the last of several exceptions.
    /(?<=\bcase |[[({]|[,|:] )\+(?=\.?\d)/g,
    /,(?=:)(?<=\bexcept\b.{1,200})/g,
  ],
  read,
  faults,
};
