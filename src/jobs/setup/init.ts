import { relative } from 'pathe';
import { UserError } from '../../domain/errors';
import { FORMAT } from '../../domain/settings';
import { parseModel } from '../../models/providers';
import { findRepositoryRoot } from '../../repo/git/locate';
import { detectCommands } from '../../repo/workspaces/detect';
import { exists } from '../../system/files';
import { GUARDRAILS_NOTE } from '../../vault/notes/guardrails';
import { noteText } from '../../vault/notes/write';
import { LOCAL_NOTE, SETTINGS_NOTE } from '../../vault/scan/rules';
import type { NoteStore } from '../../vault/store';
import { OWN_FOLDERS } from './admission';
import conventions from './templates/conventions.md';
import forbidden from './templates/forbidden.md';
import starter from './templates/starter.md';

/** What a folder of notes holds. */
const NO_CODE = /\.(md|canvas|base|png|jpe?g|gif|webp|svg|pdf)$|\/(\.gitkeep|\.DS_Store|Thumbs\.db)$/i;

interface InitOptions {
  /** A folder of the repository. */
  repo: string;
  model?: string;
  /** Adds a first task to try. */
  starter?: boolean;
}

export interface Initialised {
  created: string[];
  /** The detected commands, by their keys in REINS.md. */
  commands: Record<string, string>;
}

export async function detectedKeys(root: string): Promise<Record<string, string>> {
  const { setupCmd, typecheckCmd, lintCmd, testCmd } = await detectCommands(root);
  const keys = { setup_cmd: setupCmd, typecheck_cmd: typecheckCmd, lint_cmd: lintCmd, test_cmd: testCmd };
  return Object.fromEntries(
    Object.entries(keys).flatMap(([key, command]) => (command ? [[key, command]] : [])),
  );
}

export const isProject = async (store: NoteStore): Promise<boolean> =>
  (await store.readBytes(SETTINGS_NOTE)) !== undefined;

/** A project's folders are kept out of workspaces, so code that lives in one would go missing. */
async function requireFreeFolders(store: NoteStore): Promise<void> {
  for (const folder of [...OWN_FOLDERS, 'tasks', 'decisions']) {
    const code = (await store.list(folder)).find(({ path }) => !NO_CODE.test(path));
    if (!code) continue;
    throw new UserError(
      `A project here would take ${folder}/ for its notes, but that holds ${code.path}.`,
      'Give the project a folder of its own, such as `reins init --vault reins`.',
    );
  }
}

/** Says whether .gitignore is new. One that exists gains a line. */
async function ignoreLocalSettings(store: NoteStore): Promise<boolean> {
  if (await store.create('.gitignore', `${LOCAL_NOTE}\n`)) return true;
  await store.update('.gitignore', (text) => {
    if (text.split(/\r?\n/).includes(LOCAL_NOTE)) return text;
    const end = text.includes('\r\n') ? '\r\n' : '\n';
    return `${text}${/(^|\n)$/.test(text) ? '' : end}${LOCAL_NOTE}${end}`;
  });
  return false;
}

/** Creates a project in the store's folder. It overwrites nothing. */
export async function initProject(
  store: NoteStore,
  { repo, model, starter: withStarter }: InitOptions,
): Promise<Initialised> {
  const root = await findRepositoryRoot(repo);
  if (!root) {
    throw new UserError(
      `${repo} ${(await exists(repo)) ? 'is not in a git repository' : 'does not exist'}.`,
      'Name your repository (`reins init --repo DIR`), or run `git init` there.',
    );
  }
  if (await isProject(store)) {
    throw new UserError(`${store.root} is a project already.`, 'Edit its REINS.md.');
  }
  if (model) parseModel(model);
  const path = relative(store.root, root);
  const isInside = /^[./]*$/.test(path);
  if (isInside) await requireFreeFolders(store);
  const commands = await detectedKeys(root);
  const starterKeys = { allowed_files: ['OVERVIEW.md'], verify_cmd: 'test -s OVERVIEW.md' };
  const notes = {
    [GUARDRAILS_NOTE]: forbidden,
    'tasks/overview.md': withStarter ? noteText(starterKeys, starter) : undefined,
    [SETTINGS_NOTE]: noteText(
      { format: FORMAT, repo: isInside ? undefined : path, model, ...commands },
      conventions,
    ),
  };
  const created: string[] = [];
  for (const [name, text] of Object.entries(notes))
    if (text && (await store.create(name, text))) created.push(name);
  if (await ignoreLocalSettings(store)) created.push('.gitignore');
  return { created, commands };
}
