import { spawn } from 'cross-spawn';
import process from 'node:process';
import { toText } from '../domain/text';
import { after, onAbort } from './clock';
import { type Environment, platform } from './machine';

export interface StartOptions {
  cwd?: string;
  /** The whole environment: nothing is inherited. */
  env: Environment;
  signal?: AbortSignal;
  timeoutMs?: number;
  onOutput?: (chunk: Uint8Array, stream: 'stdout' | 'stderr') => void;
}

export interface Exit {
  /** -1 when a signal ended it. */
  code: number;
  timedOut: boolean;
}

export interface Child {
  pid: number | undefined;
  write(chunk: Uint8Array | string): void;
  endInput(): void;
  /** Ends the process and all that it started. */
  kill(): void;
  /** Rejects only if the program could not start. */
  exited: Promise<Exit>;
}

export interface Output extends Exit {
  stdout: Uint8Array;
  stderr: string;
}

/** How long the output of an ended program may stay open, held by a descendant that left its group. */
const DRAIN_MS = 2000;

export function killTree(pid: number): void {
  if (platform === 'win32') {
    spawn('taskkill', ['/pid', String(pid), '/t', '/f'], { windowsHide: true }).on('error', () => undefined);
    return;
  }
  try {
    process.kill(-pid, 'SIGKILL');
  } catch {
    // The group has already ended.
  }
}

/** Starts a program in a process group of its own, which ends with it. */
export function startProcess(program: string, args: string[], options: StartOptions): Child {
  const { cwd, env, signal, timeoutMs, onOutput } = options;
  const child = spawn(program, args, { cwd, env, detached: platform !== 'win32', windowsHide: true });
  let ended = false;
  let timedOut = false;
  const kill = (): void => {
    if (!ended && child.pid !== undefined) killTree(child.pid);
  };
  const cancels = [onAbort(signal, kill)];
  if (timeoutMs !== undefined) {
    cancels.push(
      after(timeoutMs, () => {
        timedOut = !ended;
        kill();
      }),
    );
  }
  child.stdout?.on('data', (chunk: Uint8Array) => onOutput?.(chunk, 'stdout'));
  child.stderr?.on('data', (chunk: Uint8Array) => onOutput?.(chunk, 'stderr'));
  // A program may end without reading its input; its exit code tells the rest.
  child.stdin?.on('error', () => undefined);

  const exited = new Promise<Exit>((resolve, reject) => {
    child.on('error', reject);
    child.on('exit', () => {
      if (platform !== 'win32') kill();
      ended = true;
      cancels.push(
        after(DRAIN_MS, () => [child.stdout, child.stderr].forEach((stream) => stream?.destroy())),
      );
    });
    child.on('close', (code) => resolve({ code: code ?? -1, timedOut }));
  }).finally(() => cancels.forEach((cancel) => cancel()));

  return {
    pid: child.pid,
    write: (chunk) => void child.stdin?.write(chunk),
    endInput: () => void child.stdin?.end(),
    kill,
    exited,
  };
}

export function joinBytes(chunks: Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(chunks.reduce((length, chunk) => length + chunk.length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    whole.set(chunk, offset);
    offset += chunk.length;
  }
  return whole;
}

/** Runs a trusted program, such as git, and holds its whole output. */
export async function runProcess(
  program: string,
  args: string[],
  options: Omit<StartOptions, 'onOutput'> & { input?: Uint8Array | string },
): Promise<Output> {
  const chunks = { stdout: [] as Uint8Array[], stderr: [] as Uint8Array[] };
  const child = startProcess(program, args, {
    ...options,
    onOutput: (chunk, from) => chunks[from].push(chunk),
  });
  if (options.input !== undefined) child.write(options.input);
  child.endInput();
  const exit = await child.exited;
  return { ...exit, stdout: joinBytes(chunks.stdout), stderr: toText(joinBytes(chunks.stderr)) };
}
