import type { PackageRequest } from '../../../domain/task';

export const MANAGER_NAMES = ['npm', 'pnpm', 'yarn', 'berry', 'uv', 'pip', 'go', 'cargo'] as const;
export type ManagerName = (typeof MANAGER_NAMES)[number];

/** The names of the files at the top of a repository. */
export type TopFiles = ReadonlySet<string>;

/** No command here runs a package's own code. */
interface Manager {
  /** Where its packages are declared. */
  manifests: string[];
  /** Updates manifest and lockfile. Absent where the manager cannot. */
  add?: (packages: PackageRequest[], top: TopFiles) => string;
  /** Installs what is declared, which includes `packages`. */
  install: (packages: PackageRequest[]) => string;
}

const quoted = (word: string): string => `'${word.replaceAll("'", `'\\''`)}'`;

const versioned = (packages: PackageRequest[]): string =>
  packages.map(({ name, range }) => quoted(range ? `${name}@${range}` : name)).join(' ');

/** In Python's terms: `1.2` is `==1.2`, and `^1.2` is `>=1.2,<2`. */
export function requirementOf({ name, range = '' }: PackageRequest): string {
  const [, version, zeros = '', first = ''] = /^\^(((?:0\.)*)(\d+)[\d.]*)$/.exec(range) ?? [];
  if (version) return `${name}>=${version},<${zeros}${Number(first) + 1}`;
  return name + range.replace(/^(?=\d)/, '==').replace(/^~(?=\d)/, '~=');
}

const requirements = (packages: PackageRequest[]): string =>
  packages.map(requirementOf).map(quoted).join(' ');

const modules = (packages: PackageRequest[]): string =>
  versioned(packages.map(({ name, range }) => ({ name, range: range?.replace(/^\^?v?(?=\d)/, 'v') })));

const NPM = '--ignore-scripts --no-audit --no-fund';
const PNPM = '--ignore-scripts --ignore-pnpmfile';

export const MANAGERS: Record<ManagerName, Manager> = {
  npm: {
    manifests: ['package.json'],
    add: (packages) => `npm install ${NPM} --package-lock-only -- ${versioned(packages)}`,
    install: () => `npm install ${NPM}`,
  },
  pnpm: {
    manifests: ['package.json'],
    add: (packages, top) =>
      `pnpm add ${PNPM} --lockfile-only ${top.has('pnpm-workspace.yaml') ? '-w ' : ''}${versioned(packages)}`,
    install: () => `pnpm install ${PNPM} --no-frozen-lockfile`,
  },
  yarn: {
    manifests: ['package.json'],
    add: (packages) => `yarn add --ignore-scripts --ignore-workspace-root-check ${versioned(packages)}`,
    install: () => 'yarn install --ignore-scripts',
  },
  berry: {
    manifests: ['package.json'],
    add: (packages) => `yarn add --mode=update-lockfile ${versioned(packages)}`,
    install: () => 'yarn install --mode=skip-build --no-immutable',
  },
  uv: {
    manifests: ['pyproject.toml'],
    add: (packages) => `uv add --no-sync --no-build ${requirements(packages)}`,
    install: () => 'uv sync --frozen --inexact --no-install-workspace --no-build',
  },
  pip: {
    manifests: ['pyproject.toml', 'requirements.txt'],
    install: (packages) => `
      for config in .venv/pyvenv.cfg */pyvenv.cfg .*/pyvenv.cfg; do [ -f "$config" ] && break; done
      [ -f "$config" ] || { python3 -m venv --system-site-packages .venv && config=.venv/pyvenv.cfg; } &&
      PATH="$PWD/\${config%/*}/bin:$PWD/\${config%/*}/Scripts:$PATH" &&
      python -m pip install --only-binary :all: ${requirements(packages)}`,
  },
  go: {
    manifests: ['go.mod'],
    add: (packages) => `go get ${modules(packages)}`,
    install: () => 'go mod download',
  },
  cargo: {
    manifests: ['Cargo.toml'],
    add: (packages) => `cargo add ${versioned(packages)} && cargo fetch`,
    install: () => 'cargo fetch',
  },
};

export function nodeManager(top: TopFiles): 'npm' | 'pnpm' | 'yarn' | 'berry' {
  if (top.has('pnpm-lock.yaml') || top.has('pnpm-workspace.yaml')) return 'pnpm';
  if (!top.has('yarn.lock')) return 'npm';
  return top.has('.yarnrc.yml') ? 'berry' : 'yarn';
}

/** Go's packages are told by their names. Others go to the first manifest there is; with none, to npm. */
export function managerFor({ name }: PackageRequest, top: TopFiles): ManagerName {
  if (top.has('go.mod') && /^[\w-]+(\.[\w-]+)+\//.test(name)) return 'go';
  const candidates = [nodeManager(top), top.has('uv.lock') ? 'uv' : 'pip', 'cargo', 'go'] as const;
  return candidates.find((manager) => MANAGERS[manager].manifests.some((file) => top.has(file))) ?? 'npm';
}

/** Files that declare dependencies and hold no code. */
export const isManifestOrLock = (path: string): boolean =>
  /(^|\/)(package(-lock)?\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|(yarn|uv|poetry|Cargo|Gemfile|composer|bun|Pipfile)\.lock|(pyproject|pylock(\.[^./]+)?)\.toml|requirements[^/]*\.(txt|in)|requirements\/[^/]+\.txt|go\.(mod|sum|work)|Cargo\.toml)$/.test(
    path,
  );

/** Other files that decide what an install does. */
export const shapesInstall = (path: string): boolean =>
  /(^|\/)(\.npmrc|\.yarnrc(\.yml)?|pnpm-workspace\.yaml|\.pnpmfile\.cjs|setup\.(py|cfg)|Pipfile|Gemfile|composer\.json|pom\.xml|Makefile|\.(nvmrc|python-version|tool-versions)|[^/]+\.(prisma|patch))$/.test(
    path,
  );
