import { cleanPath, isGlob } from '../../domain/paths';
import type { Problem } from '../../domain/problem';
import type { Project } from '../../domain/project';
import { firstFew, toText } from '../../domain/text';
import type { Repository } from '../../repo/git/repository';
import { fieldsOf, LOCAL_ONLY } from '../../repo/git/command';
import type { Services } from '../../run/services';
import type { Vault } from '../../vault/vault';
import { branchTip } from '../queue/branch';
import { notesUnder, readKnowledge } from './knowledge';

/** A note, and the code that it names. */
interface Naming {
  path: string;
  text: string;
  files: string[];
  /** The files in which its symbols would be. */
  tiedTo: string[];
  /** The commit that it tells of. What that deleted is no news. */
  commit?: string;
}

const FILE = /^[^\s:]+\.[a-z]\w{0,9}$/i;
/** A call, or a name in camel or snake case: a plain word could be anything. */
const SYMBOL = /^\w+(?=\(.*\)$)|^(?=\w*([a-z][A-Z]|[a-z]_[a-z]))\w+$/;
/** Bounds the searches of history, and the length of git's command line. */
const MOST_FILES = 300;
const MOST_SYMBOLS = 50;

const spansIn = (text: string): string[] =>
  [...text.matchAll(/`([^`\n]{1,200})`/g)].map(([, span = '']) => span);

async function namings(vault: Vault, { contracts, decisions }: Project): Promise<Naming[]> {
  const standing = [
    ...contracts,
    ...decisions.filter(({ status }) => status === 'accepted' || status === 'proposed'),
  ];
  const own = [...(await notesUnder(vault, 'manual')).map((note) => ({ ...note, files: [] })), ...standing];
  const knowledge = (await readKnowledge(vault)).filter(({ reverted }) => !reverted);
  return [
    ...own.map(({ path, text, files }) => {
      const named = spansIn(text)
        .map((span) => cleanPath(span.replace(/:\d+$/, '')))
        .filter((span) => FILE.test(span));
      return {
        path,
        text,
        files: [...files, ...named].filter((file) => !isGlob(file) && !file.includes('..')),
        tiedTo: files,
      };
    }),
    ...knowledge.map(({ path, files, commit }) => ({ path, text: '', files, tiedTo: [], commit })),
  ];
}

/** What a partial clone lacks of its history is not searched. */
async function logOf(repo: Repository, args: string[], pathspecs: string[]): Promise<string> {
  return toText((await repo.tryGit(['log', ...args, '--', ...pathspecs], LOCAL_ONLY)).stdout);
}

/** The commit that deleted each of these paths. One that never existed is still to come, and is not gone. */
async function deletions(repo: Repository, tip: string, named: string[]): Promise<Map<string, string>> {
  const present = new Set((await repo.files(tip)).map(({ path }) => path));
  const missing = [...new Set(named)].filter((path) => path && !present.has(path)).slice(0, MOST_FILES);
  const deleted = new Map<string, string>();
  if (missing.length === 0) return deleted;
  const options = ['-z', '--no-renames', '--diff-filter=D', '--name-only', '--format=/%H'];
  let commit = '';
  for (const field of fieldsOf(
    await logOf(
      repo,
      [...options, tip],
      missing.map((path) => `:(literal)${path}`),
    ),
  )) {
    const path = field.replace(/^\n/, '');
    if (path.startsWith('/')) commit = path.slice(1);
    else if (!deleted.has(path)) deleted.set(path, commit);
  }
  return deleted;
}

async function isSymbolGone(
  repo: Repository,
  tip: string,
  symbol: string,
  files: string[],
): Promise<boolean> {
  const { code } = await repo.tryGit(['grep', '--quiet', '-Fwe', symbol, tip, '--', ':!*.md']);
  if (code !== 1) return false;
  const search = ['-1', '--no-textconv', '--format=%H', `-S${symbol}`];
  return (await logOf(repo, [...search, tip], files)) !== '';
}

async function warningOn(vault: Vault, path: string, gone: string[]): Promise<Problem> {
  const lines = ((await vault.readNote(path)) ?? '').split('\n');
  const line = Math.max(1, 1 + lines.findIndex((text) => text.includes(gone[0] ?? '')));
  return {
    path,
    line,
    message: `This note names code that is gone: ${firstFew(gone, 5)}. Update it, or delete it.`,
    severity: 'warning',
  };
}

/** Warns of notes that name a file, or a symbol in their own files, which the branch once had and now lacks. */
export async function goneCodeProblems(services: Services): Promise<Problem[]> {
  const { vault, repo } = services;
  const [notes, tip] = await Promise.all([namings(vault, await vault.current()), branchTip(services)]);
  const deleted = await deletions(
    repo,
    tip,
    notes.flatMap(({ files }) => files),
  );
  const problems: Problem[] = [];
  let searches = 0;
  for (const { path, text, files, tiedTo, commit } of notes) {
    const gone = [...new Set(files)].filter((file) => deleted.has(file) && deleted.get(file) !== commit);
    const symbols = tiedTo.length > 0 ? spansIn(text).flatMap((span) => SYMBOL.exec(span)?.[0] ?? []) : [];
    for (const symbol of new Set(symbols)) {
      if (searches++ < MOST_SYMBOLS && (await isSymbolGone(repo, tip, symbol, tiedTo))) gone.push(symbol);
    }
    if (gone.length > 0) problems.push(await warningOn(vault, path, gone));
  }
  return problems;
}
