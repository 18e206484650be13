import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { unfilteredFiles } from '../../src/repo/git/filters';
import { fileTask, makeFile, openProject } from '../support/project';
import { commit, git, gitRepo, writeFiles } from '../support/scratch';
import { file, open } from './support';

const CIPHER = 'tr a-z n-za-m';

test('a file is found unless its filter is seen to leave it as it is', async () => {
  const root = gitRepo({
    '.gitattributes': '*.key filter=crypt\nopen.key -filter\n*.low filter=lower\n*.bin filter=absent\n',
    'deep/.gitattributes': 'secrets/** filter=crypt\n*.bad filter=broken\n',
  });
  const cleans = { crypt: CIPHER, lower: 'tr A-Z a-z', broken: 'false', chosen: 'touch ran; cat' };
  for (const [name, clean] of Object.entries(cleans)) git(root, 'config', `filter.${name}.clean`, clean);
  writeFiles(root, { '.git/info/attributes': 'mine filter=crypt\n' });
  const repo = await open(root);
  const cases = [
    ['plain.txt', 'text', undefined],
    ['open.key', 'text', undefined],
    ['same.low', 'text', undefined],
    ['new/.gitattributes', '*.txt filter=chosen', undefined],
    ['a b\n.key', 'text', 'crypt'],
    ['deep/secrets/more/env', 'text', 'crypt'],
    ['mine', 'text', 'crypt'],
    ['altered.low', 'TEXT', 'lower'],
    ['a.bin', 'text', 'absent'],
    ['deep/a.bad', 'text', 'broken'],
    ['new/a.txt', 'text', 'chosen'],
  ] as const;
  const tree = await repo.withFiles(
    'main',
    cases.map(([path, text]) => file(path, text)),
  );
  const found = await unfilteredFiles(repo, tree, await repo.files(tree));
  expect(new Set(found)).toEqual(
    new Set(cases.flatMap(([path, , filter]) => (filter ? { path, filter } : []))),
  );
  expect(existsSync(join(root, 'ran'))).toBe(false);
});

test('plain text does not land where the repository encrypts, nor where it has begun to since', async () => {
  const project = await openProject({
    files: { '.gitattributes': 'a.txt filter=crypt\n' },
    tasks: { a: fileTask('a'), b: fileTask('b') },
    settings: { max_rounds: 1 },
    script: makeFile,
  });
  git(project.repo, 'config', 'filter.crypt.clean', CIPHER);
  expect((await project.run('a')).status).toBe('needs_human');
  expect(project.logs()[0]).toContain('a.txt (crypt)');

  expect((await project.run('b')).status).toBe('needs_review');
  commit(project.repo, { '.gitattributes': '*.txt filter=crypt\n' }, 'Encrypt');
  expect((await project.approve('b')).status).toBe('needs_human');
  expect(project.subjects()).toEqual(['Encrypt', 'Start']);
});
