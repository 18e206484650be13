import { Shelf } from '../../context/shelf';
import type { Rule } from '../../domain/project';
import { isBinary, toText } from '../../domain/text';
import { forbiddenImports, wordsOfBreach } from '../../gates/code/import-rules';
import { linesBreaking, pathsOfRule, reachOf } from '../../gates/diff/forbidden';
import { commandsIn, programOf } from '../../gates/shell/words';
import { isOwnFile } from '../../repo/code/source-tree';
import { fieldsOf, IN_UTF8 } from '../../repo/git/command';
import type { Services } from '../../run/services';
import { pacer } from '../../system/pace';
import { type Place, placeAt } from './place';

export interface Matches {
  places: Place[];
  /** The search stopped at its limit. */
  more: boolean;
}

export interface Search {
  services: Services;
  commit: string;
  shelf: Shelf;
  signal?: AbortSignal;
}

const MOST_PLACES = 200;
const PARSED_AT_ONCE = 100;
const PREFILTER_MS = 20_000;

export async function searchOf(services: Services, commit: string, signal?: AbortSignal): Promise<Search> {
  const { repo, notePaths, credentials } = services;
  return {
    services,
    commit,
    signal,
    shelf: await Shelf.open({ repo, notePaths, mask: credentials.mask }, commit),
  };
}

/** Git finds the files that hold every pattern. Where it cannot read one, all files are worth reading. */
async function candidates(
  { services, commit, shelf, signal }: Search,
  syntax: string,
  patterns: string[],
): Promise<string[]> {
  if (patterns.length === 0) return [...shelf.entries.keys()];
  const options = { ...IN_UTF8, input: patterns.join('\n'), signal, timeoutMs: PREFILTER_MS };
  const { code, stdout, timedOut } = await services.repo.tryGit(
    ['grep', '-lz', '-a', '--no-color', '--all-match', syntax, '-f', '-', commit, '--'],
    options,
  );
  const found = fieldsOf(toText(stdout)).map((name) => name.slice(commit.length + 1));
  return code > 1 || timedOut ? [...shelf.entries.keys()] : found;
}

async function* linesOfRule(search: Search, rule: Rule): AsyncGenerator<Place[]> {
  const { services, shelf, signal } = search;
  const paths = await (rule.kind === 'pattern'
    ? candidates(search, '-P', [`(*ANYCRLF)${rule.value}`])
    : candidates(search, '-F', [programOf(commandsIn(rule.value)[0]?.[0])]));
  for (const path of paths.filter(reachOf(rule))) {
    const entry = shelf.entries.get(path);
    const bytes = entry && isOwnFile(entry) && (await services.repo.readBlob(entry.oid));
    if (!bytes || isBinary(bytes)) continue;
    const lines = toText(bytes)
      .replace(/\r?\n$/, '')
      .split(/\r?\n/)
      .map((text, index) => ({ path, line: index + 1, text }));
    const breaking = await linesBreaking({ repo: services.repo, signal }, rule, lines);
    yield breaking.map(({ line }) => ({ path, line }));
  }
}

async function* importsOfRule(search: Search, rule: Rule): AsyncGenerator<Place[]> {
  const { services, commit, shelf } = search;
  const tree = await services.code.tree(commit);
  const found = await candidates(search, '-Fi', wordsOfBreach(tree, rule));
  const paths = found.filter((path) => shelf.entries.has(path)).filter(reachOf(rule));
  while (paths.length > 0) {
    for (const [path, outline] of await tree.outlines(paths.splice(0, PARSED_AT_ONCE))) {
      const locations = forbiddenImports(tree, path, outline, rule).map(({ finding }) => finding.location);
      yield [...new Set(locations)].map(placeAt);
    }
  }
}

function placesOfRule(search: Search, rule: Rule): AsyncIterable<Place[]> | Place[][] {
  if (rule.kind === 'prose') return [];
  if (rule.kind === 'import') return importsOfRule(search, rule);
  if (rule.kind === 'pattern' || rule.kind === 'command') return linesOfRule(search, rule);
  const covered = search.shelf.all.map(({ path }) => path).filter(pathsOfRule(rule));
  return [covered.map((path) => ({ path }))];
}

/** What an exact rule matches in a commit, by the gates' own tests. Notes and vendored code are left out. */
export async function matchesOf(search: Search, rule: Rule): Promise<Matches> {
  const pace = pacer();
  let places: Place[] = [];
  for await (const found of placesOfRule(search, rule)) {
    search.signal?.throwIfAborted();
    places = places.concat(found);
    if (places.length > MOST_PLACES) return { places: places.slice(0, MOST_PLACES), more: true };
    await pace();
  }
  return { places, more: false };
}
