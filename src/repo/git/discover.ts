import { normalize } from 'pathe';
import { codeOf, UserError } from '../../domain/errors';
import { toText } from '../../domain/text';
import { exists } from '../../system/files';
import { type Git, gitFailure, HOOK_EVENTS } from './command';

const OLDEST = { major: 2, minor: 38 };
const INSTALL = `Install git ${OLDEST.major}.${OLDEST.minor} or later, from https://git-scm.com/downloads.`;

/** Git 2.54 runs the hooks that settings name, and only 2.55 can be told not to. They would run in workspaces. */
async function refuseConfiguredHooks(git: Git): Promise<void> {
  const query = ['config', '--name-only', '--get-regexp', '^hook\\..*\\.event$', HOOK_EVENTS.join('|')];
  const [setting] = (await git.ask(query))?.split('\n') ?? [];
  if (setting)
    throw new UserError(
      `git 2.54 cannot be kept from running the hook that \`${setting}\` names.`,
      'Install git 2.55 or later, or remove that setting.',
    );
}

async function checkVersion(git: Git): Promise<void> {
  const version = await git.run(['version']);
  const [major = 0, minor = 0] = version.match(/\d+/g)?.map(Number) ?? [];
  if ((major - OLDEST.major || minor - OLDEST.minor) < 0)
    throw new UserError(`${version} is too old.`, INSTALL);
  if (major === 2 && minor === 54) await refuseConfiguredHooks(git);
}

/** Finds the checkout and the common git folder, or says why git cannot work here. */
export async function discover(git: Git): Promise<{ root: string; gitDir: string }> {
  if (!(await exists(git.folder))) {
    throw new UserError(`The folder ${git.folder} does not exist.`, 'Correct `repo` in REINS.md.');
  }
  const args = ['rev-parse', '--path-format=absolute', '--show-toplevel', '--git-common-dir'];
  const [output] = await Promise.all([git.attempt(args), checkVersion(git)]).catch((error: unknown) => {
    throw codeOf(error) === 'ENOENT' ? new UserError('git was not found.', INSTALL) : error;
  });
  if (/not a git repository|must be run in a work tree/.test(output.stderr)) {
    throw new UserError(
      `${git.folder} is not in the checkout of a git repository.`,
      'Run `git init` there, or set `repo` in REINS.md.',
    );
  }
  if (output.code !== 0) throw gitFailure(args, output);
  const [root = '', gitDir = ''] = toText(output.stdout).split('\n');
  return { root: normalize(root), gitDir: normalize(gitDir) };
}
