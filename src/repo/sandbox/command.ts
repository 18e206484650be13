import { dirname, join } from 'pathe';
import { codeOf, EnvironmentError } from '../../domain/errors';
import { clip, oneLine } from '../../domain/text';
import { writeFile } from '../../system/files';
import { type Environment, platform } from '../../system/machine';
import { type Child, type Exit, type StartOptions, startProcess } from '../../system/processes';
import { bubblewrapLine } from './bubblewrap';
import { canRemap, type CommandLine, type Confinement, type Sandbox } from './confinement';
import { OutputRecorder } from './output';
import { seatbeltLine } from './seatbelt';
import { bridgeServices } from './services';
import { findProgram } from './toolchains';

export interface CommandResult extends Exit {
  /** Both streams, without colours or control bytes. Past 1 MB, only the head and the tail. */
  output: string;
  /** The first 20 MB as they were printed, secrets included. */
  outputFile: string;
  ms: number;
}

export interface Surroundings {
  sandbox: Sandbox;
  confinement: Confinement;
  /** The whole environment. */
  env: Environment;
}

interface Launch extends Surroundings {
  outputFile: string;
  timeoutMs: number;
  signal?: AbortSignal;
}

/** On Windows, the `bash` on the PATH is WSL's; git brings its own. */
async function shellLine(command: string, env: Environment): Promise<CommandLine> {
  const git = platform === 'win32' ? await findProgram('git.exe', env) : undefined;
  const bash = git ? join(dirname(git), '../bin/bash.exe') : 'bash';
  return [bash, '--norc', '-o', 'pipefail', '-c', `exec </dev/null 2>&1; ${command}`];
}

async function record([program, ...args]: CommandLine, launch: Launch, cwd: string): Promise<CommandResult> {
  const { env, outputFile, timeoutMs, signal } = launch;
  await writeFile(outputFile, '');
  const recorder = new OutputRecorder(outputFile);
  const started = Date.now();
  let hasSpoken = false;
  const onOutput: StartOptions['onOutput'] = (chunk, stream) => {
    hasSpoken ||= stream === 'stdout';
    recorder.add(chunk);
  };
  const child = startProcess(program, args, { cwd, env, signal, timeoutMs, onOutput });
  child.endInput();
  const exit = await child.exited.catch((error: unknown) => {
    if (codeOf(error) !== 'ENOENT') throw error;
    throw new EnvironmentError(`${program} was not found.`, 'Install it, or add its folder to the PATH.');
  });
  const output = await recorder.finish();
  signal?.throwIfAborted();
  // Bubblewrap fails with the code of a failing check. But all that a command prints comes by standard output.
  if (exit.code === 1 && !hasSpoken && output.startsWith('bwrap: '))
    throw new EnvironmentError(
      `The sandbox could not start: ${clip(oneLine(output), 300)}`,
      'Mend what bubblewrap reports, then try again.',
    );
  return { ...exit, output, outputFile, ms: Date.now() - started };
}

/** Starts a program that is spoken to through its input and output. It reaches no `services`. */
export function startConfined(
  line: CommandLine,
  { sandbox, confinement, env }: Surroundings,
  options: Pick<StartOptions, 'signal' | 'onOutput'>,
): Child {
  const [program, ...args] = {
    none: () => line,
    'sandbox-exec': () => seatbeltLine(line, confinement),
    bubblewrap: () => bubblewrapLine(line, confinement, sandbox.overlays),
  }[sandbox.kind]();
  return startProcess(program, args, { ...options, env, cwd: canRemap(sandbox) ? '/' : confinement.cwd });
}

/** Runs a shell command. When it ends, times out or is aborted, so does all that it started. An abort throws. */
export async function runCommand(command: string, launch: Launch): Promise<CommandResult> {
  const { sandbox, confinement, env } = launch;
  launch.signal?.throwIfAborted();
  const line = await shellLine(command, env);
  if (sandbox.kind === 'none') return record(line, launch, confinement.cwd);
  if (sandbox.kind === 'sandbox-exec')
    return record(seatbeltLine(line, confinement), launch, confinement.cwd);
  const bridge = await bridgeServices(line, confinement.network ? [] : confinement.services, env);
  try {
    const mounts = [...confinement.mounts, ...bridge.mounts];
    return await record(
      bubblewrapLine(bridge.line, { ...confinement, mounts }, sandbox.overlays),
      launch,
      '/',
    );
  } finally {
    await bridge.close();
  }
}
