import type { DiffLine, FileDiff } from '../../domain/change';
import { UserError } from '../../domain/errors';
import { clip } from '../../domain/text';
import { textOf } from '../../gates/files';
import { SPLIT_REASON } from '../planner/names';
import type { Subject } from './finding';

/** Something that the user said about a task's change, or did to it after it had landed. */
export interface Correction {
  /** The same in every scan. */
  key: string;
  task: string;
  at: number;
  text: string;
  path?: string;
}

interface Commit {
  id: string;
  parent: string;
  at: number;
  task: string;
}

const MOST_COMMITS = 200;
/** Later than this, an edit is new work and no correction. */
const SOON_MS = 14 * 24 * 60 * 60 * 1000;
const MOST_FILES = 20;
const MOST_LINES = 12;
const SHORTEST_LINE = 8;
const FORMAT = '--format=%H%n%P%n%ct%n%(trailers:key=Reins-Task,valueonly,separator=%x20)';

/** Oldest first. */
async function recentCommits({ services, commit }: Subject): Promise<Commit[]> {
  const flags = ['-z', `-${MOST_COMMITS}`, '--no-merges', '--reverse', FORMAT];
  const log = await services.repo.git(['log', ...flags, commit, '--']);
  return log.split('\0').flatMap((entry) => {
    const [id = '', parent, seconds, task = ''] = entry.split('\n');
    return parent ? { id, parent, task, at: Number(seconds) * 1000 } : [];
  });
}

async function diffOf(
  { services: { repo }, shelf }: Subject,
  { id, parent, task }: Commit,
): Promise<FileDiff[]> {
  try {
    // A sweeping commit, such as a formatter's, corrects nothing in particular.
    if (!task && (await repo.changes(parent, id)).length > MOST_FILES) return [];
    return (await repo.diff(parent, id)).filter(({ path }) => shelf.entries.has(path));
  } catch (error) {
    if (error instanceof UserError) return [];
    throw error;
  }
}

/** Nothing from a file that holds a secret, since some lines of one are not known for what they are. */
async function editText(
  { services }: Subject,
  { before, after }: FileDiff,
  hunk: DiffLine[],
): Promise<string> {
  const [old = '', next = ''] = await Promise.all(
    [before, after].map((entry) => textOf(services.repo, entry)),
  );
  if ([old, next].some((text) => services.credentials.mask(text) !== text)) return '';
  const changed = hunk.filter(({ kind }) => kind !== 'same').slice(0, MOST_LINES);
  return changed
    .map(({ kind, text }) => `${kind === 'added' ? '+' : '-'} ${clip(text.trim(), 160)}`)
    .join('\n');
}

/** The hunks, in commits that Reins did not make, that replace a line which a landing had just brought. */
async function handEdits(subject: Subject): Promise<Correction[]> {
  const landedBy = new Map<string, Commit>();
  const edits: Correction[] = [];
  let lastLanding = -Infinity;
  for (const commit of await recentCommits(subject)) {
    if (commit.task) lastLanding = commit.at;
    for (const file of commit.at - lastLanding > SOON_MS ? [] : await diffOf(subject, commit)) {
      const { path } = file;
      const keysOf = (hunk: DiffLine[], side: DiffLine['kind']): string[] =>
        hunk.flatMap(({ kind, text }) =>
          kind === side && text.trim().length >= SHORTEST_LINE ? `${path}\n${text.trim()}` : [],
        );
      for (const [index, hunk] of file.hunks.entries()) {
        if (commit.task) for (const key of keysOf(hunk, 'added')) landedBy.set(key, commit);
        const [landing] = commit.task
          ? []
          : keysOf(hunk, 'removed').flatMap((key) => landedBy.get(key) ?? []);
        const text = landing && commit.at - landing.at <= SOON_MS && (await editText(subject, file, hunk));
        if (landing && text)
          edits.push({ key: `${commit.id} ${path} ${index}`, task: landing.task, at: commit.at, path, text });
      }
    }
  }
  return edits;
}

/** A comment is carried from run to run, and counts once. */
function comments({ services }: Subject): Correction[] {
  const all = services.queue.state
    .runs()
    .flatMap(({ task, comments: said, changedAt: at }) =>
      said
        .filter((text) => text !== SPLIT_REASON)
        .map((text) => ({ key: `${task} ${text}`, task, at, text: clip(text, 500) })),
    );
  return [...new Map(all.map((comment) => [comment.key, comment])).values()];
}

/** Oldest first. */
export async function correctionsIn(subject: Subject): Promise<Correction[]> {
  return [...(await handEdits(subject)), ...comments(subject)].sort((a, b) => a.at - b.at);
}
