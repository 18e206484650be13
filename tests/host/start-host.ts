import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import * as os from 'node:os';
import { extname, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';
import { WebSocketServer } from 'ws';
import { BROWSERS, findBrowser } from '../../scripts/support/browser.mjs';
import { nodeBridge } from './bridge';
import { watchVault } from './watch-vault';
import { wire } from './wire';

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

const TYPES = { '.js': 'text/javascript', '.css': 'text/css', '.json': 'application/json' };
const FILES = ['/host.js', '/host.css', '/main.js', '/styles.css', '/manifest.json'];
const PAGE = `<!doctype html><meta charset="utf-8"><title>Reins test host</title><link rel="icon" href="data:,">
<link rel="stylesheet" href="host.css"><link rel="stylesheet" href="styles.css">
<body><script src="host.js"></script>`;

export function launchBrowser({ headless = true } = {}) {
  const executablePath = findBrowser({ headless });
  if (!executablePath) throw new Error(`None of ${BROWSERS.join(', ')} is on the PATH. Install Chromium.`);
  // Every call to Node passes through the network service, and a process of its own costs each one more hop.
  return chromium.launch({ executablePath, headless, args: ['--enable-features=NetworkServiceInProcess2'] });
}

async function serve(build: string) {
  const server = createServer(({ url }, response) => {
    const isFile = FILES.includes(url);
    response.setHeader('content-type', `${isFile ? TYPES[extname(url)] : 'text/html'}; charset=utf-8`);
    response.end(isFile ? readFileSync(join(build, url)) : PAGE);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  return server;
}

/** Gives the page its way to Node. Only the page learns the address, which serves once. */
async function connect(page, server) {
  const path = `/${randomUUID()}`;
  const sockets = new WebSocketServer({ server, path });
  const address = `ws://127.0.0.1:${server.address().port}${path}`;
  const [[socket]] = await Promise.all([
    once(sockets, 'connection'),
    page.evaluate((address) => window.host.connect(address), address),
  ]);
  sockets.close();
  const post = wire(socket, async (id, name, args) => post(id, await bridge.call(name, args)));
  const bridge = nodeBridge(post);
  return { post, bridge, socket };
}

/** Loads the plugin in `build`, which also holds the stand-in's own files, into a new page. */
export async function startHost(browser: Browser, build: string, options: HostOptions) {
  const server = await serve(build);
  const page = await browser.newPage({
    viewport: options.viewport === undefined ? { width: 1280, height: 800 } : options.viewport,
    permissions: ['clipboard-read', 'clipboard-write'],
    // With no graphics card, a turning icon takes most of a core.
    reducedMotion: 'reduce',
  });
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  const { post, bridge, socket } = await connect(page, server);

  const watcher = watchVault(options.vault, (change) => post(0, 'disk', change));
  const close = async () => {
    watcher.close();
    await page.close();
    socket.terminate();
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
