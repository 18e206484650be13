import { dirname, join } from 'pathe';
import type { Decision, Project } from '../../domain/project';
import { isSecretFile } from '../../domain/secrets';
import { asMeant, toText } from '../../domain/text';
import { exists, realPath } from '../../system/files';
import { parseDecision } from '../notes/decision';
import { noteName } from '../notes/links';
import { linesOf, titleOf } from '../notes/markdown';
import { Note } from '../notes/note';
import type { NoteStore } from '../store';

/** Hidden tests, golden tasks, and the logs that quote them, in whichever project. */
const SEALED = /\/(?:hidden|evals|auto\/(?:runs|daily|evals))(?=\/)/gi;
const DECISIONS = /(^|\/)(decisions?|adrs?|决策)\//i;

/** A note as a model may read it. */
export interface SharedNote {
  path: string;
  title: string;
  body: string;
  /** Only an accepted note may be given as truth. */
  standing: Decision['status'] | 'reverted';
}

async function isSealed(absolute: string): Promise<boolean> {
  if (!/\.md$/i.test(absolute) || isSecretFile(absolute)) return true;
  for (const { index } of absolute.matchAll(SEALED)) {
    if (await exists(`${absolute.slice(0, index)}/REINS.md`)) return true;
  }
  return false;
}

/** Takes back the escapes that keep a model's words inert in the notes that Reins writes. */
const unescaped = (body: string): string =>
  body
    .replace(/\\([^\w\s]|_)|\u2060/g, '$1')
    .replaceAll('&lt;', '<')
    .replaceAll('&amp;', '&');

export function titleIn(path: string, body: string): string {
  return titleOf(linesOf({ body: body.slice(0, 2000), bodyLine: 1 })) ?? noteName(path);
}

function standingOf(note: Note, text: string, project: Project): SharedNote['standing'] {
  if (/^(reverted: *["']?(true|yes)|status: *["']?reverted)/im.test(text.slice(0, 5000))) return 'reverted';
  const known = project.decisions.find(({ path }) => path === note.path);
  if (known && known.status !== 'accepted') return known.status;
  const { status } = parseDecision(note.path, text).decision;
  return status === 'proposed' && !known && !DECISIONS.test(dirname(note.path) + '/') ? 'accepted' : status;
}

/** Reads a note afresh. Gives nothing for one that no model may see, by its own path or through a link. */
export async function readShareable(
  store: NoteStore,
  project: Project,
  path: string,
): Promise<SharedNote | undefined> {
  const absolute = join(store.root, path);
  const real = await realPath(absolute).catch(() => undefined);
  if (!real || (await isSealed(absolute)) || (await isSealed(real))) return undefined;
  const hidden = await realPath(join(store.root, 'hidden')).catch(() => undefined);
  const bytes = hidden && real.startsWith(`${hidden}/`) ? undefined : await store.readBytes(path);
  if (!bytes) return undefined;
  const text = toText(bytes);
  const note = new Note(path, text, 'warning');
  const body = (/(^|\/)auto\//.test(path) ? unescaped(note.body) : asMeant(note.body)).trim();
  return body
    ? { path, title: titleIn(path, body), body, standing: standingOf(note, text, project) }
    : undefined;
}
