import { toText } from '../domain/text';
import { type Environment, platform } from './machine';
import { runProcess } from './processes';
import { proxiesIn } from './proxy';

const SHELL_TIMEOUT_MS = 10_000;

/**
 * A desktop app starts with a short PATH that lacks the user's toolchains, and knows no proxy. This takes both
 * from their login shell, and changes nothing if the shell does not answer.
 */
export async function withLoginShell(env: Environment): Promise<Environment> {
  if (platform === 'win32') return env;
  // Interactive, because version managers are set up in the files that only such a shell reads.
  const args = ['-i', '-l', '-c', 'echo; echo REINS_ENV; /usr/bin/printenv'];
  const output = await runProcess(env.SHELL ?? '/bin/sh', args, { env, timeoutMs: SHELL_TIMEOUT_MS }).catch(
    () => undefined,
  );
  const printed = (output && toText(output.stdout).split('\nREINS_ENV\n')[1]) ?? '';
  const login: Environment = Object.fromEntries(
    [...printed.matchAll(/^(\w+)=(.*)$/gm)].map(([, name = '', value]) => [name, value]),
  );
  if (!login.PATH) return env;
  const folders = new Set([...login.PATH.split(':'), ...(env.PATH?.split(':') ?? [])]);
  return { ...env, ...proxiesIn(login), PATH: [...folders].join(':') };
}
