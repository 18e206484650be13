import { existsSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { maskerOf } from '../../src/domain/secrets';
import { Repository } from '../../src/repo/git/repository';
import { writeDailyNote } from '../../src/reports/daily-note';
import { writeRunNotes } from '../../src/reports/run-notes';
import { QueueJournal } from '../../src/state/queue-journal';
import { diskStore } from '../../src/vault/disk-store';
import { Vault } from '../../src/vault/vault';
import { cleanEnv, commit, git, gitRepo, read, scratch, writeFiles } from '../support/scratch';
import { ACTIVE_TEXTS, activeParts } from './inert';
import { noteAt, notesIn } from './notes';

const SECRET = 'open_sesame_*12345';

/** A journal of one landed run, in which every piece of foreign text is `said`. */
async function journalled({
  said = 'Made it.',
  files = { 'a.txt': `${said}\n` } as Record<string, string>,
  id = 'run1',
} = {}) {
  const root = gitRepo({ 'a.txt': 'old\n' });
  const start = git(root, 'rev-parse', 'HEAD');
  const change = { start, base: start, commit: commit(root, files) };
  const repo = await Repository.open(root, cleanEnv());
  onTestFinished(() => repo.close());
  const folder = scratch({ 'REINS.md': '', 'tasks/t.md': '# Task' });
  const vault = new Vault(await diskStore(folder));
  const queue = new QueueJournal(join(scratch(), 'queue.jsonl'));
  const size = { files: [said], added: 1, removed: 1 };
  const proof = {
    change,
    size,
    stackedOn: [],
    summary: `${said}\nDecision: ${said}`,
    flow: 'f',
    rounds: 2,
    holds: [said],
    policy: '',
    patchId: '',
    restsOn: {},
  };
  const verify = (run: string, task: string, more = {}) =>
    queue.append(
      { type: 'queued', run, task, branch: 'main', kind: 'task', comments: [said] },
      { type: 'started', run },
      { type: 'verified', run, proof: { ...proof, ...more } },
    );
  await verify(id, 't');
  await queue.append({ type: 'merged', run: id, commit: change.commit });

  const findings = [{ location: said, actual: said, expected: said, hint: said }];
  const order = {
    system: '',
    opening: '',
    parts: [{ layer: 'local', label: said, reason: said, tokens: 1 }],
    omitted: [{ label: said, reason: said }],
  };
  const round = (round: number) => [
    { type: 'step-started', step: `${said} ${round}`, attempt: round, findings },
    { type: 'order', model: said, reason: said, order, comments: 0, task: '' },
    { type: 'submitted', round, commit: change.commit, summary: said },
    ...['fail', 'pass', 'skipped'].map((verdict) => ({
      type: 'gate',
      result: { gate: 'g', verdict, evidence: said, findings },
    })),
    { type: 'judged', round, tree: 'tree', passed: false, findings, holds: [], policy: '' },
    { type: 'step-finished', passed: true, output: said, files: [said] },
  ];
  const events = [
    {
      type: 'began',
      title: said,
      notePath: 'tasks/t.md',
      flow: 'f',
      modelReason: said,
      sandboxed: true,
      versions: { plan: 'abc123' },
    },
    { type: 'model-failed', kind: 'network', message: said, recovery: 'retry' },
    ...round(1),
    ...round(2),
  ];
  const write = (changes = {}) =>
    writeRunNotes({
      vault,
      repo,
      queue,
      events,
      mask: maskerOf([SECRET]),
      run: { ...queue.state.get(id), ...changes },
    });
  return { folder, vault, queue, verify, write };
}

/** Takes out the links and callouts that Reins itself writes. */
const foreignPart = (body: string) =>
  body.replace(/\[\[(auto\/|tasks\/|decisions\/|#Diff)[^\]]*\]\]/g, 'link').replace(/^(> )+\[!\w+\]/gm, '>');

describe('the notes of a run', () => {
  it('keep foreign text as text, and hide secrets, wherever they stand', async () => {
    const said = [
      `${SECRET.slice(0, 4)}\u001b[0m${SECRET.slice(4)}`,
      ...ACTIVE_TEXTS.toReversed(),
      '---',
      'status: done',
      '---',
    ].join('\n');
    const { folder, vault, queue, write } = await journalled({
      said,
      files: { 'a.txt': said.replace('\0', '') },
    });
    const halt = { cause: 'rounds', message: said, next: said };
    await write({ notices: [said] });
    await write({ id: 'halted', phase: 'halted', landed: undefined, halt });
    await write({ id: 'verified', phase: 'verified', landed: undefined });
    await writeDailyNote(vault, queue.state);

    const notes = [
      ...notesIn(folder, 'auto/runs'),
      ...notesIn(folder, 'auto/knowledge'),
      ...notesIn(folder, 'decisions'),
    ];
    expect(notes).toHaveLength(11);
    for (const { path, keys, body } of notes) {
      expect([path, activeParts(foreignPart(body))]).toEqual([path, []]);
      expect(read(folder, path)).not.toMatch(/sesame|<%/);
      expect(keys.status).not.toBe('done');
    }
    expect(activeParts(foreignPart(notesIn(folder, 'auto/daily')[0].body))).toEqual([]);
  });

  it('are not touched when nothing has changed, and never overwrite a decision', async () => {
    const { folder, write } = await journalled();
    const log = await write();
    const [decision] = notesIn(folder, 'decisions');
    writeFiles(folder, { [decision.path]: 'Mine now.' });
    const before = statSync(join(folder, log)).ino;

    expect(await write()).toBe(log);
    expect(statSync(join(folder, log)).ino).toBe(before);
    expect(read(folder, decision.path)).toBe('Mine now.');

    rmSync(join(folder, decision.path));
    await write({ phase: 'reverted' });
    expect(existsSync(join(folder, decision.path))).toBe(false);
  });

  it("give each step's output a linked note", async () => {
    const { folder, write } = await journalled({ said: 'Plan' });
    const log = noteAt(folder, await write());
    const steps = notesIn(folder, log.path.slice(0, -3));

    expect(steps.map(({ keys }) => keys)).toMatchObject([
      { step: 'Plan 1', attempt: 1, prompt_version: ['plan abc123'], log: expect.stringContaining('t-run1') },
      { step: 'Plan 2', attempt: 2 },
    ]);
    for (const { path } of steps) expect(log.body).toContain(`[[${path.slice(0, -3)}|`);
  });

  it('cap the diff without losing a small file, and leave out a file of secrets', async () => {
    const files = { 'a.txt': 'line\n'.repeat(5000), 'z 1.txt': 'the real change\n', '.env': 'PIN=4711\n' };
    const { folder, write } = await journalled({ files });
    const { body } = noteAt(folder, await write());

    expect(body.split('\n').length).toBeLessThan(700);
    expect(body).toMatch(/And \d+ more lines[^]*`z 1.txt`[^]*\+the real change/);
    expect(body).toContain('`.env` may hold secrets');
    expect(body).not.toContain('4711');
  });

  it('do not take a file name for a link', async () => {
    const { folder, write } = await journalled({ said: '[[route]]' });
    await write();
    expect(noteAt(folder, 'auto/knowledge/t.md').keys.files).toEqual(['./[[route]]']);
  });

  it('label an estimate', async () => {
    const { folder, write } = await journalled();
    const spend = { input: 1200, cached: 200, output: 30, cost: 0.00001, estimated: true };
    const { keys, body } = noteAt(folder, await write({ spend }));

    expect(keys).toMatchObject({
      tokens_in: 1200,
      tokens_cached: 200,
      tokens_out: 30,
      cost_usd: 0.00001,
      estimated: true,
    });
    expect(body).toContain('1,230 tokens · \\$0.0001 (estimated)');
  });
});

describe("the day's page", () => {
  it('lists what landed, then what waits with the riskiest first', async () => {
    const { folder, vault, queue, verify } = await journalled();
    writeFiles(folder, { 'tasks/plain.md': '', 'tasks/risky.md': '' });
    await verify('run2', 'plain', { holds: [], rounds: 3 });
    await verify('run3', 'risky', { holds: ['There is no check.'], rounds: 1 });
    await writeDailyNote(vault, queue.state);

    const [{ keys, body }] = notesIn(folder, 'auto/daily');
    expect(keys).toMatchObject({ landed: 1, needs_review: 2 });
    expect(body).toMatch(/## Landed[^]*t-run1[^]*## Waiting[^]*risky-run3.*no check[^]*plain-run2/);
  });

  it.each([
    ['a stop', 'task', 'needs_human', 'halted', { landed: 1, needs_human: 1 }],
    [
      'a stop in a task that was then cancelled',
      'task',
      'cancelled',
      'halted',
      { landed: 1, needs_human: 0 },
    ],
    ['a refused rollback', 'revert', 'done', 'halted', { landed: 1, needs_human: 0 }],
    ['a refused rollback in a reopened task', 'revert', 'todo', 'halted', { landed: 1, needs_human: 0 }],
    ['a rollback', 'revert', 'todo', 'landed', { landed: 0, needs_human: 0 }],
  ])('counts as the board does after %s', async (_, kind, status, end, counts) => {
    const { folder, vault, queue } = await journalled();
    const [run, { proof }] = ['run2', queue.state.get('run1')];
    const { commit } = proof.change;
    const ends = {
      halted: [{ type: 'halted', run, halt: { cause: 'conflict', message: 'No.', next: '' } }],
      landed: [
        { type: 'verified', run, proof },
        { type: 'approved', run, commit, by: 'auto' },
        { type: 'landing', runs: [{ run, commit }] },
        { type: 'landing-ended', landed: true, notices: [] },
      ],
    };
    const begins = [
      { type: 'queued', run, task: 't', kind, comments: [] },
      { type: 'started', run },
    ];
    for (const event of [...begins, ...ends[end]]) queue.state.apply({ ...event, at: Date.now() });
    writeFiles(folder, { 'tasks/t.md': `---\nstatus: ${status}\n---\n` });
    await writeDailyNote(vault, queue.state);

    const [{ keys, body }] = notesIn(folder, 'auto/daily');
    expect(keys).toMatchObject(counts);
    expect(body).toContain(`${counts.landed} landed · ${counts.needs_human} waiting`);
  });

  it('is completed when the queue has run past midnight', async () => {
    onTestFinished(() => void vi.useRealTimers());
    vi.setSystemTime(new Date(2020, 0, 1, 23, 59));
    const { folder, vault, queue } = await journalled();
    vi.setSystemTime(new Date(2020, 0, 2, 0, 1));
    await writeDailyNote(vault, queue.state);

    expect(notesIn(folder, 'auto/daily').map(({ keys }) => keys)).toMatchObject([
      { date: '2020-01-01', landed: 1 },
      { date: '2020-01-02', landed: 0 },
    ]);
  });

  it('is another note on each device', async () => {
    const [mine, theirs] = [await journalled(), await journalled({ id: 'other' })];
    for (const { queue } of [mine, theirs, mine]) await writeDailyNote(mine.vault, queue.state);
    expect(notesIn(mine.folder, 'auto/daily')).toHaveLength(2);
  });
});
