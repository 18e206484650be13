import type { DiffSize, FileChange, FileDiff, TreeEntry } from '../../domain/change';
import { UserError } from '../../domain/errors';
import { hashOf } from '../../domain/hash';
import { isBinary, toText } from '../../domain/text';
import { type Git, gitFailure } from './command';
import { parseChanges, parseHunks, splitPatch } from './diff-format';
import { commitMemo } from './memo';
import type { Objects } from './objects';
import { MODES, type Trees } from './trees';

interface Comparison {
  files: FileDiff[];
  patch: string;
}

const LIMIT_MB = 10;
const LIMIT = LIMIT_MB * 1024 * 1024;
const RAW = ['diff-tree', '-r', '-z', '--raw', '-M', '-l5000', '--ignore-submodules=none'];
const PATCH = ['-p', '-U3', '--no-ext-diff', '--no-textconv', '--no-color', '--indent-heuristic'];
const BINARY_LINE = /\nBinary files [^\n]* differ\n/;
const TEXT_PART = /\n--- ([^\t\n]*)\t?\n\+\+\+ ([^\t\n]*)[^]*/;

const tooLarge = (): UserError =>
  new UserError(
    `The diff is over the limit of ${LIMIT_MB} MB.`,
    'Split the task, or add generated files to .gitignore.',
  );

/** Compares raw blobs, whatever the configuration and attributes say. Answers are shared: do not alter them. */
export class Diffs {
  private readonly listed = commitMemo<FileChange[]>(100_000, (changes) => changes.length);
  private readonly compared = commitMemo<Comparison>(3 * LIMIT, ({ patch }) => patch.length);

  constructor(
    private readonly git: Git,
    private readonly objects: Objects,
    private readonly trees: Trees,
  ) {}

  async changes(from: string, to: string): Promise<FileChange[]> {
    const pair = await this.treesOf(from, to);
    if (!pair) return [];
    const list = async (): Promise<FileChange[]> => parseChanges(await this.git.run([...RAW, ...pair]));
    return [...(await this.listed.get(pair.join(), list))];
  }

  async compare(from: string, to: string): Promise<Comparison> {
    const pair = await this.treesOf(from, to);
    return pair ? this.compared.get(pair.join(), () => this.read(pair)) : { files: [], patch: '' };
  }

  /** Absent if they are the same. */
  private async treesOf(from: string, to: string): Promise<string[] | undefined> {
    const pair = await Promise.all([this.trees.treeOf(from), this.trees.treeOf(to)]);
    return pair[0] === pair[1] ? undefined : pair;
  }

  private async read(pair: string[]): Promise<Comparison> {
    const { changes, sections } = await this.print(pair);
    void this.listed.get(pair.join(), () => Promise.resolve(changes));
    const whole: Comparison = { files: [], patch: '' };
    for (const [index, change] of changes.entries()) {
      let section = sections[index] ?? '';
      const hidden = BINARY_LINE.test(section);
      const binary =
        (hidden || section.includes('\0')) && (await this.isBinary(change.after ?? change.before));
      if (hidden && !binary) section = await this.asText(pair, change);
      if (binary && !hidden) section = section.replace(TEXT_PART, '\nBinary files $1 and $2 differ\n');
      whole.files.push({ ...change, binary, hunks: parseHunks(section) });
      whole.patch += section;
      if (whole.patch.length > LIMIT) throw tooLarge();
    }
    return whole;
  }

  /** The patch of a text file that an attribute, or its binary past, kept from view. */
  private async asText(pair: string[], { path, before }: FileChange): Promise<string> {
    const paths = [path, before?.path ?? path].map((name) => `:(literal)${name}`);
    const { changes, sections } = await this.print(['--text', ...pair, '--', ...paths]);
    return sections.filter((_, index) => changes[index]?.path === path).join('');
  }

  private async isBinary(entry: TreeEntry | undefined): Promise<boolean> {
    return !!entry && entry.mode !== MODES.submodule && isBinary((await this.objects.read(entry.oid)).bytes);
  }

  /** One process gives both the changes and the part of the patch for each. */
  private async print(subject: string[]): Promise<{ changes: FileChange[]; sections: string[] }> {
    const args = ['-c', 'diff.suppressBlankEmpty=false', ...RAW, ...PATCH, ...subject];
    const output = await this.git.attempt(args, { maxBytes: LIMIT });
    if (output.stdout.length > LIMIT) throw tooLarge();
    if (output.code !== 0) throw gitFailure(args, output);
    const text = toText(output.stdout);
    const end = text.indexOf('\0\0') + 1;
    return { changes: parseChanges(text.slice(0, end)), sections: splitPatch(text.slice(end + 1)) };
  }
}

export function sizeOf(files: FileDiff[]): DiffSize {
  const lines = files.flatMap((file) => file.hunks.flat());
  const count = (kind: string): number => lines.filter((line) => line.kind === kind).length;
  return { files: files.map((file) => file.path), added: count('added'), removed: count('removed') };
}

/** The same for the same edits wherever their lines have moved. Unlike `git patch-id`, whitespace counts. */
export function patchIdOf(files: FileDiff[]): string {
  const essence = files.map(({ before, after, binary, hunks }) => [
    [before?.path, before?.mode, after?.path, after?.mode, binary && after?.oid],
    hunks.map((hunk) => hunk.map(({ kind, text }) => [kind, text])),
  ]);
  return hashOf(essence);
}
