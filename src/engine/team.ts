import { explain, UserError } from '../domain/errors';
import { TrustError } from '../domain/trust';
import type { Proposed } from '../jobs/github/propose';
import type { Workflow } from '../jobs/team/workflow';
import type { Wiring } from './wiring';

export interface TeamCommands {
  /** Takes in the team's work and the fate of pull requests, and moves the user's branch up. Gives notices. */
  sync(): Promise<string[]>;
  /** Takes in the same if there can be any and the project is trusted. It moves no branch, and gives the cause of a failure. */
  look(): Promise<string | undefined>;
  /** Opens a pull request for the task's verified change, or brings the open one up to date. */
  propose(task: string): Promise<Proposed>;
  writeWorkflow(): Promise<Workflow>;
}

const syncing = (): Promise<typeof import('../jobs/team/sync')> => import('../jobs/team/sync');

export async function look({ access, services, closing }: Wiring): Promise<string | undefined> {
  try {
    const [settings] = await Promise.all([access.vault.settings(), access.queue.catchUp()]);
    const isShared =
      settings.remote !== undefined || access.queue.state.active().some(({ pull }) => pull?.open);
    if (isShared) await (await syncing()).sync(await services(), closing);
    return undefined;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return error instanceof TrustError ? undefined : explain(error);
  }
}

export function teamCommands(wiring: Wiring): TeamCommands {
  const { access, driver, services, idOf, closing } = wiring;
  return {
    look: () => look(wiring),
    async sync() {
      const [{ sync, catchUpBranch }, connected] = await Promise.all([syncing(), services()]);
      await sync(connected, closing);
      return catchUpBranch(connected);
    },
    async propose(typed) {
      const [{ renewProof, propose }, task] = await Promise.all([
        import('../jobs/github/propose'),
        idOf(typed),
      ]);
      await look(wiring);
      await driver.command(async () => renewProof(await services(), task));
      await driver.settled([task]);
      return propose(await services(), task, closing);
    },
    writeWorkflow: async () => (await import('../jobs/team/workflow')).writeWorkflow(access),
  };
}
