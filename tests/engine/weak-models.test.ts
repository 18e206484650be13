import { expect, it } from 'vitest';
import { writeCall } from '../../src/models/plain-text';
import { ask, edit, readFile, reply, submit } from '../support/model-server';
import { FIX_ADD, GOOD_ADD, openProject } from '../support/project';
import { writeFiles } from '../support/scratch';

it('code in prose, a wordless question and an empty submission each get their own next step', async () => {
  const script = [
    { text: `\`\`\`js\n${GOOD_ADD}\`\`\`` },
    reply({ name: 'ask', input: '{"quest' }),
    reply(submit()),
    FIX_ADD,
  ];
  const project = await openProject({ script });
  expect((await project.run('add')).status).toBe('needs_review');
  const [, afterProse, afterAsk, afterSubmit] = project.server.requests.map(({ last }) => last);
  expect(afterProse).toContain('held no call');
  expect(afterProse).not.toContain('Your edits are kept');
  expect(afterAsk).toContain('ask takes');
  expect(afterSubmit).toContain('edited nothing yet');
});

it('a malformed reply is quoted in its correction, and a question ends before the next step', async () => {
  const broken = '<call name="edit"><file>src/add.js</file></call>';
  const script = [{ text: broken }, { text: writeCall(ask('the sign\n')) }];
  const project = await openProject({ script, settings: { model: 'local/scripted' } });
  const models = { 'local/scripted': { toolCalls: false } };
  writeFiles(project.env.REINS_HOME, { 'device.json': JSON.stringify({ models }) });
  expect((await project.run('add')).run!.halt!.message).toBe('The model asks: the sign.');
  expect(project.server.requests[1].last).toContain(`You wrote:\n${broken}\n\nNone of your last reply`);
});

it.each([
  ['it made before', edit('src/add.js', 'a - b', 'a + b'), 2],
  ['only looks made', edit('src/add.js', 'a * b', 'a + b'), 3],
])('an edit that %s, sent with submit', async (_, again, requests) => {
  const script = [reply(edit('src/add.js', 'a - b', 'a + b')), reply(again, submit()), reply(submit())];
  const project = await openProject({ script });
  expect((await project.run('add')).status).toBe('needs_review');
  expect(project.server.requests).toHaveLength(requests);
});

it('a circle is seen even when each turn fills the window and has another summary', async () => {
  const script = (_, index) => ({
    ...reply(edit('src/add.js', 'a + b;', 'a;'), submit(`Try ${index}`)),
    usage: { input: 3500 },
  });
  const project = await openProject({ script, server: { window: 4096 }, settings: { token_budget: '40k' } });
  expect((await project.run('add')).run!.halt).toMatchObject({
    cause: 'stuck',
    message: 'The model kept making the same call. The old text is not in src/add.js.',
  });
  expect(project.server.requests.map(({ turn }) => turn)).toEqual([0, 0, 0, 0]);
  expect(project.server.requests[3].last).toContain('new plan');
});

it('a window that was too small, and has been enlarged, is learnt anew', async () => {
  const server = { window: 200 };
  const project = await openProject({ script: [FIX_ADD], server, settings: { model: 'local/scripted' } });
  expect((await project.run('add')).status).toBe('needs_human');

  server.window = 16_000;
  expect((await project.retry('add')).status).toBe('needs_review');
  expect(project.server.requests[0].body.max_tokens).toBe(4000);
});

it('a change of toolCalls starts a new conversation, in which calls are text', async () => {
  const script = [reply(ask('How?')), { text: FIX_ADD.calls.map(writeCall).join('\n') }];
  const project = await openProject({ script, settings: { model: 'local/scripted' } });
  await project.run('add');
  const models = { 'local/scripted': { toolCalls: false } };
  writeFiles(project.env.REINS_HOME, { 'device.json': JSON.stringify({ models }) });
  expect((await project.retry('add', 'With plus.')).status).toBe('needs_review');
  expect(project.server.requests[1].last).toContain('With plus.');
  expect(JSON.stringify(project.server.requests[1].body)).not.toContain('tool_call');
});

it('a summary that never ends is done without', async () => {
  let summaries = 0;
  const script = ({ tools }, index) => {
    if (tools.length === 0) return { text: `Summary ${++summaries}`, stop: 'length' };
    if (summaries > 0) return FIX_ADD;
    return { text: 'On to the next. '.repeat(30), calls: [readFile(`f${index}`)], usage: { input: 3500 } };
  };
  const project = await openProject({ script, server: { window: 4096 } });
  expect((await project.run('add')).status).toBe('needs_review');
  expect(summaries).toBe(3);
});
