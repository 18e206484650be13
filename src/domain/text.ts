const decoder = new TextDecoder();
const encoder = new TextEncoder();

/** For reading only: it drops a BOM and replaces what is not UTF-8. */
export const toText = (bytes: Uint8Array): string => decoder.decode(bytes);

export const toBytes = (text: string): Uint8Array => encoder.encode(text);

/** Git's own test: a NUL near the start. */
export const isBinary = (bytes: Uint8Array): boolean => bytes.subarray(0, 8000).includes(0);

export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).toWellFormed()}…`;
}

export const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** Full-width letters, digits and marks, and wide or unbreakable spaces, as ASCII. Every offset stays. */
export const narrow = (text: string): string =>
  text.replace(/[！-～\u3000\u00a0]/g, (character) => character.normalize('NFKC'));

/** So that the sentence after it does not read as its end. */
export const asSentence = (text: string): string => (/[.!?…。！？]$/.test(text) ? text : `${text}.`);

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** Names the first few and counts the rest. */
export function firstFew(names: readonly string[], most: number): string {
  return names.slice(0, most).join(', ') + (names.length > most ? ` and ${names.length - most} more` : '');
}

export const escapeRegExp = (text: string): string => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');

/**
 * A note's text as a model should read it: without the invisible marks that keep it inert in Obsidian, or the
 * escapes that follow one. A backslash that a person typed stays.
 */
export const asMeant = (note: string): string =>
  note.replace(
    /\u2060(?:\\(.)|&(lt|amp);)?/g,
    (_, escaped?: string, entity?: string) => escaped ?? (entity ? (entity === 'lt' ? '<' : '&') : ''),
  );
