import { basename, dirname } from 'pathe';
import { countTokens } from '../../domain/tokens';

const MOST_NAMES = 40;
const ALIKE_TOKENS = 100;
/** Kept for the folders that are given only by name. */
const REST_SHARE = 0.15;

function namesOf(paths: string[]): string {
  const names = paths.slice(0, MOST_NAMES).map((path) => basename(path));
  const more = paths.length - names.length;
  return `${names.sort().join(' ')}${more > 0 ? ` (+${more})` : ''}`;
}

function listOf(folders: string[], shown: string[]): string {
  return `${shown.toSorted().join(' ')}${folders.length > shown.length ? ` (+${folders.length - shown.length})` : ''}`;
}

/** The first lines, as many as fit. */
export function within(tokens: number, lines: string[]): string[] {
  let spent = 0;
  return lines.filter((line) => spent <= tokens && (spent += countTokens(line) + 1) <= tokens);
}

/**
 * The repository's files by folder. Folders with the same names in them share a line. `paths` come likeliest
 * first, and the last are left out.
 */
export function fileMap(paths: string[], tokens: number): string {
  const folders = [...Map.groupBy(paths, (path) => `${dirname(path)}/`)].sort(
    ([a], [b]) => Number(b === './') - Number(a === './'),
  );
  const alike = [...Map.groupBy(folders, ([, own]) => namesOf(own))].map(([names, group]) => ({
    names,
    group: group.map(([folder]) => folder),
  }));
  const lines = within(
    tokens * (1 - REST_SHARE),
    alike.map(({ names, group }) => `${listOf(group, within(ALIKE_TOKENS, group))}: ${names}`),
  );
  const rest = alike.slice(lines.length).flatMap(({ group }) => group);
  const others = rest.length > 0 ? [`Other folders: ${listOf(rest, within(tokens * REST_SHARE, rest))}`] : [];
  return [...lines.sort(), ...others].join('\n');
}
