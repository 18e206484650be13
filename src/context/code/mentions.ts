import { cleanPath, fileName } from '../../domain/paths';

const PATH = /(?<![\w./\\@$+[\]()-])[\p{L}\p{N}_./\\@$+[\]()-]+(?::(\d+))?/gu;

/** A path as prose or a stack frame writes it: perhaps in brackets, before a full stop, or amid Chinese. */
function readingsOf(typed: string): string[] {
  const bare = typed.replace(/^[([]+|[)\].]+$/g, '');
  const parts = bare.split(/\p{sc=Han}+|\]\(/u);
  return [...new Set([typed, bare, ...parts, bare.replace(/^\w+\(/, '')])].map(cleanPath);
}

/** The files that a text names, by their path or by an end of it that only one has, with any line numbers. */
export function mentionsIn(text: string, paths: Iterable<string>): Map<string, number[]> {
  const typed = [...text.matchAll(PATH)]
    .filter(([word]) => /\.\w|\/|file$/.test(word))
    .map(([word, line]) => ({ readings: readingsOf(word.replace(/:\d+$/, '')), line }));
  const names = new Set(typed.flatMap(({ readings }) => readings.map(fileName)));
  const mentions = new Map<string, number[]>();
  const byName = Map.groupBy(
    names.size > 0 ? [...paths].filter((path) => names.has(fileName(path))) : [],
    fileName,
  );
  const resolve = (reading: string): string | undefined => {
    const alike = byName.get(fileName(reading)) ?? [];
    const ending = alike.filter((path) => path.endsWith(`/${reading}`));
    return alike.includes(reading) ? reading : ending.length === 1 ? ending[0] : undefined;
  };
  for (const { readings, line } of typed) {
    const path = readings.map(resolve).find(Boolean);
    if (path) mentions.set(path, [...(mentions.get(path) ?? []), ...(line ? [Number(line)] : [])]);
  }
  return mentions;
}
