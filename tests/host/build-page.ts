import { build } from 'esbuild';
import { fileURLToPath } from 'node:url';

/** Writes host.js and host.css: the stand-in for Obsidian. */
export async function buildPage(outdir: string) {
  await build({
    entryPoints: { host: fileURLToPath(new URL('page/main.ts', import.meta.url)) },
    outdir,
    bundle: true,
    format: 'iife',
    logLevel: 'error',
  });
}
