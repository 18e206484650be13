import * as z from 'zod';
import { Shelf } from '../../../context/shelf';
import { UserError } from '../../../domain/errors';
import { matcherOf } from '../../../domain/paths';
import { clip } from '../../../domain/text';
import { defineTool, Refusal } from './tool';

const MOST_MATCHES = 40;

function refuseBadPattern(error: unknown): never {
  throw error instanceof UserError ? new Refusal(`${error.message} ${error.next}`) : error;
}

export const searchTool = defineTool({
  name: 'search',
  description: 'Find lines by regular expression.',
  input: z.object({ pattern: z.string(), glob: z.string().optional() }),
  changes: false,
  async perform({ pattern, glob }, { run, workspace }) {
    const { repo, notePaths, credentials } = run.services;
    const wanted = glob ? matcherOf([glob, `**/${glob}`]) : () => true;
    const tree = await workspace.snapshot();
    const shelf = await Shelf.open({ repo, notePaths, mask: credentials.mask }, tree);
    const found = await repo.grep(tree, pattern, { signal: run.signal }).catch(refuseBadPattern);
    const matches = found.filter(({ path }) => wanted(path) && shelf.entries.has(path));
    const lines: string[] = [];
    for (const [path, inFile] of Map.groupBy(matches.slice(0, MOST_MATCHES), (match) => match.path)) {
      // One line of a private key is not known for one, so lines are taken from the masked file.
      const masked = (await shelf.text(path))?.split('\n');
      lines.push(
        path,
        ...inFile.map(({ line }) => `${line}: ${clip(masked?.[line - 1]?.trim() ?? '', 160)}`),
      );
    }
    if (matches.length > MOST_MATCHES) lines.push('[There are more. Narrow the pattern or the glob.]');
    return lines.join('\n') || 'No match.';
  },
});
