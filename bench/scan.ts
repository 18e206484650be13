// A first scan of 2,000,000 lines against one of 200,000: `node bench/run.mjs scan`
// The large repository is ten copies of the small one, each with names of its own, so that no file is parsed
// once for all. The marks of generated code are removed, so that every function is compared.
import { join } from 'node:path';
import { diskEngine } from '../tests/support/disk-engine';
import { createRepository, REPOSITORY_LINES } from './support/real-code';
import { remove, scratchFolder, writeAll } from './support/scratch';

const RULES = '- pattern: `\\bdebugger\\b`\n- import: `lodash`\n- command: `npm publish`\n';

const renamed = (copy) => (text) =>
  `${text.replace(/^\/\/.*generated.*/gim, '//').replace(/\b[a-z]+[A-Z]\w*/g, `$&V${copy}`)}// ${copy}\n`;

async function costOf(action) {
  const [start, used] = [performance.now(), process.cpuUsage()];
  const { findings } = await action();
  const { user, system } = process.cpuUsage(used);
  return {
    ms: Math.round(performance.now() - start),
    cpuMs: Math.round((user + system) / 1000),
    findings: findings.length,
  };
}

async function scanOf(copies) {
  const folder = scratchFolder('scan');
  const [repo, vault] = [join(folder, 'repo'), join(folder, 'vault')];
  try {
    createRepository(
      repo,
      Object.fromEntries(Array.from({ length: copies }, (_, copy) => [`copy${copy}`, renamed(copy)])),
    );
    writeAll(vault, { 'REINS.md': '---\nrepo: ../repo\n---\n', 'FORBIDDEN.md': RULES });
    const env = { PATH: process.env.PATH, HOME: folder, REINS_HOME: join(folder, 'home') };
    const engine = await diskEngine(vault, env);
    await engine.trust(await engine.missingGrants());
    const first = await costOf(() => engine.scan({ model: false }));
    const again = await costOf(() => engine.scan({ model: false }));
    await engine.close();
    return { lines: copies * REPOSITORY_LINES, ...first, againMs: again.ms };
  } finally {
    remove(folder);
  }
}

// The first round only loads the parser and warms it up, which would otherwise flatter the ratio.
await scanOf(1);
const [small, large] = [await scanOf(1), await scanOf(10)];
console.table([small, large]);
const ratio = (key) => `${(large[key] / small[key]).toFixed(1)}x`;
console.log(`Ten times the lines: ${ratio('ms')} the time, ${ratio('cpuMs')} the CPU. Goal: at most 12x.`);
