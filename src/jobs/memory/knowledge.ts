import pLimit from 'p-limit';
import { cleanPath } from '../../domain/paths';
import { Note } from '../../vault/notes/note';
import { mapInSlices } from '../../vault/slices';
import type { Vault } from '../../vault/vault';

/** What a knowledge note says of its landing. */
export interface Knowledge {
  path: string;
  task: string;
  commit: string;
  landed: string;
  files: string[];
  reverted: boolean;
}

/** Every note under a folder. */
export async function notesUnder(vault: Vault, folder: string): Promise<{ path: string; text: string }[]> {
  const files = (await vault.store.list(folder)).filter(({ path }) => path.endsWith('.md'));
  return pLimit(32).map(files, async ({ path }) => ({ path, text: (await vault.readNote(path)) ?? '' }));
}

function knowledgeOf({ path, text }: { path: string; text: string }): Knowledge | undefined {
  const { fields } = new Note(path, text, 'warning');
  const values = (name: string): string[] =>
    fields
      .flatMap(({ key, value }) => (key === name ? value : []))
      .filter((value) => typeof value === 'string');
  const [[task], [commit = ''], [landed = '']] = [values('task_id'), values('commit'), values('landed')];
  const [files, reverted] = [values('files').map(cleanPath), values('reverted').includes('true')];
  return task ? { path, task, commit, landed, files, reverted } : undefined;
}

export async function readKnowledge(vault: Vault): Promise<Knowledge[]> {
  const all = await mapInSlices(await notesUnder(vault, 'auto/knowledge'), knowledgeOf);
  return all.filter((knowledge) => knowledge !== undefined);
}
