import * as z from 'zod';
import { PROVIDERS } from '../../domain/model';
import { cleanPath } from '../../domain/paths';
import type { PackageRequest } from '../../domain/task';
import { narrow } from '../../domain/text';
import type { Value } from '../yaml/field';
import { splitList } from './lists';
import { keyShape } from './near-miss';

/** Says what is wrong with a value, as the end of a sentence that starts with its key. */
export class Invalid extends Error {}

export function invalid(message: string): never {
  throw new Invalid(message);
}

/** A schema from a reader of front matter values that calls `invalid` to refuse one. */
export function valueOf<T>(read: (value: Value) => T): z.ZodType<T> {
  return z.transform((value: Value, context) => {
    try {
      return read(value);
    } catch (error) {
      if (!(error instanceof Invalid)) throw error;
      context.issues.push({ code: 'custom', message: error.message, input: value });
      return z.NEVER;
    }
  });
}

function textIn(value: Value): string {
  if (typeof value === 'string') return value.trim();
  const only = Array.isArray(value) && value.length === 1 ? value[0] : undefined;
  return only === undefined ? invalid('must be one value. Quote it if it has brackets.') : textIn(only);
}

function itemsIn(value: Value): string[] {
  // A Chinese keyboard gives these for brackets, and to YAML they are text.
  if (typeof value === 'string') return splitList(value.replace(/^[【［]([^【［】］]*)[】］]$/, '$1'));
  if (Array.isArray(value)) return value.flatMap(itemsIn);
  // TaskNotes wraps each dependency in an object.
  return value.uid === undefined
    ? invalid('must be a list of text. Check its indentation.')
    : [textIn(value.uid)];
}

export const textOf = <T>(read: (typed: string) => T): z.ZodType<T> =>
  valueOf((value) => read(textIn(value)));

export const listOf = <T>(read: (item: string) => T): z.ZodType<T[]> =>
  valueOf((value) => [...new Set(itemsIn(value))].map(read));

export const text = textOf((typed) => typed);

/** A shell takes a wide or unbreakable space for part of a word. In quotes, one may be meant. */
export const commandOf = (typed: string): string =>
  typed.replace(/("[^"]*"|'[^']*')|[\u00a0\u3000]/g, (_, quoted?: string) => quoted ?? ' ');

export const command = textOf(commandOf);
export const list = listOf((item) => item);

export const matching = (form: RegExp, message: string): z.ZodType<string> =>
  textOf((typed) => (form.test(typed) ? typed : invalid(message)));

export function wordOf<Word extends string>(words: readonly Word[], typed: string): Word {
  const word = words.find((known) => keyShape(known) === keyShape(typed));
  return word ?? invalid(`must be one of ${words.join(', ')}; not "${typed}".`);
}

export const oneOf = <Word extends string>(words: readonly Word[]): z.ZodType<Word> =>
  textOf((typed) => wordOf(words, typed));

export function flagOf(typed: string): boolean {
  if (/^(true|yes|on|y|1|是)$/i.test(narrow(typed))) return true;
  return /^(false|no|off|n|0|否)$/i.test(narrow(typed))
    ? false
    : invalid(`must be yes or no, not "${typed}".`);
}

export const flag = textOf(flagOf);

export const model = matching(
  new RegExp(`^(${PROVIDERS.join('|')})/(?!.*://)\\S+$`),
  `must read provider/model-id, and never an address. The providers are ${PROVIDERS.join(', ')}.`,
);

function pathOf(typed: string): string {
  const path = cleanPath(typed.replace(/[\u200b\u2060\ufeff]/g, '').replace(/^[`“‘](.*)[`”’]$/, '$1')) || '.';
  if (/\p{Cc}/u.test(path)) invalid('has a backslash inside double quotes. Write paths with /.');
  if (path.startsWith('!')) invalid(`cannot exclude with "${path}". List only what it should match.`);
  if (/^([a-z]:|~)\/|(^|\/)\.\.(\/|$)/i.test(path)) invalid(`must stay inside the repository: "${typed}".`);
  return path;
}

export const paths = listOf(pathOf);

/** In a guard, `*.sql` means at any depth, as it does in .gitignore. `./*.sql` means only at the top. */
export function guardedPathOf(typed: string): string {
  const path = pathOf(typed);
  // A file's name may really hold them, but far more often the guard would match nothing.
  if (/[／＼＊．]/.test(path))
    invalid(`has full-width marks. Write: ${narrow(path)} (in the name of a file, ? stands for one).`);
  return /^[^/\\]*\*[^/\\]*$/.test(typed) && path !== '**' ? `**/${path}` : path;
}

const PACKAGE = /^(@?\w[\w./-]*(?:\[[\w, -]+\])?)(?:\s*@\s*([\w*^~<>=].*)|\s*([\d^~<>=!].*))?$/;

function packageOf(typed: string): PackageRequest {
  const [, name, afterAt, bare] = PACKAGE.exec(typed) ?? [];
  const range = afterAt ?? bare;
  if (!name || /[^\w .*^~<>=!|,+-]/.test(range ?? ''))
    invalid(`must name packages, such as zod@^4; not "${typed}".`);
  return range === undefined ? { name } : { name, range };
}

/** A comma before an operator, as in `httpx>=0.27,<1`, belongs to the range. */
export const packages = valueOf((value) =>
  splitList(
    itemsIn(value)
      .join('\n')
      .replace(/\n(?=[<>=!~])/g, ';'),
  ).map((item) => packageOf(item.replaceAll(';', ','))),
);
