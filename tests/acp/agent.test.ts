import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { TrustError } from '../../src/domain/trust';
import { AGENT, installAgent } from '../support/agent';
import {
  BAD_ADD,
  CALCULATOR,
  engineOn,
  FIX_ADD,
  GOOD_ADD,
  makeProject,
  openProject,
} from '../support/project';
import { read, scratch, until, writeFiles } from '../support/scratch';

const FIX = { edit: ['src/add.js', GOOD_ADD] };

async function withAgent(turns, options = {}, entry = {}) {
  const project = await openProject({ settings: AGENT, script: [], ...options });
  const events = async () => project.engine.events((await project.card('add')).run!.id);
  return { ...project, events, agent: installAgent(project, turns, entry) };
}

test('an edit out of scope goes back to the same session, is repaired, and lands', async () => {
  const { run, approve, agent, engine, repo, logs, server } = await withAgent([
    [FIX, { edit: ['stray.txt', 'x\n'] }, { say: 'Done.' }],
    [{ edit: ['stray.txt', null] }, { say: 'Made add add.' }],
  ]);
  const card = await run('add');
  expect(card).toMatchObject({
    status: 'needs_review',
    run: { proof: { rounds: 2, summary: 'Done.\nThen: Made add add.' } },
  });

  const [first, second] = agent.prompts();
  expect(first.prompt).toContain('Make `add` add.');
  expect(first.prompt).not.toContain('`submit`');
  expect(first.prompt).toContain((await engine.context('add', { estimate: true })).system);
  expect(second).toMatchObject({
    sessionId: first.sessionId,
    prompt: expect.stringMatching(/^Not accepted[^]*stray\.txt/),
  });
  expect(server.requests).toEqual([]);

  await approve('add');
  expect(read(repo, 'src/add.js')).toBe(GOOD_ADD);
  expect(existsSync(join(repo, 'stray.txt'))).toBe(false);
  expect(card.run!.spend.unknown).toBe(true);
  expect(logs()[0]).toContain('usage unknown');
  expect(logs()[0]).not.toMatch(/tokens_in|cost_usd|\$0|no tokens/);
});

test('it reaches the network and its login, and nothing else of the user', async () => {
  const notes = {
    'FORBIDDEN.md': '- command: `npm publish`\n',
    'hidden/add/test/add.test.js': CALCULATOR['test/add.test.js'],
  };
  const project = await makeProject({ settings: AGENT, script: [], notes });
  const { repo, vault, env, server } = project;
  const elsewhere = scratch({ 'diary.txt': 'private' });
  writeFiles(env.HOME, { '.npmrc': 'token' });
  writeFiles(repo, { 'uncommitted.txt': 'mine' });
  Object.assign(env, { NPM_TOKEN: 'npm-token', HTTPS_PROXY: 'http://proxy.invalid' });
  const [absent, refused] = [/^error: ENOENT/, /^error: .*Refused/];
  const at = (kind: string, path: string) => ({ permit: { kind, locations: [{ path }] } });
  const cases: [object, RegExp][] = [
    [{ open: 'src/add.js' }, /a - b/],
    [{ fetch: `${server.url}/local/v1/models` }, /^200$/],
    [{ open: join(vault, 'hidden/add/test/add.test.js') }, absent],
    [{ open: join(repo, 'uncommitted.txt') }, absent],
    [{ open: join(env.HOME, '.npmrc') }, absent],
    [{ open: join(env.REINS_HOME, 'device.json') }, absent],
    [{ open: join(elsewhere, 'diary.txt') }, absent],
    [{ read: { path: 'test/add.test.js', line: 2, limit: 1 } }, /^import test from 'node:test';$/],
    [{ empty: 'script.json' }, /^error: EROFS/],
    [{ read: { path: 'none.js' } }, /^error: Resource not found/],
    [{ read: { path: join(vault, 'REINS.md') } }, refused],
    [{ write: [join(elsewhere, 'diary.txt'), 'x'] }, refused],
    [{ write: ['test/add.test.js', ''] }, refused],
    [{ write: ['src/add.js', GOOD_ADD] }, /^written$/],
    [at('edit', 'src/add.js'), /^allow_once$/],
    [at('edit', 'src/other.js'), /^reject_once$/],
    [at('read', elsewhere), /^reject_once$/],
    [{ permit: { kind: 'execute', rawInput: { command: 'npm test' } } }, /^allow_once$/],
    [{ permit: { kind: 'execute', rawInput: { command: 'npm publish' } } }, /^reject_once$/],
  ];
  const agent = installAgent(project, [cases.map(([move]) => move)], { env: { MINE: 'set' } });
  const engine = await engineOn(project);
  const grants = await engine.missingGrants();
  await engine.trust(grants.filter(({ kind }) => kind !== 'agent'));
  await expect(engine.run(['add'])).rejects.toEqual(
    new TrustError([{ kind: 'agent', text: 'agent/scripted' }]),
  );
  await engine.trust(grants);
  await engine.settled(await engine.run(['add']));

  expect(agent.results().map(String)).toEqual(cases.map(([, result]) => expect.stringMatching(result)));
  const given = agent.prompts()[0].env;
  expect(given).toMatchObject({ MINE: 'set', HTTPS_PROXY: 'http://proxy.invalid' });
  expect(Object.keys(given).filter((name) => /KEY|TOKEN|BASE_URL/.test(name))).toEqual([]);
  expect(project.status('add')).toBe('needs_review');
  expect(read(repo, 'src/add.js')).toContain('a - b');
  expect(read(elsewhere, 'diary.txt')).toBe('private');
});

test('Stop keeps its edits; the run resumes in its session, hears a remark, and may ask', async () => {
  const { engine, agent, card, retry, events } = await withAgent(
    [
      [{ edit: ['src/add.js', BAD_ADD] }, { waitFor: 'never' }],
      [{ open: 'src/add.js' }, { waitFor: 'remarked' }],
      [{ say: 'One thing.\n**Question:** Integers only?' }],
      [FIX],
    ],
    {},
    { capabilities: { sessionCapabilities: { resume: {} } } },
  );
  await engine.run(['add']);
  await until(async () => (await events()).some(({ type }) => type === 'worked'));
  expect(await events()).toContainEqual(
    expect.objectContaining({
      turn: expect.objectContaining({
        calls: [expect.objectContaining({ name: 'edit', input: { subject: 'src/add.js' } })],
      }),
    }),
  );
  await engine.settled(await engine.stop(['add']));
  expect((await card('add')).run!.halt!.cause).toBe('stopped');
  expect(agent.seen()).toContainEqual({ cancelled: true });

  await engine.run(['add']);
  await until(() => agent.results().length > 0);
  await engine.remark('add', 'Mind the sign.');
  writeFiles(agent.login, { remarked: '' });
  await engine.settled(['add']);
  expect((await card('add')).run!.halt).toMatchObject({
    cause: 'question',
    message: 'The model asks: Integers only?',
  });

  expect((await retry('add', 'Any number.')).status).toBe('needs_review');
  const [first, ...later] = agent.prompts();
  expect(agent.results()).toEqual([BAD_ADD]);
  expect(later.map(({ prompt }) => prompt)).toEqual([
    expect.stringContaining('You were interrupted'),
    'The user says: Mind the sign.',
    'The user says: The model asks: Integers only?\nThe answer: Any number.',
  ]);
  expect(later.every(({ sessionId }) => sessionId === first.sessionId)).toBe(true);
});

test.each([
  ['keeps no sessions', { capabilities: {} }, {}],
  ['has lost its session', {}, { forget: '' }],
])(
  'an agent that %s gets a new work order with the findings, until the rounds are spent',
  async (_, entry, files) => {
    const wrong = [{ edit: ['src/add.js', BAD_ADD] }];
    const { run, agent } = await withAgent([wrong, wrong], { settings: { ...AGENT, max_rounds: 2 } }, entry);
    writeFiles(agent.login, files);
    expect((await run('add')).run!.halt!.cause).toBe('rounds');
    expect(agent.prompts()).toHaveLength(2);
    for (const part of ['Make `add` add.', 'a * b', 'got 6 (expected: 5)'])
      expect(agent.prompts()[1].prompt).toContain(part);
  },
);

test('a quota is waited out and a crash is retried, using no round; reported usage is counted', async () => {
  const usage = { inputTokens: 100, cachedReadTokens: 900, outputTokens: 50, totalTokens: 1050 };
  const { run, agent, events, engine } = await withAgent([
    [{ fail: [-32603, 'Quota exceeded. Please retry in 0.2s.'] }],
    [{ exit: 'out of memory' }],
    [{ edit: ['src/add.js', BAD_ADD] }, { cost: 0.25 }, { end: { usage } }],
    [FIX, { cost: 0.75 }, { end: { usage } }],
  ]);
  expect((await run('add')).run!.proof!.rounds).toBe(2);
  expect((await events()).filter(({ type }) => type === 'model-failed')).toMatchObject([
    { kind: 'overloaded', recovery: 'retry', waitMs: 200 },
    { kind: 'outage', recovery: 'retry', message: expect.stringContaining('out of memory') },
  ]);
  expect(agent.prompts()[2].prompt).toBe(agent.prompts()[0].prompt);
  const reported = { input: 1000, cached: 900, output: 50, estimated: false };
  expect((await engine.expenses()).slice(2).map(({ spend }) => spend)).toEqual([
    { ...reported, cost: 0.25 },
    { ...reported, cost: 0.5 },
  ]);
});

test('model_fallback takes over from an agent that refuses', async () => {
  const refusal = [{ say: 'No' }, { end: { stopReason: 'refusal' } }];
  const settings = { ...AGENT, model_fallback: 'local/scripted' };
  const { run, agent } = await withAgent([refusal, refusal], { settings, script: [FIX_ADD] });
  expect((await run('add')).status).toBe('needs_review');
  expect(agent.prompts()).toHaveLength(1);
});

test('a turn is bounded in time', async () => {
  const { run } = await withAgent([[{ waitFor: 'never' }]], {}, { minutes: 0.001 });
  expect((await run('add')).run!.halt!.message).toContain('did not finish in 0.001 minutes');
});

test('doctor starts it, and names what is wrong; a signed-out agent pauses the queue', async () => {
  const signedOut = [{ fail: [-32000, 'Authentication required'] }];
  const project = await withAgent([[{ say: 'OK' }], signedOut, signedOut]);
  const { engine, env, run } = project;
  const checkup = async () => (await engine.doctor()).find(({ name }) => name === 'model');
  expect(await checkup()).toMatchObject({
    state: 'ok',
    detail: 'agent/scripted starts and answers, in the sandbox',
  });
  expect(await checkup()).toMatchObject({ state: 'failed', remedy: expect.stringContaining('Sign in') });
  await run('add');
  expect((await engine.refresh()).paused!.reason).toContain('Authentication required');

  writeFiles(env.REINS_HOME, { 'device.json': JSON.stringify({ agents: { scripted: ['no-such-agent'] } }) });
  expect((await checkup())!.detail).toContain('no-such-agent was not found');
  writeFiles(env.REINS_HOME, { 'device.json': '{}' });
  expect((await checkup())!.remedy).toContain('Choose one of claude, codex, gemini, opencode');
});
