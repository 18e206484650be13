import { UserError } from '../../domain/errors';
import { toText } from '../../domain/text';
import type { Output } from '../../system/processes';
import { type Git, IN_UTF8 } from './command';

export interface GrepOptions {
  /** The pattern is plain text, not a regular expression. */
  fixed?: boolean;
  ignoreCase?: boolean;
  /** Matches whole words only. */
  word?: boolean;
  signal?: AbortSignal;
}

export interface GrepMatch {
  path: string;
  line: number;
  text: string;
}

const MAX_BYTES = 4 * 1024 * 1024;
const TIMEOUT_MS = 20_000;

/** Searches every file of a tree, binary ones too. Matches past the first 4 MB are left out. */
export async function grepTree(
  git: Git,
  tree: string,
  pattern: string,
  options: GrepOptions,
): Promise<GrepMatch[]> {
  const { fixed, ignoreCase, word, signal } = options;
  const flags = [
    '-z',
    '-n',
    '--text',
    '--no-color',
    '--no-column',
    ...(ignoreCase ? ['-i'] : []),
    ...(word ? ['-w'] : []),
  ];
  const search = (syntax: string): Promise<Output> =>
    git.attempt(['grep', syntax, ...flags, '-f', '-', tree, '--'], {
      ...IN_UTF8,
      input: pattern,
      signal,
      maxBytes: MAX_BYTES,
      timeoutMs: TIMEOUT_MS,
    });
  let output = await search(fixed ? '-F' : '-P');
  if (output.stderr.includes('USE_LIBPCRE')) output = await search('-E');
  signal?.throwIfAborted();
  if (output.timedOut || output.code > 1) {
    throw new UserError(
      `The search failed: ${output.stderr.trim() || 'it took too long'}.`,
      'Try a simpler pattern.',
    );
  }
  const matches = toText(output.stdout).matchAll(/\w+:([^\0]*)\0(\d+)\0([^\n]*?)\r?\n/gy);
  return Array.from(matches, ([, path = '', line, text = '']) => ({ path, line: Number(line), text }));
}
