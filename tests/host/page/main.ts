import * as mocks from 'obsidian-test-mocks/obsidian';
import { setup } from 'obsidian-test-mocks/setup';
import { createApp, runnerOf } from './app';
import { calls, connect } from './channel';
import { setIcon } from './icons';
import { nodeModules, timers } from './node';
import * as overlays from './overlays';
import { Plugin } from './plugin';
import { openSettings, PluginSettingTab } from './settings';
import * as suggest from './suggest';
import { FileSystemAdapter } from './vault';
import * as views from './views';
import './theme.css';
import './controls.css';
import './layout.css';

let app;
let plugin;
let modules;
const workers = new Set();

window.Worker = class extends Worker {
  constructor(...args) {
    super(...args);
    workers.add(this);
  }

  terminate() {
    workers.delete(this);
    super.terminate();
  }
};

/** Evaluates main.js as Obsidian does: as CommonJS, with a `require` of its own. */
async function loadPlugin() {
  const require = (name) => {
    const found = modules[name.replace(/^node:/, '')];
    if (!found) throw new Error(`The test host has no module "${name}".`);
    return found;
  };
  const [source, manifest] = await Promise.all(
    ['main.js', 'manifest.json'].map(async (name) => (await fetch(name)).text()),
  );
  const module = { exports: {} };
  new Function('require', 'module', 'exports', `${source}\n//# sourceURL=plugin:reins`)(
    require,
    module,
    module.exports,
  );
  plugin = new module.exports.default(app, JSON.parse(manifest));
  plugin.load();
}

const listenersOf = (events) =>
  Object.values(events._)
    .flat()
    .map(({ name }) => name);

window.host = {
  connect,

  async boot(options) {
    const { language = 'en', theme = 'light', env, machine } = options;
    setup();
    document.documentElement.lang = language;
    this.setTheme(theme);
    const layout = Promise.withResolvers();
    window.app = app = createApp(options, layout.promise);
    const own = { ...overlays, ...suggest, ...views, FileSystemAdapter, Plugin, PluginSettingTab, setIcon };
    const node = nodeModules(env, machine);
    window.process = node.process;
    // The renderer has Node's globals. gray-matter uses this much of Buffer.
    window.global = window;
    window.Buffer = { from: (text) => new TextEncoder().encode(text), isBuffer: () => false };
    modules = { ...node, obsidian: { ...mocks, ...own, getLanguage: () => language } };
    await loadPlugin();
    layout.resolve();
  },

  command(id) {
    const run = app.commands.has(id) && runnerOf(app, app.commands.get(id));
    if (!run) throw new Error(`The command "${id}" is not available.`);
    run();
  },

  openNote: (path, mode) =>
    app.workspace.getLeaf(false).openFile(app.vault.getFileByPath(path), { state: { mode } }),
  openSettings: () => openSettings(app),
  setTheme: (theme) => void (document.body.className = `theme-${theme}`),
  device: () => ({ storage: app.storage, secrets: Object.fromEntries(app.secretStorage.store) }),
  nodeCalls: () => calls,
  unload: () => plugin.unload(),

  /** As after an update: the new plugin starts in the same process while the old one is still closing. */
  reload() {
    plugin.unload();
    return loadPlugin();
  },

  leftovers: () => ({
    timers: timers.size,
    workers: workers.size,
    listeners: [...listenersOf(app.vault), ...listenersOf(app.workspace)],
    elements: document.querySelectorAll('[class*="reins-"], .reins > *, .notice, .modal').length,
  }),
};
