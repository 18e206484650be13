import { join } from 'pathe';
import { hashOf } from '../../domain/hash';
import { parseJson } from '../../domain/json';
import { toText } from '../../domain/text';
import { gitFailure, lockNamedIn } from '../../repo/git/command';
import { branchRef } from '../../repo/git/refs';
import type { Repository } from '../../repo/git/repository';
import type { Services } from '../../run/services';
import { remove } from '../../system/files';
import { withLock } from '../../system/lock';
import { type Entry, recordSchema, type TaskRecord } from './record';

const SHARED = 'refs/reins/team/';
const NETWORK_MS = 120_000;
const FETCH = ['fetch', '--quiet', '--prune', '--no-tags', '--no-write-fetch-head', '--refmap='];
const PUSH = ['push', '--quiet', '--atomic', '--no-verify', '--no-follow-tags', '--recurse-submodules=no'];

/** A ref of the remote moves to `to` only if it still stands at `from`, or is still absent. */
export interface RefMove {
  ref: string;
  from: string | undefined;
  to: string;
}

/** One ref for each task. `project` tells apart the projects of one repository. */
export const taskRef = (project: string, task: string): string => SHARED + hashOf([project, task]);

const recordIn = (message: string): TaskRecord | undefined => recordSchema.safeParse(parseJson(message)).data;

/** A git remote, and this device's copy of its refs. The copy is private, so the user's own refs stay as they are. */
export class Remote {
  private readonly copy: string;

  constructor(
    private readonly repo: Repository,
    readonly name: string,
  ) {
    this.copy = `refs/reins/seen/${name}/`;
  }

  /** Where it fetches from, as the user wrote it and as `insteadOf` rewrites it. */
  async addresses(): Promise<string[]> {
    const outputs = await Promise.all([
      this.repo.tryGit(['config', '--get-all', `remote.${this.name}.url`]),
      this.repo.tryGit(['remote', 'get-url', '--', this.name]),
    ]);
    return outputs.map(({ stdout }) => toText(stdout).split('\n')[0] ?? '');
  }

  async fetch(): Promise<void> {
    // Git would take an unknown name for a path.
    await this.repo.git(['remote', 'get-url', '--', this.name]);
    const specs = ['refs/heads/', SHARED].map((folder) => `+${folder}*:${this.copyOf(folder)}*`);
    const args = [...FETCH, '--', this.name, ...specs];
    const output = await this.repo.tryGit(args, { timeoutMs: NETWORK_MS });
    if (output.code === 0) return;
    // Only Reins writes the copy, so a lock that outlasts git's wait for it was left by a kill.
    const lock = lockNamedIn(output);
    if (!lock?.includes(`/${this.copy}`)) throw gitFailure(args, output);
    await remove(lock);
    await this.fetch();
  }

  /** The branch as it was last seen. */
  async tip(branch: string): Promise<string | undefined> {
    const { code, stdout } = await this.repo.tryGit([
      'rev-parse',
      '--quiet',
      '--verify',
      this.copyOf(branchRef(branch)),
    ]);
    return code === 0 ? toText(stdout).trim() : undefined;
  }

  /** The tasks' refs as they were last seen, by their names on the remote. */
  async entries(): Promise<Map<string, Entry>> {
    const folder = this.copyOf(SHARED);
    const listing = await this.repo.git([
      'for-each-ref',
      '--format=%(objectname) %(refname) %(subject)',
      folder,
    ]);
    return new Map(
      [...listing.matchAll(/^(\w+) (\S+) ([^\n]*)/gm)].map(([, stamp = '', ref = '', message = '']) => [
        SHARED + ref.slice(folder.length),
        { stamp, record: recordIn(message) },
      ]),
    );
  }

  /** How many commits a push of this one would publish. */
  async unpublished(commit: string): Promise<number> {
    return Number(await this.repo.git(['rev-list', '--count', commit, '--not', `--glob=${this.copy}*`]));
  }

  /** Gives the stamp. A change is the record's parent, and so travels with it. */
  async store(record: TaskRecord): Promise<string> {
    const tree = await this.repo.treeOf(await this.repo.emptyCommit());
    return this.repo.commitTree(tree, 'commit' in record ? [record.commit] : [], JSON.stringify(record));
  }

  /** Makes all the moves or none, and gives git's complaint if it made none. */
  async push(moves: RefMove[]): Promise<Error | undefined> {
    const leases = moves.map(({ ref, from = '' }) => `--force-with-lease=${ref}:${from}`);
    const specs = moves.map(({ ref, to }) => `${to}:${ref}`);
    const args = [...(await this.pushSettings()), ...PUSH, ...leases, '--', this.name, ...specs];
    const output = await this.repo.tryGit(args, { timeoutMs: NETWORK_MS });
    if (output.code !== 0) return gitFailure(args, output);
    const input = moves.map(({ ref, to }) => `update ${this.copyOf(ref)} ${to}\n`).join('');
    // The push stands whatever becomes of the copy, which the next fetch mends.
    await this.repo.tryGit(['update-ref', '--stdin'], { input });
    return undefined;
  }

  private async pushSettings(): Promise<string[]> {
    const signs = await this.repo.tryGit(['config', '--type=bool', 'push.gpgSign']);
    return [
      `remote.${this.name}.mirror=false`,
      // A push also moves the ref that tracks its target. In a mirror, that is the user's own branch.
      `remote.${this.name}.fetch=^refs/heads/*`,
      // Few servers take signed pushes.
      ...(toText(signs.stdout).trim() === 'true' ? ['push.gpgSign=if-asked'] : []),
    ].flatMap((setting) => ['-c', setting]);
  }

  private copyOf(ref: string): string {
    return this.copy + ref.replace(/^refs\/(reins\/)?/, '');
  }
}

/** The processes of a device take turns at its copy of the remote's refs. */
export const withRemoteLock = <T>({ repoFolder }: Services, action: () => Promise<T>): Promise<T> =>
  withLock(join(repoFolder, 'remote.lock'), action);
