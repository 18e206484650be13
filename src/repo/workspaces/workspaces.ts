import { join } from 'pathe';
import { hashOf } from '../../domain/hash';
import type { PackageRequest } from '../../domain/task';
import { commitMemo } from '../git/memo';
import {
  closeByHand,
  type HandTree,
  handTree,
  openByHand,
  type OpenCheckout,
  openCheckouts,
  type Owner,
} from './by-hand';
import { type Layout, layoutOf } from './checkout/layout';
import { copiedFiles, secretsIn } from './copied-files';
import { addPackages, planFor } from './dependencies/dependencies';
import { Pool } from './pool';
import { pruneInstalls, pruneLogs, pruneSlots } from './prune';
import { type Site, surveySite, type WorkspacesOptions } from './site';
import { type Purpose, Workspace } from './workspace';

/** How many files' entries the remembered layouts may hold together. */
const LAYOUT_CACHE_FILES = 200_000;

/** A repository's workspaces. Any number of processes may use the same folder at once. */
export class Workspaces {
  private readonly pools: Record<Purpose, Pool>;
  private readonly layouts = commitMemo<Layout>(LAYOUT_CACHE_FILES, ({ files }) => files.length);
  private surveyed: Promise<Site> | undefined;

  constructor(private readonly options: WorkspacesOptions) {
    this.pools = {
      work: new Pool(join(options.folder, 'work')),
      check: new Pool(join(options.folder, 'check')),
    };
  }

  /** Exactly that commit, with nothing left from earlier use. An `EnvironmentError` gives the remedy. */
  async acquire(commit: string, purpose: Purpose, signal?: AbortSignal): Promise<Workspace> {
    signal?.throwIfAborted();
    const site = await this.site();
    const slot = await this.pools[purpose].take(commit);
    try {
      return await Workspace.open(
        { site, slot, purpose, layoutOf: (id) => this.layoutOf(id) },
        commit,
        signal,
      );
    } catch (error) {
      await slot.release();
      throw error;
    }
  }

  async use<T>(
    commit: string,
    purpose: Purpose,
    action: (workspace: Workspace) => Promise<T>,
    signal?: AbortSignal,
  ): Promise<T> {
    const workspace = await this.acquire(commit, purpose, signal);
    try {
      return await action(workspace);
    } finally {
      await workspace.release();
    }
  }

  /** Changes when what a check of the commit is given changes: dependencies, copied files or services. */
  async dependencyKey(commit: string): Promise<string> {
    const site = await this.site();
    const [plan, copied] = await Promise.all([planFor(site, commit), copiedFiles(site)]);
    const files = copied.map(({ path, bytes }) => [path, hashOf(bytes)]);
    return hashOf([await plan.key(), files, site.settings().services, site.sandbox.kind]);
  }

  /** Gives a tree with manifest and lockfile updated. Workspaces that declare the packages then get them. */
  async addPackages(commit: string, packages: PackageRequest[], signal?: AbortSignal): Promise<string> {
    return addPackages(await this.site(), commit, packages, signal);
  }

  /** Gives a folder outside the pool, which is never reset or pruned; the same one if it is already open. */
  async openByHand(name: string, commit: string, owner?: Owner): Promise<string> {
    return openByHand(await this.site(), name, commit, owner);
  }

  openCheckouts(): Promise<OpenCheckout[]> {
    return openCheckouts(this.options);
  }

  handTree(name: string): Promise<HandTree | undefined> {
    return handTree(this.options, name);
  }

  closeByHand(name: string): Promise<void> {
    return closeByHand(this.options, name);
  }

  /** The values in `copy_files`, for masking. */
  async copiedSecrets(): Promise<string[]> {
    return secretsIn(await copiedFiles(this.options));
  }

  /** Bounds idle workspaces, installs and command logs on disk. */
  async prune(): Promise<void> {
    const { folder, settings } = this.options;
    const pools = Object.values(this.pools);
    for (const pool of pools) await pruneSlots(pool, settings().parallel);
    await pruneInstalls(folder, pools);
    await pruneLogs(folder);
  }

  /** A failure is not remembered, so that mending the machine needs no restart. */
  private site(): Promise<Site> {
    this.surveyed ??= surveySite(this.options).catch((error: unknown) => {
      this.surveyed = undefined;
      throw error;
    });
    return this.surveyed;
  }

  private layoutOf(commit: string): Promise<Layout> {
    return this.layouts.get(commit, () => layoutOf(this.options.repo, commit, this.options.omit));
  }
}
