/** Valid syntax that a grammar lacks. A match is blanked out, or respelled as something no longer than itself. */
export type Gap = RegExp | [pattern: RegExp, respell: (found: string) => string];

const blank = (found: string): string => found.replace(/[^\r\n]/g, ' ');

/** The text in syntax that the grammar knows, with everything else still at its line and offset. */
export const bridge = (text: string, gaps: Gap[]): string =>
  gaps.reduce((code, gap) => {
    const [pattern, respell] = Array.isArray(gap) ? gap : [gap, blank];
    return code.replace(pattern, (found) => respell(found).padEnd(found.length));
  }, text);

/** A pattern for square brackets and what they hold, up to `depth` pairs deep. */
export const brackets = (depth = 5): string =>
  String.raw`\[[^[\]]*${depth > 1 ? String.raw`(?:${brackets(depth - 1)}[^[\]]*)*` : ''}\]`;

/** Makes a plain name of a word that the grammar reserves. */
export const asName = (word: string): string => word.toUpperCase();

/** `with { type: 'json' }` after a module's name, or the `assert` that it replaced. */
export const IMPORT_ATTRIBUTES =
  /(?<=\b(?:from|import|module) ?['"][^'"\n]{0,200}['"] ?)(?:with|assert) ?\{[^{}]*\}/g;
