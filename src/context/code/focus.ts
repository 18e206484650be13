import type { CodeSymbol, LineRange } from '../../repo/code/outline';
import { identifiersIn } from '../clues';
import type { Excerpt } from './excerpt';
import { holds, lengthOf, type SourceFile, type Unit } from './source-file';

/** A class of more lines is shown by its members. */
const LONGEST_OWNER = 60;
const LONGEST_FUNCTION = 300;
const LINES_AROUND = 8;
const LONGEST_STATEMENT = 6;
const MANY_OWNERS = 3;
const BEST_MATCHES = 5;
const MEMBER = /(?<=\.|::)[\w$]+/g;
const PLAIN = /(?<![\w$.])[\w$]+/g;
const CALLED = /(?<![\w$])[\w$]+(?=\s?\()/g;
const CONSTRUCTOR = /^(constructor|__init__|new)$/;

const isLargeClass = (file: SourceFile, symbol: CodeSymbol): boolean =>
  lengthOf(symbol) > LONGEST_OWNER && file.membersOf(symbol).some(({ kind }) => kind === 'method');

/** Of several classes' methods of one name, those of `owners` are meant, if any are among them. */
function meant(symbols: CodeSymbol[], owners: Set<string | undefined>): CodeSymbol[] {
  const owned = new Set(symbols.filter(({ parent }) => parent && owners.has(parent)).map(({ name }) => name));
  return symbols.filter(({ name, parent }) => !parent || owners.has(parent) || !owned.has(name));
}

/** The declarations with those names, apart from large classes. */
export function declarationsOf(file: SourceFile, names: Set<string>): CodeSymbol[] {
  const found = file.symbols.filter(({ name, kind }) => names.has(name) && kind !== 'field');
  return meant(found, names).filter((symbol) => !isLargeClass(file, symbol));
}

/** Of the declarations that other code uses. A method that many classes have could be that of any, or of none here. */
export function usedIn(file: SourceFile, used: Set<string>): CodeSymbol[] {
  const found = declarationsOf(file, used);
  const ownersOf = (name: string): number =>
    new Set(found.filter((other) => other.name === name).map(({ parent }) => parent)).size;
  return found.filter(({ name, parent }) => !parent || used.has(parent) || ownersOf(name) < MANY_OWNERS);
}

/** The constructors and fields of the large classes with those names. */
export function stateOf(file: SourceFile, names: Set<string>): CodeSymbol[] {
  return file.symbols
    .filter((symbol) => names.has(symbol.name) && isLargeClass(file, symbol))
    .flatMap((symbol) => file.membersOf(symbol))
    .filter(({ kind, name }) => kind === 'field' || CONSTRUCTOR.test(name));
}

/** What the shown code calls or refers to in its own file. */
export function calleesOf(excerpt: Excerpt): CodeSymbol[] {
  const { file } = excerpt;
  const code = excerpt.code();
  const namesBy = (pattern: RegExp): Set<string> => new Set(code.match(pattern));
  const [members, plain, called] = [namesBy(MEMBER), namesBy(PLAIN), namesBy(CALLED)];
  const isUsed = ({ name, kind }: CodeSymbol): boolean =>
    called.has(name) || (kind === 'method' ? members.has(name) : plain.has(name));
  const shown = file.symbols.filter((symbol) => excerpt.has(symbol));
  const owners = new Set([...shown.map(({ parent }) => parent), ...plain]);
  const isInTest = ({ line }: CodeSymbol): boolean =>
    file.units.some((unit) => unit.kind === 'test' && holds(unit, line));
  const direct = file.symbols.filter(
    (symbol) => symbol.kind !== 'field' && isUsed(symbol) && !isLargeClass(file, symbol) && !isInTest(symbol),
  );
  return [...meant(direct, owners), ...stateOf(file, called)].filter((symbol) => !excerpt.has(symbol));
}

/** What subclasses put in place of the shown methods. A method alone would mislead about what runs. */
export function overridesOf(excerpt: Excerpt): CodeSymbol[] {
  const { symbols } = excerpt.file;
  const methods = symbols.filter(({ kind, name }) => kind === 'method' && !CONSTRUCTOR.test(name));
  return methods
    .filter((method) => excerpt.has(method))
    .flatMap(({ name, parent = '' }) => {
      const isHeir = (owner?: string): boolean =>
        symbols.some((symbol) => symbol.name === owner && identifiersIn(symbol.signature).has(parent));
      return methods.filter((other) => other.name === name && !excerpt.has(other) && isHeir(other.parent));
    });
}

/** The one method that a file gives to a type of another file is all that it has to say of that type. */
export function extensionsOf({ symbols }: SourceFile, types: Set<string>): CodeSymbol[] {
  const methods = symbols.filter(({ kind, parent }) => kind === 'method' && parent && types.has(parent));
  return methods.filter(
    (method) =>
      !symbols.some(({ name }) => name === method.parent) &&
      !methods.some((other) => other !== method && other.parent === method.parent),
  );
}

/** A line with its neighbours, and with the rest of a short statement that it begins. */
export function surroundingsOf({ lines }: SourceFile, line: number): LineRange {
  const indentAt = (at: number): number => (lines[at - 1] ?? '').search(/\S/);
  let endLine = line + 1;
  while (endLine - line <= LONGEST_STATEMENT && indentAt(endLine) > indentAt(line)) endLine++;
  return { line: line - 1, endLine: endLine - line > LONGEST_STATEMENT ? line + 1 : endLine };
}

const functionAt = (file: SourceFile, line: number): CodeSymbol | undefined =>
  file.symbols.find(
    (symbol) =>
      /function|method/.test(symbol.kind) && holds(symbol, line) && lengthOf(symbol) <= LONGEST_FUNCTION,
  );

/** The test or declaration that holds a line, or else the lines around it. */
export function placeOf(file: SourceFile, line: number): LineRange {
  const unit = file.units.find((range) => holds(range, line));
  if (unit && unit.kind !== 'paragraph') return unit;
  return functionAt(file, line) ?? { line: line - LINES_AROUND, endLine: line + LINES_AROUND };
}

/** The long function that holds several of the best matches. Its passages make no sense without the rest. */
export function centreOf(file: SourceFile, matches: Unit[]): CodeSymbol | undefined {
  const passages = matches.slice(0, BEST_MATCHES).filter(({ kind }) => kind === 'paragraph');
  const around = passages.flatMap(({ line }) => functionAt(file, line) ?? []);
  return around.find((symbol) => around.filter((other) => other === symbol).length > 1);
}

/** The lines of code that use any of the names. */
export function usesOf(file: SourceFile, names: Set<string>): number[] {
  if (names.size === 0) return [];
  return file.lines.flatMap((text, at) =>
    !file.comments.has(at + 1) &&
    [...identifiersIn(text.replace(/`[\w.]+`/g, ''))].some((name) => names.has(name))
      ? at + 1
      : [],
  );
}
