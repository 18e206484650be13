import { toText } from '../../domain/text';
import { exists } from '../../system/files';
import { fieldsOf, type Git, gitFailure } from './command';
import type { Commits } from './commits';
import type { Trees } from './trees';

export interface Replayed {
  /** With conflict markers, if there are conflicts. */
  tree: string;
  conflicts: string[];
}

// Following a renamed folder would put new files where no gate has judged them.
const SETTINGS = ['directoryRenames=false', 'renames=true', 'conflictStyle=merge'];
const MERGE = [
  ...SETTINGS.flatMap((setting) => ['-c', `merge.${setting}`]),
  'merge-tree',
  '--write-tree',
  '-z',
  '--name-only',
  '--no-messages',
];

/** Applies the difference between two commits, and nothing else of their history, to a third. */
export async function replay(
  { git, gitDir, trees, commits }: { git: Git; gitDir: string; trees: Trees; commits: Commits },
  { from, to }: { from: string; to: string },
  onto: string,
): Promise<Replayed> {
  const [base, theirs, ours] = await Promise.all([trees.treeOf(from), trees.treeOf(to), trees.treeOf(onto)]);
  if (ours === base || ours === theirs) return { tree: theirs, conflicts: [] };
  if (theirs === base) return { tree: ours, conflicts: [] };

  // In a shallow clone, git may not see the parent that a commit names.
  const isShallow = await exists(`${gitDir}/shallow`);
  // Two children of `from` have it as their merge base, which git before 2.40 cannot be told.
  const asChild = async (commit: string, tree: string): Promise<string> =>
    !isShallow && commit !== tree && (await commits.read(commit)).parents.join() === from
      ? commit
      : commits.fixed(tree, [from]);
  const args = [...MERGE, ...(await Promise.all([asChild(onto, ours), asChild(to, theirs)]))];
  const output = await git.attempt(args);
  const [tree, ...conflicts] = fieldsOf(toText(output.stdout));
  if (!tree || output.code !== (conflicts.length > 0 ? 1 : 0)) throw gitFailure(args, output);
  return { tree, conflicts };
}
