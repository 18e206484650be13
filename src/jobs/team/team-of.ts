import type { Services } from '../../run/services';
import { readDevice } from '../../state/device';
import { Team } from './team';

const teams = new WeakMap<Services, Team>();

/** The project's team, if `remote` is set. Throws unless that has been allowed on this device. */
export async function teamOf(services: Services): Promise<Team | undefined> {
  if ((await services.vault.settings()).remote === undefined) return undefined;
  const [{ settings }, { lease }] = await Promise.all([services.admit(), readDevice(services.places.home)]);
  if (settings.remote === undefined) return undefined;
  const known = teams.get(services);
  if (known?.remote.name !== settings.remote || known.leaseMs !== lease * 1000)
    teams.set(services, new Team(services, settings.remote, lease * 1000));
  return teams.get(services);
}
