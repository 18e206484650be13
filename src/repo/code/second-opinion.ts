import { parse, type ParseError, type ParserPlugin } from '@babel/parser';
import type { SyntaxFault } from './outline';

const PROPOSALS: ParserPlugin[] = [
  'decorators',
  'decoratorAutoAccessors',
  'deferredImportEvaluation',
  'sourcePhaseImports',
  'exportDefaultFrom',
];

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
    complaints = parse(text, { ...lenient, sourceType: 'unambiguous', plugins }).errors ?? [];
  } catch (error) {
    complaints = [error];
  }
  return complaints
    .filter(isParseError)
    .filter(({ message }) => !/decorator|already been declared/i.test(message))
    .map(({ message, loc }) => ({ line: loc.line, message: message.replace(/ \(\d+:\d+\)$/, '') }));
}
