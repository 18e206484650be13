import { dirname } from 'pathe';
import { type Clues, followersIn, identifiersIn } from '../../context/clues';
import { fileBlock } from '../../context/code/excerpt';
import { FileFinder, isCode } from '../../context/code/finder';
import { mentionsIn } from '../../context/code/mentions';
import { sliceAskedFor, sliceExample, sliceReference } from '../../context/code/slice';
import { SourceFile } from '../../context/code/source-file';
import { Draft, type Section } from '../../context/draft';
import { headed } from '../../context/instructions';
import { UserError } from '../../domain/errors';
import { isTestPath, isWithin, matcherOf } from '../../domain/paths';
import { asMeant, clip } from '../../domain/text';
import { isCommonWord, termsOf } from '../../vault/search/terms';
import { fileMap, within } from './file-map';
import type { Goal, Ground } from './ground';
import { notesFor } from './survey-notes';
import { commandsText, exportsIn, goalText, manifestDigest } from './survey-texts';

const WINDOW_SHARE = 0.45;
/** Tokens for each part. The goal and the rules always go whole. */
const ROOM = {
  entry: 300,
  exports: 900,
  map: 1500,
  manifest: 400,
  best: 2600,
  named: 1400,
  likely: 600,
  readme: 400,
  test: 400,
  read: 3000,
};
const MOST_FILES = 3;
const MOST_NAMED = 6;
const MOST_OUTLINED = 12;
/** Where a package lists what it offers, so that a new name often has to be added there. */
const ENTRY = /(^|\/)(index\.[jt]s|__init__\.py|lib\.rs|mod\.rs)$/;
const README = /^readme(\.\w+)?$/i;
const MOST_READ = 6;
/** A file that scores less than this share of the best is only listed. */
const CLOSE_ENOUGH = 0.5;
const LITERAL = /(?<![\w-])(?:\w{3,40}:|--[\w-]{3,40})/g;
const MOST_QUOTED = 3;
const MANIFESTS = ['package.json', 'pyproject.toml', 'Cargo.toml', 'go.mod'];

function cluesOf({ text }: Goal): Clues {
  const words = [...identifiersIn(text)].filter((word) => !isCommonWord(word));
  return {
    request: text,
    failure: '',
    names: new Set(words.filter((word) => /.[A-Z_]/.test(word) || text.includes(`\`${word}`))),
    words: new Set(words),
    terms: new Map(termsOf(text).map((term) => [term, 1])),
    followers: followersIn(termsOf(text)),
  };
}

/** The lines of code that hold a scheme or a flag of the goal, such as `data:`. As a word it would say little. */
function linesQuoted({ path, lines, comments }: SourceFile, goal: string): number[] {
  if (!isCode(path) || isTestPath(path)) return [];
  return (goal.match(LITERAL) ?? []).flatMap((literal) => {
    // With a space after it, it is a key or a parameter.
    const pattern = new RegExp(`(?<![\\w-])${literal}(?![\\s:]|$)`);
    const found = lines.flatMap((text, at) => (pattern.test(text) && !comments.has(at + 1) ? at + 1 : []));
    return found.length <= MOST_QUOTED ? found : [];
  });
}

/** The first request of a plan, and any files that the model then asks for. */
export class Survey {
  private readonly draft: Draft;
  private readonly clues: Clues;

  constructor(
    private readonly ground: Ground,
    private readonly window: number,
  ) {
    this.draft = new Draft(Math.floor(window * WINDOW_SHARE), ground.services.credentials.mask);
    this.clues = cluesOf(ground.goal);
  }

  async opening(): Promise<string> {
    const { shelf } = this.ground;
    this.pinRules();
    const { all, named, likely, next } = await this.ranked();
    this.offer('reference', headed('Files', fileMap(all, Math.min(ROOM.map, this.draft.room / 3))));
    for (const text of notesFor(this.ground, this.clues, likely)) this.offer('notes', text);
    for (const path of MANIFESTS) {
      const text = await shelf.text(path);
      if (text) this.offer('reference', fileBlock(path, clip(manifestDigest(path, text), ROOM.manifest * 3)));
    }
    for (const path of likely)
      this.offer('code', await this.likelyFile(path, path === likely[0], named.includes(path)));
    const readme = all.find((path) => README.test(path) && !likely.includes(path));
    if (readme) this.offer('reference', await this.excerpt(readme, ROOM.readme));
    const entry = all.find(
      (path) => ENTRY.test(path) && isWithin(likely[0] ?? '', dirname(path)) && !likely.includes(path),
    );
    if (entry) this.offer('code', await this.excerpt(entry, ROOM.entry), ROOM.entry * 1.2);
    this.offer(
      'code',
      headed('Exports of other files', await this.exportsOf(next.filter((path) => path !== entry))),
    );
    const test = all.find(
      (path) => isTestPath(path) && isCode(path) && /test|spec/.test(path.replace(/.*\//, '')),
    );
    const example = test && (await this.excerpt(test, ROOM.test, sliceExample));
    if (example) this.offer('code', `How a test is written:\n${example}`);
    return this.draft.finish().opening;
  }

  async files(paths: string[]): Promise<string> {
    const asked = paths.slice(0, MOST_READ);
    const allowance = Math.min(ROOM.read, (this.window * (0.7 - WINDOW_SHARE)) / asked.length);
    const shown = asked.map(
      async (path) => (await this.excerpt(path, allowance)) || `${path} cannot be read.`,
    );
    return (await Promise.all(shown)).join('\n\n');
  }

  private offer(section: Section, text: string, most?: number): boolean {
    return this.draft.offer({ section, text, label: section, reason: '' }, most);
  }

  private pinRules(): void {
    const { project, goal } = this.ground;
    const pin = (section: Section, text: string): void =>
      this.draft.pin({ section, text, label: '', reason: '' });
    pin('task', headed("The project's commands", commandsText(this.ground)));
    pin('task', headed('Conventions', asMeant(project.conventions)));
    pin('task', headed('Forbidden', asMeant(project.guardrails.text)));
    pin('now', goalText(goal));
    if (this.draft.room >= 0) return;
    throw new UserError(
      `The goal and the project's rules are ${-this.draft.room} tokens too long for the model's window of ${this.window}.`,
      'Plan a part of it, or choose a model with a larger window.',
    );
  }

  private async ranked(): Promise<Record<'all' | 'named' | 'likely' | 'next', string[]>> {
    const { services, shelf, commit, goal } = this.ground;
    const query = { clues: this.clues, commit, imported: new Set<string>() };
    const leads = await new FileFinder(services.repo).rank([...shelf.entries.values()], query);
    const allowed = leads.map(({ path }) => path).filter(matcherOf(goal.split?.task.allowedFiles ?? []));
    const sources = leads.filter(({ path }) => isCode(path) && !isTestPath(path));
    const close = sources.filter(({ score }) => score >= (sources[0]?.score ?? 0) * CLOSE_ENOUGH);
    const named = [...mentionsIn(goal.text, shelf.entries.keys()).keys(), ...allowed];
    const likely = [...new Set([...named, ...close.map(({ path }) => path)])].slice(
      0,
      Math.min(MOST_NAMED, Math.max(MOST_FILES, named.length)),
    );
    return {
      named,
      likely,
      next: sources.map(({ path }) => path).filter((path) => !likely.includes(path)),
      all: [...new Set([...named, ...leads.map(({ path }) => path), ...shelf.entries.keys()])],
    };
  }

  private async exportsOf(paths: string[]): Promise<string> {
    const { services, commit } = this.ground;
    const outlines = await (await services.code.tree(commit)).outlines(paths.slice(0, MOST_OUTLINED));
    const lines = [...outlines].flatMap(([path, { symbols }]) => {
      const told = exportsIn(symbols);
      return told.length > 0
        ? clip(services.credentials.mask(`${path}: ${told.join('; ')}`), ROOM.exports)
        : [];
    });
    return within(ROOM.exports, lines).join('\n');
  }

  /** A runner-up is often a chance match, so it shows only what bears on the goal. */
  private likelyFile(path: string, isBest: boolean, isNamed: boolean): Promise<string> {
    const room = Math.min(isBest ? ROOM.best : isNamed ? ROOM.named : ROOM.likely, this.draft.room / 2);
    return this.excerpt(path, room, isBest || isNamed ? sliceAskedFor : sliceReference);
  }

  private async excerpt(path: string, allowance: number, slice = sliceAskedFor): Promise<string> {
    const { services, shelf } = this.ground;
    const [entry, text] = [shelf.entries.get(path), await shelf.text(path)];
    if (!entry || text === undefined) return '';
    const file = new SourceFile(path, text, await services.code.outline(entry));
    const excerpt = slice(file, {
      clues: this.clues,
      lines: linesQuoted(file, this.clues.request),
      used: new Set(),
      allowance,
    });
    return fileBlock(path, excerpt.text(!isTestPath(path)));
  }
}
