import { isBinary, toBytes, toText } from '../../../domain/text';
import { joinBytes } from '../../../system/processes';

/** A refusal is for the model, and ends with its next step. `looksMade`: the file has the new text, not the old. */
export type Edited = { bytes: Uint8Array } | { refusal: string; looksMade?: boolean };

/** A file's text, for finding places in its bytes. The text is never written back. */
export interface Source {
  bytes: Uint8Array;
  /** Without its BOM. */
  text: string;
  bomLength: number;
  /** Not UTF-8. Each byte past ASCII then stands as one lone surrogate, which no search text can match. */
  legacy: boolean;
}

const LONE_SURROGATE = 0xdc00;
const strictDecoder = new TextDecoder('utf-8', { fatal: true });

const startsWith = (bytes: Uint8Array, ...mark: number[]): boolean =>
  mark.every((byte, at) => bytes[at] === byte);

export const withoutBom = (text: string): string => text.replace(/^\uFEFF+/, '');

/** Absent for a binary or UTF-16 file. */
export function sourceOf(bytes: Uint8Array): Source | undefined {
  if (isBinary(bytes) || startsWith(bytes, 0xff, 0xfe) || startsWith(bytes, 0xfe, 0xff)) return undefined;
  const bomLength = startsWith(bytes, 0xef, 0xbb, 0xbf) ? 3 : 0;
  try {
    return { bytes, bomLength, text: strictDecoder.decode(bytes), legacy: false };
  } catch {
    const letters = Array.from(bytes.subarray(bomLength), (byte) =>
      String.fromCharCode(byte < 0x80 ? byte : LONE_SURROGATE + byte),
    );
    return { bytes, bomLength, text: letters.join(''), legacy: true };
  }
}

/** In GBK, Big5 and Shift JIS, a character's second byte can look like an ASCII letter. */
export function splitsCharacter({ legacy }: Source, text: string, at: number): boolean {
  return legacy && text.charCodeAt(at - 1) >= LONE_SURROGATE && text.charCodeAt(at) >= 0x30;
}

/** Replaces a range of the text. Every byte outside it is copied. */
export function splice(source: Source, start: number, end: number, text: string): Uint8Array {
  const byteAt = (index: number): number =>
    source.bomLength + (source.legacy ? index : toBytes(source.text.slice(0, index)).length);
  return joinBytes([
    source.bytes.subarray(0, byteAt(start)),
    toBytes(text),
    source.bytes.subarray(byteAt(end)),
  ]);
}

export const notText = (path: string): Edited => ({
  refusal: `${path} is binary or UTF-16, so it cannot be edited as text. Leave it, or change it with a command.`,
});

/** Why `text` would damage a file that held `before`, if it would. */
export function damageIn(path: string, text: string, before = ''): string | undefined {
  if (text.includes('\0')) return `A NUL character would make ${path} binary. Write it as an escape.`;
  const lost = toText(toBytes(text)).includes('\uFFFD') && !before.includes('\uFFFD');
  return lost
    ? `The new text for ${path} holds U+FFFD, which marks a lost character. Write the real one, or an escape.`
    : undefined;
}
