import { addTo } from '../../domain/collections';
import type { NoteFile } from '../store';
import { isHan, rarity, termsOf } from './terms';

/** The rest of a longer note is not searched. */
const MOST_CHARACTERS = 30_000;
/** A query is cut to its rarest terms, and to this many occurrences of them, so that it answers at once. */
const MOST_TERMS = 24;
const MOST_OCCURRENCES = 6000;
/** What a term in the title counts for. In the text, it counts between 0.5 and 2.7. */
const TITLE_WORTH = 3;
/** A posting is one small integer: the note's number, how often it holds the term, and a bit for the title. */
const [PER_NOTE, MOST_COUNT] = [32, 15];

const noteOf = (posting: number): number => Math.floor(posting / PER_NOTE);
const countOf = (posting: number): number => (posting % PER_NOTE) >> 1;
const isInTitle = (posting: number): boolean => posting % 2 === 1;

interface Entry extends NoteFile {
  number: number;
  /** How many different terms it holds. */
  terms: number;
}

export interface Match {
  path: string;
  score: number;
  /** How many of the query's terms it holds. */
  hits: number;
  inTitle: boolean;
}

/**
 * A full-text index that is updated one note at a time. Every landing adds a note, so it keeps no text, and
 * only one number for each term of a note.
 */
export class TextIndex {
  private readonly byPath = new Map<string, Entry>();
  private readonly byNumber = new Map<number, Entry>();
  private readonly postings = new Map<string, number[]>();
  private numbered = 0;
  /** The postings of present notes, and those of notes that have gone since the last sweep. */
  private readonly total = { live: 0, dead: 0 };

  paths(): string[] {
    return [...this.byPath.keys()];
  }

  isCurrent({ path, size, modified }: NoteFile): boolean {
    const entry = this.byPath.get(path);
    return entry?.size === size && entry.modified === modified;
  }

  set({ path, size, modified }: NoteFile, { title, text }: { title: string; text: string }): void {
    this.delete(path);
    const inTitle = new Set(termsOf(title));
    const counts = new Map([...inTitle].map((term) => [term, 0]));
    for (const term of termsOf(text.slice(0, MOST_CHARACTERS))) counts.set(term, (counts.get(term) ?? 0) + 1);
    const entry = { path, size, modified, number: this.numbered++, terms: counts.size };
    this.byPath.set(path, entry);
    this.byNumber.set(entry.number, entry);
    this.total.live += entry.terms;
    for (const [term, count] of counts) {
      const posting = entry.number * PER_NOTE + 2 * Math.min(count, MOST_COUNT) + Number(inTitle.has(term));
      addTo(this.postings, term, posting);
    }
  }

  delete(path: string): void {
    const entry = this.byPath.get(path);
    if (!entry) return;
    this.byPath.delete(path);
    this.byNumber.delete(entry.number);
    this.total.live -= entry.terms;
    this.total.dead += entry.terms;
    if (this.total.dead > this.total.live / 4) this.sweep();
  }

  /** Best first, by BM25+ and by how many of the terms a note holds. */
  search(query: string): Match[] {
    const notes = this.byPath.size;
    const matches = new Map<Entry, Match>();
    for (const list of this.listsFor(query)) {
      const worth = rarity(list.length, notes);
      const titleWorth = TITLE_WORTH * rarity(list.filter(isInTitle).length, notes);
      for (const posting of list) {
        const entry = this.byNumber.get(noteOf(posting));
        if (!entry) continue;
        const match = matches.get(entry) ?? { path: entry.path, score: 0, hits: 0, inTitle: false };
        match.score += worth * this.share(countOf(posting), entry) + (isInTitle(posting) ? titleWorth : 0);
        match.hits += 1;
        match.inTitle ||= isInTitle(posting);
        matches.set(entry, match);
      }
    }
    return [...matches.values()]
      .map((match) => ({ ...match, score: match.score * match.hits }))
      .sort((a, b) => b.score - a.score);
  }

  private share(count: number, { terms }: Entry): number {
    const relativeSize = (terms * this.byPath.size) / this.total.live;
    return count && 0.5 + (2.2 * count) / (count + 1.2 * (0.3 + 0.7 * relativeSize));
  }

  private present(postings: number[] = []): number[] {
    return postings.filter((posting) => this.byNumber.has(noteOf(posting)));
  }

  /** The postings of the query's rarest terms. One Chinese character stands for every pair that it begins. */
  private listsFor(query: string): number[][] {
    const terms = [...new Set(termsOf(query))];
    const isCharacter = (term: string): boolean => isHan(term) && [...term].length === 1;
    const [only = ''] = terms;
    const asked =
      terms.length === 1 && isCharacter(only)
        ? [...this.postings.keys()].filter((term) => term.startsWith(only))
        : terms.filter((term) => !isCharacter(term));
    let occurrences = 0;
    return asked
      .map((term) => this.postings.get(term) ?? [])
      .filter(({ length }) => length > 0)
      .sort((a, b) => a.length - b.length)
      .slice(0, MOST_TERMS)
      .filter(({ length }, rank) => (occurrences += length) <= MOST_OCCURRENCES || rank === 0)
      .map((list) => this.present(list));
  }

  private sweep(): void {
    for (const [term, list] of this.postings) {
      const kept = this.present(list);
      if (kept.length > 0) this.postings.set(term, kept);
      else this.postings.delete(term);
    }
    this.total.dead = 0;
  }
}
