// The static gates against the compiler: `node bench/run.mjs static-gates`
// The repository is 200,000 lines of real TypeScript, from packages that ship their sources. Each change adds
// 500 lines of this project's own code and edits one old file, so every gate has work to do.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { toBytes, toText } from '../src/domain/text';
import { CodeIndex } from '../src/repo/code/code-index';
import { Repository } from '../src/repo/git/repository';
import { median, stopwatch } from './support/measure';
import { createRepository, sourcesIn, upTo } from './support/real-code';
import { scratchFolder } from './support/scratch';
import { runStaticGates } from './support/static-gates';

const [CHANGE_LINES, ROUNDS] = [500, 5];
const EDITED = 'src/zod/v4/core/util.ts';
const POLICY = {
  rules: [{ kind: 'import', value: 'lodash', reason: '' }],
  contracts: [
    {
      path: 'contract.md',
      files: [EDITED],
      dependencies: [],
      maxComplexity: 10,
      declarations: [{ language: 'ts', code: 'export function assertNever(x: never): never;', line: 1 }],
    },
  ],
};

/** No blob repeats between rounds, so each round parses its own change. */
async function changeOf(repo, base, round) {
  const own = sourcesIn('src/repo').map((path) => ({ from: `src/repo/${path}`, path: `src/added/${path}` }));
  const added = [...upTo(CHANGE_LINES, own)].map(({ from, path }) => ({
    path,
    text: `${readFileSync(from, 'utf8')}// ${round}\n`,
  }));
  const edited = `import '../../../added/${sourcesIn('src/repo')[0]}';\nimport './api.js';\n${toText(await repo.readFile(base, EDITED))}// ${round}\n`;
  const files = [...added, { path: EDITED, text: edited }];
  return repo.withFiles(
    base,
    files.map(({ path, text }) => ({ path, content: toBytes(text) })),
  );
}

const folder = scratchFolder('static');
createRepository(folder);
const repo = await Repository.open(folder, { PATH: process.env.PATH });
const base = await repo.git(['rev-parse', 'HEAD']);
const options = { cacheFolder: join(folder, '.git', 'outlines') };
const code = new CodeIndex(repo, options);
const indexing = await stopwatch(() => code.at(base));
const judge = async (index, round) => {
  const commit = await changeOf(repo, base, round);
  return stopwatch(() => runStaticGates({ repo, code: index, base, commit }, POLICY));
};
const flags = '--noEmit --strict --skipLibCheck --target es2022 --module preserve'.split(' ');
const compile = () =>
  spawnSync(
    process.execPath,
    [resolve('node_modules/@typescript/native/bin/tsc'), ...flags, ...sourcesIn(folder)],
    {
      cwd: folder,
      stdio: 'ignore',
    },
  );

const rounds = [];
for (let round = 0; round < ROUNDS; round++) rounds.push(await judge(code, round));
const fromDisk = await judge(new CodeIndex(repo, options), ROUNDS);
const compiler = await stopwatch(compile);
const gates = median(rounds.map(({ ms }) => ms));
console.table(rounds.at(-1).result.map(({ gate, verdict, ms }) => ({ gate, verdict, ms: Math.round(ms) })));
console.log(`Indexing, once: ${Math.round(indexing.ms)} ms. tsc --noEmit: ${Math.round(compiler.ms)} ms.`);
console.log(
  `Gates, index in memory (median of ${ROUNDS}): ${Math.round(gates)} ms, ${(gates / compiler.ms).toFixed(3)} of tsc.`,
);
console.log(
  `Gates, index on disk: ${Math.round(fromDisk.ms)} ms, ${(fromDisk.ms / compiler.ms).toFixed(3)} of tsc.`,
);
await repo.close();
