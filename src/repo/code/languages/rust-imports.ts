import type { Node } from 'web-tree-sitter';
import type { Import } from '../outline';
import { ancestorsOf, childOf, field, linesOf, partsOf, type Source } from '../source';

/** One leaf of a `use` tree. The path of a glob ends in `*`. */
interface Use {
  path: string[];
  alias: string;
}

const segmentsOf = (node: Node | undefined): string[] =>
  node?.text
    .replace(/\s|\br#/g, '')
    .split('::')
    .filter(Boolean) ?? [];

function leavesOf(node: Node | undefined, prefix: string[]): Use[] {
  if (node?.type === 'use_list') return partsOf(node).flatMap((part) => leavesOf(part, prefix));
  if (node?.type === 'scoped_use_list')
    return leavesOf(field(node, 'list'), [...prefix, ...segmentsOf(field(node, 'path'))]);
  const segments = segmentsOf(node?.type === 'use_as_clause' ? field(node, 'path') : node);
  const path = [...prefix, ...segments].filter((segment, at) => at === 0 || segment !== 'self');
  return [{ path, alias: field(node, 'alias')?.text ?? path.at(-1) ?? '' }];
}

export const usesOf = (declaration: Node): Use[] => leavesOf(field(declaration, 'argument'), []);

function attributesOf(node: Node): string {
  const previous = node.previousNamedSibling;
  return previous && /attribute_item|comment/.test(previous.type)
    ? attributesOf(previous) + previous.text
    : '';
}

/** The path as seen from the top of the file. Nothing, if it stays inside the file's own inline modules. */
function fromFile(path: string[], depth: number, localNames: Set<string>): string[] | undefined {
  const [first = ''] = path;
  if (first === 'super') {
    const ups = path.lastIndexOf('super') + 1;
    return ups > depth ? path.slice(depth) : undefined;
  }
  if (first !== 'self' && !localNames.has(first) && !/^[A-Z$]/.test(first)) return path;
  if (depth > 0) return undefined;
  return first === 'self' ? path : ['self', ...path];
}

function useImports({ code }: Source, node: Node, localNames: Set<string>): Import[] {
  const around = ancestorsOf(node);
  const depth = around.filter(({ type }) => type === 'mod_item').length;
  const isNested = around.length > 1;
  return usesOf(node).flatMap((use) => {
    const path = fromFile(use.path, depth, localNames);
    const isOwnMacro = use.path.length === 1 && code.includes(`macro_rules! ${use.path[0]}`);
    if (!path || isOwnMacro || (isNested && path[0] === 'self')) return [];
    const name = path.length > 1 ? path.at(-1) : undefined;
    // A macro is exported from the crate's root, wherever it is defined.
    const isItem = name && name !== '*' && name !== 'super' && !code.includes(`${name}!`);
    return {
      specifier: (name ? path.slice(0, -1) : path).join('::'),
      names: isItem ? [name] : [],
      lazy: isNested || undefined,
      star: (name === '*' && !isNested) || undefined,
      ...linesOf(node),
    };
  });
}

/** `mod a;` needs a file, and is given as an import of `./a`. */
function moduleImport(node: Node): Import[] {
  if (field(node, 'body') || node.parent?.type !== 'source_file' || /\bpath\s*=/.test(attributesOf(node)))
    return [];
  return [
    { specifier: `./${segmentsOf(field(node, 'name')).join('')}`, names: [], lazy: true, ...linesOf(node) },
  ];
}

/** Crates can be used without `use`, as in `regex::Regex::new`. */
function inlineImports({ tokens, root, code }: Source, known: Set<string>): Import[] {
  const found = new Map<string, Import>();
  for (const [at, { text, start, kind }] of tokens.entries()) {
    if (kind !== 'word' || !code.startsWith('::', start + text.length) || !/^[a-z]/.test(text)) continue;
    const isFirst =
      tokens[at - 1]?.text !== '.' && !/[\w>]::$/.test(code.slice(Math.max(start - 3, 0), start));
    const node = isFirst && !known.has(text) && !found.has(text) && root.descendantForIndex(start);
    if (!node || ancestorsOf(node).some(({ type }) => type === 'use_declaration')) continue;
    found.set(text, { specifier: text, names: [], lazy: true, inline: true, ...linesOf(node) });
  }
  return [...found.values()];
}

export function importsOf(source: Source): Import[] {
  const find = (type: string): Node[] => source.root.descendantsOfType(type);
  const [uses, modules, crates] = [
    find('use_declaration'),
    find('mod_item'),
    find('extern_crate_declaration'),
  ];
  const localNames = new Set([
    ...modules.flatMap((node) => segmentsOf(field(node, 'name'))),
    ...crates.flatMap((node) => segmentsOf(field(node, 'alias'))),
    ...uses.flatMap(usesOf).flatMap(({ path, alias }) => (path[0] === alias ? [] : alias)),
  ]);
  const imports: Import[] = [
    ...uses.flatMap((node) => useImports(source, node, localNames)),
    ...modules.flatMap(moduleImport),
    ...crates.map((node) => ({
      specifier: childOf(node, 'identifier')?.text ?? 'self',
      names: [],
      ...linesOf(node),
    })),
  ];
  const roots = imports.map(({ specifier }) => specifier.split('::')[0] ?? '');
  return [...imports, ...inlineImports(source, new Set([...localNames, ...roots, 'crate', 'self', 'super']))];
}
