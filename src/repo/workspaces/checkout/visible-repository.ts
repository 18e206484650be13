import { join } from 'pathe';
import { writeFile } from '../../../system/files';
import { STAND_IN_IDENTITY } from '../../git/commits';
import type { Repository } from '../../git/repository';
import { wipe } from './folders';
import { ruleFor, writeGitFolder } from './git-folder';

const IDENTITY = '[user]\nname = Reins\nemail = reins@localhost';

/**
 * Gives `root` a repository with one commit of `tree`, and no history, remotes or stash. It is only for commands:
 * Reins never reads it again.
 */
export async function writeVisibleRepository(
  repo: Repository,
  root: string,
  tree: string,
  ignored: string[],
): Promise<void> {
  const folder = join(root, '.git');
  await wipe(folder);
  await writeGitFolder(folder, tree, IDENTITY);
  await writeFile(join(folder, 'info/exclude'), ignored.map((path) => `${ruleFor(path)}\n`).join(''));
  const env = {
    ...STAND_IN_IDENTITY,
    GIT_DIR: folder,
    GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(join(repo.gitDir, 'objects')),
  };
  const git = (args: string[], input?: string): Promise<string> => repo.git(args, { cwd: root, env, input });
  const commit = await git(['commit-tree', '--no-gpg-sign', '-m', 'Workspace', tree]);
  await Promise.all([
    git(
      ['pack-objects', '--quiet', '--revs', '--window=0', join(folder, 'objects/pack/pack')],
      `${commit}\n`,
    ),
    git(['read-tree', tree]),
    writeFile(join(folder, 'refs/heads/main'), `${commit}\n`),
  ]);
}
