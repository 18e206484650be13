import { addTo } from '../../domain/collections';
import type { Decision } from '../../domain/project';
import { narrow } from '../../domain/text';
import type { DecisionNote } from '../notes/decision';
import { linksIn, noteName } from '../notes/links';
import { NoteFinder } from './note-finder';

const numberIn = (text: string): string => String(Number(/^\D{0,12}(\d+)/.exec(narrow(text).trim())?.[1]));

/** Each of a list such as "ADR-1, ADR-2 and 5". Any other text is one reference. */
function referencesIn(text: string): string[] {
  const items = narrow(text)
    .split(/[,、&和]|\band\b/)
    .filter((item) => item.trim());
  return items.every((item) => /^\W*(adr\W?)?\d+\W*$/i.test(item)) ? items : [text];
}

/** Follows "superseded by" and "supersedes", which name a decision by a link, a file name or a number. */
export function linkDecisions(notes: DecisionNote[]): Decision[] {
  const paths = notes.map(({ decision }) => decision.path);
  const finder = new NoteFinder(paths, String);
  const numbered = new Map<string, string[]>();
  for (const path of paths) if (/\d/.test(noteName(path))) addTo(numbered, numberIn(noteName(path)), path);
  numbered.delete('NaN');

  const resolve = (text: string, from: string): string[] => {
    const links = linksIn(text);
    const named = (links.length > 0 ? links : [text.trim()]).flatMap((name) =>
      finder.find(noteName(name), from),
    );
    const sameNumber = numbered.get(numberIn(text)) ?? [];
    return (named.length > 0 || sameNumber.length > 1 ? named : sameNumber).filter((path) => path !== from);
  };

  const successors = new Map<string, string>();
  for (const { decision, replaces, replacedBy } of notes) {
    const inForce = decision.status === 'accepted' || decision.status === 'superseded';
    for (const old of inForce
      ? replaces.flatMap(referencesIn).flatMap((text) => resolve(text, decision.path))
      : []) {
      successors.set(old, decision.path);
    }
    const [successor] = replacedBy.flatMap((text) => resolve(text, decision.path));
    if (successor) successors.set(decision.path, successor);
  }
  return notes.map(({ decision }) => {
    const supersededBy = successors.get(decision.path);
    return supersededBy ? { ...decision, status: 'superseded', supersededBy } : decision;
  });
}
