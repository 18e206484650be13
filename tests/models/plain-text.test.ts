import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { plainRequest, readCalls, writeCall } from '../../src/models/plain-text';
import { sendRequest } from '../../src/models/send';
import { edit, modelServer, submit, write } from '../support/model-server';
import { answered, failure, request, success, TOOLS, user } from './support';

const DONE = '<call name="submit"><summary>Done.</summary></call>';

test.each([
  ['prose alone', 'All done.', []],
  ['inline values', DONE, [submit()]],
  [
    'a number',
    '<call name=read>\n<path>007</path>\n<start>3</start>\n</call>',
    [{ name: 'read', input: { path: '007', start: 3 } }],
  ],
  ['a fence around a call', `\`\`\`xml\n${DONE}\n\`\`\``, [submit()]],
  [
    'a divider in a file',
    '<call name="write"><path>a.md</path><content>\nTitle\n=======\n</content></call>',
    [write('a.md', 'Title\n=======\n')],
  ],
  [
    'a call in a file',
    `<call name="write"><path>a</path><content>${DONE}</content></call>`,
    [write('a', DONE)],
  ],
  [
    'a numbered tag',
    '<call name="write"><path>a</path><content-1></content></content-1></call>',
    [write('a', '</content>')],
  ],
  [
    'indentation',
    '<call name="edit"><path>a</path><old>\n\tx\n</old><new>  y</new></call>',
    [edit('a', '\tx', '  y')],
  ],
  ['a call that is only considered', `<think>${DONE}</think>No.`, []],
])('reads %s', (_, text, calls) => {
  expect(readCalls(text, TOOLS).calls).toMatchObject(calls);
});

test.each([
  ['an open call', '<call name="submit"><summary>x</summary>'],
  ['an open value', '<call name="submit"><summary>x</call>'],
  [
    'its closing tag in a value',
    '<call name="write"><path>a</path><content><content>x</content></content></call>',
  ],
  [
    'the end of a call in a value',
    '<call name="write"><path>a</path><content>x</content></call>y</content></call>',
  ],
  ['an argument twice', '<call name="read"><path>a</path><path>b</path></call>'],
  ['an unknown argument', '<call name="read"><file>a</file></call>'],
  ['a result in place of a call', '<result>\nSkipped.\n</result>'],
  ['a call with no name', '<call><path>a</path></call>'],
  ['another format of calls', '<tool_call>{"name": "submit"}</tool_call>'],
  ['a call as JSON', '```json\n{\n  "name": "submit",\n  "arguments": {}\n}\n```'],
  ['another format of edits', 'a.ts\n<<<<<<< SEARCH\nx\n=======\ny\n>>>>>>> REPLACE'],
])('refuses %s', (_, text) => {
  expect(() => readCalls(text, TOOLS)).toThrow('could not be used');
});

test('a broken call is answered with the shape of that very tool', () => {
  expect(() => readCalls('<call name="edit">\n<file path="a">x</file>\n</call>', TOOLS)).toThrow(
    '<call name="edit"><path>…</path><old>…</old><new>…</new></call>',
  );
});

test('the example in the prompt is well formed', () => {
  const { calls } = readCalls(plainRequest(request()).messages[1].turn.text, TOOLS);
  expect(calls.map(({ name }) => name)).toEqual(['edit', 'submit']);
});

test('any values can be written so that they read back the same', async () => {
  const pieces = [
    '</old>',
    '</content>',
    '</content-1>',
    '</call>',
    DONE,
    '<new>',
    '\n',
    '\r\n',
    '\r',
    ' ',
    '=======',
    '中',
    'x',
  ];
  const value = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 6 });
  const call = fc.oneof(
    fc.tuple(value, value).map((values) => write(...values)),
    fc.tuple(value, value, value).map((values) => edit(...values)),
  );
  await fc.assert(
    fc.property(fc.array(call, { maxLength: 3 }), (calls) => {
      expect(readCalls(calls.map(writeCall).join('\nThen:\n'), TOOLS).calls).toMatchObject(calls);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('a model without tool calls holds a conversation all the same', async () => {
  const change = edit('a.ts', 'one', 'two');
  const server = await modelServer(
    [{ text: `First this.\n${writeCall(change)}` }, { text: '<call name="submit">' }],
    { toolCalls: false },
  );
  const send = (messages, toolCalls) =>
    sendRequest('ollama/m', server.endpoint('ollama'), request(messages), { toolCalls });
  expect(failure(await send(undefined, true)).kind).toBe('bad_request');

  const { turn } = success(await send(undefined, false));
  expect(turn).toMatchObject({ text: 'First this.', calls: [change] });
  expect(server.requests[0].system).toContain('- edit(path, old, new): The edit tool.');

  const broken = failure(await send([user('Do it.'), ...answered(turn, 'No match', true)], false));
  expect(server.requests[1].last).toMatch(/^<result failed>\nNo match\n<\/result>\n\nReply with calls/);
  expect(server.requests[1].text).toContain(writeCall(change));
  expect(broken).toMatchObject({ kind: 'malformed', usage: server.requests[1].usage });
});
