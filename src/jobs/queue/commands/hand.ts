import type { Change } from '../../../domain/change';
import { hashOf } from '../../../domain/hash';
import type { HandTree } from '../../../repo/workspaces/by-hand';
import { commitOn } from '../../../run/base';
import { taskHash } from '../../../run/policy';
import type { Services } from '../../../run/services';
import { isOpen } from '../../../state/run-phases';
import { branchTip } from '../branch';
import { changeOfRun } from '../changes';
import { checkoutNames } from './checkout-names';
import { requireNotStranded } from './stranded';

/** `base` is what the checkout's work stands on. `work` holds its edits as they were last seen. */
const handRef = (name: string, part: 'base' | 'work' | ''): string => `hand/${hashOf(name)}/${part}`;

/** A checkout stays where it is when its note is renamed, since an editor may have it open. */
async function checkoutOf(services: Services, task: string): Promise<{ name: string; hand?: HandTree }> {
  const names = checkoutNames(services, task);
  for (const name of names) {
    const hand = await services.workspaces.handTree(name);
    if (hand) return { name, hand };
  }
  return { name: names.at(-1) ?? task };
}

/** The whole change in the task's checkout, unless it has been through the gates as it is now. */
export async function handEdits(services: Services, task: string): Promise<Change | undefined> {
  const { repo, queue } = services;
  const { name, hand } = await checkoutOf(services, task);
  if (!hand) return undefined;
  const refs = new Map((await repo.refs(handRef(name, ''))).map((ref) => [ref.name, ref.commit]));
  const seen = refs.get(handRef(name, 'work'));
  const seeds = queue.state.runs(task).map(({ seed }) => seed?.commit);
  const submitted = seen !== undefined && seeds.includes(seen) ? seen : undefined;
  if (hand.tree === (await repo.treeOf(submitted ?? hand.openedAt))) return undefined;
  const commit = await commitOn(repo, hand.openedAt, hand.tree, `Fix ${task} by hand`);
  await repo.setRef(handRef(name, 'work'), commit);
  const base = refs.get(handRef(name, 'base')) ?? hand.openedAt;
  return { start: base, base, commit };
}

/** Removes the task's checkout, unless it holds edits that no run has taken over. */
export async function closeByHand(services: Services, task: string): Promise<void> {
  const { repo, workspaces } = services;
  const { name, hand } = await checkoutOf(services, task);
  if (!hand || (await handEdits(services, task))) return;
  await workspaces.closeByHand(name);
  await repo.deleteRefs([handRef(name, 'base'), handRef(name, 'work')]);
}

/** A checkout of the task's newest work. One whose edits would not be missed is brought up to date. */
export async function openByHand(services: Services, task: string): Promise<string> {
  const { repo, workspaces, queue, vault } = services;
  const note = await vault.readTask(task).catch(() => undefined);
  if (note) await requireNotStranded(services, [task]);
  const latest = queue.state.latest(task);
  const change = latest && isOpen(latest) ? await changeOfRun(services, latest) : undefined;
  const commit = change?.commit ?? (await branchTip(services));
  const { name, hand } = await checkoutOf(services, task);
  if (hand && hand.tree !== (await repo.treeOf(commit))) {
    const isUntouched = hand.tree === (await repo.treeOf(hand.openedAt));
    const wasBuiltOn = change && latest?.seed;
    if (isUntouched || wasBuiltOn) await closeByHand(services, task);
  }
  if (!(await workspaces.handTree(name))) await repo.setRef(handRef(name, 'base'), change?.base ?? commit);
  return workspaces.openByHand(name, commit, {
    project: vault.store.root,
    task,
    text: note && taskHash(note),
  });
}
