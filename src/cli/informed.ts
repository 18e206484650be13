import type { Engine } from '../engine/engine';
import { terminal } from '../system/terminal';
import { plainLine } from './text';

/** The engine, once it has heard of the team's work and of merged pull requests. Being offline stops no command. */
export async function informed(open: () => Promise<Engine>): Promise<Engine> {
  const engine = await open();
  const failure = await engine.look();
  if (failure) terminal.warn(`${plainLine(`This may be out of date: ${failure}`)}\n`);
  return engine;
}
