import { pathToFileURL } from 'node:url';
import { KEY } from '../../scripts/support/scripted-model.mjs';

// Loaded from the checkout, because neither a browser driver nor a bundler can be bundled.
const load = (path: string) => import(pathToFileURL(path).href);
const { tsImport } = await load('node_modules/tsx/dist/esm/api/index.mjs');
const host = (name: string) => tsImport(`./tests/host/${name}.ts`, pathToFileURL('package.json').href);

/** By processor time too, since the clock also counts the waits of a busy machine. */
export async function longestTask(browser, page, action: () => Promise<unknown>) {
  await browser.startTracing(page, {
    categories: ['devtools.timeline', 'disabled-by-default-devtools.timeline'],
  });
  await action();
  // The main thread is known by a layout, which a step that had nothing left to do would not cause.
  await page.evaluate(() => {
    const mark = document.body.appendChild(document.createElement('span'));
    mark.getBoundingClientRect();
    mark.remove();
  });
  await page.waitForTimeout(500);
  const { traceEvents } = JSON.parse(String(await browser.stopTracing()));
  const { pid, tid } = traceEvents.find(({ name }) => name === 'Layout');
  const tasks = traceEvents.filter(
    (event) => event.name === 'RunTask' && event.pid === pid && event.tid === tid,
  );
  const longest = (key: string) =>
    Math.round(tasks.reduce((most, task) => Math.max(most, task[key] ?? 0), 0) / 1000);
  return { 'processor, ms': longest('tdur'), 'clock, ms': longest('dur') };
}

/** The host's options for a project of `withProject`. */
export const optionsFor = ({ vault, env }) => ({
  vault,
  env,
  storage: { 'reins-device': { 'anthropic.key': 'key', 'anthropic.baseUrl': env.ANTHROPIC_BASE_URL } },
  secrets: { key: KEY },
});

/** Builds the plugin and its host into a folder, and gives the means to start them. */
export async function buildHost(build: string) {
  await (await load('scripts/build/plugin.mjs')).buildPlugin(build);
  await (await host('build-page')).buildPage(build);
  return host('start-host');
}
