import { UserError } from '../../domain/errors';
import { toText } from '../../domain/text';
import type { Environment } from '../../system/machine';
import { type Git, gitFailure } from './command';
import { commitMemo } from './memo';
import type { Objects } from './objects';
import { isId } from './trees';

const both = (key: string, value: string): Environment => ({
  [`GIT_AUTHOR_${key}`]: value,
  [`GIT_COMMITTER_${key}`]: value,
});

export const STAND_IN_IDENTITY: Environment = {
  ...both('NAME', 'Reins'),
  ...both('EMAIL', 'reins@localhost'),
};
const FIXED_IDENTITY = { ...STAND_IN_IDENTITY, ...both('DATE', '2000-01-01T00:00:00Z') };
const COMMIT_TREE = ['-c', 'user.useConfigOnly=true', '-c', 'i18n.commitEncoding=UTF-8', 'commit-tree'];
const NO_IDENTITY = /identity unknown|empty ident|auto-detection is disabled/;

const parentArgs = (parents: string[]): string[] => parents.flatMap((parent) => ['-p', parent]);

/** Makes commits, and answers questions about their ancestry. */
export class Commits {
  private readonly ancestry = commitMemo<boolean>();
  private emptyId?: string;
  private identity?: Environment;

  constructor(
    private readonly git: Git,
    private readonly objects: Objects,
  ) {}

  async create(tree: string, parents: string[], message: string, sign: boolean): Promise<string> {
    const signed = sign && (await this.git.ask(['config', '--type=bool', 'commit.gpgsign'])) === 'true';
    const args = [...COMMIT_TREE, signed ? '-S' : '--no-gpg-sign', ...parentArgs(parents), tree];
    const input = `${message.replaceAll('\0', '').trimEnd()}\n`;
    // A commit that may land asks again, since the user may have given their name meanwhile.
    if (sign) this.identity = undefined;
    let output = await this.git.attempt(args, { input, env: this.identity });
    if (output.code !== 0 && NO_IDENTITY.test(output.stderr)) {
      this.identity = STAND_IN_IDENTITY;
      output = await this.git.attempt(args, { input, env: STAND_IN_IDENTITY });
    }
    if (output.code === 0) return toText(output.stdout).trim();
    if (!signed) throw gitFailure(args, output);
    throw new UserError(
      `git could not sign the commit: ${output.stderr.trim()}`,
      'Unlock your signing key, or turn off `commit.gpgsign`.',
    );
  }

  /** A commit for Reins's own use, whose id follows from its tree and parents alone. */
  fixed(tree: string, parents: string[]): Promise<string> {
    const args = [...COMMIT_TREE, '--no-gpg-sign', ...parentArgs(parents), tree];
    return this.git.run(args, { input: 'Reins\n', env: FIXED_IDENTITY });
  }

  async empty(): Promise<string> {
    // Nothing refers to it, so git may have pruned it since.
    if (this.emptyId && (await this.objects.find(this.emptyId))) return this.emptyId;
    this.emptyId = await this.fixed(await this.git.run(['mktree']), []);
    return this.emptyId;
  }

  async read(commit: string): Promise<{ parents: string[]; message: string }> {
    const [header = '', ...paragraphs] = toText((await this.objects.read(commit)).bytes).split('\n\n');
    return { parents: header.match(/(?<=\nparent )\w+/g) ?? [], message: paragraphs.join('\n\n').trimEnd() };
  }

  isAncestor(older: string, newer: string): Promise<boolean> {
    const ask = async (): Promise<boolean> =>
      older === newer ||
      (await this.read(newer)).parents.includes(older) ||
      (await this.git.ask(['merge-base', '--is-ancestor', '--end-of-options', older, newer])) !== undefined;
    return isId(older) && isId(newer) ? this.ancestry.get(older + newer, ask) : ask();
  }
}
