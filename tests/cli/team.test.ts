import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { HOME } from '../github/api';
import { addOrigin, githubServer } from '../github/server';
import { reins, startReins } from '../support/cli';
import { engineOn, fileTask, makeFile, makeProject, nameOf } from '../support/project';
import { commit, git, read, writeFiles } from '../support/scratch';
import { makeTeam, slowModel } from '../team/clones';

test('a killed machine loses its claim, every task lands once, and the notes merge', async () => {
  const team = makeTeam({
    tasks: { a: fileTask('a'), b: fileTask('b'), c: fileTask('c', { depends_on: ['a', 'b'] }) },
    settings: { merge: 'auto' },
  });
  const slow = slowModel();
  const [dying, survivor] = [await team.clone(slow.script, 2), await team.clone()];
  const { child, ended } = startReins(dying, 'run', 'a');
  await slow.asked;
  child.kill('SIGKILL');
  await ended;
  expect(team.records()).toMatchObject([{ task: 'a', state: 'claimed' }]);

  await survivor.engine.settled(await survivor.engine.run('all'));
  expect(team.subjects().toSorted()).toEqual(['Make a', 'Make b', 'Make c', 'Start']);
  expect(survivor.server.requests.map(nameOf).toSorted()).toEqual(['a', 'b', 'c']);
  expect(read(survivor.repo, 'c.txt')).toBe('c\n');

  slow.answer();
  expect((await reins(dying, 'sync')).stdout).toMatch(/^a: done\. Landed as \w+ on main by /);
  expect((await reins(dying, 'run', '--all')).code).toBe(0);
  expect(dying.server.requests).toHaveLength(1);
  expect(team.subjects()).toHaveLength(4);
  for (const id of ['a', 'b', 'c']) expect(dying.note(id)).toBe(survivor.note(id));
  for (const { repo } of [survivor, dying]) {
    commit(repo, {}, 'Notes');
    git(repo, 'pull', '--quiet', '--rebase');
    git(repo, 'push', '--quiet');
  }
});

test('init --ci writes a workflow once, and claims need consent', async () => {
  const team = makeTeam({
    tasks: { a: fileTask('a') },
    settings: { remote: undefined, model_light: 'openai/small' },
  });
  const machine = await team.clone();
  const { workflow } = (await reins(machine, 'init', '--ci', '--json')).json();
  expect(workflow).toMatchObject({ secrets: ['ANTHROPIC_API_KEY', 'OPENAI_API_KEY'], joinedTeam: true });
  const { jobs, env } = parse(read(workflow.path));
  expect(env).toEqual({ REINS_VAULT: 'notes' });
  const scripts = [...jobs.ready.steps, ...jobs.run.steps].map(({ run }) => run).join('\n');
  expect(scripts).not.toContain('${{');
  await expect(machine.engine.writeWorkflow()).rejects.toThrow('exists already');
  await expect(machine.run('a')).rejects.toThrow('push claims and changes to the remote: origin');
  expect(team.records()).toEqual([]);
});

test('import, pr and list take a task from an issue to done', async () => {
  const project = await makeProject({ tasks: { a: fileTask('a') }, script: makeFile });
  const [github, bare] = [await githubServer(project.env), addOrigin(project.repo)];
  writeFiles(project.vault, { '001-shop/tasks.md': '- [ ] T001 One\n- [ ] T002 Two\n' });
  expect((await reins(project, 'import', '001-shop/tasks.md')).stdout).toMatch(
    /001-T002 +draft +Two\nCreated 2 tasks/,
  );
  expect((await reins(project, 'import', `${HOME}/issues/7`, '--json')).json().tasks).toMatchObject([
    { id: 'shop-7' },
  ]);
  const engine = await engineOn(project);
  await engine.trust(await engine.missingGrants());
  await engine.settled(await engine.run(['a']));
  const { url, commit: pushed } = (await reins(project, 'pr', 'a', '--json')).json();

  github.first.push({ status: 503, json: { message: 'Away' } });
  expect(await reins(project, 'show', 'a')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(`It is done once ${url} merges.`),
    stderr: expect.stringContaining('This may be out of date'),
  });
  git(bare, 'update-ref', 'refs/heads/main', pushed);
  Object.assign(github.pulls[0], {
    state: 'closed',
    merged_at: '2026-01-01T00:00:00Z',
    merge_commit_sha: pushed,
  });
  expect((await reins(project, 'list')).stdout).toMatch(/^a +done/m);
});
