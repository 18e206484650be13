import { fileBlock } from '../../context/code/excerpt';
import { activity, historyOf } from '../../context/code/history';
import type { AskModel } from '../../domain/model';
import { clip, oneLine } from '../../domain/text';
import { countTokens } from '../../domain/tokens';
import { SETTINGS_NOTE } from '../../vault/scan/rules';
import starter from '../setup/templates/conventions.md';
import builtInPrompt from './conventions.md';
import { findingOf, type ScanFinding, type Subject } from './finding';

const LINES_OF_A_FILE = 120;
const MOST_CONVENTIONS = 60;
const CITATION = /^\W*(\d+)\W+?`?([^\s`][^`]*?):(\d+)(?:-\d+)?`?[\s:,-]*(.*)$/;

/** Each item or paragraph. The line that `init` writes says nothing that a scan could check. */
function conventionsIn(text: string): string[] {
  return text
    .replace(/^#+ .*$/gm, '')
    .split(/\n\s*\n|\n(?=(?:[-*+]|\d+\.) )/)
    .map((item) => clip(oneLine(item).replace(/^([-*+]|\d+\.) /, ''), 400))
    .filter((item) => !starter.includes(item))
    .slice(0, MOST_CONVENTIONS);
}

/** The top of each file that was worked on last, since that is where a project drifts. */
async function sampleOf(
  { services, commit, shelf, maintained }: Subject,
  tokens: number,
): Promise<Map<string, string[]>> {
  const recent = activity(await historyOf(services.repo, commit));
  const sample = new Map<string, string[]>();
  let room = tokens;
  for (const path of maintained.toSorted((a, b) => (recent.get(b) ?? 0) - (recent.get(a) ?? 0))) {
    const lines = ((await shelf.text(path)) ?? '').split('\n', LINES_OF_A_FILE);
    const numbered = lines.map((line, index) => `${index + 1} ${clip(line, 160)}`);
    room -= countTokens(path + numbered.join('\n')) + 10;
    if (room < 0) break;
    sample.set(path, numbered);
  }
  return sample;
}

/** A citation counts only if it names a line that was sent. */
export async function conventionFindings(
  subject: Subject,
  ask: AskModel,
  tokens: number,
): Promise<ScanFinding[]> {
  const { conventions, prompts } = subject.project;
  const items = conventionsIn(subject.services.credentials.mask(conventions));
  const sample = items.length > 0 ? await sampleOf(subject, tokens) : new Map<string, string[]>();
  if (sample.size === 0) return [];
  const question = [
    items.map((item, index) => `${index + 1}. ${item}`).join('\n'),
    ...[...sample].map(([path, lines]) => fileBlock(path, lines.join('\n'))),
  ];
  const answer = await ask(prompts.conventions ?? builtInPrompt, question.join('\n\n'));
  const cited = answer.split('\n').flatMap((text) => {
    const [, number, path = '', line, why = ''] = CITATION.exec(text.trim()) ?? [];
    const item = items[Number(number) - 1];
    return item && sample.get(path)?.[Number(line) - 1] ? { item, path, line: Number(line), why } : [];
  });
  return [...Map.groupBy(cited, ({ item }) => item)].map(([item, breaches]) =>
    findingOf('convention', item, {
      title: `The code does not follow: ${clip(item, 160)}`,
      details: breaches.map(({ path, line, why }) => `${path}:${line}: ${clip(why, 200)}`),
      places: breaches.map(({ path, line }) => ({ path, line })),
      note: SETTINGS_NOTE,
      remedy: {
        type: 'task',
        title: `Follow the convention: ${clip(item, 60)}`,
        goal: `Make this code follow the convention: ${item}`,
      },
    }),
  );
}
