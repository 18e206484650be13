import { join } from 'pathe';
import * as z from 'zod';
import { hashOf } from '../../domain/hash';
import { parseJson } from '../../domain/json';
import { exists, listFolder, readText, replaceFile } from '../../system/files';
import { withLock } from '../../system/lock';
import { Checkout, rootIn } from './checkout/checkout';
import { wipe } from './checkout/folders';
import { layoutOf } from './checkout/layout';
import { planFor } from './dependencies/dependencies';
import { fillWith } from './dependencies/supply';
import type { Site, WorkspacesOptions } from './site';

export interface HandTree {
  tree: string;
  /** The commit that the checkout was opened at. */
  openedAt: string;
}

/** `text` is the hash of the task's note, by which it is known under another id. */
const ownerSchema = z.object({ project: z.string(), task: z.string(), text: z.string().optional() });
export type Owner = z.infer<typeof ownerSchema>;

export interface OpenCheckout {
  name: string;
  owner: Owner;
  /** Holds `root` and Reins's records of it. */
  folder: string;
  root: string;
}

const recordSchema = z.object({
  commit: z.string(),
  supplied: z.array(z.string()),
  name: z.string().optional(),
  owner: ownerSchema.optional(),
});

const FOLDER = 'by-hand';
const RECORD = 'opened.json';

/** Keeps the commit's objects from git's housekeeping for as long as the checkout is open. */
const refOf = (name: string): string => `by-hand/${hashOf(name)}`;

const folderOf = (site: WorkspacesOptions, name: string): string =>
  join(site.folder, FOLDER, `${name.replace(/[^\w-]+/g, '-').slice(0, 40)}-${hashOf(name).slice(0, 6)}`);

function withFolder<T>(
  site: WorkspacesOptions,
  name: string,
  action: (folder: string) => Promise<T>,
): Promise<T> {
  const folder = folderOf(site, name);
  return withLock(`${folder}.lock`, () => action(folder));
}

/** The user works there outside the sandbox, so it has real copies of the dependencies and a repository. */
export function openByHand(site: Site, name: string, commit: string, owner?: Owner): Promise<string> {
  return withFolder(site, name, async (folder) => {
    if ((await readText(join(folder, RECORD))) !== undefined) return rootIn(folder);
    const checkout = new Checkout(site, folder, await layoutOf(site.repo, commit, site.omit));
    await fillWith(site, checkout, await (await planFor(site, commit)).install(), checkout.root);
    await checkout.provideRepository();
    await site.repo.setRef(refOf(name), commit);
    await replaceFile(
      join(folder, RECORD),
      JSON.stringify({ commit, supplied: checkout.supplied, name, owner }),
    );
    return checkout.root;
  });
}

export async function handTree(site: WorkspacesOptions, name: string): Promise<HandTree | undefined> {
  // Few tasks have one, and the others need no lock.
  if (!(await exists(folderOf(site, name)))) return undefined;
  return withFolder(site, name, async (folder) => {
    const text = await readText(join(folder, RECORD));
    if (text === undefined) return undefined;
    const { commit, supplied } = recordSchema.parse(JSON.parse(text));
    const checkout = new Checkout(site, folder, await layoutOf(site.repo, commit, site.omit));
    checkout.supplied.push(...supplied);
    return { tree: await checkout.snapshot(), openedAt: commit };
  });
}

/** Of all the repository's projects. One whose owner was not recorded is left out. */
export async function openCheckouts(site: WorkspacesOptions): Promise<OpenCheckout[]> {
  const parent = join(site.folder, FOLDER);
  const open: OpenCheckout[] = [];
  for (const entry of await listFolder(parent)) {
    const folder = join(parent, entry.name);
    const text = entry.kind === 'folder' ? await readText(join(folder, RECORD)) : undefined;
    const { name, owner } = recordSchema.safeParse(parseJson(text ?? '')).data ?? {};
    if (name !== undefined && owner) open.push({ name, owner, folder, root: rootIn(folder) });
  }
  return open;
}

export function closeByHand(site: WorkspacesOptions, name: string): Promise<void> {
  return withFolder(site, name, async (folder) => {
    if ((await readText(join(folder, RECORD))) === undefined) return;
    // Without its record, a folder that is half removed is never taken for the user's deletions.
    await wipe(join(folder, RECORD));
    await wipe(folder);
    await site.repo.deleteRefs([refOf(name)]);
  });
}
