import pLimit from 'p-limit';
import type { Project } from '../../domain/project';
import { clip, oneLine, toText } from '../../domain/text';
import { pacer } from '../../system/pace';
import { MAX_NOTE_BYTES } from '../notes/note';
import { isConflictCopy, isContent } from '../scan/file-kinds';
import { mapInSlices } from '../slices';
import type { NoteFile, NoteStore } from '../store';
import { Listing } from './listing';
import { readShareable, type SharedNote, titleIn } from './shareable';
import { termsOf } from './terms';
import { type Match, TextIndex } from './text-index';

const EXCERPT_LENGTH = 200;
const READ_AT_ONCE = 32;
/** How many of the best matches are opened to see whether they may be offered. */
const MOST_OPENED = 50;

export interface NoteHit extends Pick<SharedNote, 'path' | 'title' | 'standing'> {
  /** The passage that fits best. */
  excerpt: string;
  score: number;
}

interface SearchOptions {
  limit: number;
  mask: (text: string) => string;
  /** Passes over a match before its note is read. */
  accept?: (match: Match) => boolean;
  /** Reads at most so many notes that are new or changed: first those named like the query, then the newest. */
  mostToRead?: number;
}

const overlap = (text: string, terms: Set<string>): number =>
  new Set(termsOf(text).filter((term) => terms.has(term))).size;

const withoutLinks = (text: string): string =>
  text.replace(/!?\[\[(?:[^[\]|\n]*\|)?([^[\]\n]*)\]\]|!?\[([^[\]\n]*)\]\([^()\n]*\)/g, '$1$2');

/** Whole sentences. Only one that is too long by itself is cut, after a word. */
function fitting([first = '', ...rest]: string[]): string {
  const [next, ...later] = rest;
  if (next && oneLine(first + next).length <= EXCERPT_LENGTH) return fitting([first + next, ...later]);
  return clip(oneLine(first), EXCERPT_LENGTH).replace(/ \S{0,40}…$/, '…');
}

const isHeading = (sentence: string): boolean => sentence.trim() === '#';

function excerptOf(body: string, terms: Set<string>): string {
  const prose = withoutLinks(body.slice(0, 30_000)).replace(/^#+ .*/gm, '#');
  const sentences = prose.split(/(?<=[.!?]\s|[。！？\n])/).filter((sentence) => sentence.trim());
  const fits = sentences.map((sentence) => (isHeading(sentence) ? -1 : overlap(sentence, terms)));
  const best = Math.max(0, fits.indexOf(Math.max(...fits)));
  const passage = sentences.slice(best, best + 8);
  return fitting(passage.slice(0, [...passage, '#'].findIndex(isHeading)));
}

const searches = new WeakMap<NoteStore, NoteSearch>();

/** Full-text search over a project's memory. The index is built at the first search, and updated by file. */
export class NoteSearch {
  private readonly index = new TextIndex();
  private readonly inTurn = pLimit(1);
  private readonly listing: Listing;

  private constructor(private readonly store: NoteStore) {
    this.listing = new Listing(store);
  }

  /** All who search a project share one index. */
  static of(store: NoteStore): NoteSearch {
    const search = searches.get(store) ?? new NoteSearch(store);
    searches.set(store, search);
    return search;
  }

  /** Never gives a note that is superseded, rejected or reverted. `unread` counts the notes not yet searched. */
  async search(
    project: Project,
    query: string,
    options: SearchOptions,
  ): Promise<{ hits: NoteHit[]; unread: number }> {
    const { limit, mask, accept = () => true, mostToRead = Infinity } = options;
    const terms = new Set(termsOf(query));
    const unread = await this.inTurn(() => this.update(project, terms, mostToRead));
    const matches = this.index.search(query);
    const hits: NoteHit[] = [];
    for (const match of matches.filter(accept).slice(0, MOST_OPENED)) {
      if (hits.length >= limit) break;
      const note = await readShareable(this.store, project, match.path);
      if (note?.standing !== 'accepted' && note?.standing !== 'proposed') continue;
      const { path, title, body, standing } = note;
      hits.push({
        path,
        standing,
        title: mask(title),
        excerpt: excerptOf(mask(body), terms),
        score: match.score,
      });
    }
    this.listing.catchUp();
    return { hits, unread };
  }

  private async list({ settings }: Project): Promise<NoteFile[]> {
    const folders = new Set([
      settings.decisionsFolder,
      'auto/knowledge',
      'manual',
      ...settings.memoryFolders,
    ]);
    return (await this.listing.of([...folders])).filter(({ size }) => size <= MAX_NOTE_BYTES);
  }

  private async update(project: Project, terms: Set<string>, mostToRead: number): Promise<number> {
    const files = await this.list(project);
    const { index } = this;
    const pace = pacer();
    const present = new Set(files.map(({ path }) => path));
    for (const path of index.paths().filter((known) => !present.has(known))) {
      index.delete(path);
      await pace();
    }
    const stale = files.filter(
      (file) => !index.isCurrent(file) && isContent(file.path) && !isConflictCopy(file.path),
    );
    await pace();
    const chosen =
      stale.length > mostToRead ? (await likeliestFirst(stale, terms)).slice(0, mostToRead) : stale;
    for (let at = 0; at < chosen.length; at += READ_AT_ONCE) {
      const batch = chosen.slice(at, at + READ_AT_ONCE);
      const contents = await Promise.all(batch.map(({ path }) => this.store.readBytes(path)));
      for (const [offset, file] of batch.entries()) {
        const text = toText(contents[offset] ?? new Uint8Array());
        index.set(file, { title: titleIn(file.path, text), text: withoutKeys(text) });
        await pace();
      }
    }
    return stale.length - chosen.length;
  }
}

/** Front matter is searched by its values alone, and not by the ids of a commit or a log. */
const withoutKeys = (text: string): string =>
  text.replace(/^\s*---[^]{0,2000}?\n---/, (block) => block.replace(/^(?:commit|log):.*|^[\w-]+:/gm, ''));

async function likeliestFirst(files: NoteFile[], terms: Set<string>): Promise<NoteFile[]> {
  const fits = await mapInSlices(files, (file) => ({ file, fit: overlap(file.path, terms) }));
  return fits.sort((a, b) => b.fit - a.fit || b.file.modified - a.file.modified).map(({ file }) => file);
}
