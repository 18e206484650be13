import type { ChildProcess } from 'node:child_process';
import { subscribe } from 'node:diagnostics_channel';
import { enableCompileCache } from 'node:module';
import { constants } from 'node:os';
import process from 'node:process';
import { fileURLToPath } from 'node:url';
import { normalize } from 'pathe';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** They run in process groups of their own, so no signal to this process reaches them. */
const children = new Set<ChildProcess>();
subscribe('child_process', (message) => {
  const child = (message as { process: ChildProcess }).process;
  children.add(child);
  child.once('close', () => children.delete(child));
});

/** The command's own process. The plugin never loads this. */
export const terminal = {
  arguments: process.argv.slice(2),
  folder: normalize(process.cwd()),
  input: process.stdin,
  output: process.stdout,
  isInteractive: process.stdout.isTTY && process.env.TERM !== 'dumb',
  print: (text: string): void => void process.stdout.write(text),
  warn: (text: string): void => void process.stderr.write(text),
  exitWith: (code: number): void => void (process.exitCode = code),
  pathOf: (moduleUrl: string): string => normalize(fileURLToPath(moduleUrl)),

  /** Later starts skip compiling what loads from here on. It never fails. */
  keepCompiledCodeIn: (folder: string): void => void enableCompileCache(folder),

  /** `action` gets the exit code by which shells know that signal. */
  onSignal(action: (code: number) => void): void {
    for (const signal of SIGNALS) process.on(signal, () => action(128 + constants.signals[signal]));
  },

  /** Ends this process now, with every program that it started. */
  async quit(code: number): Promise<never> {
    const { killTree } = await import('./processes');
    for (const { pid, exitCode, signalCode } of children)
      if (pid !== undefined && exitCode === null && signalCode === null) killTree(pid);
    process.exit(code);
  },
};

// A reader such as `head` may leave early, and the work must still come to its end.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);
