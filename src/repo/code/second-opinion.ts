import { parse, type ParseError, type ParserPlugin } from '@babel/parser';
import { bridge, IMPORT_ATTRIBUTES } from './gaps';
import type { SyntaxFault } from './outline';

const PROPOSALS: ParserPlugin[] = [
  'decorators',
  'decoratorAutoAccessors',
  'deferredImportEvaluation',
  'sourcePhaseImports',
  'exportDefaultFrom',
];

/** Some compilers take these: TypeScript 5 has `module A {}`. */
const TOLERATED = /decorator|already been declared|must have a string name/i;
/** Babel 7 takes these in JSX. TypeScript does not. */
const LOOSE_JSX = /Did you mean `&|nested inside JSX/;

const isParseError = (error: unknown): error is ParseError => error instanceof SyntaxError && 'loc' in error;

/** Babel follows the language closely, so a script is at fault only where both parsers say so. */
export function secondOpinion(
  path: string,
  text: string,
  dialect: ParserPlugin[],
): Pick<SyntaxFault, 'line' | 'message'>[] {
  const dts = /\.d\.[cm]?ts$/.test(path);
  const plugins = [
    ...dialect.map((name): ParserPlugin => (name === 'typescript' ? [name, { dts }] : name)),
    ...PROPOSALS,
  ];
  let complaints: unknown[];
  try {
    const lenient = { allowReturnOutsideFunction: true, allowUndeclaredExports: true, errorRecovery: true };
    // Babel has neither `assert { … }` nor TypeScript's `declare module '*.css' with { … }`.
    const code = bridge(text, [IMPORT_ATTRIBUTES]);
    complaints = parse(code, { ...lenient, sourceType: 'unambiguous', plugins }).errors ?? [];
  } catch (error) {
    complaints = [error];
  }
  return complaints
    .filter(isParseError)
    .filter(
      ({ message }) => !TOLERATED.test(message) && !(dialect.includes('flow') && LOOSE_JSX.test(message)),
    )
    .map(({ message, loc }) => ({ line: loc.line, message: message.replace(/ \(\d+:\d+\)$/, '') }));
}
