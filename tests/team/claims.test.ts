import { expect, test } from 'vitest';
import { fileTask, makeFile } from '../support/project';
import { commit, git, writeFiles } from '../support/scratch';
import { makeTeam, slowModel } from './clones';

const auto = { merge: 'auto' };

test('a claim is renewed while its task runs, and others wait for it', async () => {
  const team = makeTeam({ tasks: { a: fileTask('a') }, settings: auto });
  const slow = slowModel();
  const [first, second] = [await team.clone(slow.script, 1), await team.clone(makeFile, 1)];
  const running = first.run('a');
  await slow.asked;
  const { until } = team.records()[0];
  await expect.poll(() => team.records()[0].until, { timeout: 20_000 }).toBeGreaterThan(until);
  await first.engine.stop(['a']);
  await running;
  expect(team.records()).toMatchObject([{ state: 'free' }]);

  writeFiles(first.env.REINS_HOME, { 'device.json': '{}' });
  const again = first.run('a');
  await expect.poll(() => team.records()[0].state, { timeout: 20_000 }).toBe('claimed');
  const waiting = second.run('a');
  await expect.poll(async () => (await second.card('a')).run?.claimedBy, { timeout: 20_000 }).toBeTruthy();
  slow.answer();
  expect((await Promise.all([again, waiting])).map(({ status }) => status)).toEqual(['done', 'done']);
  expect(second.server.requests).toEqual([]);
});

test('a machine that has lost its claim lands nothing', async () => {
  const team = makeTeam({ tasks: { a: fileTask('a') }, settings: auto });
  const [slow, slower] = [slowModel(), slowModel()];
  const [first, second] = [await team.clone(slow.script), await team.clone(slower.script)];
  const running = first.run('a');
  await slow.asked;
  git(
    team.remote,
    'update-ref',
    '-d',
    git(team.remote, 'for-each-ref', '--format=%(refname)', 'refs/reins/'),
  );
  const takingOver = second.run('a');
  await slower.asked;
  slow.answer();
  const { run } = await running;
  expect(run?.held ?? run?.halt?.message).toMatch(/has taken it over/);
  expect(team.subjects()).toEqual(['Start']);
  slower.answer();
  await takingOver;
  await first.engine.sync();
  expect((await first.card('a')).status).toBe('done');
  expect(team.subjects()).toEqual(['Make a', 'Start']);
});

test("the user's unpushed commits stay unpublished", async () => {
  const team = makeTeam({ tasks: { a: fileTask('a') }, settings: auto });
  const machine = await team.clone();
  commit(machine.repo, { 'draft.js': 'private\n' }, 'Private');
  await expect(machine.run('a')).rejects.toThrow('Your main has 1 commit that origin lacks');
  git(machine.repo, 'reset', '--quiet', '--hard', 'HEAD~');
  const mine = commit(machine.repo, { 'notes/manual/diary.md': 'private\n' }, 'Diary');
  const { status, run } = await machine.run('a');
  expect([status, run?.notices]).toEqual(['done', [expect.stringContaining('git pull --rebase')]]);
  expect(team.subjects()).toEqual(['Make a', 'Start']);
  expect(git(machine.repo, 'rev-parse', 'HEAD')).toBe(mine);
  expect(() => git(team.remote, 'cat-file', '-e', mine)).toThrow();
});

test('a remote that refuses or is away costs no request and no work', async () => {
  const team = makeTeam({ tasks: { a: fileTask('a') }, settings: auto });
  const machine = await team.clone();
  await machine.engine.sync();
  git(machine.repo, 'remote', 'set-url', 'origin', `${team.remote}/away`);
  await machine.run('a');
  expect((await machine.engine.refresh()).paused?.reason).toContain("The team's remote cannot be used");
  expect(machine.server.requests).toEqual([]);

  git(machine.repo, 'remote', 'set-url', 'origin', team.remote);
  git(team.remote, 'config', 'receive.hideRefs', 'refs/heads/main');
  expect((await machine.run('a')).run?.held).toContain('git push failed');
  expect(team.records()).toMatchObject([{ state: 'verified' }]);
  git(team.remote, 'config', '--unset', 'receive.hideRefs');
  expect((await machine.approve('a')).status).toBe('done');
  expect(machine.server.requests).toHaveLength(1);
});

test('a machine that loses the race to land goes next, on top of the winner', async () => {
  const team = makeTeam({ tasks: { a: fileTask('a') } });
  const [machine, rival] = [await team.clone(), await team.clone()];
  await machine.run('a');
  commit(rival.repo, { 'other.txt': 'other\n' }, 'Other');
  // The rival's push gets in just ahead of each of this machine's.
  const ahead = `git -C '${rival.repo}' push --quiet >&2; git receive-pack`;
  git(machine.repo, 'config', 'remote.origin.receivepack', ahead);
  expect((await machine.approve('a')).status).toBe('done');
  expect(team.subjects()).toEqual(['Make a', 'Other', 'Start']);
  expect(
    team
      .records()
      .map(({ state }) => state)
      .toSorted(),
  ).toEqual(['free', 'landed']);
});

test.each([
  { 'remote.origin.mirror': 'true', 'push.gpgSign': 'true' },
  { 'remote.origin.fetch': '+refs/*:refs/*' },
])('a landing moves branch and files together under %o', async (settings) => {
  const team = makeTeam({ tasks: { a: fileTask('a') }, settings: auto });
  const machine = await team.clone();
  for (const setting of Object.entries(settings)) git(machine.repo, 'config', ...setting);
  expect((await machine.run('a')).status).toBe('done');
  expect(team.subjects()).toEqual(['Make a', 'Start']);
  expect(git(machine.repo, 'ls-files', 'a.txt')).toBe('a.txt');
  expect(git(machine.repo, 'status', '--short', 'a.txt')).toBe('');
});
