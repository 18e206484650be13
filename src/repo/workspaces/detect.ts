import { join } from 'pathe';
import * as z from 'zod';
import { listFolder, readText } from '../../system/files';
import { isVenv } from './dependencies/install';
import { nodeManager, type TopFiles } from './dependencies/managers';

export interface DetectedCommands {
  testCmd?: string;
  typecheckCmd?: string;
  lintCmd?: string;
  /** Only where the checkout has no install that workspaces could use. */
  setupCmd?: string;
}

interface Project {
  top: TopFiles;
  hasVenv: boolean;
  read: (name: string) => Promise<string>;
}

const names = z.record(z.string(), z.unknown()).catch({});
const packageSchema = z.object({ scripts: names, dependencies: names, devDependencies: names });

const pythonSchema = z.object({
  project: z.object({ 'optional-dependencies': names }).optional(),
  'dependency-groups': names,
  tool: names,
});

/** A manifest that cannot be read suggests nothing; its own tool will say what is wrong. */
function parsed<T>(schema: z.ZodType<T>, parse: () => unknown): T | undefined {
  try {
    return schema.parse(parse());
  } catch {
    return undefined;
  }
}

async function forNode({ top, read }: Project): Promise<DetectedCommands> {
  const text = await read('package.json');
  const manifest = parsed(packageSchema, () => JSON.parse(text));
  if (!manifest) return {};
  const manager = nodeManager(top);
  const program = manager === 'berry' ? 'yarn' : manager;
  const packages = { ...manifest.dependencies, ...manifest.devDependencies };
  // A script that rewrites files, or never ends, checks nothing.
  const script = (...candidates: string[]): string | undefined => {
    const name = candidates.find((candidate) => {
      const body = manifest.scripts[candidate];
      return typeof body === 'string' && !/no test specified|--(fix|write|watch(All)?)(\s|$)/.test(body);
    });
    return name && (name === 'test' ? `${program} test` : `${program} run ${name}`);
  };
  const install = {
    npm: top.has('package-lock.json') ? 'npm ci' : 'npm install --no-package-lock',
    pnpm: 'pnpm install',
    yarn: 'yarn install --frozen-lockfile',
    berry: 'yarn install',
  }[manager];
  const needsInstall = Object.keys(packages).length > 0 && !top.has('node_modules') && !top.has('.pnp.cjs');
  const compiler = top.has('tsconfig.json') && 'typescript' in packages ? 'tsc --noEmit' : undefined;
  const testCmd = script('test', 'test:unit');
  // A script that the test script calls would otherwise run twice.
  const calledByTest = (candidate: string): boolean =>
    testCmd === `${program} test` &&
    new RegExp(`\\b(npm|pnpm|yarn)( run)? ${candidate}( *&&|$)`).test(String(manifest.scripts.test));
  const besideTest = (candidates: string[], otherwise?: string): string | undefined =>
    candidates.some(calledByTest) ? undefined : (script(...candidates) ?? otherwise);
  return {
    testCmd,
    typecheckCmd: besideTest(
      ['typecheck', 'type-check', 'check-types', 'check:types', 'types', 'tsc'],
      compiler,
    ),
    lintCmd: besideTest(['lint', 'lint:check']),
    setupCmd: needsInstall ? install : undefined,
  };
}

function pythonSetup(top: TopFiles, project: z.infer<typeof pythonSchema> | undefined): string | undefined {
  if (top.has('uv.lock')) return 'uv sync --frozen --all-extras';
  const forTests = (groups = {}): string | undefined =>
    ['tests', 'test', 'testing', 'dev'].find((name) => name in groups);
  const extra = forTests(project?.project?.['optional-dependencies']);
  const listed = z
    .array(z.unknown())
    .catch([])
    .parse(project?.['dependency-groups'][forTests(project['dependency-groups']) ?? '']);
  const wanted = [
    ...(project?.project || top.has('setup.py') ? [`-e '.${extra ? `[${extra}]` : ''}'`] : []),
    ...[...top]
      .filter((name) => /^requirements([-_](dev|tests?))?\.txt$/.test(name))
      .map((name) => `-r ${name}`),
    ...listed.flatMap((item) => (typeof item === 'string' && !item.includes("'") ? [`'${item}'`] : [])),
  ];
  return wanted.length > 0
    ? `python3 -m venv .venv && .venv/bin/pip install ${wanted.join(' ')} pytest`
    : undefined;
}

const PYTHON_SIGN = /^(pyproject\.toml|setup\.py|requirements\.txt|\.?pytest\.(ini|toml))$/;

async function forPython({ top, hasVenv, read }: Project): Promise<DetectedCommands> {
  if (![...top].some((name) => PYTHON_SIGN.test(name))) return {};
  const [text, { parse }] = await Promise.all([read('pyproject.toml'), import('smol-toml')]);
  const project = parsed(pythonSchema, () => parse(text));
  // Settings for a tool do not mean that it is installed.
  const installed = async (tool: string): Promise<boolean> =>
    tool in (project?.tool ?? {}) && (await read(`.venv/bin/${tool}`)) !== '';
  return {
    // Else one new test of code that is still to be written keeps all others from running.
    testCmd: 'python3 -m pytest --continue-on-collection-errors',
    typecheckCmd: (await installed('mypy')) ? 'mypy .' : undefined,
    lintCmd: (await installed('ruff')) ? 'ruff check --no-fix .' : undefined,
    setupCmd: hasVenv ? undefined : pythonSetup(top, project),
  };
}

function forGo({ top }: Project): DetectedCommands {
  if (!top.has('go.mod')) return {};
  const setupCmd = top.has('go.sum') && !top.has('vendor') ? 'go mod download' : undefined;
  return { testCmd: 'go test ./...', lintCmd: 'go vet ./...', setupCmd };
}

async function forRust({ top, read }: Project): Promise<DetectedCommands> {
  if (!top.has('Cargo.toml')) return {};
  const manifest = await read('Cargo.toml');
  const isWorkspace = /^\[workspace\]/m.test(manifest);
  const needsFetch = !top.has('target') && (isWorkspace || /dependencies[^\n]*\]\s*[\w#]/.test(manifest));
  return {
    testCmd: `cargo test${isWorkspace ? ' --workspace' : ''} --no-fail-fast`,
    setupCmd: needsFetch ? 'cargo fetch' : undefined,
  };
}

/** Suggests a repository's commands from the files at its top. It runs nothing. */
export async function detectCommands(root: string): Promise<DetectedCommands> {
  const top = new Set((await listFolder(root)).map(({ name }) => name));
  const venvs = await Promise.all([...top].map((name) => isVenv(join(root, name))));
  const read = async (name: string): Promise<string> => (await readText(join(root, name))) ?? '';
  const project = { top, hasVenv: venvs.includes(true), read };
  const found = [await forNode(project), await forPython(project), forGo(project), await forRust(project)];
  const commands: DetectedCommands = {};
  for (const key of ['testCmd', 'typecheckCmd', 'lintCmd', 'setupCmd'] as const) {
    const parts = found.flatMap((each) => each[key] ?? []);
    if (parts.length > 0) commands[key] = parts.join(' && ');
  }
  return commands;
}
