import { spawnSync } from 'node:child_process';
import { BROWSERS, HEADLESS_SHELL } from './browser.mjs';

const succeeds = (program, ...args) =>
  spawnSync(program, args, { stdio: 'ignore', timeout: 60_000 }).status === 0;

/**
 * What tests need beyond Node and git: how to try it, its Debian packages, and the tests that cannot do without.
 * `obstacle` gives the remedy where installing would not help.
 */
export const TOOLS = [
  {
    name: 'bubblewrap',
    works: () => succeeds('bwrap', '--unshare-all', '--ro-bind', '/', '/', '--proc', '/proc', 'true'),
    obstacle() {
      if (process.platform !== 'linux') return 'Run them on Linux.';
      if (!succeeds('bwrap', '--version')) return undefined;
      return 'It is installed, but may not create namespaces. On Ubuntu: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0';
    },
    packages: ['bubblewrap'],
    tests: [
      'tests/{acp,cli,context,engine,evals,flows,gates,github,guardrails,import}/**',
      'tests/{planner,plugin,reports,sandbox,scan,team,workspaces}/**',
      'tests/git/landing-faults.test.ts',
    ],
  },
  {
    name: 'Chromium',
    works: () => [HEADLESS_SHELL, ...BROWSERS].some((name) => succeeds(name, '--version')),
    get packages() {
      // Ubuntu has no such package.
      return [succeeds('apt-cache', 'show', HEADLESS_SHELL) ? HEADLESS_SHELL : 'chromium'];
    },
    tests: ['tests/plugin/**'],
  },
  {
    name: 'pytest',
    works: () => succeeds('python3', '-c', 'import pytest, venv'),
    packages: ['python3-pytest'],
    tests: [
      'tests/gates/languages/python.test.ts',
      'tests/gates/code/dependencies.test.ts',
      'tests/workspaces/dependencies.test.ts',
    ],
  },
  {
    name: 'Go',
    works: () => succeeds('go', 'version'),
    packages: ['golang-go'],
    tests: ['tests/gates/languages/go.test.ts', 'tests/workspaces/dependencies.test.ts'],
  },
  {
    name: 'Cargo',
    works: () => succeeds('cargo', '--version'),
    packages: ['cargo'],
    tests: ['tests/gates/languages/rust.test.ts', 'tests/workspaces/dependencies.test.ts'],
  },
  {
    name: 'pgrep',
    works: () => !spawnSync('pgrep', ['-V']).error,
    packages: ['procps'],
    tests: ['tests/engine/queue.test.ts', 'tests/cli/signals.test.ts'],
  },
];

const packagesOf = (tools) => tools.filter((tool) => !tool.obstacle?.()).flatMap((tool) => tool.packages);

/** Only as root, or where sudo asks for no password. */
function install(tools) {
  const asRoot = process.getuid?.() === 0 ? [] : ['sudo', '-n'];
  const [program, ...first] = [...asRoot, 'env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get'];
  if (packagesOf(tools).length === 0 || !succeeds(program, ...first, '--version')) return;
  const apt = (...args) => spawnSync(program, [...first, '-qq', ...args], { stdio: 'inherit' });
  apt('update');
  const packages = packagesOf(tools);
  console.log(`Installing ${packages.join(', ')} for the tests…`);
  apt('install', '--yes', '--no-install-recommends', ...packages);
}

/** Installs what it may, and gives the tools that still do not work. */
export function ensureTools(tools = TOOLS) {
  const missing = tools.filter((tool) => !tool.works());
  install(missing);
  return missing.filter((tool) => !tool.works());
}

/** What is lost with each missing tool, and the one command that gets them. */
export function describeMissing(missing) {
  const packages = packagesOf(missing);
  const lines = missing.map(({ name, tests, obstacle }) =>
    `${name} is missing, and these tests need it: ${tests.join(' ')}\n${obstacle?.() ?? ''}`.trim(),
  );
  const command = `On Debian or Ubuntu: sudo apt-get install ${packages.join(' ')}`;
  return [...lines, ...(packages.length > 0 ? [command] : [])].join('\n');
}
