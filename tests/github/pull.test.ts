import { expect, test } from 'vitest';
import { reply, submit, write } from '../support/model-server';
import { engineOn, fileTask, makeProject, type ProjectOptions } from '../support/project';
import { commit, git, writeFiles } from '../support/scratch';
import { HOME, TOKEN } from './api';
import { addOrigin, githubServer } from './server';

async function verified(options: ProjectOptions, before?: (repo: string) => unknown) {
  const script = (_, index) =>
    reply(write('a.txt', `take ${index}\n`), submit(`Made it for @someone with ${TOKEN}. Fixes #99.`));
  const project = await makeProject({ tasks: { a: fileTask('a') }, script, ...options });
  const [github, bare] = [await githubServer(project.env), addOrigin(project.repo)];
  before?.(project.repo);
  const engine = await engineOn(project);
  await engine.trust(await engine.missingGrants());
  await engine.settled(await engine.run(['a']));
  return { ...project, github, bare, engine };
}

test('a pull request shows the diff and the evidence, and its merge finishes the task', async () => {
  const keys = { hidden_cmd: 'sh unseen-check.sh', imported_from: `${HOME}/issues/7#shop-7` };
  const notes = { 'hidden/a/unseen-check.sh': 'test -f a.txt # unseen\n' };
  const { github, bare, ...project } = await verified({ tasks: { a: fileTask('a', keys) }, notes });
  const { url, branch, commit: pushed } = await project.engine.propose('a');
  expect(url).toBe(`${HOME}/pull/20`);
  expect(git(bare, 'rev-parse', branch)).toBe((await project.engine.change('a')).commit);
  const [pull] = github.pulls;
  expect(pull).toMatchObject({ title: 'Make a', base: { ref: 'main' } });
  expect(pull.body).toMatch(
    /`a\.txt` \| added \| \+1 −0[^]*\| verify \| pass[^]*\| hidden \| pass[^]*\nCloses #7$/,
  );
  expect(pull.body).not.toMatch(new RegExp(`unseen|@someone|#99|${TOKEN}`));
  expect(git(bare, 'log', '--all', '--stat')).not.toContain('unseen');

  const squashed = git(bare, 'commit-tree', `${pushed}^{tree}`, '-p', 'main', '-m', 'Squashed');
  git(bare, 'update-ref', 'refs/heads/main', squashed);
  Object.assign(pull, { state: 'closed', merged_at: '2026-01-01T00:00:00Z', merge_commit_sha: squashed });
  expect(await project.engine.look()).toBeUndefined();
  expect(project.status('a')).toBe('done');
  expect(project.subjects()).toEqual(['Start']);
});

test('a retry updates the open request, a closed one can be proposed again, and nobody loses a commit', async () => {
  const { github, bare, engine, vault } = await verified({});
  const retry = () => engine.retry('a', 'Once more.').then(() => engine.settled(['a']));
  const first = await engine.propose('a');
  await retry();
  const second = await engine.propose('a');
  expect([second.url, git(bare, 'show', `${first.branch}:a.txt`)]).toEqual([first.url, 'take 1']);

  const theirs = git(bare, 'commit-tree', `${second.commit}^{tree}`, '-p', second.commit, '-m', 'Review');
  git(bare, 'update-ref', `refs/heads/${first.branch}`, theirs);
  await expect(engine.propose('a')).rejects.toThrow('Someone has pushed');
  github.pulls[0].state = 'closed';
  await engine.sync();
  expect((await engine.refresh()).cards).toMatchObject([
    { status: 'needs_review', run: { pull: { open: false } } },
  ]);
  writeFiles(vault, { 'FORBIDDEN.md': '- path: `other.txt`\n' });
  const third = await engine.propose('a');
  expect(third.url).toBe(`${HOME}/pull/21`);
  expect((await engine.runs('a')).at(-1)?.returned?.times).toBe(1);
  expect(git(bare, 'rev-parse', first.branch)).toBe(theirs);
});

test('unpushed commits under a change are not published', async () => {
  const { github, bare, engine, repo } = await verified({}, (folder) =>
    commit(folder, { 'mine.txt': 'private\n' }),
  );
  await expect(engine.propose('a')).rejects.toThrow('1 commit that origin/main lacks');
  expect([git(bare, 'for-each-ref', '--format=%(refname)'), github.pulls]).toEqual(['refs/heads/main', []]);
  git(repo, 'push', '--quiet', 'origin', 'main');
  expect((await engine.propose('a')).url).toBe(`${HOME}/pull/20`);
});
