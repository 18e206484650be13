import { build } from 'esbuild';
import { chmod, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { root } from '../support/root.mjs';
import { esbuildAssets } from './assets.mjs';
import { UNUSED_APIS, withoutDebugLog, withoutMatterEngines } from './plugin-libraries.mjs';

/** A chunk made of a CommonJS package has none of its names, which types and unbundled tests do not show. */
function refuseLateCommonJs({ inputs }) {
  for (const [path, { imports }] of Object.entries(inputs).filter(([path]) => path.startsWith('src/'))) {
    const late = imports.find(
      (each) => each.kind === 'dynamic-import' && inputs[each.path]?.format === 'cjs',
    );
    if (late) throw new Error(`${path} must import ${late.original} statically, since it is CommonJS.`);
  }
}

/** Bundles for Node in chunks, so that a command loads only the code that it uses. Gives the files bundled. */
export async function bundleForNode(entryPoints, outdir) {
  await rm(outdir, { recursive: true, force: true });
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints,
    outdir,
    outExtension: { '.js': '.mjs' },
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node26',
    minify: true,
    metafile: true,
    plugins: [withoutMatterEngines, withoutDebugLog, ...UNUSED_APIS, esbuildAssets],
    // Bundled CommonJS packages still call `require` for Node's own modules.
    banner: {
      js: "import { createRequire as reinsRequire } from 'node:module'; const require = reinsRequire(import.meta.url);",
    },
    logLevel: 'warning',
  });
  refuseLateCommonJs(metafile);
  const inputs = Object.values(metafile.outputs).flatMap((output) => Object.entries(output.inputs));
  return inputs.filter(([, { bytesInOutput }]) => bytesInOutput > 0).map(([path]) => path);
}

export async function buildCli(outdir) {
  const bundled = await bundleForNode({ reins: 'src/cli/main.ts' }, outdir);
  await chmod(join(outdir, 'reins.mjs'), 0o755);
  return bundled;
}
