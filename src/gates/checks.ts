import { join } from 'pathe';
import * as z from 'zod';
import { hashOf } from '../domain/hash';
import type { Settings } from '../domain/settings';
import type { Repository } from '../repo/git/repository';
import type { Workspace } from '../repo/workspaces/workspace';
import type { Workspaces } from '../repo/workspaces/workspaces';
import { fileInfo, readText, remove, replaceFile, writeFile } from '../system/files';
import { withLock } from '../system/lock';
import { pruneFolder } from '../system/prune-folder';
import { type CheckReport, readJUnit, readOutput } from './output/read';
import { toTheEnd } from './shell/to-the-end';
import { commandsIn, pathsIn } from './shell/words';

const recordSchema = z.object({
  code: z.number(),
  timedOut: z.boolean(),
  ms: z.number(),
  at: z.number(),
  output: z.string(),
  /** The text of each report that the command wrote. */
  written: z.array(z.string()),
});
type RunRecord = z.infer<typeof recordSchema>;

export interface CheckRun extends RunRecord {
  report: CheckReport;
  /** Holds `output`, which is masked. */
  outputFile: string;
}

export interface CheckOptions {
  signal?: AbortSignal;
  /** Gives the time limit, and says whether checks use services. */
  settings?: Settings;
  /** A deliberate second run has a result of its own. */
  attempt?: number;
  /** Where the command may write reports. They are removed first, so that a committed one cannot pose as fresh. */
  reports?: string[];
  /** The tree holds hidden tests, so the run must leave nothing in shared build caches. */
  secret?: boolean;
}

interface ChecksOptions {
  repo: Repository;
  workspaces: Workspaces;
  cacheFolder: string;
  mask: (text: string) => string;
}

const HOUR_MS = 3_600_000;
/** A failure may be the machine's, and must not outlive its repair for long. */
const KEPT_MS = { failure: HOUR_MS, pass: 14 * 24 * HOUR_MS };
/** A result is two files. */
const ON_DISK = { files: 2 * 500, bytes: 200_000_000, ageMs: KEPT_MS.pass };
const MOST_REMEMBERED = 32;
const MAX_REPORT_BYTES = 50 * 1024 * 1024;

const CHECK_ENV = {
  // Go names and counts its tests only when verbose. Its other commands ignore this flag.
  GOFLAGS: '-test.v',
  // Otherwise one test of a module that is yet to be written keeps all the others from running.
  PYTEST_ADDOPTS: '--continue-on-collection-errors',
};

async function plainFile(workspace: Workspace, path: string): Promise<string | undefined> {
  const resolved = await workspace.resolve(path);
  if ('refusal' in resolved) return undefined;
  const info = await fileInfo(resolved.absolute);
  return info?.kind === 'file' && info.size <= MAX_REPORT_BYTES ? resolved.absolute : undefined;
}

function junitPaths(command: string): string[] {
  if (!/junit/i.test(command)) return [];
  return commandsIn(command)
    .flatMap(pathsIn)
    .filter((path) => path.endsWith('.xml') && !/(^|\/)(pom|phpunit)\.xml$/.test(path));
}

async function reportOf({ output, code, written }: RunRecord): Promise<CheckReport> {
  const printed = readOutput(output, code);
  if (printed.tests) return printed;
  const junit = written.find((text) => text.includes('<testsuite'));
  return junit ? readJUnit(junit) : printed;
}

const isFresh = ({ at, code }: RunRecord): boolean =>
  Date.now() - at < KEPT_MS[code === 0 ? 'pass' : 'failure'];

async function recall(file: string): Promise<RunRecord | undefined> {
  const text = await readText(file);
  const record = text === undefined ? undefined : recordSchema.safeParse(JSON.parse(text)).data;
  return record && isFresh(record) ? record : undefined;
}

/** Runs commands on clean checkouts, once for each tree, whichever process asks. */
export class Checks {
  /** Several gates read each run. */
  private readonly remembered = new Map<string, CheckRun>();

  constructor(private readonly options: ChecksOptions) {}

  mask(text: string): string {
    return this.options.mask(text);
  }

  async run(commit: string, command: string, options: CheckOptions = {}): Promise<CheckRun> {
    const stem = join(this.options.cacheFolder, await this.keyOf(commit, command, options));
    const remembered = this.remembered.get(stem);
    if (remembered && isFresh(remembered)) return remembered;
    const complete = async (record: RunRecord): Promise<CheckRun> => ({
      ...record,
      report: await reportOf(record),
      outputFile: `${stem}.log`,
    });
    const runOnce = async (): Promise<CheckRun> => {
      const finishedMeanwhile = await recall(`${stem}.json`);
      if (finishedMeanwhile) return complete(finishedMeanwhile);
      const record = await this.execute(commit, command, options);
      const run = await complete(record);
      await writeFile(run.outputFile, run.output);
      const dependsOnService = run.code !== 0 && (options.settings?.services.length ?? 0) > 0;
      if (!run.timedOut && !run.report.cannotRun && !dependsOnService) {
        await replaceFile(`${stem}.json`, JSON.stringify(record));
        this.remember(stem, run);
      }
      return run;
    };
    const known = await recall(`${stem}.json`);
    return known
      ? this.remember(stem, await complete(known))
      : withLock(`${stem}.lock`, runOnce, options.signal);
  }

  /** Bounds the results on disk. One that is gone only costs another run. */
  prune(): Promise<void> {
    return pruneFolder(this.options.cacheFolder, /\.(json|log)$/, ON_DISK);
  }

  private remember(stem: string, run: CheckRun): CheckRun {
    const [oldest = ''] = this.remembered.keys();
    if (this.remembered.size >= MOST_REMEMBERED) this.remembered.delete(oldest);
    this.remembered.set(stem, run);
    return run;
  }

  private async keyOf(
    commit: string,
    command: string,
    { attempt = 0, reports = [] }: CheckOptions,
  ): Promise<string> {
    const { repo, workspaces } = this.options;
    return hashOf([
      await repo.treeOf(commit),
      await workspaces.dependencyKey(commit),
      command,
      attempt,
      reports,
    ]);
  }

  private execute(
    commit: string,
    command: string,
    { signal, settings, secret, reports = [] }: CheckOptions,
  ): Promise<RunRecord> {
    const timeoutMs = settings && settings.commandTimeout * 1000;
    const paths = [...new Set([...reports, ...junitPaths(command)])];
    const check = async (workspace: Workspace): Promise<RunRecord> => {
      const present = async (): Promise<string[]> =>
        (await Promise.all(paths.map((path) => plainFile(workspace, path)))).filter(
          (file) => file !== undefined,
        );
      await Promise.all((await present()).map(remove));
      const whole = await toTheEnd(this.options.repo, commit, command);
      const { code, timedOut, output, ms } = await workspace.run(whole, {
        signal,
        timeoutMs,
        secret,
        env: CHECK_ENV,
      });
      signal?.throwIfAborted();
      const written = await Promise.all(
        (await present()).map(async (file) => this.mask((await readText(file)) ?? '')),
      );
      return { code, timedOut, ms, at: Date.now(), output: this.mask(output), written };
    };
    return this.options.workspaces.use(commit, 'check', check, signal);
  }
}
