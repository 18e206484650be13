import { explain, UserError } from '../../domain/errors';
import { matcherOf } from '../../domain/paths';
import { plural } from '../../domain/text';
import { fieldsOf } from '../../repo/git/command';
import { land } from '../../repo/git/landing/land';
import type { Services } from '../../run/services';
import { landingFolder } from '../queue/merge/landing';
import type { Team } from './team';

/** Moves the user's branch forward to the remote's, if that is safe, and gives what to tell them. Needs the landing lock. */
export async function followRemote(services: Services, { remote }: Team, branch: string): Promise<string[]> {
  const { repo } = services;
  const [from, to] = await Promise.all([repo.tip(branch), remote.tip(branch)]);
  if (!from || !to || (await repo.isAncestor(to, from))) return [];
  const behind = `Your ${branch} is behind ${remote.name}/${branch}.`;
  if (!(await repo.isAncestor(from, to)))
    return [`${behind} It has commits of its own, so run \`git pull --rebase\`.`];
  try {
    const result = await land(repo, { branch, from, to, folder: landingFolder(services) });
    if (result.outcome === 'waiting') return [...result.notices, `${behind} ${result.reason}`];
    // Otherwise `git status` would count the team's commits as unpushed.
    if (result.outcome === 'landed')
      await repo.tryGit(['update-ref', `refs/remotes/${remote.name}/${branch}`, to]);
    return result.notices;
  } catch (error) {
    if (error instanceof UserError) return [`${behind} ${explain(error)}`];
    throw error;
  }
}

/** Tasks start from the remote's branch, and would quietly miss code that is only here. */
export async function requirePushed(
  { repo, notePaths }: Services,
  team: Team,
  branch: string,
): Promise<void> {
  if (!(await team.remote.tip(branch))) await team.hear();
  const [mine, theirs] = [await repo.tip(branch), await team.tip(branch)];
  if (!mine || (await repo.isAncestor(mine, theirs))) return;
  const paths = fieldsOf(
    await repo.git([
      'diff',
      '--name-only',
      '--no-renames',
      '--ignore-submodules=none',
      '-z',
      `${theirs}...${mine}`,
    ]),
  );
  if (paths.every(matcherOf(notePaths))) return;
  const count = Number(await repo.git(['rev-list', '--count', `${theirs}..${mine}`]));
  const { name } = team.remote;
  throw new UserError(
    `Your ${branch} has ${plural(count, 'commit')} that ${name} lacks, and a team's tasks start from ${name}/${branch}.`,
    'Reins never pushes your commits. Push them, or move them to another branch.',
  );
}
