import { expect, test } from 'vitest';
import { AGENT, installAgent } from '../support/agent';
import { writeFiles } from '../support/scratch';
import { MENDED, openProject, task } from './project';

test('the working tree is checked, and a task is done by an outside agent', async () => {
  const keys = `model: ${AGENT.model}\nverify_cmd: node --test`;
  const project = await openProject({ tasks: { 'add.md': task('Mend the sum', keys) } });
  const { host, page, repo, vault, card, allow } = project;
  installAgent(project, [[{ write: ['src/add.js', MENDED] }, { say: 'Mended.' }]]);

  await host.command('run-all');
  await allow();
  await page.getByRole('dialog').getByText(AGENT.model).waitFor();
  await allow();
  await host.command('open-board');
  await card('add', 'needs_review').getByText('unknown').waitFor({ timeout: 60_000 });

  await host.command('open-gate');
  await page.getByText('Nothing is uncommitted').waitFor();
  writeFiles(vault, {
    'FORBIDDEN.md': '- pattern: `debugger` Use a test.\n- review: `db/**`\n- Add no global state.\n',
  });
  writeFiles(repo, { 'src/new.js': '\ndebugger; // <b>bold</b>\n', 'db/1.txt': 'x\n' });
  await page.waitForFunction(() => window.app.vault.getFileByPath('FORBIDDEN.md') !== null);
  await page.getByRole('button', { name: 'Check again' }).click();
  await page.getByText('2 files changed, 1 finding.').waitFor();
  expect(await page.locator('.reins-banner[data-tone="danger"]').innerText()).toMatch(
    /src\/new\.js:2.*<b>bold<\/b>/,
  );
  expect(await host.violations()).toEqual([]);
  await host.screenshot('gate');
});
