import { dirname, extname } from 'pathe';
import { isTestPath } from '../../domain/paths';
import { termsOf } from '../../vault/search/terms';
import type { Assembly } from '../assembly';
import { Excerpt, fileBlock } from './excerpt';
import { openFile, type Shown } from './files';
import { matchesOf } from './matches';
import { newFilesOf, standInsOf } from './new-files';

const MOST_TOKENS = 350;
const MOST_NEIGHBOURS = 6;

function neighboursOf({ shelf, clues }: Assembly, path: string): string[] {
  const wanted = new Set([...termsOf(path), ...clues.terms.keys()]);
  const fit = (other: string): number =>
    termsOf(other).filter((term) => wanted.has(term)).length + 3 * Number(dirname(other) === dirname(path));
  return [...shelf.entries.keys()]
    .filter((other) => extname(other) === extname(path) && isTestPath(other) === isTestPath(path))
    .map((other) => ({ other, fit: fit(other) }))
    .sort((a, b) => b.fit - a.fit)
    .slice(0, MOST_NEIGHBOURS)
    .map(({ other }) => other);
}

/** A file that starts from nothing gets a similar function, to show the house style. Other code shows its own. */
export async function addExample(assembly: Assembly, shown: Shown[]): Promise<void> {
  const created = newFilesOf(assembly)[0] ?? standInsOf(assembly)[0]?.file;
  const showsStyle = ({ concern }: Shown): boolean =>
    !['test', 'example'].includes(concern.role) && extname(concern.path) === extname(created ?? '');
  if (!created || shown.some(showsStyle)) return;
  const candidates = [];
  for (const path of neighboursOf(assembly, created)) {
    const file = await openFile(assembly, path);
    if (!file || file.outline?.generated) continue;
    const matches = matchesOf(file, assembly.clues);
    for (const symbol of file.symbols
      .filter(({ kind }) => kind === 'function' || kind === 'method')
      .slice(0, 50)) {
      const score = matches.find(({ line }) => line === symbol.line)?.score ?? 0;
      if (file.tokensOf(symbol) <= MOST_TOKENS * 0.8) candidates.push({ file, symbol, score });
    }
  }
  const [best] = candidates.sort((a, b) => b.score - a.score);
  if (!best) return;
  const { file, symbol } = best;
  const excerpt = new Excerpt(file, MOST_TOKENS);
  excerpt.fill([symbol, ...(file.outline?.imports ?? [])]);
  const text = `An example of the house style:\n${fileBlock(file.path, excerpt.text(false))}`;
  const piece = {
    label: `${symbol.name} in ${file.path}`,
    file: file.path,
    reason: `similar to what ${created} needs`,
  };
  assembly.draft.offer({ ...piece, section: 'reference', text });
}
