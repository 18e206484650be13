import { build } from 'esbuild';
import { copyFile, mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { builtinModules } from 'node:module';
import { join } from 'node:path';
import { root } from '../support/root.mjs';
import { esbuildAssets } from './assets.mjs';
import { TRIMS, treeSitter } from './plugin-libraries.mjs';

/** Obsidian Sync carries no file over 5 MB. */
const MAX_BYTES = 3_000_000;
/** A method that is only named `eval` is no call of it. */
const RUNS_TEXT = /(?<![\w$.])(eval\((?![\w$,=]*\)\{)|new Function\b)/;

async function bundle(entry, { plugins, ...options }) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    entryPoints: [entry],
    bundle: true,
    write: false,
    metafile: true,
    minify: true,
    platform: 'browser',
    // As tsconfig.json, which says why.
    target: 'es2024',
    charset: 'utf8',
    external: ['obsidian', 'node:*', ...builtinModules],
    supported: { 'dynamic-import': false },
    logOverride: { 'empty-import-meta': 'error', 'direct-eval': 'error' },
    logLevel: 'warning',
    plugins: [...plugins, esbuildAssets],
    ...options,
  });
  const inputs = Object.values(metafile.outputs).flatMap((output) => Object.entries(output.inputs));
  return {
    code: outputFiles[0].text,
    files: inputs.flatMap(([path, { bytesInOutput }]) => (bytesInOutput > 0 ? [path] : [])),
  };
}

const unpackingBy = (path) => ({
  name: 'unpacking',
  setup: (bundler) => bundler.onResolve({ filter: /system\/unpack$/ }, () => ({ path })),
});

/** Turns an import of `worker.ts?source` into that worker's code, as text. Adds its files to `files`. */
const workers = (files) => ({
  name: 'workers',
  setup: (bundler) =>
    bundler.onLoad({ filter: /worker\.ts$/ }, async ({ path, suffix }) => {
      if (suffix !== '?source') return undefined;
      // Obsidian's workers have Node's `process`, which would make libraries look for files.
      const define = { process: 'undefined', 'globalThis.process': 'undefined' };
      const worker = await bundle(path, { format: 'iife', plugins: [treeSitter, unpackingBy(path)], define });
      files.push(...worker.files);
      return { contents: worker.code, loader: 'text' };
    }),
});

async function stylesheet() {
  const parts = (await readdir(join(root, 'src'), { recursive: true })).filter((path) =>
    path.endsWith('.css'),
  );
  const paths = ['styles.css', ...parts.sort().map((path) => join('src', path))];
  return (await Promise.all(paths.map((path) => readFile(join(root, path), 'utf8')))).join('\n');
}

/** Throws if the code would fail Obsidian's review, or would not sync. */
export function checkBundle(code) {
  const bytes = Buffer.byteLength(code);
  if (bytes > MAX_BYTES) throw new Error(`main.js has ${bytes} bytes. The limit is ${MAX_BYTES}.`);
  const at = code.search(RUNS_TEXT);
  if (at >= 0) throw new Error(`main.js runs text as code: ${code.slice(Math.max(0, at - 80), at + 80)}`);
}

/** Writes the three files of a release, the same bytes each time. Gives the paths of all that it bundled. */
export async function buildPlugin(outdir) {
  const inWorkers = [];
  const plugins = [workers(inWorkers), ...TRIMS];
  const { code, files } = await bundle('src/plugin/main.ts', { format: 'cjs', plugins });
  checkBundle(code);
  await mkdir(outdir, { recursive: true });
  await Promise.all([
    writeFile(join(outdir, 'main.js'), code),
    writeFile(join(outdir, 'styles.css'), await stylesheet()),
    copyFile(join(root, 'manifest.json'), join(outdir, 'manifest.json')),
  ]);
  return [...new Set([...files, ...inWorkers])];
}
