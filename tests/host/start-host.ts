import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import * as os from 'node:os';
import { delimiter, extname, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';
import { nodeBridge } from './bridge';
import { watchVault } from './watch-vault';

export interface HostOptions {
  /** A real folder. */
  vault: string;
  /** The whole environment that the plugin sees. */
  env: Record<string, string>;
  language?: 'en' | 'zh';
  theme?: 'light' | 'dark';
  /** What this device already holds: local storage by key, and secrets by id. */
  storage?: Record<string, unknown>;
  secrets?: Record<string, string>;
  /** The process that stands for the app in its locks. This one, unless a test means to kill it. */
  pid?: number;
  /** `null` follows the window. */
  viewport?: { width: number; height: number } | null;
}

const BROWSERS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const TYPES = { '.js': 'text/javascript', '.css': 'text/css', '.json': 'application/json' };
const FILES = ['/host.js', '/host.css', '/main.js', '/styles.css', '/manifest.json'];
const PAGE = `<!doctype html><meta charset="utf-8"><title>Reins test host</title><link rel="icon" href="data:,">
<link rel="stylesheet" href="host.css"><link rel="stylesheet" href="styles.css">
<body><script src="host.js"></script>`;

export function launchBrowser({ headless = true } = {}) {
  const folders = process.env.PATH!.split(delimiter);
  const executablePath = BROWSERS.flatMap((name) => folders.map((folder) => join(folder, name))).find(
    existsSync,
  );
  if (!executablePath) throw new Error(`None of ${BROWSERS.join(', ')} is on the PATH. Install Chromium.`);
  return chromium.launch({ executablePath, headless });
}

/** Bytes that the page fetches once, by address. The driver would decode them one by one on the page's thread. */
type Parcels = Map<string, Uint8Array>;
const PARCEL_BYTES = 100_000;

function parcelled(answer, parcels: Parcels) {
  if (!(answer.value instanceof Uint8Array) || answer.value.length < PARCEL_BYTES) return answer;
  const parcel = `/${randomUUID()}`;
  parcels.set(parcel, answer.value);
  return { parcel };
}

async function serve(build: string, parcels: Parcels) {
  const server = createServer(({ url }, response) => {
    const parcel = parcels.get(url);
    if (parcels.delete(url)) return void response.end(parcel);
    const isFile = FILES.includes(url);
    response.setHeader('content-type', `${isFile ? TYPES[extname(url)] : 'text/html'}; charset=utf-8`);
    response.end(isFile ? readFileSync(join(build, url)) : PAGE);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  return server;
}

/** Sends messages to the page in order, and in batches while it is busy. */
function postbox(page) {
  const waiting = [];
  let sending = Promise.resolve();
  return (...message) => {
    if (waiting.push(message) > 1) return;
    const send = () => page.evaluate((batch) => window.host.receive(batch), waiting.splice(0));
    // The only failure is a page that has closed.
    sending = sending.then(send).catch(() => undefined);
  };
}

/** Loads the plugin in `build`, which also holds the stand-in's own files, into a new page. */
export async function startHost(browser: Browser, build: string, options: HostOptions) {
  const parcels: Parcels = new Map();
  const server = await serve(build, parcels);
  const page = await browser.newPage({
    viewport: options.viewport === undefined ? { width: 1280, height: 800 } : options.viewport,
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
  const post = postbox(page);
  const bridge = nodeBridge(post);
  await page.exposeFunction('callNode', async (name, args) =>
    parcelled(await bridge.call(name, args), parcels),
  );
  await page.goto(`http://127.0.0.1:${server.address().port}/`);

  const watcher = watchVault(options.vault, (change) => post(0, 'disk', change));
  const close = async () => {
    watcher.close();
    await page.close();
    await bridge.close();
    server.close();
  };
  const { pid = process.pid } = options;
  const machine = { platform: process.platform, arch: process.arch, pid, uptime: os.uptime() };
  try {
    const boot = JSON.stringify({ ...options, machine, entries: watcher.initial });
    await page.evaluate((boot) => window.host.boot(JSON.parse(boot)), boot);
  } catch (error) {
    await close();
    throw error;
  }
  return { page, errors, processes: bridge.processes, close };
}
