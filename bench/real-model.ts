// A real model does one-function fixes, behind a server that speaks all three APIs, such as llama.cpp's.
//   node bench/run.mjs real-model URL MODEL [--providers local,anthropic,openai] [--tasks 0-11]
//     [--tool-calls true|false] [--max-output TOKENS] [--window TOKENS]
// What the last three options do not give is learnt from the server.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import { oneLine } from '../src/domain/text';
import { foldRun, roundsUsed } from '../src/state/run-record';
import { withProject } from './support/project';
import { writeAll } from './support/scratch';

/** A name, its wrong body, what it should do, and a call with its right result. */
const FIXES = [
  ['add(a, b)', 'a - b', 'return the sum of a and b', 'add(2, 3)', 5],
  ['isEven(n)', 'n % 2 === 1', 'return true for even numbers', '[isEven(4), isEven(7)]', [true, false]],
  ['last(list)', 'list[0]', 'return the last item', 'last([1, 2, 3])', 3],
  ['shout(text)', 'text.toLowerCase()', 'return the text in upper case', "shout('Hi')", 'HI'],
  ['square(n)', 'n * 2', 'return n times n', 'square(5)', 25],
  ['larger(a, b)', 'Math.min(a, b)', 'return the larger number', '[larger(2, 9), larger(4, 1)]', [9, 4]],
  ['isEmpty(list)', 'list.length > 0', 'return true if there are no items', 'isEmpty([])', true],
  ['mean(a, b)', 'a + b / 2', 'return the average of a and b', 'mean(4, 8)', 6],
  ['words(text)', "text.split('')", 'split the text at spaces', "words('a b')", ['a', 'b']],
  ['distance(a, b)', 'a - b', 'never be negative', '[distance(2, 5), distance(5, 1)]', [3, 4]],
  ['total(list)', 'list.length', 'return the sum of the items', 'total([2, 3, 4])', 9],
  ['reverse(text)', 'text', 'return the text backwards', "reverse('abc')", 'cba'],
] as const;

function projectFor([signature, wrong, goal, call, right]: (typeof FIXES)[number]) {
  const [name] = signature.split('(');
  const files = {
    [`${name}.mjs`]: `export function ${signature} {\n  return ${wrong};\n}\n`,
    [`${name}.test.mjs`]: `import assert from 'node:assert';
import { ${name} } from './${name}.mjs';
assert.deepEqual(${call}, ${JSON.stringify(right)});
`,
  };
  const keys = { verify_cmd: `node ${name}.test.mjs`, allowed_files: [`${name}.mjs`] };
  return { name, files, tasks: { fix: [keys, `Fix \`${name}\` in ${name}.mjs. It must ${goal}.`] } };
}

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: {
    providers: { type: 'string', default: 'local,anthropic,openai' },
    tasks: { type: 'string', default: `0-${FIXES.length - 1}` },
    'tool-calls': { type: 'string' },
    'max-output': { type: 'string' },
    window: { type: 'string' },
  },
});
const [baseUrl, id] = positionals;
assert(baseUrl && id, "Give the server's URL and the model's name.");
const profile = {
  maxOutput: values['max-output'] && Number(values['max-output']),
  window: values.window && Number(values.window),
  toolCalls: values['tool-calls'] && values['tool-calls'] === 'true',
};

/** Gives the round in which the fix passed. Throws on any end but a true pass or a stop with a cause. */
async function attempt(provider: string, fix: (typeof FIXES)[number]): Promise<number | undefined> {
  const { name, files, tasks } = projectFor(fix);
  const model = `${provider}/${id}`;
  return withProject({ files, tasks, script: [], settings: { model } }, async ({ engine, env, repo }) => {
    env[`${provider.toUpperCase()}_BASE_URL`] = baseUrl;
    writeAll(env.REINS_HOME, { 'device.json': JSON.stringify({ models: { [model]: profile } }) });
    await engine.settled(await engine.run(['fix']));
    const [{ id: run, phase, halt, spend }] = await engine.runs('fix');
    const record = foldRun(await engine.events(run));
    const rounds = roundsUsed(record);
    const faults = record.failures.map(({ kind }) => kind).join(' ') || 'none';
    console.log(
      `${model} ${name}: ${phase}; rounds ${rounds}; faults ${faults}; tokens ${spend.input}+${spend.output}`,
      halt ? `\n  ${halt.cause}: ${oneLine(halt.message)} ${halt.next}` : '',
    );
    if (phase !== 'verified') {
      assert(['rounds', 'stuck', 'model', 'question', 'budget'].includes(halt?.cause), 'No clear stop.');
      return undefined;
    }
    await engine.approve('fix');
    await engine.settled(['fix']);
    writeAll(repo, { [`${name}.test.mjs`]: files[`${name}.test.mjs`] });
    const check = spawnSync('bwrap', [...CONFINED, process.execPath, `${name}.test.mjs`], { cwd: repo });
    assert.equal(check.status, 0, 'A false pass.');
    return rounds;
  });
}

const CONFINED = ['--ro-bind', '/', '/', '--unshare-all', '--clearenv', '--die-with-parent'];
const [from, to = from] = values.tasks.split('-').map(Number);
const outcomes = new Map(values.providers.split(',').map((provider) => [provider, [] as unknown[]]));
for (const fix of FIXES.slice(from, to + 1))
  for (const [provider, rounds] of outcomes) rounds.push(await attempt(provider, fix));
console.table(
  [...outcomes].map(([provider, rounds]) => ({
    provider,
    tasks: rounds.length,
    'in one round': rounds.filter((round) => round === 1).length,
    'in five': rounds.filter(Boolean).length,
  })),
);
