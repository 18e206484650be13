import { expect } from 'vitest';
import { openHost } from '../host/open-host';
import { engineOn } from '../support/project';
import { openProject } from './project';

export const eventually = { timeout: 60_000 };

/** It must show as it is typed. */
export const MARKUP = '<img src=x onerror=alert(1)> <script>alert(2)</script> <a href=x>y</a>';

/** Notices still come, but neither cover buttons nor spoil screenshots. */
export async function openQuietly(options) {
  const project = await openProject(options);
  await project.page.addStyleTag({
    content: '.notice { opacity: 0; pointer-events: none } .notice-container { pointer-events: none }',
  });
  return project;
}

/** A second engine on the project, as the command would have it. It is quicker than the browser at setting up. */
export async function beside({ vault, env, server }) {
  const engine = await engineOn({ vault, env: { ...env, ...server.env } });
  await engine.trust(await engine.missingGrants());
  return {
    engine,
    run: async (tasks: string[]) => engine.settled(await engine.run(tasks)),
    async finish(task: string, command: Promise<unknown>) {
      await command;
      await engine.settled([task]);
    },
  };
}

/** The view passes axe, fits its pane, and has made no element of anybody's text. */
export async function expectSound(host, name: string) {
  await host.screenshot(name);
  expect(await host.violations()).toEqual([]);
  expect(await host.page.locator('.reins :is(img, script, a, iframe)').count()).toBe(0);
  // Obsidian shows an `aria-label` as a tooltip, which suits only a control.
  expect(await host.page.locator('.reins [aria-label]:has(button, p, text)').count()).toBe(0);
  const overflows = await host.page
    .locator('.view-content.reins:visible')
    .evaluate((view) => view.scrollWidth > view.clientWidth);
  expect(overflows).toBe(false);
}

/** Opens the view on the same project in Chinese, wide and then narrow. */
export async function expectSoundInChinese({ vault, env }, view: string, reach: (page) => Promise<unknown>) {
  const host = await openHost({ vault, env, language: 'zh', theme: 'dark' });
  await host.command(`open-${view}`);
  await reach(host.page);
  await host.screenshot(view);
  await host.page.setViewportSize({ width: 420, height: 800 });
  await expectSound(host, `${view}-narrow`);
}
