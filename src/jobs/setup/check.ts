import { explain, UserError } from '../../domain/errors';
import type { Problem } from '../../domain/problem';
import { TrustError } from '../../domain/trust';
import { noModel } from '../../run/model-choice';
import type { ProjectAccess, Services } from '../../run/services';
import { branchTip } from '../queue/branch';
import { pendingGrants } from './admission';

const inSettings = (error: UserError, severity: Problem['severity']): Problem => ({
  path: 'REINS.md',
  line: 1,
  message: explain(error),
  severity,
});

/** What this device lacks is only a warning, so that the notes can be checked anywhere, such as in CI. */
export async function checkProject(
  access: ProjectAccess,
  connect: () => Promise<Services>,
): Promise<Problem[]> {
  const project = await access.vault.load();
  const { settings, problems: inNotes } = project;
  if (inNotes.some(({ severity }) => severity === 'fatal')) return inNotes;
  const problems = settings.model ? [...inNotes] : [...inNotes, inSettings(noModel(), 'warning')];
  try {
    const missing = await pendingGrants(access);
    if (missing.length > 0) return [...problems, inSettings(new TrustError(missing), 'warning')];
    const { goneCodeProblems } = await import('../memory/gone-code');
    const { strandedProblems } = await import('../queue/commands/stranded');
    const { miscasedPaths } = await import('../../gates/letter-case');
    const services = await connect();
    const tree = await services.code.tree(await branchTip(services));
    return [
      ...problems,
      ...miscasedPaths(tree, project, await access.vault.pendingTasks()),
      ...(await goneCodeProblems(services)),
      ...(await strandedProblems(services)),
    ];
  } catch (error) {
    if (error instanceof UserError) return [inSettings(error, 'fatal'), ...problems];
    throw error;
  }
}
