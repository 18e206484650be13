import { plural } from '../../domain/text';
import { noteName } from '../../vault/notes/links';
import type { NoteHit, NoteSearch } from '../../vault/search/note-search';
import { termsOf } from '../../vault/search/terms';
import type { Match } from '../../vault/search/text-index';
import type { Assembly } from '../assembly';
import { askedIn } from '../clues';
import { isIgnored } from './readable';

const MOST_NOTES = 3;
const CLOSE_ENOUGH = 0.25;
/** So many notes are indexed in a few dozen milliseconds. */
const QUICK_READ = 200;

/** Most tasks, and most notes on what a task did, have these words. */
const SHOP_TALK = new Set(
  termsOf('add fix make use change new test file code return readme section expected output'),
);
/** A task of more terms shares two of them with almost any note. */
const LONG_TASK = 40;

/** Judged by what would be sent: a note's lists and links match much that it is not about. */
function isRelated({ title, excerpt }: NoteHit, asked: Set<string>): boolean {
  const telling = (text: string): string[] =>
    [...new Set(termsOf(text))].filter((term) => !SHOP_TALK.has(term));
  const shared = telling(`${title} ${excerpt}`).filter((term) => asked.has(term));
  const isSubject = shared.length > 0 && telling(title).every((term) => asked.has(term));
  return isSubject || shared.length >= (asked.size > LONG_TASK ? 3 : 2);
}

/** A few lines from the notes that are most like the task. A `quick` search does not index a large vault. */
export async function addMemory(
  assembly: Assembly,
  search: NoteSearch,
  { quick }: { quick: boolean },
): Promise<void> {
  const { sources, brief, draft } = assembly;
  const told = new Set(brief.dependencies.map(({ task }) => task));
  const isNew = (path: string): boolean => !draft.hasNote(path) && !told.has(noteName(path));
  // One shared word is chance, unless it is in the note's title.
  const accept = ({ path, hits, inTitle }: Match): boolean => isNew(path) && (hits > 1 || inTitle);
  const options = {
    limit: 2 * MOST_NOTES,
    mask: sources.mask,
    accept,
    mostToRead: quick ? QUICK_READ : Infinity,
  };
  const { hits, unread } = await search.search(brief.project, askedIn(brief), options);
  const asked = new Set(termsOf(askedIn(brief)));
  const related = hits.filter((hit) => isRelated(hit, asked));
  const bar = (related[0]?.score ?? 0) * CLOSE_ENOUGH;
  for (const { path, title, excerpt, standing } of related
    .filter(({ score }) => score >= bar)
    .slice(0, MOST_NOTES)) {
    if (await isIgnored(assembly, path)) continue;
    const text = `${standing === 'proposed' ? 'A proposal' : 'A note'} that may be related, "${title}": ${excerpt}`;
    draft.offer({ section: 'notes', label: path, note: path, reason: 'found by search', text });
  }
  if (unread > 0)
    draft.omit(plural(unread, 'older note'), 'not searched yet, since the task names its files');
}
