import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { TOOLS } from '../../scripts/support/tools.mjs';
import { scratch } from '../support/scratch';

const PRESENT = { bwrap: '', chromium: '', python3: '', go: '', cargo: '', pgrep: '' };

/** `npm test` on a machine whose only programs are these shell scripts, in a copy whose vitest prints its arguments. */
function npmTest(programs: Record<string, string | undefined>, env = {}) {
  const scripts = Object.entries({ ...PRESENT, ...programs }).filter(([, body]) => body !== undefined);
  const bin = scratch(Object.fromEntries(scripts.map(([name, body]) => [name, `#!/bin/sh\n${body}\n`])));
  for (const name of readdirSync(bin)) chmodSync(join(bin, name), 0o755);
  symlinkSync('/usr/bin/env', join(bin, 'env'));
  const cwd = scratch({
    'package.json': '{ "devDependencies": {} }',
    'node_modules/vitest/vitest.mjs': 'console.log("vitest", ...process.argv.slice(2));',
    'tests/plugin/a.test.ts': '',
    'tests/vault/b.test.ts': '',
  });
  for (const folder of ['scripts', 'node_modules/picomatch'])
    cpSync(folder, join(cwd, folder), { recursive: true });
  return spawnSync(process.execPath, ['scripts/test.mjs'], {
    cwd,
    env: { PATH: bin, ...env },
    encoding: 'utf8',
  });
}

test('a missing tool is installed where that is allowed', () => {
  const installer = 'case "$*" in *install*chromium) /bin/cp "$PATH/go" "$PATH/chromium";; esac';
  const { status, stdout } = npmTest(
    { chromium: undefined, sudo: 'shift; exec "$@"', 'apt-get': installer },
    { CI: '1' },
  );
  expect(stdout).toMatch(/^Installing chromium.*\nvitest run\n$/);
  expect(status).toBe(0);
});

test('the lighter browser is asked for where the system has it', () => {
  const { stdout } = npmTest({ chromium: undefined, 'apt-cache': '' });
  expect(stdout).toMatch(/sudo apt-get install chromium-headless-shell\n$/);
});

test('where nothing may be installed, the skipped tests are named, with the one command', () => {
  const { status, stdout } = npmTest({ chromium: undefined, go: undefined });
  expect(stdout).toContain('vitest run tests/vault/b.test.ts\n');
  expect(stdout).toMatch(/skipped[^]*tests\/plugin[^]*sudo apt-get install chromium golang-go\n$/);
  expect(status).toBe(0);
});

test('under CI nothing is skipped, and a bwrap that cannot work counts as missing', () => {
  const { status, stderr } = npmTest({ bwrap: 'test "$1" = --version' }, { CI: '1' });
  expect(stderr).toMatch(/nothing is skipped[^]*may not create namespaces/);
  expect(status).toBe(1);
});

test('every test that is named as needing a tool exists', () => {
  const files = readdirSync('tests', { recursive: true }).map((path) => `tests/${path}`);
  const named = TOOLS.flatMap(({ tests }) => tests).filter((path) => !path.includes('*'));
  expect(files).toEqual(expect.arrayContaining(named));
});
