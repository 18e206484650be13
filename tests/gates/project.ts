import { chmodSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll } from 'vitest';
import { maskerOf } from '../../src/domain/secrets';
import { toBytes } from '../../src/domain/text';
import { Checks } from '../../src/gates/checks';
import { runGates } from '../../src/gates/pipeline';
import { CodeIndex } from '../../src/repo/code/code-index';
import { Repository } from '../../src/repo/git/repository';
import { Workspaces } from '../../src/repo/workspaces/workspaces';
import { commit, git, writeFiles } from '../support/scratch';

/** Text, a link, or `null` to delete. */
export type Edits = Record<string, string | { link: string } | null>;

/** One change, and what it is judged under. Each part is laid over the project's own. */
export interface Case {
  change?: Edits;
  base?: Edits;
  /** `null` for no task. */
  task?: object | null;
  settings?: object;
  /** Each is a kind, a value and perhaps a glob. */
  rules?: string[][];
  hidden?: Record<string, string>;
  policy?: object;
  ask?: (system: string, prompt: string) => Promise<string>;
}

export const SECRET = 'correct-horse-battery-staple';

const SETTINGS = {
  copyFiles: [],
  services: [],
  protectedFiles: [],
  maxComplexity: 15,
  maxSimilarity: 85,
  commandTimeout: 100,
  parallel: 2,
};
const TASK = { id: 'task', contracts: [], editsTests: [], newDependencies: [], constraints: [] };

/** One repository for all the tests of a file, so that they share its workspaces and the runs of its base. */
export function sharedProject(files: Record<string, string>, defaults: Case = {}, installed = {}) {
  let folder, root, env, repo, start, code, workspaces, checks;
  /** What the workspaces go by. */
  const settings = { ...SETTINGS };
  const newChecks = () =>
    new Checks({ repo, workspaces, cacheFolder: join(folder, 'checks'), mask: maskerOf([SECRET]) });

  beforeAll(async () => {
    folder = realpathSync(mkdtempSync(join(tmpdir(), 'reins-')));
    root = join(folder, 'repo');
    mkdirSync(root);
    git(root, 'init', '--quiet', '--initial-branch=main', '--template=');
    start = commit(root, files);
    writeFiles(root, installed);
    for (const path of Object.keys(installed)) chmodSync(join(root, path), 0o755);
    const { PATH, HOME, RUSTUP_HOME, CARGO_HOME, PYENV_ROOT } = process.env;
    env = {
      PATH,
      HOME,
      RUSTUP_HOME,
      CARGO_HOME,
      PYENV_ROOT,
      LANG: 'C.UTF-8',
      GIT_CONFIG_GLOBAL: '/dev/null',
    };
    repo = await Repository.open(root, env);
    code = new CodeIndex(repo, {});
    const home = join(folder, 'home');
    workspaces = new Workspaces({
      repo,
      folder: join(home, 'repo'),
      env,
      home,
      sandboxed: true,
      omit: [],
      hide: [],
      settings: () => settings,
    });
    checks = newChecks();
  });

  afterAll(async () => {
    await repo.close();
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  });

  async function contentOf(path, edit) {
    if (edit === null) return undefined;
    if (typeof edit === 'string') return toBytes(edit);
    return {
      path,
      mode: '120000',
      oid: await repo.git(['hash-object', '-w', '--stdin'], { input: edit.link }),
    };
  }

  async function edited(parent: string, edits: Edits = {}) {
    if (Object.keys(edits).length === 0) return parent;
    const contents = await Promise.all(
      Object.entries(edits).map(async ([path, edit]) => ({ path, content: await contentOf(path, edit) })),
    );
    return repo.commitTree(await repo.withFiles(parent, contents), [parent], 'Change');
  }

  async function inputOf(given: Case) {
    const base = await edited(start, given.base);
    const rules = (given.rules ?? []).map(([kind, value, within]) => ({
      kind,
      value,
      within,
      reason: '',
      line: 1,
    }));
    const policy = {
      task: given.task === null ? undefined : { ...TASK, ...defaults.task, ...given.task },
      settings: { ...settings, ...defaults.settings, ...given.settings },
      guardrails: { text: '', rules },
      contracts: [],
      hidden: Object.entries(given.hidden ?? {}).map(([path, text]) => ({ path, bytes: toBytes(text) })),
      notePaths: ['notes'],
      locked: [],
      ...given.policy,
    };
    return { base, commit: await edited(base, given.change), policy, repo, code, checks, ask: given.ask };
  }

  async function judge(given: Case, options?: object) {
    const judgement = await runGates(await inputOf(given), options);
    const gate = (name: string) => judgement.results.find((result) => result.gate === name);
    /** Such as `scope fail`. */
    const stops = judgement.results
      .filter(({ verdict }) => verdict !== 'pass' && verdict !== 'skipped')
      .map(({ gate, verdict }) => `${gate} ${verdict}`);
    const story = judgement.results
      .map(({ gate, verdict, evidence }) => `${gate} ${verdict}: ${evidence}`)
      .join('\n');
    return { ...judgement, gate, stops, story: `${story}\n${JSON.stringify(judgement.findings)}` };
  }

  return { judge, inputOf, newChecks, settings };
}
