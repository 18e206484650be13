import { clip } from '../../../domain/text';
import { isPlaceholder } from '../../../gates/diff/placeholder';
import { linesOf } from './line-endings';

/** Refuses a new comment such as "rest unchanged" where the change also drops lines. */
export function placeholderIn(path: string, file: string, before: string, after: string): string | undefined {
  const trimmed = (text: string): string[] => linesOf(text).map((line) => line.trim());
  const kept = new Set(trimmed(after));
  if (trimmed(before).every((line) => line === '' || kept.has(line))) return undefined;
  const known = new Set(trimmed(file));
  const found = [...kept].find((line) => !known.has(line) && isPlaceholder(line) && !before.includes(line));
  return (
    found &&
    `"${clip(found, 80)}" would replace real code in ${path}. Give that code in full, or edit only the lines that change.`
  );
}
