// The released plugin in the test host: the board with 10,000 tasks against the board with 100,
// and the longest main-thread task while its index builds and while one note is edited or added.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildHost, longestTask } from './support/browser';
import { median } from './support/measure';
import { letNotesSettle, scratchFolder } from './support/scratch';

const goal = 3;
const longestGoal = 50;
const openings = 15;

const folder = scratchFolder('board');
const note = (index: number, title = `Task ${index}`) =>
  `---\nstatus: ${index % 2 ? 'done' : 'todo'}\ntags: [area${index % 20}]\ndepends_on: [${index % 5 ? `t${index - 1}` : ''}]\n---\n# ${title}\n`;

/** Milliseconds from the command until cards are laid out. Runs in the page. */
async function timeOpening() {
  await Promise.all(window.app.workspace.getLeavesOfType('reins-board').map((leaf) => leaf.detach()));
  const start = performance.now();
  window.host.command('open-board');
  while (!document.querySelector('.reins-card')?.offsetHeight) await new Promise((go) => setTimeout(go));
  return performance.now() - start;
}

async function open(tasks: number) {
  const vault = join(folder, `vault-${tasks}`);
  mkdirSync(join(vault, 'tasks'), { recursive: true });
  writeFileSync(join(vault, 'REINS.md'), '---\nmodel: local/none\n---\n');
  for (let index = 0; index < tasks; index++) writeFileSync(join(vault, `tasks/t${index}.md`), note(index));
  await letNotesSettle();
  const env = { PATH: process.env.PATH, HOME: folder, REINS_HOME: join(folder, 'home') };
  const host = await startHost(browser, join(folder, 'build'), { vault, env });
  const longest = (action: () => Promise<unknown>) => longestTask(browser, host.page, action);
  const save = (name: string, title: string) => {
    writeFileSync(join(vault, `tasks/${name}.md`), note(0, title));
    return host.page.getByText(title).waitFor();
  };
  const steps = {
    [`${tasks} tasks, index`]: await longest(() => host.page.evaluate(timeOpening)),
    [`${tasks} tasks, edit`]: await longest(() => save('t0', 'Edited')),
    [`${tasks} tasks, add`]: await longest(() => save('a', 'Added')),
  };
  return { host, steps, times: [] };
}

const { launchBrowser, startHost } = await buildHost(join(folder, 'build'));
const browser = await launchBrowser();
try {
  const boards = [await open(100), await open(10_000)];
  for (let round = 0; round < openings; round++) {
    for (const { host, times } of boards) times.push(await host.page.evaluate(timeOpening));
  }
  const [few, many] = boards.map(({ times }) => median(times));
  const steps = { ...boards[0].steps, ...boards[1].steps };
  console.table(steps);
  console.log(`Goal: no main-thread task over ${longestGoal} ms. On a busy machine, go by the processor.`);
  console.log(
    `Once indexed, 10,000 tasks open in ${Math.round(many)} ms: ${(many / few).toFixed(2)} times the time of 100 (goal: under ${goal}).`,
  );
  const isSlow = Object.values(steps).some((step) => step['processor, ms'] > longestGoal);
  if (many / few >= goal || isSlow) process.exitCode = 1;
  for (const { host } of boards) await host.close();
} finally {
  await browser.close();
}
