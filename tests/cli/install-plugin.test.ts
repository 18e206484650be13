import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { installPlugin, readRelease } from '../../src/jobs/setup/install-plugin';
import { diskStore } from '../../src/vault/disk-store';
import { reins } from '../support/cli';
import { cleanEnv, everythingIn, gitRepo, read, scratch } from '../support/scratch';

const PLUGIN = '.obsidian/plugins/reins';
const RELEASE = { 'main.js': 'new', 'manifest.json': 'new', 'styles.css': 'new' };

test('a command whose plugin is missing writes nothing, not even the project', async () => {
  const repo = gitRepo();
  const { code, stderr } = await reins({ vault: repo, env: cleanEnv() }, 'init', '--plugin');
  expect([code, stderr]).toEqual([2, expect.stringContaining('main.js is missing')]);
  expect(readdirSync(repo)).toEqual(['.git']);
});

test.each([
  [{ 'main.js': 'new', 'styles.css': 'new' }, 'manifest.json is missing'],
  [{ ...RELEASE, 'styles.css': '' }, 'styles.css is empty'],
])('part of a release is refused: %j', async (files, cause) => {
  await expect(readRelease(scratch(files))).rejects.toThrow(cause);
});

test('an update replaces every file or none, and keeps the settings', async () => {
  const release = await readRelease(scratch(RELEASE));
  const old = { [`${PLUGIN}/main.js`]: 'old', [`${PLUGIN}/data.json`]: 'mine' };
  const blocked = scratch({ ...old, [`${PLUGIN}/manifest.json/in-the-way`]: '' });
  const before = everythingIn(blocked);
  await expect(installPlugin(await diskStore(blocked), release)).rejects.toThrow('is a folder');
  expect(everythingIn(blocked)).toBe(before);

  const folder = await installPlugin(await diskStore(scratch(old)), release);
  const files = Object.fromEntries(readdirSync(folder).map((name) => [name, read(folder, name)]));
  expect(files).toEqual({ ...RELEASE, 'data.json': 'mine' });
});

test('a first install that fails halfway leaves no folder', async () => {
  const vault = scratch();
  const unwritable = { name: 'x'.repeat(250), bytes: new Uint8Array(1) };
  const release = [...(await readRelease(scratch(RELEASE))), unwritable];
  await expect(installPlugin(await diskStore(vault), release)).rejects.toThrow('ENAMETOOLONG');
  expect(readdirSync(join(vault, '.obsidian/plugins'))).toEqual([]);
});
