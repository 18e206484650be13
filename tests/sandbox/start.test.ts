import { join } from 'node:path';
import { expect, it } from 'vitest';
import { runCommand } from '../../src/repo/sandbox/command';
import { readOnly } from '../../src/repo/sandbox/confinement';
import { toolchainPaths } from '../../src/repo/sandbox/toolchains';
import { cleanEnv, scratch } from '../support/scratch';

it('never takes a sandbox that cannot start for a check that fails', async () => {
  const [env, cwd] = [cleanEnv(), scratch()];
  const run = async (source: string) => {
    const mounts = [...(await toolchainPaths(env)).map(readOnly), { source, target: cwd, access: 'write' }];
    return runCommand('echo "bwrap: from a test" >&2; exit 1', {
      sandbox: { kind: 'bubblewrap', overlays: false },
      confinement: { cwd, home: env.HOME, mounts, hidden: [], network: false, services: [] },
      env,
      outputFile: join(env.HOME, 'output'),
      timeoutMs: 100_000,
    });
  };
  await expect(run(join(cwd, 'gone'))).rejects.toThrow(/could not start.*gone/);
  expect(await run(cwd)).toMatchObject({ code: 1, output: 'bwrap: from a test\n' });
});
