import type { TreeEntry } from '../../domain/change';
import { languageOf } from '../../repo/code/parse';
import { Memo } from '../../repo/git/memo';
import type { Repository } from '../../repo/git/repository';
import { pacer } from '../../system/pace';
import { termsOf } from '../../vault/search/terms';
import type { Clues } from '../clues';
import { Digests } from './digests';
import { activity, historyOf, latest, type PastChange, precedents } from './history';
import {
  type Amounts,
  bestStretch,
  combine,
  type Counted,
  evenly,
  narrowed,
  phraseScores,
  textScores,
  weighed,
  wholeNames,
  worthOf,
} from './signals';

/** Beyond so many files, only those with the likeliest paths and pasts are read. */
const MOST_FILES = 6000;
/** So many of the best are gone through again, to see whether the task's words stand together. */
const FINALISTS = 20;
const PASSAGE_TERMS = 120;
/** Fitted to past commits, so that one more point makes a file about e times as likely to change. */
const OUTWARD = { path: 2.2, precedent: 1.8, activity: 0.75, latest: 1.4, imported: 3.2 };
const INWARD = { text: 1.4, title: 1, names: 0.9, declared: 1, passage: 1.5, phrases: 1 };
/** Documents and data match a task's words better than code does, and are changed less. */
const NOT_CODE = 0.35;
/** So do benchmarks, examples and generated code. */
const ASIDE = /(^|\/)(bench(?:es|marks?)?|examples?|fuzz)\//;
const OTHER_CODE =
  /\.(java|kt|cs|c|cc|cpp|h|hpp|rb|php|swift|scala|vue|svelte|astro|dart|lua|exs?|sh|sql|s?css)$/;

export const isCode = (path: string): boolean => languageOf(path) !== undefined || OTHER_CODE.test(path);

export interface Lead {
  path: string;
  score: number;
  /** More than its recent past speaks for it. */
  isBacked: boolean;
}

/** A file, with what it holds of the task's terms and names. */
interface Candidate extends Lead {
  text: Counted;
  declared: Amounts;
  /** Of its score, what counts. */
  share: number;
}

interface Query {
  clues: Clues;
  commit: string;
  /** The files that the failing tests load. */
  imported: Set<string>;
}

const bestFirst = (a: Lead, b: Lead): number => b.score - a.score;

const declarable = ({ words, names }: Clues): Amounts => new Map([...evenly(words, 0.3), ...evenly(names)]);

/** Unless the task's title speaks of that folder. */
function isAside(path: string, { terms }: Clues): boolean {
  const folder = ASIDE.exec(path)?.[2];
  return !!folder && !termsOf(folder).some((term) => terms.get(term) === 1);
}

/** The candidates with those scores added, best first. */
function raised(candidates: Candidate[], scores: number[]): Candidate[] {
  return candidates
    .map((candidate, at) => {
      const { score, share, isBacked } = candidate;
      return { ...candidate, score: score + (scores[at] ?? 0) * share, isBacked: isBacked || !!scores[at] };
    })
    .sort(bestFirst);
}

async function byText(candidates: Candidate[], clues: Clues): Promise<Lead[]> {
  const pace = pacer();
  const texts = candidates.map(({ text }) => text);
  const inTitle = new Map([...clues.terms].filter(([, weight]) => weight === 1));
  const inText = textScores(texts, clues.terms, 3);
  await pace();
  const scores = combine(
    [INWARD.text, inText],
    [INWARD.title, textScores(texts, inTitle)],
    [INWARD.names, textScores(texts, wholeNames(clues))],
    [
      INWARD.declared,
      weighed(
        candidates.map(({ declared }) => declared),
        declarable(clues),
      ),
    ],
  );
  await pace();
  const ranked = raised(candidates, scores);
  const finalists = ranked.slice(0, FINALISTS);
  const worth = worthOf(
    texts.map(({ counts }) => counts),
    clues.terms,
  );
  const closeness = combine(
    [INWARD.passage, finalists.map(({ text }) => bestStretch(text.terms, worth, PASSAGE_TERMS))],
    [
      INWARD.phrases,
      phraseScores(
        finalists.map(({ text }) => text),
        clues,
      ),
    ],
  );
  return [...raised(finalists, closeness), ...ranked.slice(FINALISTS)];
}

/** Finds the files that a task is about. */
export class FileFinder {
  private readonly digests: Digests;
  private readonly histories = new Memo<PastChange[]>(4);

  constructor(private readonly repo: Repository) {
    this.digests = new Digests(repo);
  }

  /** Best first. */
  async rank(entries: TreeEntry[], query: Query): Promise<Lead[]> {
    const { clues, imported } = query;
    const terms = [...clues.terms.keys(), ...wholeNames(clues).keys()];
    const names = [...declarable(clues).keys()];
    const likeliest = (await this.byPathAndPast(entries, query)).slice(0, MOST_FILES);
    const candidates = await this.digests.map(likeliest, (digest, { path, score, isBacked }) => {
      const isMain = isCode(path) && !digest.isGenerated && (imported.has(path) || !isAside(path, clues));
      const share = isMain ? 1 : NOT_CODE;
      const declared = evenly(names.filter((name) => digest.declared.has(name)));
      return { path, share, isBacked, declared, score: score * share, text: narrowed(digest, terms) };
    });
    return byText(candidates, clues);
  }

  private async byPathAndPast(
    entries: TreeEntry[],
    { clues, commit, imported }: Query,
  ): Promise<(Lead & { oid: string })[]> {
    const reading = this.histories.get(commit, () => historyOf(this.repo, commit));
    const inPaths = entries.map(({ path }) => {
      const terms = termsOf(path.replace(/\.\w+$/, ''));
      return evenly(
        terms.filter((term) => clues.terms.has(term)),
        1 / Math.sqrt(terms.length + 2),
      );
    });
    const named = weighed(inPaths, clues.terms);
    const history = await reading;
    const byPath = (values: Amounts): number[] => entries.map(({ path }) => values.get(path) ?? 0);
    const scores = combine(
      [OUTWARD.path, named],
      [OUTWARD.precedent, byPath(precedents(history, clues.terms))],
      [OUTWARD.activity, byPath(activity(history))],
      [OUTWARD.latest, byPath(latest(history))],
      [OUTWARD.imported, byPath(evenly(imported))],
    );
    return entries
      .map(({ path, oid }, at) => ({
        path,
        oid,
        score: scores[at] ?? 0,
        isBacked: !!named[at] || imported.has(path),
      }))
      .sort(bestFirst);
  }
}
