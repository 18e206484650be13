import type { Command } from 'commander';
import { join } from 'pathe';
import { UserError } from '../domain/errors';
import type { Engine } from '../engine/engine';
import { processEnvironment, reinsHome } from '../system/machine';
import { terminal } from '../system/terminal';
import type { CommandSpec, Invocation } from './command';
import { EXIT } from './exit-codes';
import { printError, printResult } from './output';

async function loadEngine(vault: string | undefined): Promise<Engine> {
  // Node's own choice is the temporary folder, which others can write to.
  terminal.keepCompiledCodeIn(join(reinsHome(processEnvironment()), 'compiled'));
  return (await import('./project')).openProject(vault);
}

/** Runs one command, and prints its result. A signal closes the engine first, and a second one does not wait. */
export async function invoke(spec: CommandSpec, command: Command): Promise<void> {
  const { vault, json = false } = command.optsWithGlobals<{ vault?: string; json?: boolean }>();
  let opened: Promise<Engine> | undefined;
  let signalled: number | undefined;
  let reportsAfterSignal = false;
  const close = async (): Promise<void> => (await opened?.catch(() => undefined))?.close();

  async function interrupt(code: number): Promise<void> {
    const isFirst = signalled === undefined;
    signalled = code;
    if (isFirst) await close().catch(() => undefined);
    if (isFirst && reportsAfterSignal) return;
    printError(new UserError('Interrupted.', 'Give the command again to go on.'), json);
    await terminal.quit(code);
  }
  terminal.onSignal((code) => void interrupt(code));

  const invocation: Invocation = {
    args: command.args,
    vault,
    json,
    engine: () => (opened ??= loadEngine(vault)),
    say: (line) => (json ? undefined : terminal.print(`${line}\n`)),
    reportAfterSignal: () => void (reportsAfterSignal = true),
  };
  try {
    const result = await spec.run(invocation, command.opts());
    if (signalled !== undefined && !reportsAfterSignal) return;
    printResult(result, json);
    terminal.exitWith(signalled ?? (result.failed ? EXIT.failed : EXIT.well));
  } catch (error) {
    // Whatever fails after the engine was closed under it is only an echo of the signal.
    if (signalled === undefined) throw error;
    if (reportsAfterSignal) await interrupt(signalled);
  } finally {
    await close();
  }
}
