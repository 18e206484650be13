import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { inject, onTestFinished } from 'vitest';
import { sharedCompiling } from './compiling';
import { engineOn, makeProject, type ProjectOptions } from './project';
import { scratch } from './scratch';

/** Where the command runs, and its whole environment. A project from `makeProject` is one. */
interface Place {
  vault: string;
  env: Record<string, string | undefined>;
}

/** Starts the built command, for a test that signals it or writes to it. It is killed when the test ends. */
export function startReins({ vault, env }: Place, ...args: string[]) {
  const child = spawn(process.execPath, [inject('cli'), ...args], {
    cwd: vault,
    env: { ...sharedCompiling(inject('cli')), ...env },
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  const printed = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'] as const)
    child[stream].setEncoding('utf8').on('data', (text) => (printed[stream] += text));
  const ended = once(child, 'close').then(([code]) => ({
    code: code as number | null,
    ...printed,
    /** Throws unless all of the output is one JSON value. */
    json: () => JSON.parse(printed.stdout),
  }));
  return { child, printed, ended };
}

/** Runs the built command to its end, with no input. */
export function reins(place: Place, ...args: string[]) {
  const { child, ended } = startReins(place, ...args);
  child.stdin.end();
  return ended;
}

/** `makeProject`, trusted in this process, which is quicker than starting the command. */
export async function trustedProject(options?: ProjectOptions) {
  const project = await makeProject(options);
  const engine = await engineOn(project);
  await engine.trust(await engine.missingGrants());
  await engine.close();
  return project;
}

/** Puts a bwrap first on the PATH that fails, as it does where user namespaces are off. */
export function breakSandbox({ env }) {
  const folder = scratch({ bwrap: '#!/bin/sh\necho no namespaces >&2; exit 1\n' });
  chmodSync(join(folder, 'bwrap'), 0o755);
  Object.assign(env, { PATH: folder + delimiter + env.PATH, REINS_HOME: join(folder, 'home') });
}
