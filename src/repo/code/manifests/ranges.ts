import intersects from 'semver/ranges/intersects';
import subset from 'semver/ranges/subset';
import validRange from 'semver/ranges/valid';
import type { Dependency, Ecosystem } from './manifest';

/** A range of Python, Cargo or Go, as npm would write it. */
function asNpmRange(ecosystem: Ecosystem, range: string): string {
  if (ecosystem === 'npm') return range;
  return range
    .split(',')
    .map((part) => part.trim())
    .filter((part) => !part.startsWith('!='))
    .map((part) =>
      part
        .replace(/^===?/, '=')
        .replace(/^~=\s*(?=\d+\.\d+$)/, '^')
        .replace(/^~=/, '~'),
    )
    .map((part) => (ecosystem === 'cargo' && /^\d[\d.]*$/.test(part) ? `^${part}` : part))
    .join(' ');
}

/** Whether a dependency keeps to the allowed versions. A range that cannot be read passes; another source does not. */
export function keepsTo(ecosystem: Ecosystem, { range, source }: Dependency, allowed: string): boolean {
  if (source) return source === allowed;
  const [actual, wanted] = [asNpmRange(ecosystem, range), asNpmRange(ecosystem, allowed)];
  if (validRange(actual) === null || validRange(wanted) === null) return true;
  // Python projects give lower bounds only, and a package manager that adds `1.2.3` writes `^1.2.3`.
  if (ecosystem === 'python') return intersects(actual, wanted);
  return subset(actual.replace(/^[~^](?=\S+$)/, ''), wanted, { includePrerelease: true });
}
