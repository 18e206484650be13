import { EnvironmentError } from '../../domain/errors';
import { toText } from '../../domain/text';
import { type Environment, platform } from '../../system/machine';
import { type Child, joinBytes, type Output, type StartOptions, startProcess } from '../../system/processes';

export interface GitOptions {
  cwd?: string;
  input?: Uint8Array | string;
  /** Added to the environment. */
  env?: Environment;
  signal?: AbortSignal;
  timeoutMs?: number;
  /** Ends git once it has printed more than this, which `stdout.length` then shows. */
  maxBytes?: number;
}

/** The hooks that Reins's commands can set off in any checkout. Since git 2.54, settings can name hooks too. */
export const HOOK_EVENTS = ['reference-transaction', 'post-index-change'];

/** Editors take git's locks for moments, all day. */
export const LOCK_PATIENCE_MS = 1000;

const SETTINGS = [
  // Nothing runs on the side.
  'core.hooksPath=/dev/null',
  ...HOOK_EVENTS.map((event) => `hook.${event}.enabled=false`),
  'core.fsmonitor=false',
  'gc.auto=0',
  'maintenance.auto=false',
  'submodule.recurse=false',
  'core.splitIndex=false',
  // Output is the same for every user. `color.ui` yields to the setting of a single command.
  ...['ui', 'diff', 'grep'].map((part) => `color.${part}=false`),
  'core.quotePath=false',
  'i18n.logOutputEncoding=UTF-8',
  'log.showSignature=false',
  'log.follow=false',
  'log.showRoot=true',
  'trailer.separators=:',
  `core.filesRefLockTimeout=${LOCK_PATIENCE_MS}`,
  // A reftable has one lock for all refs, at which Reins's own runs queue up.
  `reftable.lockTimeout=${10 * LOCK_PATIENCE_MS}`,
].flatMap((setting) => ['-c', setting]);

const VARIABLES = {
  GIT_OPTIONAL_LOCKS: '0',
  GIT_NO_REPLACE_OBJECTS: '1',
  GIT_TERMINAL_PROMPT: '0',
  LANGUAGE: 'en',
};

/** Where git and its settings live, who commits, and how a remote is reached. */
const PASSED =
  /^GIT_(EXEC_PATH|CONFIG_(GLOBAL|SYSTEM|NOSYSTEM|COUNT|KEY_\d+|VALUE_\d+)|(AUTHOR|COMMITTER)_(NAME|EMAIL)|ASKPASS|ALLOW_PROTOCOL|SSH|(SSH|SSL|HTTP|PROXY|LFS)_\w+)$/i;

/** Keys, and git's other variables, which could point it at another repository or alter its output. */
const isWithheld = (name: string): boolean => /_API_KEY$|^GIT_/i.test(name) && !PASSED.test(name);

/** For a file that it checks out or a ref that it locks, git gives no cause when a write fails. */
const FULL_DISK =
  /No space left on device|Out of diskspace|quota exceeded|(?:unable to write file|couldn't write) (?!.*: )/i;

/** For a search of history that one can do without. A partial clone would download it one commit at a time. */
export const LOCAL_ONLY: GitOptions = { env: { GIT_NO_LAZY_FETCH: '1' } };

/** For a search. In other locales, which desktop apps and CI often have, git matches bytes instead of characters. */
export const IN_UTF8: GitOptions = { env: { LC_ALL: platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8' } };

export const diskFull = (): EnvironmentError =>
  new EnvironmentError('The disk is full.', 'Free some space, then try again.');

export const foreignLock = (path: string): EnvironmentError =>
  new EnvironmentError(
    `Another git process holds ${path}.`,
    'Let it finish. If none is running, delete that file, then try again.',
  );

export function gitFailure(args: string[], { stderr }: Output): EnvironmentError {
  if (FULL_DISK.test(stderr)) return diskFull();
  if (stderr.includes('cannot lock references')) return foreignLock('.git/reftable/tables.list.lock');
  const command = args.find((arg) => /^[a-z][a-z-]*$/.test(arg));
  const cause = stderr.trim().slice(-2000) || 'it was interrupted';
  return new EnvironmentError(`git ${command} failed: ${cause}`, 'Mend what git reports, then try again.');
}

/** The lock file that made git give up, if that was the cause. */
export const lockNamedIn = ({ stderr }: Output): string | undefined =>
  /Unable to create '(.*\.lock)': File exists/.exec(stderr)?.[1];

/** The items of output that git printed with `-z`. */
export const fieldsOf = (output: string): string[] => output.split('\0').slice(0, -1);

/** Input for a command that reads with `-z`. */
export const asFields = (items: string[]): string => items.map((item) => `${item}\0`).join('');

/** Runs git in one folder, with no hooks, no optional locks and no housekeeping. */
export class Git {
  private readonly env: Environment;

  constructor(
    readonly folder: string,
    env: Environment,
  ) {
    const kept = Object.entries(env).filter(([name]) => !isWithheld(name));
    this.env = { ...Object.fromEntries(kept), ...VARIABLES };
  }

  start(args: string[], options: GitOptions, onOutput: StartOptions['onOutput']): Child {
    const { cwd = this.folder, env, signal, timeoutMs } = options;
    return startProcess('git', [...SETTINGS, ...args], {
      cwd,
      env: { ...this.env, ...env },
      signal,
      timeoutMs,
      onOutput,
    });
  }

  async attempt(args: string[], options: GitOptions = {}): Promise<Output> {
    const chunks = { stdout: [] as Uint8Array[], stderr: [] as Uint8Array[] };
    let room = options.maxBytes ?? Infinity;
    const child = this.start(args, options, (chunk, stream) => {
      chunks[stream].push(chunk);
      if (stream === 'stdout' && (room -= chunk.length) < 0) child.kill();
    });
    if (options.input !== undefined) child.write(options.input);
    child.endInput();
    const exit = await child.exited;
    return { ...exit, stdout: joinBytes(chunks.stdout), stderr: toText(joinBytes(chunks.stderr)) };
  }

  /** Gives the output without its final newline, and throws if git fails. */
  async run(args: string[], options?: GitOptions): Promise<string> {
    return this.checked(args, await this.attempt(args, options));
  }

  /** For commands that say "no" with exit code 1, which gives `undefined`. */
  async ask(args: string[], options?: GitOptions): Promise<string | undefined> {
    const output = await this.attempt(args, options);
    return output.code === 1 ? undefined : this.checked(args, output);
  }

  private checked(args: string[], output: Output): string {
    if (output.code !== 0) throw gitFailure(args, output);
    return toText(output.stdout).replace(/\n$/, '');
  }
}
