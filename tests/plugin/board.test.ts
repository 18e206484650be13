import { readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ask, reply } from '../support/model-server';
import { read, writeFiles } from '../support/scratch';
import { ADD_TASK, mend, openProject, task } from './project';
import { eventually } from './views';

const HOSTILE = '<img src=x onerror="throw 1"> [a](javascript:alert(1)) <script>throw 2</script>';

const TASKS = {
  'add.md': ADD_TASK,
  'api/login.md': task('Check the token on every route', 'priority: high\ntags: [auth, api]'),
  'api/logout.md': task('Log out everywhere', 'depends_on: [login]\ntags: [auth/session]'),
  'idea.md': task('Cache the search results', 'status: draft\npriority: low'),
  'old.md': task('Set up the linter', 'status: done'),
};

const shown = (page) =>
  page.locator('[data-task]').evaluateAll((cards) => cards.map((card) => card.dataset.task));

async function choose(page, button, item) {
  await page.getByRole('button', { name: button, exact: true }).click();
  await page.getByRole('menuitem', { name: item, exact: true }).click();
}

test('the board searches, filters, groups and follows edits, and starts nothing', async () => {
  const tasks = {
    ...TASKS,
    'hostile.md': `---\ntitle: ${JSON.stringify(HOSTILE)}\n---\n`,
    'typo.md': task('Rename the settings', 'alowed_files: [src]'),
  };
  const { host, page, vault, server, card } = await openProject({ tasks });
  expect(await host.nodeCalls()).toEqual([]);
  await host.command('open-board');
  await card('logout', 'todo').getByText('Waits for login').waitFor();
  expect(await card('hostile').getByRole('link').textContent()).toBe(HOSTILE);
  expect(await page.locator('.reins :is(img, script, a)').count()).toBe(0);
  expect(await card('typo').textContent()).toContain('allowed_files');
  expect(await card('typo').getByRole('button', { name: 'Run' }).count()).toBe(0);
  expect(await host.violations()).toEqual([]);

  await page.evaluate(
    () => void window.app.workspace.on('hover-link', ({ linktext }) => (window.hovered = linktext)),
  );
  await card('login').getByRole('link').hover();
  expect(await page.evaluate(() => window.hovered)).toBe('tasks/api/login.md');

  await page.getByRole('searchbox').fill('LOG every');
  await expect.poll(() => shown(page), eventually).toEqual(['login', 'logout']);
  await page.getByRole('searchbox').fill('nothing like it');
  await page.getByRole('button', { name: 'Clear the filter' }).click();
  await choose(page, 'Filter', '#auth');
  await expect.poll(() => shown(page), eventually).toEqual(['login', 'logout']);
  await choose(page, 'Group', 'By tag');
  await expect
    .poll(() => page.locator('.reins-group').allTextContents(), eventually)
    .toEqual(['#api', '#auth', '#auth/session']);
  await choose(page, 'Filter', 'Clear the filter');
  await choose(page, 'Group', 'By priority');
  await expect
    .poll(() => page.locator('[data-status="todo"] .reins-group').allTextContents(), eventually)
    .toEqual(['High', 'Medium']);

  writeFiles(vault, {
    'tasks/api/login.md': task('Check the token', 'status: done'),
    'tasks/new.md': task('New'),
  });
  rmSync(join(vault, 'tasks/old.md'));
  renameSync(join(vault, 'tasks/idea.md'), join(vault, 'tasks/plan.md'));
  await card('login', 'done').waitFor();
  await card('logout').getByText('Waits for').waitFor({ state: 'detached' });
  await expect
    .poll(async () => (await shown(page)).sort(), eventually)
    .toEqual('add hostile login logout new plan typo'.split(' '));

  writeFiles(vault, { 'REINS.md': '---\ntest_cmnd: npm test\n---\n' });
  await page.getByRole('link', { name: 'REINS.md:2' }).click();
  await page.locator('.reins-note-header').getByText('test_cmd').waitFor();
  expect(server.requests).toEqual([]);
});

test('dragging and the keyboard offer only legal moves, and change only the status', async () => {
  const windows = Buffer.from('\ufeff---\r\nstatus: todo # mine\r\n---\r\n# Windows\r\n');
  const legacy = (status) =>
    Buffer.concat([Buffer.from(`---\nstatus: ${status}\n---\n# Legacy\n`), Buffer.from([0xd6, 0xd0])]);
  const { host, page, vault, card } = await openProject({
    tasks: { ...TASKS, 'windows.md': windows, 'legacy.md': legacy('todo') },
  });
  const column = (status) => page.locator(`[data-status="${status}"]`);
  const offered = () => page.locator('.is-target h2 .reins-clip').allTextContents();
  await page.setViewportSize({ width: 1800, height: 1000 });
  await host.command('open-board');

  await card('idea').hover();
  await page.mouse.down();
  await column('running').hover();
  await column('running').hover();
  await expect.poll(offered, eventually).toEqual(['Accept']);
  await page.mouse.up();
  await card('idea', 'draft').dragTo(column('todo'));
  await card('idea', 'todo').waitFor();

  for (const id of ['windows', 'legacy']) {
    await card(id, 'todo').dragTo(column('done'));
    await card(id, 'done').waitFor();
  }
  expect(read(vault, 'tasks/windows.md')).toBe(windows.toString().replace('todo', 'done'));
  expect(readFileSync(join(vault, 'tasks/legacy.md'))).toEqual(legacy('done'));

  await card('login').focus();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('Space');
  expect(await page.getByRole('menuitem').allTextContents()).toEqual([
    'Reopen',
    'Open the note',
    'Show in the graph',
    'Preview what is sent',
  ]);
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await card('legacy', 'todo').waitFor();
  await expect
    .poll(() => card('legacy').evaluate((element) => element === document.activeElement), eventually)
    .toBe(true);
});

test('a long column draws only what is near, and an edit repaints one card', async () => {
  const ids = Array.from({ length: 300 }, (_, index) => `t${String(index).padStart(3, '0')}`);
  const { host, page, vault, card } = await openProject({
    tasks: Object.fromEntries(ids.map((id) => [`${id}.md`, task(id)])),
  });
  await host.command('open-board');
  await card('t000').waitFor();
  expect((await shown(page)).length).toBeLessThan(30);

  await page.locator('.reins-columns').evaluate((columns) => {
    window.repainted = new Set();
    const cardOf = ({ target }) => (target.closest ? target : target.parentElement).closest('[data-task]');
    const note = (changes) => changes.forEach((change) => window.repainted.add(cardOf(change)?.dataset.task));
    new MutationObserver(note).observe(columns, {
      subtree: true,
      childList: true,
      characterData: true,
      attributes: true,
    });
  });
  writeFiles(vault, { '.saving': task('Edited') });
  renameSync(join(vault, '.saving'), join(vault, 'tasks/t002.md'));
  await card('t002').getByText('Edited').waitFor();
  expect(await page.evaluate(() => [...window.repainted])).toEqual(['t002']);

  await page
    .locator('[data-status="todo"] .reins-windowed')
    .evaluate((list) => (list.scrollTop = list.scrollHeight));
  await card('t299').waitFor();
  expect(await card('t000').count()).toBe(0);
});

test('a code block embeds a filtered board or table', async () => {
  const blocks = ['tag: #auth\nstatus: To Do, running', 'view: table\nfolder: tasks/api/', 'status: dnoe'];
  const note = `# Authentication\n\n${blocks.map((block) => `\`\`\`reins\n${block}\n\`\`\`\n`).join('\n')}`;
  const { host, page } = await openProject({ tasks: TASKS, folder: 'App', notes: { '../Home.md': note } });
  await host.openNote('Home.md', 'preview');
  await page.getByRole('table').waitFor();
  await expect.poll(() => shown(page), eventually).toEqual(['login', 'logout']);
  expect(await page.getByRole('table').getByRole('link').allTextContents()).toEqual([
    'Check the token on every route',
    'Log out everywhere',
  ]);
  await page.getByText('“dnoe” is not one of: draft, todo').waitFor();
  expect(await host.violations()).toEqual([]);
  await host.screenshot('embed');
});

const LABELS = [
  ['en', 'Run all', 'Pause', 'Resume'],
  ['zh', '全部运行', '暂停', '继续'],
] as const;

// The second language adds only its screenshots.
test.for(LABELS.slice(0, process.env.REINS_SCREENSHOTS ? 2 : 1))(
  'Run all fills the columns, in %s',
  async ([language, runAll, pause, resume]) => {
    const tasks = { ...TASKS, 'ask.md': task('Round the prices') };
    const script = ({ opening }) =>
      opening.includes('Mend the sum')
        ? mend()
        : opening.includes('Round the prices')
          ? reply(ask('Should `round()` go half up, or half to even?'))
          : { hang: true };
    const { host, page, vault, card, allow } = await openProject({
      tasks,
      script,
      language,
      viewport: { width: 1520, height: 640 },
    });
    const button = (name) => page.getByRole('button', { name, exact: true });
    await host.command('open-board');
    await button(runAll).click();
    await allow();
    for (const [id, status] of [
      ['add', 'needs_review'],
      ['ask', 'needs_human'],
      ['login', 'running'],
    ])
      await card(id, status).waitFor();
    expect(await host.violations()).toEqual([]);
    expect(await host.notices()).toEqual([expect.stringMatching(/(Mend the sum|half to even).*\n.*1/)]);
    await card('ask').locator('.reins-code').getByText('round()').waitFor();
    await host.screenshot('board');
    // The count goes out of date when the task that the notice does not name is dealt with.
    const other = (await host.notices())[0].includes('Mend the sum') ? 'ask' : 'add';
    writeFiles(vault, { [`tasks/${other}.md`]: task('Given up', 'status: cancelled') });
    await expect.poll(host.notices, eventually).toEqual([]);

    await button(pause).click();
    await button(resume).waitFor();
    expect(await host.notices()).toEqual([]);
    await page.setViewportSize({ width: 420, height: 800 });
    await host.setTheme('dark');
    expect(await host.violations()).toEqual([]);
    await host.screenshot('board-narrow');
    await button(resume).click();
    await button(pause).waitFor();
  },
);
