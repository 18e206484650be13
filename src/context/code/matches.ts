import { termsOf } from '../../vault/search/terms';
import type { Clues } from '../clues';
import { combine, evenly, narrowed, phraseScores, textScores, weighed, wholeNames } from './signals';
import type { SourceFile, Unit } from './source-file';

/** Fitted to past commits, so that one more point makes a passage about e times as likely to change. */
const WEIGHTS = { text: 2.5, names: 0.65, phrases: 0.6, ownName: 0.6, spoken: 1, neighbours: 0.7 };
/** A longer passage is likelier to change, but not by as much as it costs. */
const LENGTH_COST = 0.45;
/** The characters of the mark that a passage brings with it. */
const GAP_MARK = 80;

export interface Match extends Unit {
  /** What it is worth for each token that it takes. */
  score: number;
  /** How many of the task's terms it holds. */
  hits: number;
}

/** The units that hold any of the task's terms, best first. */
export function matchesOf(file: SourceFile, clues: Clues): Match[] {
  const { units } = file;
  const asked = [...clues.terms.keys()];
  const texts = units.map((unit) => narrowed(file.termsIn(unit), asked));
  const declared = new Map(file.symbols.map(({ endLine, name }) => [endLine, name]));
  const names = units.map(({ endLine }) => declared.get(endLine) ?? '');
  const inText = textScores(texts, clues.terms);
  const scores = combine(
    [WEIGHTS.text, inText],
    [WEIGHTS.names, textScores(texts, wholeNames(clues))],
    [WEIGHTS.phrases, phraseScores(texts, clues)],
    [
      WEIGHTS.ownName,
      weighed(
        names.map((name) => evenly(termsOf(name))),
        clues.terms,
      ),
    ],
    [WEIGHTS.spoken, names.map((name) => +clues.words.has(name))],
    [WEIGHTS.neighbours, units.map((_, at) => (inText[at - 1] ?? 0) + (inText[at + 1] ?? 0))],
  );
  return units
    .map((unit, at) => ({
      ...unit,
      hits: texts[at]?.counts.size ?? 0,
      score: Math.exp(scores[at] ?? 0) / (file.textOf(unit).length + GAP_MARK) ** LENGTH_COST,
    }))
    .filter(({ hits }) => hits > 0)
    .sort((a, b) => b.score - a.score);
}
