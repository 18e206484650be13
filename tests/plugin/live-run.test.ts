import { expect, test } from 'vitest';
import { ask, readFile, reply, submit, write } from '../support/model-server';
import { read } from '../support/scratch';
import { mend } from './project';
import { beside, eventually, expectSound, expectSoundInChinese, MARKUP, openQuietly } from './views';

test('a run is followed, stopped, answered, steered and opened by hand', async () => {
  let letGo;
  const remarked = new Promise((resolve) => (letGo = resolve));
  const script = [
    { text: `Let me see. ${MARKUP}`, hang: true },
    { text: 'The sign looks wrong.', ...reply(readFile('src/add.js'), ask(`Plus or minus? ${MARKUP}`)) },
    remarked.then(() => reply(readFile('missing.js'))),
    reply(write('src/add.js', 'export function add(a, b) {\n  return a * b;\n}\n'), submit('Multiply')),
    { text: 'The test expects 5, so it has to add.', ...mend() },
  ];
  const project = await openQuietly({ script });
  const { host, page, server } = project;
  const click = (name) => page.getByRole('button', { name, exact: true }).click();
  const timeline = page.getByRole('region', { name: 'What happened' });
  await beside(project);
  await host.command('open-run');
  await page.getByText('Nothing has run yet').waitFor();
  await host.openNote('tasks/add.md');
  await host.command('open-run');

  await click('Run');
  await timeline.getByText(`Let me see. ${MARKUP}`).waitFor();
  await timeline.getByText('Before any change').waitFor();
  await page.getByRole('status').getByText('Round 1 · Thinking').waitFor();
  await expectSound(host, 'run-streaming');
  await click('Stop');
  await page.getByRole('status').getByText('You stopped it.').waitFor();

  await click('Run');
  await page.getByRole('status').getByText(`Plus or minus? ${MARKUP}`).waitFor();
  await timeline.getByText('read src/add.js').click();
  await timeline.getByText('return a - b;').waitFor();
  const fontOf = (locator) => locator.evaluate((element) => getComputedStyle(element).fontFamily);
  expect(await fontOf(timeline.getByText('read src/add.js'))).toContain('monospace');
  await expectSound(host, 'run-question');
  await page.getByLabel('Your answer').fill('Plus, please.');
  await click('Answer');
  await expect.poll(() => server.requests.length, eventually).toBe(3);
  expect(server.requests[2].last).toContain('Plus, please.');

  await page.getByLabel('A remark').fill('Keep it short.');
  await page.keyboard.press('Control+Enter');
  await timeline.getByText('Goes with the next request').waitFor();
  letGo();
  await timeline.getByText('Round 2 · Passed').waitFor();
  expect(server.requests[3].text).toContain('Keep it short.');
  expect(await timeline.getByRole('heading').allTextContents()).toEqual([
    'Round 1 · Failed',
    'Round 2 · Passed',
  ]);
  expect(await timeline.locator('.reins-speech').allTextContents()).toEqual([
    'Model: The sign looks wrong.',
    'You: Plus, please.',
    'You: Keep it short.',
    'Model: The test expects 5, so it has to add.',
  ]);
  await page.getByRole('button', { name: 'Review', exact: true }).waitFor();
  await expectSound(host, 'run');

  await click('Fix by hand');
  await click('Copy path');
  const copied = () => page.evaluate(() => navigator.clipboard.readText());
  await expect.poll(copied, eventually).toContain(project.env.REINS_HOME);
  expect(read(await copied(), 'src/add.js')).toContain('a + b');

  await expectSoundInChinese(project, 'run', async (page) => {
    await page.getByRole('button', { name: 'Mend the sum' }).click();
    await page.getByText('第 2 轮 · 通过').waitFor();
  });
});
