// Every view of the released plugin in the test host, on a small project and on one just under the limit of 100,000 tasks:
// the time to its first content, and the longest main-thread task. `node bench/run.mjs views [small|huge]`
// The figures include the host's own work: its bridge to Node, and its imitation of the vault.
import { join } from 'node:path';
import { buildHost, longestTask, optionsFor } from './support/browser';
import { timed } from './support/measure';
import { scratchFolder } from './support/scratch';
import { withFullProject } from './views/project';
import { stepsOn } from './views/steps';

const GOAL = 50;
const SIZES = {
  small: { tasks: 20, runs: 5, lines: 2000 },
  huge: { tasks: 99_900, runs: 3000, lines: 2_000_000 },
};

/** Runs in the page. */
async function waitFor([selector, text = '']: string[]) {
  const isShown = (element) => element.offsetHeight !== 0 && element.textContent.includes(text);
  const deadline = performance.now() + 300_000;
  while (![...document.querySelectorAll(selector)].some(isShown)) {
    if (performance.now() > deadline) throw new Error(`No ${selector} in: ${document.body.innerText}`);
    await new Promise((go) => setTimeout(go, 10));
  }
}

const closeTabs = () => Promise.all(window.app.workspace.leaves.map((leaf) => leaf.detach()));

const build = join(scratchFolder('views'), 'build');
const host = await buildHost(build);
const browser = await host.launchBrowser();
const rows = {};
try {
  for (const [size, amounts] of Object.entries(SIZES).filter(
    ([name]) => name === (process.argv[2] ?? name),
  )) {
    await withFullProject(amounts, async (project) => {
      const { page, close } = await host.startHost(browser, build, optionsFor(project));
      for (const [name, { prepare, follows, act, shown }] of Object.entries(stepsOn(page, project))) {
        if (!follows) await page.evaluate(closeTabs);
        await prepare?.();
        let ms: number;
        const longest = await longestTask(browser, page, async () => {
          ms = await timed(async () => {
            await act();
            await page.evaluate(waitFor, [shown].flat());
          });
        });
        rows[name] = {
          ...rows[name],
          [`${size}: content`]: ms,
          [`${size}: longest`]: longest['processor, ms'],
        };
        if (longest['processor, ms'] > GOAL) process.exitCode = 1;
      }
      await close();
    });
  }
} finally {
  await browser.close();
  console.table(rows);
}
console.log(
  `Content is by the clock, and the longest task by the processor, in ms. Goal: no task over ${GOAL}.`,
);
