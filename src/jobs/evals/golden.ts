import * as z from 'zod';
import { UserError } from '../../domain/errors';
import { gateResultSchema } from '../../domain/finding';
import { isWithin } from '../../domain/paths';
import { describeProblem } from '../../domain/problem';
import type { Task } from '../../domain/task';
import type { Repository } from '../../repo/git/repository';
import { Keys } from '../../vault/notes/keys';
import { withoutMd } from '../../vault/notes/links';
import { Note } from '../../vault/notes/note';
import { matching, paths } from '../../vault/notes/values';
import { Vault } from '../../vault/vault';
import { readSaved } from './saved';

export const GOLDEN_FOLDER = 'evals';

const commitId = matching(/^[0-9a-f]{7,64}$/i, 'must be the id of a commit.');
const goldenKeys = new Keys({ base: commitId, reference: commitId, joined_tests: paths });

const savedStepsSchema = z.array(
  z.object({
    step: z.string(),
    /** The files that differed from the base when it began. One with no text was deleted. */
    before: z.array(z.object({ path: z.string(), text: z.string().optional() })),
    output: z.string(),
    files: z.array(z.string()),
    checks: z.array(gateResultSchema).optional(),
  }),
);
export type SavedStep = z.infer<typeof savedStepsSchema>[number];

export const stepsPath = (note: string): string => `${withoutMd(note)}.steps.json`;

/** A task with the commit that it starts from, and the change that once did it. */
export interface Golden {
  task: Task;
  base: string;
  reference?: string;
  /** Tests that were written before the task ran, and landed with it. */
  joined: string[];
  steps: SavedStep[];
}

/**
 * The project as an eval sees it. Its tasks are the golden ones, it cannot be written, and `auto/` is gone
 * from it, because that remembers how they were solved.
 */
export async function goldenVault(vault: Vault): Promise<Vault> {
  const { store } = vault;
  const { tasksFolder } = await vault.settings();
  const isSeen = (path: string): boolean => !isWithin(path, 'auto') && !isWithin(path, tasksFolder);
  const refuse = (path: string): Promise<never> =>
    Promise.reject(new Error(`An eval may not write ${path}.`));
  return new Vault({
    root: store.root,
    vaultPath: store.vaultPath,
    create: refuse,
    write: refuse,
    update: refuse,
    list: async (folder) =>
      (await store.list(folder === tasksFolder ? GOLDEN_FOLDER : folder)).filter(({ path }) => isSeen(path)),
    listVault: async () => (await store.listVault()).filter(isSeen),
    readBytes: async (path) => (isSeen(path) ? store.readBytes(path) : undefined),
  });
}

async function commitNamed(repo: Repository, id: string, path: string): Promise<string> {
  return repo.git(['rev-parse', '--verify', '--quiet', `${id}^{commit}`]).catch(() => {
    throw new UserError(
      `${path} names the commit ${id}, which the repository does not have.`,
      'Fetch its whole history, or delete that note.',
    );
  });
}

export async function readGolden(vault: Vault, repo: Repository, id: string): Promise<Golden> {
  const task = await vault.readTask(id);
  const { path } = task;
  const note = new Note(path, (await vault.readNote(path)) ?? '', 'error');
  const { base, reference, joined_tests: joined = [] } = goldenKeys.read(note).values;
  const [problem] = note.problems;
  if (problem) throw new UserError(describeProblem(problem), 'Fix the note, then try again.');
  if (!base)
    throw new UserError(`${path} has no \`base\`.`, 'Set it to the commit that the task starts from.');
  return {
    task: { ...task, dependsOn: [] },
    base: await commitNamed(repo, base, path),
    reference: reference && (await commitNamed(repo, reference, path)),
    joined,
    steps: (await readSaved(vault, stepsPath(path), savedStepsSchema)) ?? [],
  };
}
