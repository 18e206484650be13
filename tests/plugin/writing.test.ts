import { expect, test } from 'vitest';
import { read } from '../support/scratch';
import { ADD_TASK, openProject, task } from './project';
import { eventually } from './views';

const RULES = '- review: `src/**` Wait for me.\n- import: `lodash`\n- Add no new global state.\n';

test('a task is written with a template, completion, live problems and a preview', async () => {
  const notes = { 'contracts/sum.md': '---\nfiles: [src/add.js]\n---\n# The sum\n', 'FORBIDDEN.md': RULES };
  const { host, page, vault, server, allow } = await openProject({ notes });
  const editor = page.getByLabel('Note', { exact: true });
  const header = page.locator('.reins-note-header');
  await host.command('new-task');
  await page.getByRole('dialog').getByRole('textbox').fill('Sum: "big" numbers');
  await page.getByLabel('Template').selectOption('Bug');
  expect(await host.violations()).toEqual([]);
  await host.screenshot('new-task');
  await page.getByRole('button', { name: 'Create' }).click();
  await header.getByRole('button', { name: 'Run' }).waitFor();
  await expect.poll(() => editor.inputValue(), eventually).toContain('## Steps to reproduce');
  expect(await header.getByRole('status').count()).toBe(0);

  await header.getByRole('button', { name: 'Preview' }).click();
  await page.getByRole('button', { name: 'See what it needs' }).click();
  await allow();
  await page.getByText('Nothing has run or been sent.').waitFor();

  await editor.fill('---\n');
  for (const [typed, option] of [
    ['depends_on: [me', 'Mend the sum'],
    [']\nallowed_files:\n  - src/a', 'src/add.js'],
    ['\ncontracts: s', 'The sum'],
    ['\nflow: imp', 'implement'],
    ['\n---\n# Big numbers\nSee `add.t', 'test/add.test.js'],
  ]) {
    await editor.pressSequentially(typed);
    await page.getByRole('option', { name: option }).click();
  }
  const written =
    '---\ndepends_on: ["[[tasks/add]]"]\nallowed_files:\n  - src/add.js\ncontracts: "[[contracts/sum]]"\nflow: implement\n---\n# Big numbers\nSee `test/add.test.js';
  expect(await editor.inputValue()).toBe(written);
  await header.getByText('Waits for add').waitFor();
  await header.getByRole('button', { name: /≈[\d.]+k? tokens · Preview/ }).waitFor();

  await editor.fill(written.replace('flow:', 'verify_cmnd: node --test\nflow:'));
  await header
    .getByRole('status')
    .getByText(/Line 6.*verify_cmd/)
    .waitFor();
  expect(await host.violations()).toEqual([]);
  await editor.fill(written);
  await header.getByRole('status').waitFor({ state: 'hidden' });

  await host.openNote('tasks/add.md');
  await host.command('open-context');
  await page.getByRole('heading', { name: 'Mend the sum' }).waitFor();
  await page.getByRole('button', { name: 'Run the check too' }).click();
  await page.getByText('The check has run.').waitFor();
  expect(await page.locator('.reins-prompt').last().textContent()).toContain('return a - b');
  expect(await host.violations()).toEqual([]);
  await host.screenshot('preview');

  await host.openNote('FORBIDDEN.md');
  await header.getByText('2 exact rules, 1 judged by a model').waitFor();
  await header.getByText('Matches 1 file').click();
  await header.getByText('src/add.js').waitFor();
  await editor.last().fill(`${RULES}- paths: \`db/**\`\n`);
  await header
    .getByRole('status')
    .getByText(/Line 4.*path/)
    .waitFor();
  expect(await host.violations()).toEqual([]);
  await host.screenshot('guardrails');
  expect(server.requests).toEqual([]);
  expect(read(vault, 'tasks/add.md')).toBe(ADD_TASK);
});

test('selected text becomes a task of the chosen project, and its source stays', async () => {
  const source = '会议记录\n- [ ] 登录后跳回原页面\n  保留查询参数\n';
  const notes = { '../Inbox.md': source, '../Site/REINS.md': '', '../Site/tasks/old.md': task('旧任务') };
  const { host, page, vault } = await openProject({ folder: 'App', notes, language: 'zh' });
  const editor = page.getByLabel('Note', { exact: true });
  await host.openNote('Inbox.md');
  await expect(host.command('task-from-selection')).rejects.toThrow('not available');
  await editor.evaluate((area) => area.setSelectionRange(5, area.value.length));
  await host.command('task-from-selection');
  await page.getByRole('option', { name: 'Site' }).click();
  expect(await page.getByRole('dialog').getByRole('textbox').inputValue()).toBe('登录后跳回原页面');
  await page.keyboard.press('Enter');
  await page.locator('.reins-note-header').getByRole('button', { name: '运行' }).waitFor();
  await expect
    .poll(() => editor.inputValue(), eventually)
    .toContain('## 目标\n- [ ] 登录后跳回原页面\n  保留查询参数\n');
  expect(await page.evaluate(() => window.app.workspace.getActiveFile().path)).toMatch(/^Site\/tasks\//);
  expect(read(vault, 'Inbox.md')).toBe(source);
  await host.screenshot('header');
});
