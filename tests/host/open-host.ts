import axe from 'axe-core';
import { join } from 'node:path';
import { expect, inject, onTestFinished } from 'vitest';
import { type HostOptions, launchBrowser, startHost } from './start-host';

// One for all of a worker's tests. It ends with the worker, when its pipe closes.
let browser;

/** Runs the released plugin in a stand-in for Obsidian until the test ends. An uncaught error fails the test. */
export async function openHost(options: HostOptions) {
  browser ??= launchBrowser();
  const { page, errors, processes, close } = await startHost(await browser, inject('plugin'), options);
  page.setDefaultTimeout(60_000);
  const call = (name: string, ...args: unknown[]) =>
    page.evaluate(([name, args]) => window.host[name](...args), [name, args]);

  const host = {
    page,
    /** Runs a command by its id, without the plugin's prefix. Throws if it is not available. */
    command: (id: string) => call('command', id),
    openNote: (path: string, mode: 'source' | 'preview' = 'source') => call('openNote', path, mode),
    openSettings: () => call('openSettings'),
    setTheme: (theme: 'light' | 'dark') => call('setTheme', theme),
    /** Local storage and secrets, as `HostOptions` takes them. */
    device: () => call('device'),
    /** The calls that have reached Node, by name. */
    nodeCalls: (): Promise<string[]> => call('nodeCalls'),
    notices: () => page.locator('.notice').allTextContents(),
    unload: () => call('unload'),
    reload: () => call('reload'),
    /** Ends the page and all that it started. The plugin is not told. */
    crash: close,
    leftovers: async () => ({ processes: processes(), ...(await call('leftovers')) }),

    /** What axe finds in all that Reins has drawn. */
    async violations() {
      if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() =>
        // Obsidian's accent and warning colours are the theme's to choose.
        window.axe.run(
          { include: ['.reins'], exclude: ['.mod-cta', '.mod-warning'] },
          { resultTypes: ['violations'] },
        ),
      );
      return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`));
    },

    /** Saves both themes, if REINS_SCREENSHOTS names a folder. */
    async screenshot(name: string) {
      const folder = process.env.REINS_SCREENSHOTS;
      if (!folder) return;
      for (const theme of ['light', 'dark'] as const) {
        await host.setTheme(theme);
        await page.screenshot({ path: join(folder, `${name}-${options.language ?? 'en'}-${theme}.png`) });
      }
      await host.setTheme(options.theme ?? 'light');
    },
  };

  onTestFinished(async ({ task }) => {
    if (task.result?.state === 'fail' && !page.isClosed()) {
      console.error(`The page said:\n${(await page.locator('body').innerText()).slice(-1500)}`);
      await host.screenshot(`failed ${task.name.replace(/\W+/g, ' ').slice(0, 40)}`);
    }
    await close();
    expect(errors).toEqual([]);
  });
  return host;
}
