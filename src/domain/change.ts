import * as z from 'zod';

/** Three commits. Gates judge `base..commit`; what lands is `start..commit`. */
export const changeSchema = z.object({
  /** The branch, with any unlanded dependencies on top. */
  start: z.string(),
  /** `start` with what Reins added for the task: uncommitted tests and new packages. */
  base: z.string(),
  commit: z.string(),
});
export type Change = z.infer<typeof changeSchema>;

export const shortCommit = (commit: string): string => commit.slice(0, 8);

/** The unlanded changes under a change, in the order in which they must land. */
export const stackSchema = z.array(z.object({ task: z.string(), patchId: z.string() }));
export type Stack = z.infer<typeof stackSchema>;

export interface TreeEntry {
  path: string;
  /** Git's mode: `100644`, `100755`, `120000` for a link, `160000` for a submodule. */
  mode: string;
  oid: string;
}

/** One file of a diff. An added file has no `before`, a deleted one no `after`; a rename has two paths. */
export interface FileChange {
  /** The path after the change, or the deleted one. */
  path: string;
  before?: TreeEntry;
  after?: TreeEntry;
}

export interface DiffLine {
  kind: 'same' | 'added' | 'removed';
  text: string;
  oldLine?: number;
  newLine?: number;
}

export interface FileDiff extends FileChange {
  binary: boolean;
  hunks: DiffLine[][];
}

export const diffSizeSchema = z.object({
  files: z.array(z.string()),
  added: z.number(),
  removed: z.number(),
});
export type DiffSize = z.infer<typeof diffSizeSchema>;
