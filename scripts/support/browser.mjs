import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

export const BROWSERS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/** It has no windows of its own to draw, which takes a third off the plugin's tests. */
export const HEADLESS_SHELL = 'chromium-headless-shell';

export function findBrowser({ headless }) {
  const folders = process.env.PATH.split(delimiter);
  return [...(headless ? [HEADLESS_SHELL] : []), ...BROWSERS]
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find(existsSync);
}
