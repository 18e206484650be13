// The released plugin in the test host: the longest main-thread task while a 5,000-line diff is read,
// a full graph is drawn, and three runs go on.
import { join } from 'node:path';
import { reply, run, submit } from '../scripts/support/scripted-model.mjs';
import { buildHost, longestTask, optionsFor } from './support/browser';
import { withProject } from './support/project';

const goal = 50;

const line = (index: number) =>
  `  total = combine(total, old[${index}], { scale: ${index % 97}, label: 'row ${index}' });\n`;
const steps = Array.from({ length: 200 }, (_, n) => {
  const depends_on = n < 3 ? [] : [`s${n - 3}`, `s${n >> 1}`];
  return [`s${n}`, [{ depends_on, status: n < 3 ? 'todo' : 'draft' }, `# Step ${n}`]];
});
const project = {
  files: { 'table.txt': Array.from({ length: 2500 }, (_, index) => line(index)).join('') },
  tasks: {
    table: [{ verify_cmd: 'grep -q fresh table.txt' }, '# Renew the table'],
    ...Object.fromEntries(steps),
  },
  script: ({ opening }, index) =>
    opening.includes('Renew the table')
      ? reply(run('sed -i s/old/fresh/ table.txt'), submit())
      : {
          text: 'Let me think it over. '.repeat(200),
          ...reply(run(`echo ${index} > ${index}.txt`), submit()),
        },
};

await withProject(project, async ({ root, vault, env, engine }) => {
  await engine.settled(await engine.run(['table']));
  const build = join(root, 'build');
  const { launchBrowser, startHost } = await buildHost(build);
  const browser = await launchBrowser();
  const { page, close } = await startHost(browser, build, optionsFor({ vault, env }));
  const open = (view: string) => page.evaluate((view) => window.host.command(`open-${view}`), view);
  const press = (key: string, shown: string) =>
    page.keyboard.press(key).then(() => page.waitForSelector(shown));
  try {
    await open('board');
    await page.waitForSelector('.reins-card');
    const actions = {
      'open the diff': () => open('review').then(() => page.waitForSelector('.reins-diff del')),
      'side by side': () => press('s', '.is-split'),
      'scroll to the end': async () => {
        await page.locator('.reins-diff').evaluate((diff) => diff.scrollTo(0, diff.scrollHeight));
        await page.waitForSelector('[data-row="2490"]');
      },
      'open the graph': () => open('graph').then(() => page.waitForSelector('.reins-node')),
      'three runs': async () => {
        await page.evaluate(() => window.app.workspace.getLeavesOfType('reins-graph')[0].detach());
        await open('run');
        await page.evaluate(() => window.host.command('run-all'));
        await page.locator('.reins-page .reins-item', { hasText: 'Step 0' }).dispatchEvent('click');
        await page.getByText('4 for you').waitFor({ timeout: 300_000 });
      },
    };
    const rows = {};
    for (const [name, step] of Object.entries(actions)) rows[name] = await longestTask(browser, page, step);
    console.table(rows);
    console.log(`Goal: no task over ${goal} ms.`);
    if (Object.values(rows).some((row) => row['processor, ms'] > goal)) process.exitCode = 1;
  } finally {
    await close();
    await browser.close();
  }
});
