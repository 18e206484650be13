import { cpSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ProjectPlaces } from '../../src/state/places';
import { QueueJournal } from '../../src/state/queue-journal';
import { dayOf } from '../../src/system/clock';
import { noteText } from '../../src/vault/notes/write';
import { ACTIVE_TEXTS, activeParts } from '../reports/inert';
import { engineOn, makeProject, openProject } from '../support/project';
import { commit, read, scratch, writeFiles } from '../support/scratch';
import { correctTwice, NOTES, outdateNote, PLANTED } from './planted';

const summaryOf = ({ findings }) =>
  findings.map(({ kind, places, note }) =>
    [kind, ...(places.length ? places.map(({ path, line }) => `${path}:${line}`) : [note])].join(' '),
  );

test('a scan finds a planted fault of each kind and nothing else; a dismissal lasts and travels', async () => {
  const project = await openProject({ files: PLANTED, notes: NOTES, tasks: {} });
  const { engine, repo, vault, server } = project;
  outdateNote(repo);

  const scan = await engine.scan({ model: true });
  expect(summaryOf(scan)).toEqual([
    'forbidden src/loose.ts:2',
    'forbidden src/loose.ts:1',
    'forbidden release.sh:2',
    'contract src/slug.ts:1',
    'cycle src/a.ts:1 src/b.ts:1',
    'duplicate src/invoices.ts:1 src/orders.ts:1',
    'name src/audit.ts:1 src/users.ts:1',
    'name src/audit.ts:2 src/users.ts:2',
    'stale manual/old.md',
  ]);
  expect(server.requests).toEqual([]);
  const idOf = (kind) => scan.findings.find((finding) => finding.kind === kind)!.id;
  expect(read(vault, scan.report)).toMatch(/## Import cycles[^]*src\/a.ts → src\/b.ts → src\/a.ts/);

  for (const kind of ['forbidden', 'contract', 'cycle', 'duplicate', 'name'])
    await engine.draftFinding(idOf(kind));
  const draft = await engine.draftFinding(idOf('contract'));
  expect(await engine.vault.readTask(draft.id)).toMatchObject({
    status: 'draft',
    contracts: ['contracts/slug.md'],
  });
  expect((await engine.refresh()).project).toMatchObject({ tasks: { length: 5 }, problems: [] });
  await expect(engine.draftFinding(idOf('stale'))).rejects.toThrow('no task may change a note');

  await engine.dismissFinding(idOf('duplicate'));
  expect(read(vault, scan.report)).not.toContain('Duplicate functions');
  commit(repo, { 'src/invoices.ts': `// Moved down.\n\n${PLANTED['src/invoices.ts']}` });
  const elsewhere = scratch();
  cpSync(vault, elsewhere, { recursive: true });
  const other = await engineOn({ ...project, vault: elsewhere });
  await other.trust(await other.missingGrants());
  const again = await other.scan({ model: false });
  expect(again.findings.map(({ id }) => id)).toEqual(
    scan.findings.map(({ id }) => id).filter((id) => id !== idOf('duplicate')),
  );
  rmSync(join(elsewhere, 'auto/scans/dismissed.md'));
  expect((await other.lastScan())!.findings).toHaveLength(scan.findings.length);
});

test('the light model finds conventions that are not followed, and lessons in what the user corrected twice', async () => {
  const planted = ACTIVE_TEXTS.join(' ').replace(/\s+/g, ' ');
  const conventions = `1 src/add.js:1 no comment ${planted}\n1 src/unseen.js:1 made up\n7 src/add.js:1 no such convention`;
  const lessons = [
    '1,2 convention: Throw AppError.',
    '3,4 pattern: `console\\.log`',
    '1,1 convention: Once only.',
    '2,3 pattern: `(`',
  ];
  const script = (request) => ({
    text: request.system.includes('corrected') ? lessons.join('\n') : conventions,
  });
  const { engine, repo, vault, server, env } = await openProject({ tasks: {}, script });
  const settings = { repo, model: 'anthropic/large', model_light: 'anthropic/small' };
  writeFiles(vault, { 'REINS.md': noteText(settings, '- Every export has a doc comment.\n') });
  correctTwice(repo);
  const queue = new QueueJournal(new ProjectPlaces(env.REINS_HOME, vault).queue, String);
  for (const task of ['c', 'd']) {
    await queue.append({ type: 'queued', run: task, task, branch: 'main', kind: 'task', comments: [] });
    await queue.append({ type: 'rejected', run: task, reason: `No logging in ${task}.` });
  }

  const { findings, report } = await engine.scan({ model: true });
  expect(server.requests.map(({ model }) => model)).toEqual(['small', 'small']);
  expect(server.requests[1].opening).toMatch(
    /1\. After e.*\n- throw new Error[^]*4\. A comment on d: No logging/,
  );
  expect(server.requests[1].opening).not.toContain('Unrelated');
  expect(findings).toMatchObject([
    { kind: 'convention', places: [{ path: 'src/add.js', line: 1 }] },
    { kind: 'lesson', title: 'Throw AppError.' },
    { kind: 'lesson', title: 'pattern: `console\\.log`' },
  ]);
  expect(activeParts(read(vault, report).replace(/\[\[(REINS|FORBIDDEN)\|\1\]\]/g, ''))).toEqual([]);
  await engine.scan({ model: true });
  expect(server.requests).toHaveLength(2);

  for (const { id } of findings.slice(1)) await engine.adoptFinding(id);
  expect((await engine.refresh()).project).toMatchObject({
    conventions: '- Every export has a doc comment.\n- Throw AppError.',
    guardrails: { rules: [{ kind: 'pattern', value: 'console\\.log' }] },
  });
  expect((await engine.lastScan())!.findings).toHaveLength(1);

  writeFiles(vault, { 'REINS.md': noteText({ repo }, 'Be brief.') });
  expect((await engine.scan({ model: true })).skipped).toEqual([
    expect.stringContaining('No model is chosen'),
  ]);
});

test('a weekly scan needs the setting, trust, and a week since the last report', async () => {
  const project = await makeProject({ tasks: {}, settings: { weekly_scan: true } });
  const { vault, repo } = project;
  const engine = await engineOn(project);
  const scans = async () => (await engine.scanIfDue({ model: false })) !== undefined;
  const reportOf = (days) => `auto/scans/${dayOf(Date.now() - days * 86_400_000)}.md`;
  expect(await scans()).toBe(false);
  await engine.trust(await engine.missingGrants());
  writeFiles(vault, { [reportOf(5)]: '', [reportOf(8)]: '' });
  expect(await scans()).toBe(false);
  rmSync(join(vault, reportOf(5)));
  const note = read(vault, 'REINS.md');
  writeFiles(vault, { 'REINS.md': noteText({ repo }, '') });
  expect(await scans()).toBe(false);
  expect(existsSync(join(vault, reportOf(0)))).toBe(false);
  writeFiles(vault, { 'REINS.md': note });
  expect([await scans(), await scans()]).toEqual([true, false]);
});
