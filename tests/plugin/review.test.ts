import { expect, test } from 'vitest';
import { openHost } from '../host/open-host';
import { reply, submit, write } from '../support/model-server';
import { commit, git, read } from '../support/scratch';
import { ADD_TASK, CODE, mend, MENDED, task } from './project';
import { beside, eventually, expectSound, expectSoundInChinese, MARKUP, openQuietly } from './views';

const EXPLAINED = `/** The sum of two numbers. */\n${MENDED}`;
const ODD_FILE = 'docs/<img src=x onerror=alert(3)>.md';

test('a change is read, sent back, approved and rolled back from the keyboard', async () => {
  const project = await openQuietly({
    tasks: { 'add.md': ADD_TASK, 'odd.md': task(`Odd ${MARKUP}`) },
    settings: 'integration_cmd: grep -q sum src/add.js',
    script: ({ opening, text }) => {
      if (opening.includes('Odd'))
        return reply(write(ODD_FILE, `${MARKUP}\nif (a\u202e) {}\n`), submit(MARKUP));
      return text.includes('Say what')
        ? reply(write('src/add.js', EXPLAINED), submit('Explained it'))
        : mend();
    },
  });
  const { host, page, repo, server } = project;
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const [diff, evidence] = ['Diff', 'Evidence'].map((name) => page.getByRole('region', { name }));
  await host.command('open-review');
  await page.getByText('Nothing to review').waitFor();
  await (await beside(project)).run(['add', 'odd']);

  const inbox = page.getByRole('navigation').getByRole('button');
  await expect
    .poll(() => inbox.allTextContents(), eventually)
    .toEqual([expect.stringMatching(/^Odd.*1 hold/), expect.stringContaining('Mend the sum')]);
  await inbox.first().click();
  await evidence.getByText('There is no check').first().waitFor();
  await evidence.getByText(MARKUP).waitFor();
  await diff.getByText('a‹U+202E›').waitFor();
  expect(await diff.textContent()).toContain(ODD_FILE);
  expect(await diff.textContent()).toContain(MARKUP);
  await expectSound(host, 'review-held');

  await press('Shift+J');
  await diff.locator('ins').waitFor();
  expect(await diff.locator('del, ins').allTextContents()).toEqual(['-', '+']);
  await expect
    .poll(() => evidence.locator('.reins-proof-side').allTextContents(), eventually)
    .toEqual([expect.stringMatching(/^BeforeFailed/), expect.stringMatching(/^AfterPassed/)]);
  await press('Shift+I');
  await evidence.getByText('integration: Failed').waitFor();
  await press('s');
  await diff.locator('[data-kind="removed"] + [data-kind="added"]').waitFor();
  await press('n', 'c');
  await page.keyboard.type('Say what it does. Also Approve.');
  await press('Escape');
  await expectSound(host, 'review');

  const again = await openHost({ vault: project.vault, env: project.env, ...(await host.device()) });
  await again.command('open-review');
  await again.page.getByRole('button', { name: 'Mend the sum' }).click();
  expect(await again.page.getByLabel('Comment on line 2').inputValue()).toBe(
    'Say what it does. Also Approve.',
  );
  await expectSoundInChinese(project, 'review', async (page) => {
    await page.getByRole('button', { name: 'Mend the sum' }).click();
    await page.getByText('之前', { exact: true }).waitFor();
  });

  await press('?', 's');
  await evidence.getByText('Next, previous difference').waitFor();
  await diff.locator('.is-current:not(.is-split)').getByText('return a + b;').waitFor();
  await press('Shift+S');
  await diff.getByText('The sum of two numbers').waitFor();
  expect(server.requests.at(-1).text).toContain('src/add.js:2\n> return a + b;\nSay what it does.');
  await page.getByRole('button', { name: 'Request changes' }).waitFor();
  await press('l');
  await expect
    .poll(() => diff.locator(':is([data-kind="added"], [data-kind="removed"])').allTextContents(), eventually)
    .toEqual([expect.stringContaining('The sum of two numbers')]);

  await press('Shift+A');
  await page.getByRole('button', { name: 'Roll back' }).waitFor();
  expect(read(repo, 'src/add.js')).toBe(EXPLAINED);
  await press('Shift+B');
  await page.getByRole('dialog').waitFor();
  await press('Tab', 'Control+Enter');
  await expect.poll(() => read(repo, 'src/add.js'), eventually).toBe(CODE['src/add.js']);

  await inbox.first().click();
  await diff.getByText(ODD_FILE).waitFor();
  await press('Shift+R');
  await page.getByRole('dialog').getByRole('textbox').press('Control+Enter');
  await page.getByRole('navigation').waitFor({ state: 'detached' });
  expect(git(repo, 'ls-files', 'docs')).toBe('');
});

test('a long diff draws only what is near, and is approved only as it was shown', async () => {
  const lines = (word) =>
    Array.from({ length: 2500 }, (_, line) => `${word} line ${line + 1} of the table\n`).join('');
  const project = await openQuietly({
    code: { 'table.txt': lines('old') },
    tasks: { 'table.md': task('Renew the table', 'verify_cmd: grep -q new table.txt') },
    settings: 'integration_cmd: test -f unseen.txt',
    script: [
      reply({ name: 'run', input: { command: 'sed -i s/old/new/ table.txt; echo end > zz.txt' } }, submit()),
      reply(write('unseen.txt', 'unseen\n'), submit()),
    ],
  });
  const { host, page, repo } = project;
  const { engine, run, finish } = await beside(project);
  await run(['table']);
  await host.command('open-review');
  const diff = page.getByRole('region', { name: 'Diff' });
  await diff.getByText('old line 1 of').waitFor();
  expect(await diff.locator('[data-row]').count()).toBeLessThan(200);
  await page.keyboard.press(']');
  await page.keyboard.press(']');
  await diff.getByText('new line 2500 of').waitFor();
  await diff.getByText('old line 1 of').waitFor({ state: 'detached' });
  expect(await diff.locator('[data-row]').count()).toBeLessThan(200);

  // A tab that is dragged out takes its elements to another window.
  const [popout] = await Promise.all([
    page.waitForEvent('popup'),
    diff.evaluate((element) => {
      const view = element.closest('.view-content');
      const [home, { document: other }] = [view.parentElement, window.open('about:blank')];
      const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]);
      other.head.appendChild(other.createElement('style')).textContent = rules
        .map(({ cssText }) => cssText)
        .join('');
      other.body.className = `${document.body.className} workspace-leaf-content`;
      other.body.style.display = 'flex';
      other.body.append(view);
      window.bringBack = () => home.append(view);
    }),
  ]);
  await popout.getByText('old line 1 of').waitFor();
  await popout.locator('.reins-diff').evaluate((element) => element.scrollTo(0, 20 * 1000));
  await popout.getByText('old line 1000 of').waitFor();
  await page.evaluate(() => window.bringBack());
  await popout.close();

  await finish('table', engine.retry('table', 'One more file.'));
  await page.getByText('This is no longer the task’s newest change.').waitFor();
  const integrate = page.getByRole('button', { name: 'Run the integration check' });
  expect(await integrate.count()).toBe(0);
  expect(await page.getByRole('button', { name: 'Reject' }).count()).toBe(0);
  await page.getByRole('button', { name: 'Approve' }).click();
  await page.locator('.notice').getByText('no longer the one that you saw').waitFor();
  expect(git(repo, 'rev-list', '--count', 'HEAD')).toBe('1');

  await page.getByRole('button', { name: 'Show the newest' }).click();
  await page.getByRole('button', { name: '3 files' }).waitFor();
  await integrate.waitFor();
  await page.getByRole('button', { name: 'Approve' }).press('Enter');
  await expect.poll(() => git(repo, 'ls-files'), eventually).toContain('unseen.txt');

  const rollBack = page.getByRole('button', { name: 'Roll back' });
  await rollBack.waitFor();
  commit(repo, { 'unseen.txt': 'mine\n' });
  await rollBack.click();
  await page.getByRole('dialog').getByRole('button', { name: 'Roll back' }).click();
  const cause = 'Not rolled back. Later work conflicts in unseen.txt.';
  for (const place of ['.notice', '.reins-review']) await page.locator(place).getByText(cause).waitFor();
  await page.getByText(git(repo, 'rev-parse', '--short=8', 'HEAD~1')).waitFor();
  await page.getByRole('button', { name: '3 files' }).waitFor();
  await host.screenshot('review-not-rolled-back');
  await host.command('open-board');
  await project.card('table', 'done').getByText(cause).waitFor();
  await host.screenshot('board-not-rolled-back');
});
