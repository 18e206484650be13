import { explain, UserError } from '../../domain/errors';
import type { RunState } from '../../domain/run-state';
import { callout } from '../../reports/markup/blocks';
import { sealed, text } from '../../reports/markup/inline';
import { logPath } from '../../reports/note';
import type { Services } from '../../run/services';
import { RunJournal } from '../../state/run-journal';
import { withLandingLock } from '../queue/merge/landing';
import { commitNotes } from './commit-notes';
import { recordFixes } from './fixes';

/** The landing stands whatever git says of the notes, so a refusal is told in the log, under its title. */
async function commitOrSayWhy(services: Services, run: RunState): Promise<void> {
  try {
    // The vault may lie in the repository, where a commit moves the branch that changes land on.
    await withLandingLock(services, () => commitNotes(services, run));
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const warning = sealed(
      callout('warning', 'The notes were not committed', text(services.credentials.mask(explain(error)))),
    );
    await services.vault.store.update(logPath(run), (log) =>
      log.replace(/^# .*/m, (title) => `${title}\n\n${warning}`),
    );
  }
}

/** Follows a run's log and its task's status: keeps its fixes and, after a landing, commits its notes. */
export async function remember(services: Services, run: RunState): Promise<void> {
  const { events } = await RunJournal.open(services.places.run(run.id));
  await recordFixes(services, run, events);
  if (run.landed && (await services.vault.settings()).commitVault) await commitOrSayWhy(services, run);
}
