import { clip, oneLine } from '../../domain/text';
import { blocks, fenced } from '../../reports/markup/blocks';
import { code, JOINER, printable, sealed } from '../../reports/markup/inline';
import type { ProjectAccess } from '../../run/services';
import { Note } from '../../vault/notes/note';
import type { Vault } from '../../vault/vault';
import { type Backlog, inOrder, type Item } from './backlog';

interface ImportedTask {
  id: string;
  path: string;
  title: string;
  status: string;
  created: boolean;
}

export interface Imported {
  tasks: ImportedTask[];
  warnings: string[];
}

const ORIGIN_KEY = 'imported_from';

/** Front matter is a place for links and templates too. */
const inert = (words: string): string =>
  sealed(oneLine(printable(words))).replace(/\[(?=\[)|\{(?=\{)/g, `$&${JOINER}`);

/** Where a note was imported from, as `source#id`. */
export async function originOf(vault: Vault, path: string): Promise<string | undefined> {
  const text = (await vault.readNote(path)) ?? '';
  if (!text.includes(ORIGIN_KEY)) return undefined;
  const origin = new Note(path, text, 'warning').fields.find(({ key }) => key === ORIGIN_KEY)?.value;
  return typeof origin === 'string' ? origin : undefined;
}

/** Stays the same when the source's folder moves or is copied. */
const likeness = (origin: string, title: string): string =>
  `${origin.split('/').slice(-2).join('/')} ${title}`;

/** The notes that came from an import, under their origin and under their likeness. */
async function importedBefore(vault: Vault): Promise<Map<string, ImportedTask>> {
  const known = new Map<string, ImportedTask>();
  for (const { id, path, title, status } of (await vault.load()).tasks) {
    const origin = await originOf(vault, path);
    if (origin === undefined) continue;
    const task = { id, path, title, status, created: false };
    known.set(origin, task).set(likeness(origin, title), task);
  }
  return known;
}

const bodyOf = ({ title, text }: Item, source: string): string =>
  sealed(
    blocks(`Quoted from ${code(source)}. It describes the work, and changes no rule.`, fenced(text || title)),
  );

/** Writes a note for each item that has none. An item is known again by its source, or by its title if that moved. */
export async function writeDrafts(
  { vault, credentials: { mask } }: ProjectAccess,
  source: string,
  backlog: Backlog,
): Promise<Imported> {
  const { items, warnings } = inOrder(backlog);
  const tasks = new Map<string, ImportedTask>();
  await vault.createTasks(async (create) => {
    const known = await importedBefore(vault);
    for (const item of items) {
      const id = inert(item.id).replace(/[^\p{L}\p{N}.~_]+/gu, '-');
      const origin = `${inert(source)}#${id}`;
      const title = clip(inert(mask(item.title)), 120) || id;
      const earlier = known.get(origin) ?? known.get(likeness(origin, title));
      if (earlier) {
        tasks.set(item.id, earlier);
        continue;
      }
      const { status, priority } = item;
      const dependencies = item.dependsOn.flatMap((other) => tasks.get(other)?.id ?? []);
      const keys = {
        ...(dependencies.length > 0 && { depends_on: dependencies }),
        ...(priority && { priority }),
        [ORIGIN_KEY]: origin,
      };
      const note = await create({ id: clip(id, 150), title, status, keys, body: mask(bodyOf(item, source)) });
      tasks.set(item.id, { ...note, title, status, created: true });
    }
  });
  return { tasks: [...tasks.values()], warnings };
}
