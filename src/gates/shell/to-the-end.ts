import type { Repository } from '../../repo/git/repository';
import { packageScripts } from './trace';

const CARGO_TEST = /^cargo test(?= |$)/;
/** Where it runs only one package, `--no-bail` makes pnpm exit with 0 after a failure. */
const RECURSIVE_PNPM = /^pnpm(?=( run| --[\w-]+(=\S+)?)* (-r|--recursive) )/;
const PNPM_SCRIPT = /^pnpm (?:run )?([\w:-]+)$/;

function withFlag(command: string): string {
  if (/bail|fail-fast/.test(command)) return command;
  return command.replace(CARGO_TEST, '$& --no-fail-fast').replace(RECURSIVE_PNPM, '$& --no-bail');
}

/**
 * The command in a form that goes on after a failure, and passes exactly when the command does. Only a suite
 * that ran to its end can be compared with a red base.
 */
export async function toTheEnd(repo: Repository, commit: string, command: string): Promise<string> {
  const name = PNPM_SCRIPT.exec(command)?.[1];
  if (!name) return withFlag(command);
  const scripts = await packageScripts(repo, commit, 'package.json');
  const script = scripts[name] ?? '';
  // A flag cannot be handed to the pnpm inside a script, so the script stands in for its call.
  if (!RECURSIVE_PNPM.test(script) || /[;&|$]/.test(script)) return command;
  const hook = (when: string): string[] => (scripts[when + name] ? [`pnpm run ${when}${name}`] : []);
  return [...hook('pre'), withFlag(script), ...hook('post')].join(' && ');
}
