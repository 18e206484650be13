import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { QueueJournal } from '../../src/state/queue-journal';
import { reply, submit, write } from '../support/model-server';
import { task } from './project';
import { beside, eventually, expectSound, expectSoundInChinese, MARKUP, openQuietly } from './views';

const usage = { input: 20_000, cacheRead: 5000, cacheWrite: 0, output: 1000 };

test('usage adds up what was spent, and points at the outlier', async () => {
  const models = { a: 'sonnet', b: 'sonnet', c: 'sonnet', dear: 'sonnet', light: 'haiku' };
  const tasks = Object.entries(models).map(([id, model]) => {
    const keys = `title: "${id === 'dear' ? MARKUP : `Write part ${id}`}"\nmodel: anthropic/claude-${model}-5-5`;
    return [`${id}.md`, task(`Create ${id}.txt`, `${keys}\nverify_cmd: test -f ${id}.txt`)];
  });
  const project = await openQuietly({
    code: { 'README.md': 'Parts.\n' },
    tasks: Object.fromEntries(tasks),
    script: ({ opening, turn }) => {
      const [, id] = /Create (\w+)\.txt/.exec(opening);
      return {
        usage,
        ...reply(write(id === 'dear' && turn === 0 ? 'wrong.txt' : `${id}.txt`, `${id}\n`), submit()),
      };
    },
  });
  const { host, page } = project;
  const panel = (title) => page.locator('.reins-panel', { has: page.getByRole('heading', { name: title }) });
  const rows = (title) => panel(title).getByRole('listitem').allTextContents();
  await host.command('open-usage');
  await page.getByText('Nothing spent in this period').waitFor();

  const { engine, run } = await beside(project);
  await run(Object.keys(models));
  const cost = (await engine.expenses()).reduce((sum, { spend }) => sum + spend.cost, 0);
  await expect.poll(() => rows('Rounds to pass'), eventually).toEqual(['1 round4 runs', '2 rounds1 run']);
  await expect
    .poll(() => page.locator('.reins-tile-figure').allTextContents(), eventually)
    .toEqual([`$${cost.toFixed(4)}`, '126k', '25%', '80%', '–']);
  await expectSound(host, 'usage');

  await page.getByLabel('Measure').selectOption('Tokens');
  await expect
    .poll(() => rows('By model'), eventually)
    .toEqual(['anthropic/claude-sonnet-5-5105k', 'anthropic/claude-haiku-5-521k']);
  expect(await rows('By purpose')).toEqual(['implement126k']);
  expect(await rows('Outliers')).toEqual([`${MARKUP}42k · 2.0× the usual`]);
  const heights = await page
    .locator('rect[data-series]')
    .evaluateAll((bars) => bars.map((bar) => bar.getBBox().height));
  expect(heights[0] / heights[1]).toBeCloseTo(5);
  await page.getByRole('img', { name: 'By day' }).press('ArrowLeft');
  await page.getByRole('status').getByText(/· 0$/).waitFor();
  await page.getByText('Show as a table').click();
  await page.getByRole('cell', { name: '126,000' }).waitFor();

  const home = project.env.REINS_HOME;
  const journal = readdirSync(home, { recursive: true }).find((path) => path.endsWith('queue.jsonl'));
  const [worst] = (await engine.expenses()).filter(({ task }) => task === 'dear');
  const booking = { request: 'cut', spend: { ...worst.spend, estimated: true } };
  expect(await panel('Outliers').textContent()).not.toContain('cut off');
  await new QueueJournal(join(home, journal)).append(
    { ...worst, ...booking, type: 'reserved' },
    { ...booking, type: 'spent' },
  );
  await expectSoundInChinese(project, 'usage', (page) =>
    page.getByText('实际花费可能低得多').scrollIntoViewIfNeeded(),
  );
});
