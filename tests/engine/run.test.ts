import { describe, expect, it } from 'vitest';
import { ask, edit, reply, submit, write } from '../support/model-server';
import { BAD_ADD, CALCULATOR, FIX_ADD, GOOD_ADD, openProject } from '../support/project';
import { git, read } from '../support/scratch';

describe('one run', () => {
  it.each(['anthropic/claude-sonnet-5-5', 'openai/gpt-5.6-terra', 'local/small'])(
    'takes one request on %s, waits for approval, and lands the commit shown',
    async (model) => {
      const project = await openProject({ settings: { model } });
      const verified = await project.run('add');

      expect(verified.run).toMatchObject({ phase: 'verified', proof: { rounds: 1, holds: [] } });
      expect(project.server.requests).toHaveLength(1);
      expect(project.status('add')).toBe('needs_review');
      expect(project.subjects()).toEqual(['Start']);

      await project.approve('add');
      expect(git(project.repo, 'rev-parse', 'HEAD')).toBe(verified.run!.proof!.change.commit);
      expect(git(project.repo, 'log', '-1', '--format=%(trailers)')).toBe(
        `Reins-Task: add\nReins-Run: ${verified.run!.id}`,
      );
      expect(read(project.repo, 'src/add.js')).toBe(GOOD_ADD);
      expect(git(project.repo, 'status', '--porcelain')).toBe('');
      expect(project.status('add')).toBe('done');
      expect(project.logs()).toHaveLength(1);
    },
  );

  it('sends findings back, so that one failing round makes two requests', async () => {
    const script = [
      reply(write('src/add.js', BAD_ADD), submit()),
      reply(edit('src/add.js', '*', '+'), submit()),
    ];
    const project = await openProject({ script, settings: { merge: 'auto' } });

    expect((await project.run('add')).run).toMatchObject({ phase: 'landed', proof: { rounds: 2 } });
    expect(project.server.requests).toHaveLength(2);
    expect(project.server.requests[1].last).toMatch(/adds.*6/s);
    expect(read(project.repo, 'src/add.js')).toBe(GOOD_ADD);
  });

  it('sends the task, the conventions, the rules, the file and the failure', async () => {
    const project = await openProject({
      script: [FIX_ADD],
      notes: { 'FORBIDDEN.md': '- path: `vendor/**` Not ours.' },
    });
    const preview = await project.engine.context('add');
    await project.run('add');

    const [{ text, opening, tools }] = project.server.requests;
    for (const part of ['Make `add` add.', 'Not ours.', 'a - b', '-1']) expect(text).toContain(part);
    expect(tools).toEqual(['read', 'search', 'edit', 'write', 'run', 'submit', 'ask']);
    expect(preview.opening).toBe(opening);
  });
});

it('keeps what was first said of a change, and all that it cost, through repairs and revisions', async () => {
  const attempt = (content: string, summary: string) => reply(write('src/add.js', content), submit(summary));
  const project = await openProject({
    script: [
      attempt(BAD_ADD, 'Rewrote add.'),
      attempt(GOOD_ADD, 'Corrected the sign.'),
      attempt(`// Sums.\n${GOOD_ADD}`, 'Added a comment.'),
      attempt(GOOD_ADD, 'Began again.'),
    ],
  });
  const first = await project.run('add');
  expect(first.run!.proof!.summary).toBe('Rewrote add.\nThen: Corrected the sign.');
  const revised = await project.retry('add', 'Explain it.');
  expect(revised.run!.proof!.summary).toBe('Rewrote add.\nThen: Corrected the sign.\nThen: Added a comment.');
  expect(revised.spend!.input).toBe(first.run!.spend.input + revised.run!.spend.input);

  await project.reject('add');
  const fresh = await project.run('add');
  expect([fresh.run!.proof!.summary, fresh.spend]).toEqual(['Began again.', fresh.run!.spend]);
});

it('gives a later conversation an answer with its question', async () => {
  const project = await openProject({
    settings: { max_rounds: 1 },
    script: [reply(ask('Round up or down?')), reply(write('src/add.js', BAD_ADD), submit()), FIX_ADD],
  });
  await project.run('add');
  expect((await project.retry('add', 'Down.')).status).toBe('needs_human');
  await project.retry('add');
  expect(project.server.requests[2].opening).toContain('Round up or down?\nThe answer: Down.');
  expect(project.logs().join('')).toMatch(
    /The model asked\n> Round up or down\?\n\n> \[!quote\] You said\n> Down\./,
  );
});

it.each([
  ['mends only its own', GOOD_ADD, true],
  ['mends none', `${CALCULATOR['src/add.js']}\n`, false],
])('says when a check selects a test that was red already: a change that %s', async (_, code, isSaid) => {
  const tests = `${CALCULATOR['test/add.test.js']}test('other', () => assert.equal(1, 2));\n`;
  const project = await openProject({
    files: { ...CALCULATOR, 'test/add.test.js': tests },
    settings: { max_rounds: 1 },
    script: [reply(write('src/add.js', code), submit())],
  });
  expect((await project.run('add')).run!.halt!.next.includes('narrow `verify_cmd`')).toBe(isSaid);
});
