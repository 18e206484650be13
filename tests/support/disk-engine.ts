import { openEngine } from '../../src/engine/open';
import { endpointFromEnv } from '../../src/models/providers';
import { diskStore } from '../../src/vault/disk-store';

/** An engine as the command opens it. It needs no test runner, so benchmarks use it too. */
export const diskEngine = async (vault: string, env, options = {}) =>
  openEngine({
    store: await diskStore(vault),
    env,
    endpoint: (provider) => endpointFromEnv(provider, env),
    ...options,
  });
