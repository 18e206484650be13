import { dirname } from 'node:path';
import { KEY } from '../../scripts/support/scripted-model.mjs';
import { writeAll } from './scratch';

/** Sets up a home in which pi talks only to the scripted model, and gives the environment to run it in. */
export function piEnvironment(home: string, server) {
  const providers = { anthropic: { baseUrl: server.endpoint('anthropic').baseUrl } };
  writeAll(home, {
    '.pi/agent/models.json': JSON.stringify({ providers }),
    '.pi/agent/settings.json': JSON.stringify({ enableAnalytics: false }),
  });
  return {
    PATH: `${dirname(process.execPath)}:/usr/bin:/bin`,
    HOME: home,
    ANTHROPIC_API_KEY: KEY,
    PI_OFFLINE: '1',
    PI_SKIP_VERSION_CHECK: '1',
  };
}
