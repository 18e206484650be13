import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import * as parse from '../../src/repo/code/parse';
import { ProjectPlaces } from '../../src/state/places';
import { parseGuardrails } from '../../src/vault/notes/guardrails';
import { NOTES, PLANTED } from '../scan/planted';
import { reply, submit, write } from '../support/model-server';
import { engineOn, FIX_ADD, GOOD_ADD, makeProject, openProject } from '../support/project';
import { commit, read } from '../support/scratch';

const rulesIn = async (text: string) => (await parseGuardrails(text)).guardrails.rules;

test('each rule shows what it matches on the branch, once the project is trusted', async () => {
  const files = {
    ...PLANTED,
    'many.txt': 'é x\n'.repeat(300),
    'vendor/a.js': 'debugger;\n',
    'logo.png': 'debugger\0',
  };
  const project = await makeProject({ files, notes: NOTES });
  const engine = await engineOn(project);
  const rules = await rulesIn(
    `${NOTES['FORBIDDEN.md']}\n- pattern: \`npm (?!publish)\`\n- pattern: \`\\u00e9\``,
  );
  const matched = async () => (await engine.ruleFacts(rules)).map(({ matches }) => matches);
  expect((await matched()).filter(Boolean)).toEqual([]);

  await engine.trust(await engine.missingGrants());
  expect(await matched()).toMatchObject([
    { places: [{ path: 'src/loose.ts', line: 2 }], more: false },
    { places: [{ path: 'src/loose.ts', line: 1 }] },
    { places: [{ path: 'release.sh', line: 2 }] },
    { places: [{ path: 'src/a.ts' }] },
    { places: [] },
    undefined,
    { places: [{ path: 'release.sh', line: 1 }] },
    { places: { length: 200 }, more: true },
  ]);
  commit(project.repo, { 'src/b.ts': 'debugger;\n' });
  expect((await matched())[4]).toMatchObject({ places: [{ path: 'src/b.ts', line: 1 }] });
});

test('an import rule parses only files that can break it, and finds those that spell it otherwise', async () => {
  const files = {
    'package.json': '{ "devDependencies": { "@types/ws": "8" } }',
    'tsconfig.json': '{ "compilerOptions": { "paths": { "@inner": ["./src/core/heart.ts"] } } }',
    'requirements.txt': 'PyYAML\n',
    'src/core/heart.ts': 'export const beat = 1;\n',
    'src/alias.ts': "import { beat } from '@inner';\n",
    'src/case.js': "const pad = require('Left_Pad');\n",
    'src/socket.ts': "import open from 'ws';\n",
    'src/load.py': 'import yaml\nfrom os import path\n',
    'src/read.rs': 'use std::{fs, io};\n',
  };
  const project = await makeProject({ files });
  const outlineOf = vi.fn(parse.outlineOf);
  const engine = await engineOn(project, { outlineOf });
  await engine.trust(await engine.missingGrants());
  const breaking = async (banned: string) => {
    const [{ matches }] = await engine.ruleFacts(await rulesIn(`- import: \`${banned}\``));
    return matches!.places.map(({ path }) => path);
  };
  expect(await breaking('left-pad')).toEqual(['src/case.js']);
  expect(outlineOf.mock.calls.map(([path]) => path)).toEqual(['src/case.js']);
  const cases = {
    'os.path': 'src/load.py',
    'std::fs': 'src/read.rs',
    'ws/default': 'src/socket.ts',
    '@types/ws': 'src/socket.ts',
    PyYAML: 'src/load.py',
    'src/core': 'src/alias.ts',
    '{left,right}-pad': 'src/case.js',
  };
  for (const [banned, path] of Object.entries(cases)) expect(await breaking(banned), banned).toEqual([path]);
});

test('a rule counts the rounds that it failed, and a journal at rest is read once', async () => {
  const notes = { 'FORBIDDEN.md': '- pattern: `debugger`\n- path: `lib`\n' };
  const script = [reply(write('src/add.js', `${GOOD_ADD}debugger;\n`), submit()), FIX_ADD];
  const project = await openProject({ notes, script });
  const rules = await rulesIn(notes['FORBIDDEN.md']);
  const fired = async () => (await project.engine.ruleFacts(rules)).map(({ fired }) => fired);
  expect(await fired()).toEqual([0, 0]);
  await project.run('add');
  expect(await fired()).toEqual([1, 0]);
  rmSync(join(new ProjectPlaces(project.env.REINS_HOME, project.vault).folder, 'runs'), { recursive: true });
  expect(await fired()).toEqual([1, 0]);
});

test('the exact form of a prose rule is proposed only if it is sound, and is added only on request', async () => {
  const answers = [
    'none',
    '- pattern: `(`',
    '- pattern: `$= dv.pages()`',
    'Sure:\n- pattern: `a - b` in `src/**` ![[x]]\n- path: `src`',
  ];
  const note = '# Forbidden\r\n\r\nNever subtract.';
  const project = await openProject({
    notes: { 'FORBIDDEN.md': note },
    script: answers.map((text) => ({ text })),
  });
  const { engine, vault } = project;
  for (const answer of answers.slice(0, -1))
    expect(await engine.proposeRule('Never subtract.'), answer).toBeUndefined();
  const line = (await engine.proposeRule('Never subtract.'))!;
  expect(line).toBe('- pattern: `a - b` in `src/**` Never subtract.');
  expect(read(vault, 'FORBIDDEN.md')).toBe(note);

  await expect(engine.addRule('- paths: `src`')).rejects.toThrow('not one exact rule');
  await engine.addRule(line);
  await engine.addRule(line);
  expect(read(vault, 'FORBIDDEN.md')).toBe(`${note}\r\n\r\n${line}\r\n`);
});
