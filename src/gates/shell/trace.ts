import { basename, dirname, join } from 'pathe';
import * as z from 'zod';
import type { Repository } from '../../repo/git/repository';
import { textAt } from '../files';
import { parseManifest } from '../protection/manifests';
import { recipesOf } from './makefile';
import { commandsIn, pathsIn, programOf, withoutLead, type Words } from './words';

/** A command at the end of a trail. */
export interface Leaf {
  words: Words;
  folder: string;
  /** The command that runs it in one package among several, as `pnpm -r test` does. */
  fan?: string;
}

/** What commands run, followed through package scripts, Makefiles and shell scripts. */
export interface Trace {
  /** The files that are run, whether or not they exist. */
  scripts: Set<string>;
  /** The files that say what is run. */
  configuration: Set<string>;
  /** In the order in which they run. */
  commands: Leaf[];
}

const PACKAGE_MANAGER = /^(npm|pnpm|yarn|bun|turbo|lerna|nx|run-[sp]|npm-run-all2?|concurrently)$/;
const INTERPRETER = /^(node|tsx|ts-node|vite-node|deno|bun|python[\d.]*|py|coverage|ruby|perl|php|pwsh|go)$/;
const SHELL = /^((ba|z|da|k)?sh|source|\.)$/;
const RUNNER = /^(pytest|unittest|vitest|jest|mocha|ava|tap|tape|bats|--test)$/;
const SOURCE = /\.([cm]?[jt]sx?|py|go|rb|pl|php|ps1|bats)$/;
const PRELOAD = /^(-r|--require|--import|--loader|--test-reporter)$/;
const CHECKER =
  /\b(vitest|jest|mocha|ava|playwright|pytest|tox|(vue-)?tsc|mypy|pyright|ruff|flake8|biome|prettier)\b|lint\b/;
const CONFIG = /^(-c|-p|--config|--config-file|--project|--rcfile)$/;
const FOLDER = /^(-C|--prefix|--cwd|--dir|--directory)$/;
const EVERY_PACKAGE = /^(-r|-w|-ws|-F|--recursive|--filter|(--)?workspaces?|turbo|lerna|nx)(=|$)/;

const packageSchema = z
  .object({ scripts: z.record(z.string(), z.string().catch('')) })
  .catch({ scripts: {} });

export async function packageScripts(
  repo: Repository,
  commit: string,
  manifest: string,
): Promise<Record<string, string>> {
  const text = (await textAt(repo, commit, manifest)) ?? '';
  return packageSchema.parse(await parseManifest(manifest, text)).scripts;
}

function valuesOf(words: Words, flag: RegExp): string[] {
  const split = words.flatMap((word) => /^(-[\w-]+)=(.*)/.exec(word)?.slice(1) ?? [word]);
  return split.filter((_, index) => flag.test(split[index - 1] ?? ''));
}

/** What an interpreter or a test runner is told to run. Its later arguments are only data. */
function filesRunBy(words: Words): string[] {
  const [program, ...args] = words;
  if (
    args.some((arg) =>
      /^(--check|py_compile|compileall|--doctest-modules|related|--findRelatedTests)$/.test(arg),
    )
  )
    return [];
  if (/^(deno|bun) (check|lint|fmt|build)$/.test(words.slice(0, 2).join(' '))) return [];
  const preloads = valuesOf(args, PRELOAD).filter((path) => SOURCE.test(path));
  const sources = pathsIn(args).filter((path) => SOURCE.test(path) && !preloads.includes(path));
  if ([programOf(program), ...args.slice(0, 3)].some((word) => RUNNER.test(word)))
    return [...preloads, ...sources];
  if (!INTERPRETER.test(programOf(program)) || (program === 'go' && args[0] !== 'run')) return [];
  const [module] = valuesOf(args.slice(0, 3), /^-m$/).map((name) => name.replaceAll('.', '/'));
  if (module) return [`${module}.py`, `${module}/__main__.py`];
  const bare = program === 'go' ? `${args[1]}/main.go` : `${args[0]}.js`;
  return [...preloads, sources[0] ?? bare];
}

class Tracer {
  readonly trace: Trace = { scripts: new Set(), configuration: new Set(), commands: [] };
  private readonly seen = new Set<string>();

  constructor(
    private readonly repo: Repository,
    private readonly commit: string,
  ) {}

  async follow(text: string, start: string): Promise<void> {
    if (this.seen.has(`${start}\0${text}`)) return;
    this.seen.add(`${start}\0${text}`);
    let folder = start;
    for (const words of commandsIn(text).map(withoutLead)) {
      if (words[0] === 'cd') folder = words[1]?.includes('$') ? start : join(folder, words[1] ?? '');
      else if (words.length > 0 && !(await this.descend(words, folder))) this.record(words, folder);
    }
  }

  private record(words: Words, folder: string): void {
    this.trace.commands.push({ words, folder });
    for (const path of filesRunBy(words)) this.trace.scripts.add(join(folder, path));
    const expectations = pathsIn(words).filter((path) => /expected|golden/i.test(path));
    const settings = CHECKER.test(words.slice(0, 3).join(' ')) ? valuesOf(words, CONFIG) : [];
    for (const path of [...settings, ...expectations]) {
      if (/^[\w./-]+\.\w+$/.test(path)) this.trace.configuration.add(join(folder, path));
    }
  }

  /** Gives `false` for a command that leads to no further ones. */
  private async descend(words: Words, folder: string): Promise<boolean> {
    const [first = '', ...args] = words;
    const program = programOf(first);
    const where = join(folder, valuesOf(args, FOLDER)[0] ?? '');
    if (/^g?make$/.test(program)) return this.followMake(args, where);
    if (PACKAGE_MANAGER.test(program) || args[0] === '--run') return this.followPackage(words, where);
    const script = SHELL.test(program || first) ? pathsIn(args).find((arg) => arg !== 'pipefail') : undefined;
    if (script) return this.followScript(script, folder, true);
    return /^[^/].*\//.test(first) && this.followScript(first, folder, false);
  }

  private async followScript(name: string, folder: string, byShell: boolean): Promise<boolean> {
    const path = join(folder, name);
    this.trace.scripts.add(path);
    const text = await textAt(this.repo, this.commit, path);
    if (text === undefined || !(byShell || path.endsWith('.sh') || /^#!.*sh\b/.test(text))) return false;
    await this.follow(
      text.replace(/\$\(dirname "?\$\{?(0|BASH_SOURCE(\[0])?)}?"?\)/g, `./${dirname(name)}`),
      folder,
    );
    return true;
  }

  /** Their text, with that of each included file in its place. */
  private async readMakefiles(names: string[], folder: string, read: Set<string>): Promise<string> {
    const lines: string[] = [];
    for (const path of names.map((name) => join(folder, name)).filter((path) => !read.has(path))) {
      read.add(path);
      this.trace.configuration.add(path);
      for (const line of ((await textAt(this.repo, this.commit, path)) ?? '').split('\n')) {
        const included = /^[-s]?include (.*)/.exec(line)?.[1]?.match(/\S+/g);
        lines.push(included ? await this.readMakefiles(included, folder, read) : line);
      }
    }
    return lines.join('\n');
  }

  private async followMake(args: Words, folder: string): Promise<boolean> {
    const named = valuesOf(args, /^(-f|--file)$/);
    const names = named.length > 0 ? named : ['GNUmakefile', 'makefile', 'Makefile'];
    const whole = await this.readMakefiles(names, folder, new Set());
    const values = [...named, ...valuesOf(args, FOLDER)];
    const goals = args.filter((arg) => !/^-|=|^\d+$/.test(arg) && !values.includes(arg));
    for (const line of recipesOf(whole, goals)) await this.follow(line, folder);
    return whole.trim() !== '';
  }

  private async followPackage(words: Words, folder: string): Promise<boolean> {
    const fansOut = words.some((word) => EVERY_PACKAGE.test(word));
    const earlier = this.trace.commands.length;
    const manifests = fansOut
      ? (await this.repo.files(this.commit))
          .map(({ path }) => path)
          .filter((path) => basename(path) === 'package.json')
      : [join(folder, 'package.json')];
    const asked = words.slice(1).map((word) => (word === 't' ? 'test' : word.replace(/^npm(:| run )/, '')));
    const passedOn = words.includes('--') ? words.slice(words.indexOf('--') + 1) : [];
    let found = false;
    for (const manifest of manifests) {
      const scripts = await packageScripts(this.repo, this.commit, manifest);
      const names = Object.keys(scripts).filter((name) =>
        asked.some(
          (word) => word === name || (word.endsWith('*') && name.startsWith(word.replace(/\*+$/, ''))),
        ),
      );
      for (const name of names) {
        const main = [scripts[name], ...passedOn.map((word) => JSON.stringify(word))].join(' ');
        for (const line of [scripts[`pre${name}`], main, scripts[`post${name}`]]) {
          if (line) await this.follow(line, dirname(manifest));
        }
        found = true;
      }
    }
    if (fansOut) for (const leaf of this.trace.commands.slice(earlier)) leaf.fan = words.join(' ');
    return found;
  }
}

export async function traceCommands(repo: Repository, commit: string, commands: string[]): Promise<Trace> {
  const tracer = new Tracer(repo, commit);
  for (const command of commands) await tracer.follow(command, '.');
  return tracer.trace;
}
