import { join, relative } from 'pathe';
import { UserError } from '../../domain/errors';
import { describeProblem } from '../../domain/problem';
import type { Project } from '../../domain/project';
import type { ScannedTask } from '../../domain/task';
import { type Grant, TrustError } from '../../domain/trust';
import { findRepositoryRoot } from '../../repo/git/locate';
import { probeSandbox } from '../../repo/sandbox/probe';
import { QueuePaused } from '../../run/endings';
import type { ProjectAccess } from '../../run/services';
import { exists } from '../../system/files';
import { GUARDRAILS_NOTE } from '../../vault/notes/guardrails';
import { repoFolder, vaultFolder } from '../../vault/scan/folders';
import { LOCAL_NOTE, SETTINGS_NOTE } from '../../vault/scan/rules';
import { basicGrants, grantsFor } from './grants';

export const OWN_FOLDERS = ['contracts', 'flows', 'prompts', 'hidden', 'evals', 'manual', 'auto'];
const OWN_NOTES = [SETTINGS_NOTE, LOCAL_NOTE, GUARDRAILS_NOTE, ...OWN_FOLDERS];

/** Obsidian's default. Without the app there is no way to ask for another. */
export const CONFIG_FOLDER = '.obsidian';

/** Where a project is to run. Finding it runs nothing in the repository. */
export interface Site {
  root: string;
  sandboxed: boolean;
}

export function requireSound({ problems }: Project): void {
  const fatal = problems.find(({ severity }) => severity === 'fatal');
  if (fatal) throw new QueuePaused(describeProblem(fatal), 'Nothing runs or lands until that is corrected.');
}

export async function repositoryRoot({ env }: ProjectAccess, { folder, settings }: Project): Promise<string> {
  const named = repoFolder(folder, settings.repo ?? '.', env);
  const root = await findRepositoryRoot(named);
  if (root) return root;
  const cause = (await exists(named)) ? 'is not in a git repository' : 'does not exist';
  throw new UserError(
    `${named} ${cause}.`,
    'Set `repo` in REINS.md to your repository, or run `git init` there.',
  );
}

export async function siteOf(access: ProjectAccess, project: Project): Promise<Site> {
  const root = await repositoryRoot(access, project);
  return { root, sandboxed: (await probeSandbox(access.env, access.places.home)).works };
}

/** The project's own notes, as paths in the repository. They are in no workspace, and no task may change them. */
export function notePathsOf({ vault }: ProjectAccess, { folder, settings }: Project, root: string): string[] {
  const own = [...OWN_NOTES, settings.tasksFolder, settings.decisionsFolder].map((path) =>
    join(folder, path),
  );
  const config = join(vaultFolder(vault.store), CONFIG_FOLDER);
  return [...own, config]
    .map((path) => relative(root, path))
    .filter((path) => path && !/^(\.\.(\/|$)|\/|\w:)/.test(path));
}

function missingGrants(
  access: ProjectAccess,
  project: Project,
  site: Site,
  tasks: ScannedTask[],
): Promise<Grant[]> {
  return access.trust.missing([
    ...basicGrants(site.root, site.sandboxed),
    ...grantsFor(project, tasks, site.sandboxed),
  ]);
}

export async function requireTrust(
  access: ProjectAccess,
  project: Project,
  site: Site,
  tasks: ScannedTask[],
): Promise<void> {
  const missing = await missingGrants(access, project, site, tasks);
  if (missing.length > 0) throw new TrustError(missing);
}

/** All that the project's unfinished tasks would ask for, so that the user is asked once. */
export async function pendingGrants(access: ProjectAccess): Promise<Grant[]> {
  const project = await access.vault.load();
  requireSound(project);
  return missingGrants(access, project, await siteOf(access, project), await access.vault.pendingTasks());
}
