import { expect, test } from 'vitest';
import { addGoldens, obedient, TIMID } from '../evals/support';
import { say } from '../flows/support';
import { fileTask } from '../support/project';
import { read } from '../support/scratch';
import { openProject, task } from './project';
import { eventually } from './views';

test('a flow survives a reload in mid-step, and one that changes nothing is marked done', async () => {
  const { host, page, vault, server, allow } = await openProject({
    tasks: { 'audit.md': task('Look for leaks', 'flow: audit') },
    notes: { 'flows/audit.md': '## look\n- edits: nothing\n' },
    script: [{ hang: true }, say('No leak.')],
  });
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  await host.openNote('tasks/audit.md');
  await button('Run').click();
  await allow();
  await expect.poll(() => server.requests.length, eventually).toBe(1);
  await host.reload();
  await page.locator('.status-bar').getByText('1 interrupted').waitFor();

  await button('Run').click();
  await page.locator('.reins-note-header').getByText('changed no file. No leak.').waitFor();
  await host.screenshot('unchanged');
  await button('Mark done').click();
  await expect.poll(() => read(vault, 'tasks/audit.md'), eventually).toContain('status: done');

  await host.command('open-flows');
  await page.locator('[data-flow="audit"]').getByRole('row', { name: 'look 100% (1 of 1)' }).waitFor();
  expect(await host.violations()).toEqual([]);
  await host.screenshot('flows');
});

test('an eval detects a prompt that was made worse on purpose, and knows when it is out of date', async () => {
  const project = await openProject({
    tasks: { 'a.md': fileTask('a') },
    notes: TIMID,
    settings: 'merge: auto',
    script: obedient,
  });
  const { host, page, allow } = project;
  addGoldens(project, ['b', 'c', 'd', 'e', 'f']);
  await host.openNote('tasks/a.md');
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await allow();
  await page.locator('.reins-note-header').getByText('Done', { exact: true }).waitFor();
  await host.command('save-golden');
  await expect.poll(host.notices, eventually).toContain('Saved as evals/a.md.');

  await host.command('open-evals');
  await page.getByLabel('Compare').selectOption('prompt');
  await page.getByLabel('B', { exact: true }).fill('implement=drafts/timid.md');
  await page.getByLabel('Share of the tasks').fill('100%');
  await page.getByRole('button', { name: 'Run the eval' }).click();
  await page.getByRole('row', { name: 'Pass rate 100% (61% – 100%) 0% (0% – 39%)' }).waitFor();
  await page.getByText('B passes fewer tasks than A, beyond chance.').waitFor();
  expect(await host.violations()).toEqual([]);
  await host.screenshot('evals');

  await host.command('open-flows');
  await page.locator('[data-prompt="judge"]').getByRole('button').click();
  const note = page.getByLabel('Note', { exact: true }).last();
  await expect.poll(() => note.inputValue(), eventually).toContain('numbered rules');
  await note.fill('Answer no.');
  await host.command('open-evals');
  await page.getByText('Out of date. Changed since: judge.').waitFor();
});
