import picomatch from 'picomatch/posix';

export type PathMatcher = (path: string) => boolean;

export const isGlob = (pattern: string): boolean => /[*?{]/.test(pattern);

/** `./src/` and `src\util` as git writes them: `src`, `src/util`. */
export function cleanPath(typed: string): string {
  return typed
    .trim()
    .replaceAll('\\', '/')
    .replace(/^(\.?\/)+/, '')
    .replace(/\/+$/, '');
}

export function isWithin(path: string, folder: string): boolean {
  if (folder === '' || folder === '.') return true;
  return path.startsWith(folder) && (path.length === folder.length || path[folder.length] === '/');
}

// For going through every file of a repository: git's paths are clean, and `pathe` would normalise each again.
export const fileName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
export const folderPath = (path: string): string =>
  path.includes('/') ? path.slice(0, path.lastIndexOf('/')) : '.';

/**
 * Matches repository paths against files, folders and globs, dot-files included. Brackets and parentheses
 * are always literal, because routes such as `app/(auth)/[id]` are far commoner than character classes.
 */
export function matcherOf(patterns: readonly string[]): PathMatcher {
  const cleaned = patterns.map(cleanPath);
  const globs = cleaned
    .filter(isGlob)
    .map((glob) => glob.replace(/[[\]()!]/g, '\\$&'))
    .flatMap((glob) => [glob, `${glob}/**`].slice(0, glob.endsWith('*') ? 1 : 2))
    .map((glob) => picomatch(glob, { dot: true }));
  return (path) => cleaned.some((entry) => isWithin(path, entry)) || globs.some((matches) => matches(path));
}

const HELPER = String.raw`test[-_]?([uU]tils?|[hH]elpers?|[sS]upport)`;
const TEST_PATH = new RegExp(
  [
    String.raw`(^|/)([tT]ests?|[\w.]+\.Tests|__(tests|mocks|snapshots|fixtures)__|specs?|e2e|cypress|test[-_]?data|fixtures|${HELPER})/`,
    String.raw`(^|/)(tests?|test[-_][^/]*|conftest|${HELPER})\.[a-z]+$`,
    String.raw`[._-](test|spec|test-d)\.[a-z]+$|\.(tests|cy|e2e)\.[cm]?[jt]sx?$|_tests\.py$`,
    String.raw`\.(snap|snapshot|golden)$`,
  ].join('|'),
);

/** A test, or a snapshot, helper or fixture of one. */
export const isTestPath = (path: string): boolean => TEST_PATH.test(path);
