import { renameSync, symlinkSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { edit, reply, submit, write } from '../support/model-server';
import { git, scratch, writeFiles } from '../support/scratch';
import { ADD_TASK, mend, openProject, task } from './project';
import { beside, eventually, expectSound, openQuietly } from './views';

const VIEWS = 'board review run graph usage context doctor flows evals gate plan scan'.split(' ');

test('every view says why its project cannot be read, and recovers', async () => {
  const { host, page, env, repo, allow } = await openQuietly({ viewport: { width: 400, height: 800 } });
  const view = page.locator('.view-content.reins:visible');
  const tryAgain = view.getByRole('button', { name: 'Try again' });
  // A link to itself, so that nothing in the data folder can be read.
  symlinkSync(env.REINS_HOME, env.REINS_HOME);
  for (const name of VIEWS) {
    await host.command(`open-${name}`);
    await page.locator(`[data-type="reins-${name}"]`).getByRole('alert').getByText(env.REINS_HOME).waitFor();
  }
  await page.getByRole('button', { name: 'Close tab' }).last().click();
  await expectSound(host, 'failure');
  await tryAgain.waitFor();
  unlinkSync(env.REINS_HOME);
  // The view also recovers by itself, and may have taken the button away already.
  await tryAgain.evaluateAll((buttons) => buttons.forEach((button) => button.click()));
  await view.getByRole('button', { name: 'Scan without a model' }).waitFor();
  await host.command('open-flows');
  await view.getByText('reproduce').waitFor();
  await expectSound(host, 'flows-narrow');

  await host.command('open-gate');
  await view.getByRole('button', { name: 'See what it needs' }).click();
  await allow();
  await view.getByText('Nothing is uncommitted').waitFor();
  const aside = join(scratch(), '.git');
  renameSync(join(repo, '.git'), aside);
  await view.getByRole('button', { name: 'Check again' }).click();
  await tryAgain.waitFor();
  renameSync(aside, join(repo, '.git'));
  await tryAgain.click();
  await view.getByText('Nothing is uncommitted').waitFor();
});

test('a change that is approved before the one it stands on waits quietly, and then lands', async () => {
  const news = write('NEWS', 'Sums add.\n');
  const project = await openProject({
    tasks: { 'add.md': ADD_TASK, 'tell.md': task('Tell of it', 'depends_on: add\nverify_cmd: test -s NEWS') },
    script: [mend(), reply(news, edit('src/add.js', 'absent', ''), submit()), reply(news, submit())],
  });
  const { host, page, repo, card } = project;
  await (await beside(project)).run(['tell']);
  await host.openNote('tasks/add.md');
  await page.getByRole('button', { name: 'Approve' }).waitFor();
  await host.command('open-board');
  await expect(host.command('approve-task'), 'the note is no longer in front').rejects.toThrow(
    'not available',
  );

  await card('tell').getByRole('button', { name: 'Approve' }).click();
  await card('tell').getByText('Approved. It lands after add.').waitFor();
  await card('tell', 'needs_review').waitFor();
  expect((await card('tell').getByRole('button').allTextContents()).join('')).toBe('');
  expect(await page.locator('.status-bar').textContent()).toBe('Reins: 1 for you');
  expect(await host.notices()).toEqual([]);

  const dialog = page.getByRole('dialog');
  await card('tell').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Retry' }).click();
  await dialog.getByText('With none, that change is dropped').waitFor();
  await host.screenshot('retry-verified');
  await dialog.getByRole('button', { name: 'Cancel' }).click();

  await card('tell').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Show the run' }).click();
  await expect
    .poll(() => page.locator('.reins-call + .reins-badge').allTextContents(), eventually)
    .toEqual(['undone', 'failed', 'skipped']);

  await host.openNote('tasks/add.md');
  await host.command('approve-task');
  await expect.poll(() => git(repo, 'rev-list', '--count', 'HEAD'), eventually).toBe('3');

  await host.command('open-board');
  await card('tell', 'done').waitFor();
  await card('add', 'done').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Roll back' }).click();
  const affected = 'These tasks depend on “Mend the sum”: tell';
  await dialog.getByText(affected).waitFor();
  await host.screenshot('rollback-dependents');
  await dialog.getByRole('button', { name: 'Roll back' }).click();
  await expect.poll(host.notices, eventually).toContain(affected);
});

test('a tab that is open offers to switch once a second project is', async () => {
  const { host, page, vault, card } = await openProject({ folder: 'App' });
  await host.command('open-board');
  await card('add').waitFor();
  const switcher = page.locator('[data-type="reins-board"]').getByLabel('Switch project');
  expect(await switcher.count()).toBe(0);
  writeFiles(vault, { 'Site/REINS.md': '', 'Site/tasks/old.md': task('Old') });
  await page.waitForFunction(() => window.app.vault.getFileByPath('Site/tasks/old.md'));
  await host.openNote('Site/tasks/old.md');
  await switcher.waitFor({ state: 'attached' });
});
