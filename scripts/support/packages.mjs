import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './root.mjs';

// The last three undo settings that an outer npm hands down.
const INSTALL = 'npm ci --ignore-scripts --no-audit --no-fund --include=dev --global=false --dry-run=false';

function manifestIn(...folder) {
  const path = join(root, ...folder, 'package.json');
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined;
}

/** Installs the project's packages on a fresh clone, or after a pull that changed them. It imports none. */
export function ensurePackages() {
  const wanted = Object.entries(manifestIn().devDependencies);
  // An alias reads `npm:name@version`.
  const isThere = ([name, version]) =>
    manifestIn('node_modules', name)?.version === version.split('@').at(-1);
  if (wanted.every(isThere)) return;
  console.error('Installing packages…');
  const { status } = spawnSync(INSTALL, { cwd: root, stdio: ['ignore', 2, 2], shell: true });
  if (status !== 0) process.exit(status ?? 1);
}
