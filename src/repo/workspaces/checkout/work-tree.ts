import { join } from 'pathe';
import { exists, fileInfo, makeFolder, readText, remove, setMode, writeFile } from '../../../system/files';
import { platform } from '../../../system/machine';
import { asFields, fieldsOf } from '../../git/command';
import type { Repository } from '../../git/repository';
import { hasPlainParents, inside } from './folders';
import { ruleFor, writeGitFolder } from './git-folder';

const OWNER_READ = 0o400;
const OWNER_RUN = 0o100;
const GIT_TIMEOUT_MS = 600_000;

/** The user's settings hold, but for those that would make git overlook a file. */
const configOver = (userConfig: string): string => `[include]
path = ${JSON.stringify(userConfig)}
[core]
bare = false
sparseCheckout = false
ignoreStat = false
untrackedCache = false
trustctime = true
checkStat = default
longpaths = true`;

/**
 * What `git init` would find out about the file system that holds this new file. The user's settings tell of their
 * checkout's, which may be a Windows drive while the workspace is on Linux.
 */
async function fileSystemSettings(file: string): Promise<string> {
  const [info, ignoreCase] = await Promise.all([
    fileInfo(file),
    exists(file.replace(/\w+$/, (name) => name.toUpperCase())),
  ]);
  const fileMode = !!info && !(info.mode & OWNER_RUN);
  return platform === 'win32' ? '' : `ignoreCase = ${ignoreCase}\nfileMode = ${fileMode}\nsymlinks = true`;
}

/**
 * A folder of files with an index of its own, over the objects of the repository in `source`. The index and the
 * settings lie outside the folder, so git obeys nothing in it but ignore rules, and the repository records nothing.
 */
export class WorkTree {
  constructor(
    private readonly repo: Repository,
    readonly root: string,
    private readonly gitDir: string,
    private readonly source = repo.gitDir,
  ) {}

  git(args: string[], input?: string): Promise<string> {
    const env = {
      GIT_DIR: this.gitDir,
      GIT_WORK_TREE: this.root,
      GIT_OBJECT_DIRECTORY: join(this.source, 'objects'),
    };
    return this.repo.git(args, { cwd: this.root, env, input, timeoutMs: GIT_TIMEOUT_MS });
  }

  /** Leaves exactly the tree's files, and the `kept` paths. */
  async checkOut(tree: string, kept: string[]): Promise<void> {
    const used = await exists(join(this.gitDir, 'HEAD'));
    const exclude = join(this.gitDir, 'info/exclude');
    await writeFile(exclude, (await readText(join(this.source, 'info/exclude'))) ?? '');
    const config = `${configOver(join(this.source, 'config'))}\n${await fileSystemSettings(exclude)}`;
    await Promise.all([
      writeGitFolder(this.gitDir, tree, config),
      makeFolder(this.root),
      // Only the holder of the workspace gets here, so a lock is that of a process that was killed.
      remove(join(this.gitDir, 'index.lock')),
    ]);
    // Cleaning comes first, or files seen through a link that replaced their folder would pass as present.
    if (used) await this.git(['clean', '-ffdxq', ...kept.flatMap((path) => ['-e', ruleFor(path)])]);
    await this.git(['read-tree', '--reset', '-u', tree]);
  }

  /** Files that are neither tracked nor ignored. */
  async untracked(excluded: string[]): Promise<string[]> {
    const rules = excluded.flatMap((path) => ['-x', ruleFor(path)]);
    return fieldsOf(await this.git(['ls-files', '-z', '--others', '--exclude-standard', ...rules]));
  }

  /** Tracked files that may have changed, or are gone. */
  async touched(): Promise<string[]> {
    return fieldsOf(
      await this.git(['diff-files', '-z', '--name-only', '--no-renames', '--ignore-submodules']),
    );
  }

  /** Records these paths as they are now, and gives the tree of the whole index. */
  async record(paths: string[]): Promise<string> {
    const isFile = await Promise.all(paths.map((path) => this.makeReadable(path)));
    const gone = paths.filter((_, index) => !isFile[index]);
    const present = paths.filter((_, index) => isFile[index]);
    if (gone.length > 0) await this.git(['update-index', '--force-remove', '-z', '--stdin'], asFields(gone));
    if (present.length > 0) {
      await this.git(['update-index', '--add', '--replace', '-z', '--stdin'], asFields(present));
    }
    return this.git(['write-tree']);
  }

  /** Gives `false` unless a file or a link is there. */
  private async makeReadable(path: string): Promise<boolean> {
    const file = inside(this.root, path);
    const info = (await hasPlainParents(this.root, path)) ? await fileInfo(file) : undefined;
    if (info?.kind === 'file' && !(info.mode & OWNER_READ)) await setMode(file, info.mode | OWNER_READ);
    return info?.kind === 'file' || info?.kind === 'link';
  }
}
