import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Packages that ship readable source with no dependencies: the folder that holds it, and its kind of module. */
export const SUBJECTS = {
  'culori@4.0.2': { folder: 'src', type: 'module' },
  'diff@8.0.2': { folder: 'libesm', type: 'module' },
  'gl-matrix@3.4.4': { folder: 'esm', type: 'module' },
  'lodash-es@4.17.21': { folder: '.', type: 'module' },
  'picomatch@4.0.3': { folder: 'lib', type: 'commonjs' },
  'ramda@0.31.3': { folder: 'es', type: 'module' },
  'semver@7.7.2': { folder: '.', type: 'commonjs' },
  'three@0.180.0': { folder: 'src', type: 'module', within: 'math/' },
  'ufo@1.6.1': { folder: 'dist', type: 'module' },
  'validator@13.15.15': { folder: 'lib', type: 'commonjs' },
};
const TOOLS = ['@earendil-works/pi-coding-agent@1.12.0', 'gpt-tokenizer@4.1.2'];

const cache = join(tmpdir(), 'reins-bench-packages');

/** Installs once, outside the checkout, and gives the `node_modules`. */
export function install(name: string, packages: string[]): string {
  const folder = join(cache, name);
  if (!existsSync(join(folder, 'installed'))) {
    console.log(`Installing ${packages.join(', ')} in ${folder}`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'package.json'), '{}');
    execFileSync('npm', ['install', '--no-audit', '--no-fund', '--loglevel=error', ...packages], {
      cwd: folder,
      stdio: 'inherit',
    });
    writeFileSync(join(folder, 'installed'), '');
  }
  return join(folder, 'node_modules');
}

export const subjectFolder = (subject: string): string =>
  join(install('subjects', Object.keys(SUBJECTS)), subject.replace(/@[^@]+$/, ''));

export const toolPath = (path: string): string => join(install('tools', TOOLS), path);

/** The o200k_base tokens of a text. */
export const o200k = (text: string): number[] =>
  createRequire(toolPath('x.js'))('gpt-tokenizer/encoding/o200k_base').encode(text);
