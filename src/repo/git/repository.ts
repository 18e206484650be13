import type { DiffSize, FileChange, FileDiff, TreeEntry } from '../../domain/change';
import { isBinary } from '../../domain/text';
import type { Environment } from '../../system/machine';
import type { Output } from '../../system/processes';
import { branchOf, storeFiles, uncommittedPaths } from './checkout';
import { Git, type GitOptions } from './command';
import { Commits } from './commits';
import { Diffs, patchIdOf, sizeOf } from './diffs';
import { discover } from './discover';
import { type GrepMatch, type GrepOptions, grepTree } from './grep';
import { Memo } from './memo';
import { Objects } from './objects';
import { branchRef, deleteRefs, listRefs, setRef } from './refs';
import { replay, type Replayed } from './replay';
import { MODES, Trees } from './trees';
import { type FileContent, writeTree } from './write-tree';

const BLOB_CACHE_BYTES = 16 * 1024 * 1024;

/**
 * The user's repository. Commits and trees are ids, and a tree will do wherever only files are read.
 * Paths are relative to `root`. Nothing here alters the checkout, its index or a branch.
 */
export class Repository {
  private readonly command: Git;
  private readonly objects: Objects;
  private readonly trees: Trees;
  private readonly diffs: Diffs;
  private readonly commits: Commits;
  private readonly blobs = new Memo<Uint8Array>(BLOB_CACHE_BYTES, (bytes) => bytes.length + 500);

  private constructor(
    readonly root: string,
    /** The folder that all worktrees share. */
    readonly gitDir: string,
    readonly env: Environment,
  ) {
    this.command = new Git(root, env);
    this.objects = new Objects(this.command);
    this.trees = new Trees(this.objects);
    this.diffs = new Diffs(this.command, this.objects, this.trees);
    this.commits = new Commits(this.command, this.objects);
  }

  static async open(folder: string, env: Environment): Promise<Repository> {
    const { root, gitDir } = await discover(new Git(folder, env));
    return new Repository(root, gitDir, env);
  }

  /** Gives the output without its final newline, and throws an `EnvironmentError` if git fails. */
  git(args: string[], options?: GitOptions): Promise<string> {
    return this.command.run(args, options);
  }

  tryGit(args: string[], options?: GitOptions): Promise<Output> {
    return this.command.attempt(args, options);
  }

  /** Absent when HEAD is detached. */
  currentBranch(): Promise<string | undefined> {
    return branchOf(this.command);
  }

  /** Absent when the branch has no commits yet. */
  async tip(branch: string): Promise<string | undefined> {
    return (await this.objects.find(branchRef(branch)))?.oid;
  }

  /** Stands for "no commits": always the same root commit of the empty tree. It never lands. */
  emptyCommit(): Promise<string> {
    return this.commits.empty();
  }

  /** Git prunes a commit that no ref keeps. */
  async has(commit: string): Promise<boolean> {
    return (await this.objects.find(commit)) !== undefined;
  }

  treeOf(commit: string): Promise<string> {
    return this.trees.treeOf(commit);
  }

  /** The first parent; a root commit has none. */
  async parentOf(commit: string): Promise<string | undefined> {
    return (await this.commits.read(commit)).parents[0];
  }

  async message(commit: string): Promise<string> {
    return (await this.commits.read(commit)).message;
  }

  /** A commit is its own ancestor. */
  isAncestor(older: string, newer: string): Promise<boolean> {
    return this.commits.isAncestor(older, newer);
  }

  files(commit: string): Promise<TreeEntry[]> {
    return this.trees.files(commit);
  }

  entry(commit: string, path: string): Promise<TreeEntry | undefined> {
    return this.trees.entry(commit, path);
  }

  /** The bytes are shared with other callers: do not alter them. */
  readBlob(oid: string): Promise<Uint8Array> {
    return this.blobs.get(oid, async () => (await this.objects.read(oid)).bytes);
  }

  /** A link gives its target; a folder or a submodule gives nothing. */
  async readFile(commit: string, path: string): Promise<Uint8Array | undefined> {
    const entry = await this.entry(commit, path);
    return entry && entry.mode !== MODES.submodule ? this.readBlob(entry.oid) : undefined;
  }

  changes(from: string, to: string): Promise<FileChange[]> {
    return this.diffs.changes(from, to);
  }

  async diff(from: string, to: string): Promise<FileDiff[]> {
    return [...(await this.diffs.compare(from, to)).files];
  }

  async patch(from: string, to: string): Promise<string> {
    return (await this.diffs.compare(from, to)).patch;
  }

  async size(from: string, to: string): Promise<DiffSize> {
    return sizeOf(await this.diff(from, to));
  }

  async patchId(from: string, to: string): Promise<string> {
    return patchIdOf(await this.diff(from, to));
  }

  /** With `sign`, the commit is signed if the user's `commit.gpgsign` asks for it. */
  commitTree(tree: string, parents: string[], message: string, { sign = false } = {}): Promise<string> {
    return this.commits.create(tree, parents, message, sign);
  }

  /** Gives a tree. */
  withFiles(commit: string, files: FileContent[]): Promise<string> {
    return writeTree(this.command, this.trees, commit, files);
  }

  /** Gives the commit's tree with those files as the user's checkout has them, or lacks them. */
  async withCheckoutFiles(commit: string, paths: string[]): Promise<string> {
    if (paths.length === 0) return this.treeOf(commit);
    const known = await Promise.all(paths.map((path) => this.entry(commit, path)));
    const stored = await storeFiles(
      this.command,
      this.gitDir,
      paths,
      known.filter((entry) => !!entry),
    );
    const byPath = new Map(stored.map((entry) => [entry.path, entry]));
    return this.withFiles(
      commit,
      paths.map((path) => ({ path, content: byPath.get(path) })),
    );
  }

  /** `from` must be a commit. */
  replay(change: { from: string; to: string }, onto: string): Promise<Replayed> {
    const { command: git, gitDir, trees, commits } = this;
    return replay({ git, gitDir, trees, commits }, change, onto);
  }

  /** The staged, unstaged and untracked paths of the user's checkout. */
  uncommitted(): Promise<string[]> {
    return uncommittedPaths(this.command);
  }

  /** Searches text files with a Perl-style pattern; a `UserError` says what is wrong with it. */
  async grep(commit: string, pattern: string, options: GrepOptions = {}): Promise<GrepMatch[]> {
    const tree = await this.treeOf(commit);
    const matches = await grepTree(this.command, tree, pattern, options);
    const paths = [...new Set(matches.map(({ path }) => path))];
    const contents = await Promise.all(paths.map((path) => this.readFile(tree, path)));
    const binary = new Set(paths.filter((_, index) => contents[index] && isBinary(contents[index])));
    return matches.filter(({ path }) => !binary.has(path));
  }

  /** Names are relative to `refs/reins/`. */
  setRef(name: string, commit: string): Promise<void> {
    return setRef(this.command, name, commit);
  }

  deleteRefs(names: string[]): Promise<void> {
    return deleteRefs(this.command, names);
  }

  refs(prefix: string): Promise<{ name: string; commit: string }[]> {
    return listRefs(this.command, prefix);
  }

  /** Ends the process that reads objects. It would also end by itself, once idle. */
  close(): Promise<void> {
    return this.objects.close();
  }
}
