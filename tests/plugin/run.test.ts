import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ask, KEY, reply, run, submit, write } from '../support/model-server';
import { everythingIn, git, read, writeFiles } from '../support/scratch';
import { ADD_TASK, mend, MENDED, openProject } from './project';
import { eventually } from './views';

const DECISION = '---\nfiles: [src/add.js]\n---\n# Plain numbers\nSums take plain numbers.\n';

// The release trims the providers' SDKs, so each of these tests speaks another of the three APIs.
test('a click on Run leads to a real commit and a log note', async () => {
  const { host, page, repo, vault, server, allow } = await openProject({
    script: [mend()],
    folder: 'Work/App',
    notes: { 'decisions/0001-plain.md': DECISION },
  });
  const header = page.locator('.reins-note-header');
  const start = git(repo, 'rev-parse', 'HEAD');
  await host.openNote('Work/App/tasks/add.md');

  await header.getByRole('button', { name: 'Run', exact: true }).click();
  await page.getByRole('dialog').getByText(repo).waitFor();
  expect(await host.violations()).toEqual([]);
  await host.screenshot('trust');
  await page.getByRole('button', { name: 'Cancel' }).click();
  expect(server.requests).toEqual([]);

  await page.getByLabel('Note', { exact: true }).fill(`${ADD_TASK}Typed a moment ago.\n`);
  await host.command('run-task');
  await allow();
  await header.getByRole('button', { name: 'Approve' }).waitFor();
  expect(git(repo, 'rev-parse', 'HEAD')).toBe(start);
  expect(server.requests).toHaveLength(1);
  expect(server.requests[0].opening).toContain('Typed a moment ago.');
  expect(await host.notices()).toEqual(['“Mend the sum” is verified and waits for your review.']);
  expect(await page.locator('.status-bar').textContent()).toBe('Reins: 1 for you');
  expect(await host.violations()).toEqual([]);
  await host.screenshot('header-verified');

  await header.getByRole('button', { name: 'Approve' }).click();
  await expect.poll(() => read(vault, 'Work/App/tasks/add.md'), eventually).toContain('status: done');
  expect(git(repo, 'rev-parse', 'HEAD~1')).toBe(start);
  expect(read(repo, 'src/add.js')).toBe(MENDED);
  expect(git(repo, 'status', '--porcelain')).toBe('');

  const runs = join(vault, 'Work/App/auto/runs');
  await expect
    .poll(() => everythingIn(runs), eventually)
    .toContain(git(repo, 'rev-parse', '--short=7', 'HEAD'));
  expect(everythingIn(runs)).not.toContain(KEY);
  await header.getByRole('button', { name: 'More actions' }).click();
  await page.getByRole('menuitem', { name: 'Open the log' }).click();
  await expect
    .poll(() => page.getByLabel('Note', { exact: true }).inputValue(), eventually)
    .toContain('outcome:');

  expect((await host.leftovers()).workers).toBe(1);
  expect(await host.notices()).toEqual([]);

  await host.command('why');
  await page.getByRole('option', { name: 'src/add.js' }).click();
  await page.getByRole('dialog').getByRole('link', { name: 'Plain numbers' }).waitFor();
  expect(await host.violations()).toEqual([]);
  await host.screenshot('why');
  await page.getByRole('dialog').getByRole('link', { name: 'Mend the sum' }).click();
  writeFiles(vault, { 'Work/App/decisions/0001-plain.md': `${DECISION}And big integers.\n` });
  await header.getByRole('button', { name: 'Draft a follow-up' }).click();
  await header.getByRole('button', { name: 'Accept' }).waitFor();
  expect(read(vault, 'Work/App/tasks/add-follow-up.md')).toContain('0001-plain');
});

test('cards stop a run, answer a question and reject a change', async () => {
  const script = [{ hang: true }, reply(ask('Plus or <b>minus</b>?')), mend()];
  const { host, page, repo, server, card, allow } = await openProject({ script, provider: 'openai' });
  const press = (name, status) => card('add', status).getByRole('button', { name, exact: true }).click();
  const answer = async (text, name) => {
    await page.getByRole('dialog').getByRole('textbox').fill(text);
    await page.getByRole('dialog').getByRole('button', { name }).click();
  };
  await host.command('open-board');
  await press('Run', 'todo');
  await allow();
  await card('add', 'running').getByText('Round 1 · Thinking').waitFor();
  await expect.poll(() => server.requests.length, eventually).toBe(1);
  expect(await page.locator('.status-bar').textContent()).toBe('Reins: 1 running');
  await press('Stop', 'running');

  await press('Run', 'todo');
  await card('add', 'needs_human').getByText('Plus or <b>minus</b>?').waitFor();
  expect(await host.notices()).toEqual([expect.stringContaining('Plus or <b>minus</b>?')]);
  await press('Answer', 'needs_human');
  await answer('Plus, please.', 'Answer');

  await press('Reject', 'needs_review');
  expect(server.requests.at(-1).last).toContain('Plus, please.');
  await answer('Not now.', 'Reject');
  await card('add', 'todo').waitFor();
  expect(git(repo, 'rev-list', '--count', 'HEAD')).toBe('1');
});

test('unloading in the middle of a command leaves nothing behind', async () => {
  const script = [reply(write('src/add.js', MENDED), run('sleep 600'), submit())];
  const { host, page, allow } = await openProject({
    script,
    provider: 'deepseek',
    notes: { 'Home.md': '```reins\n```\n' },
  });
  await host.openNote('Home.md', 'preview');
  await page.locator('[data-task="add"]').waitFor();
  await host.command('open-board');
  await host.openNote('tasks/add.md');
  await host.command('run-all');
  await allow();
  await expect.poll(async () => (await host.leftovers()).processes.join(), eventually).toContain('sleep 600');

  await host.unload();
  await expect.poll(host.leftovers, eventually).toEqual({
    processes: [],
    timers: 0,
    workers: 0,
    // The two open notes' own.
    listeners: ['modify', 'modify'],
    elements: 0,
  });
});
