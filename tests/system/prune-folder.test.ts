import { readdirSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { pruneFolder } from '../../src/system/prune-folder';
import { scratch, writeFiles } from '../support/scratch';

const ROOMY = { files: 9, bytes: 99, ageMs: 9_000_000 };

it.each([
  ['no bound', {}, 'a.log b.log c.log held.lock'],
  ['the count', { files: 2 }, 'a.log b.log held.lock'],
  ['the size', { bytes: 15 }, 'a.log held.lock'],
  ['the age', { ageMs: 1_500_000 }, 'a.log b.log held.lock'],
])('keeps the newest files under %s, and those of other kinds', async (_, bound, kept) => {
  const folder = scratch();
  for (const [age, name] of ['a.log', 'b.log', 'c.log', 'held.lock'].entries()) {
    const time = Date.now() / 1000 - age * 1000;
    writeFiles(folder, { [name]: '0123456789' });
    utimesSync(join(folder, name), time, time);
  }
  await pruneFolder(folder, /\.log$/, { ...ROOMY, ...bound });
  expect(readdirSync(folder).join(' ')).toBe(kept);
});
