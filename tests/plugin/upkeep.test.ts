import { expect, test } from 'vitest';
import { answer, proposed, SQUARE_CONTRACT } from '../planner/plans';
import { ALL_FOUND, NOTES, PLANTED, plantTheRest, SCAN_REPLIES } from '../scan/planted';
import { engineOn } from '../support/project';
import { read, writeFiles } from '../support/scratch';
import { openProject, task } from './project';
import { eventually } from './views';

const TITLE = 'Write <img src=x onerror=alert(1)> cube';

test('a note becomes a plan, drawn with its cost, which the user edits and accepts; a stopped task is split', async () => {
  const tasks = [
    proposed('square'),
    proposed('cube', { title: TITLE, depends_on: ['square'], protected: ['test/add.test.js'] }),
    proposed('root', { depends_on: ['square'], new_dependencies: ['decimal.js@^10'] }),
  ];
  const script = [
    answer(tasks, { contracts: [SQUARE_CONTRACT] }),
    answer([proposed('carry')], { name: 'parts' }),
  ];
  const { host, page, vault, server, allow, card } = await openProject({
    folder: 'App',
    notes: { '../Inbox.md': 'I want powers and roots.\n' },
    tasks: { 'sum.md': task('Add long numbers', 'status: needs_human') },
    script,
  });
  await host.openNote('Inbox.md');
  await host.command('plan-note');
  await allow();
  await page.getByText(/3 tasks · ≈[\d.]+k tokens · .*\$/).waitFor();
  expect(server.requests[0].opening).toContain('I want powers and roots.');
  await page.locator('.reins-node', { hasText: TITLE }).click();
  expect(await page.locator('.reins-planned.is-selected').textContent()).toContain(
    'needs to change test/add.test.js',
  );
  expect(await page.locator('.reins-node').count()).toBe(4);
  expect(await page.locator('.reins img').count()).toBe(0);
  expect(await host.violations()).toEqual([]);
  await host.screenshot('plan');

  const path = 'App/tasks/root.md';
  writeFiles(vault, { [path]: read(vault, path).replace('node --test', 'node --test --test-only') });
  await page.getByText('--test-only').waitFor();
  await page.getByRole('button', { name: 'Accept plan' }).click();
  await page.getByRole('button', { name: 'Open the board' }).click();
  await card('root', 'todo').waitFor();
  await expect
    .poll(() => read(vault, 'App/contracts/square-contract.md'), eventually)
    .toContain('status: accepted');

  await card('sum').click({ button: 'right' });
  await page.getByText('Split into smaller tasks').click();
  await page.locator('.reins-node', { hasText: 'Add long numbers' }).waitFor();
  await page.getByRole('button', { name: 'Accept plan' }).click();
  await page.locator('.reins-node[data-state="todo"]', { hasText: 'Add long numbers' }).waitFor();

  // The plan's tab is hidden now, and an arrowhead that was taken from it would be too.
  await host.command('open-graph');
  await page.locator('[data-type="reins-graph"] .reins-node').first().waitFor();
  const ids = await page.locator('.reins [id]').evaluateAll((elements) => elements.map(({ id }) => id));
  expect(ids).toEqual([...new Set(ids)]);
});

test('a scan finds a planted fault of each kind, each can be acted on, and a prose rule gets its exact form', async () => {
  const script = [...SCAN_REPLIES, { text: '- pattern: `userId`' }];
  const project = await openProject({ code: PLANTED, notes: NOTES, tasks: {}, script });
  const { host, page, vault, allow } = project;
  plantTheRest(project);
  await host.command('scan');
  await allow();
  await page.getByText(/^11 findings/).waitFor();
  expect(await page.locator('.view-content.reins:visible').textContent()).toMatch(ALL_FOUND);
  expect(await host.violations()).toEqual([]);
  await host.screenshot('scan');
  const finding = (words: string) => page.locator('[data-finding]', { hasText: words });
  await finding('alike').getByRole('button', { name: 'Dismiss' }).click();
  await page.getByText(/^10 findings, 1 dismissed/).waitFor();
  await finding('Throw AppError.').getByRole('button').first().click();
  await expect.poll(() => read(vault, 'REINS.md'), eventually).toContain('- Throw AppError.');
  await host.command('open-scan');
  await finding('Import cycle').getByRole('button', { name: 'Draft a task' }).click();
  await page.locator('.reins-note-header').getByRole('button', { name: 'Accept' }).waitFor();

  await host.openNote('FORBIDDEN.md');
  const rule = (words: string) => page.locator('.reins-rule', { hasText: words });
  await rule('lodash').getByText('Matches 1 line · Never fired').click();
  await rule('lodash').getByText('src/loose.ts:1').waitFor();
  await page.getByRole('button', { name: 'Propose exact form' }).click();
  await page.locator('.reins-proposal').getByText('Matches 1 line').waitFor();
  expect(await host.violations()).toEqual([]);
  await host.screenshot('rules');
  await page.getByRole('button', { name: 'Add to the note' }).click();
  await page.getByText('6 exact rules, 1 judged by a model').waitFor();
  expect(read(vault, 'FORBIDDEN.md')).toContain('- pattern: `userId` Never log to the console.');
});

test('with weekly_scan on, an open project scans by itself once it is trusted', async () => {
  const settings = 'weekly_scan: true';
  const { host, page, vault, env } = await openProject({
    code: PLANTED,
    settings,
    language: 'zh',
    theme: 'dark',
  });
  const engine = await engineOn({ vault, env });
  await engine.trust(await engine.missingGrants());
  await host.command('open-scan');
  await page.getByText('扫描有 4 项发现。').waitFor();
  await page.getByRole('heading', { name: '循环导入' }).waitFor();
  await host.screenshot('scan-zh');
});
