import { join } from 'pathe';
import { WorkOrders } from '../context/work-orders';
import { UserError } from '../domain/errors';
import type { Project } from '../domain/project';
import type { ScannedTask } from '../domain/task';
import { Checks } from '../gates/checks';
import { notePathsOf, requireSound, requireTrust, type Site } from '../jobs/setup/admission';
import { CodeIndex } from '../repo/code/code-index';
import { Repository } from '../repo/git/repository';
import { Workspaces } from '../repo/workspaces/workspaces';
import type { ProjectAccess, Services } from '../run/services';
import { repositoryFolder } from '../state/places';
import { makePrivateFolder } from '../system/files';
import { vaultFolder } from '../vault/scan/folders';
import type { EngineOptions } from './engine';

/** Assembles what works on the repository. The caller has seen to it that the repository is trusted. */
export async function connect(
  access: ProjectAccess,
  first: Project,
  site: Site,
  { outlineOf }: Pick<EngineOptions, 'outlineOf'>,
): Promise<Services> {
  const { env, vault, places, credentials } = access;
  const { mask } = credentials;
  const repo = await Repository.open(site.root, env);
  const repoFolder = repositoryFolder(places.home, repo.root);
  // They hold the user's code, and logs that are not masked.
  await Promise.all([places.folder, repoFolder].map(makePrivateFolder));
  const notePaths = notePathsOf(access, first, repo.root);
  // Workspaces act on settings, so they only ever see those that were admitted.
  let admitted = first;
  const workspaces = new Workspaces({
    repo,
    env,
    folder: repoFolder,
    home: places.home,
    sandboxed: site.sandboxed,
    omit: notePaths,
    hide: [vaultFolder(vault.store)],
    settings: () => admitted.settings,
  });
  const code = new CodeIndex(repo, { cacheFolder: join(repoFolder, 'code'), outlineOf });

  async function admit(tasks: ScannedTask[] = []): Promise<Project> {
    const project = await vault.current();
    requireSound(project);
    if (project.settings.repo !== first.settings.repo) {
      throw new UserError('`repo` in REINS.md changed while work was under way.', 'Run the task again.');
    }
    await requireTrust(access, project, site, tasks);
    admitted = project;
    credentials.hide(await workspaces.copiedSecrets());
    return project;
  }

  return {
    ...access,
    repo,
    repoFolder,
    workspaces,
    code,
    notePaths,
    admit,
    sandboxed: site.sandboxed,
    checks: new Checks({ repo, workspaces, cacheFolder: join(repoFolder, 'checks'), mask }),
    orders: new WorkOrders({ repo, code, vault, notePaths, mask }),
  };
}
