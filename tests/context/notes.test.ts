import { rmSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { NoteSearch } from '../../src/vault/search/note-search';
import { TextIndex } from '../../src/vault/search/text-index';
import { writeFiles } from '../support/scratch';
import { ordering, times } from './order';

const A = { allowed_files: ['src/a.js'] };
const note = (keys: string, body: string) => `---\n${keys}\n---\n${body}\n`;

it('sends the contracts that are named or whose files are touched, word for word', async () => {
  const contract = (file: string) =>
    note(`files: [${file}]`, `\`\`\`ts\nexport const a: number;\n\`\`\`\nAbout ${file}.`);
  const notes = {
    'contracts/a.md': contract('src/a.js'),
    'contracts/b.md': contract('src/b.js'),
    'contracts/c.md': contract('src/c.js'),
  };
  const { opening } = await (await ordering({ notes })).order({ ...A, contracts: ['[[b]]'] }, 'Go.');
  expect(opening).toContain('```ts\nexport const a: number;\n```\nAbout src/a.js.');
  expect(opening).toContain('About src/b.js.');
  expect(opening).not.toContain('About src/c.js.');
});

it('sends decisions by link and by file, and never one that no longer holds', async () => {
  const notes = {
    'decisions/0001-old.md': note(
      'status: superseded by [[0002-new]]\nfiles: [src]',
      '# Token storage\nWRONG',
    ),
    'decisions/0002-new.md': note('status: accepted', '# New\nUse cookies.'),
    'decisions/0003-no.md': note('status: rejected\nfiles: [src/a.js]', '# Token storage\nWRONG'),
    'decisions/0004-files.md': note('files: [src/**]', '# Files\nNo classes.'),
    'decisions/0005-far.md': note('files: [lib]', '# Far\nWRONG'),
    'decisions/0006-undone.md': note('reverted: true\nfiles: [src]', '# Token storage\nWRONG'),
    'auto/knowledge/undone.md': note('reverted: true', '# Token storage\nWRONG'),
    'manual/guide.md': 'Ask the gateway.',
  };
  const { order } = await ordering({ notes });
  const built = await order(A, 'Change the token storage. See [[0001-old]], [[undone]] and [[guide]].');

  expect(built.opening).not.toContain('WRONG');
  expect(built.notes).toEqual([
    'tasks/t1.md',
    'decisions/0002-new.md',
    'manual/guide.md',
    'decisions/0004-files.md',
  ]);
  expect(built.omitted).toContainEqual({ label: 'decisions/0001-old.md', reason: 'it is superseded' });
});

describe('memory', () => {
  const noise = Object.fromEntries(
    times(20, (n) => [`manual/n${n}.md`, `# Meeting ${n}\nWe spoke of lunch.`]),
  );

  it.each([
    [
      'Retry failed webhook deliveries.',
      `# Hooks\n${'Unrelated talk. '.repeat(50)}Webhook delivery is retried thrice. ${'More. '.repeat(90)}`,
      'Webhook delivery is retried thrice.',
    ],
    ['给登录接口加上限流', '# 网关\n今天天气不错。登录接口每分钟限流十次。', '登录接口每分钟限流十次。'],
    ['Fix parseHeaderValue.', '# Parsing\nA header value may be quoted.', 'A header value may be quoted.'],
  ])('finds the passage for "%s"', async (body, text, passage) => {
    const { order } = await ordering({ notes: { ...noise, 'manual/hit.md': text } });
    const { opening, parts } = await order(A, body);
    expect(opening).toContain(`: ${passage}`);
    expect(parts.filter(({ reason }) => reason === 'found by search')).toMatchObject([
      { note: 'manual/hit.md' },
    ]);
    expect(/may be related.*/.exec(opening)![0].length).toBeLessThan(240);
  });

  it("gives at most three notes, other projects' included", async () => {
    const theirs = times(5, (n) => [
      `../other/auto/knowledge/k${n}.md`,
      '# Webhook retries\nUse back\\_off.',
    ]);
    const notes = { ...Object.fromEntries(theirs), 'REINS.md': note('memory_folders: [../other]', '') };
    const { opening } = await (await ordering({ notes, inRepo: 'vault/mine' })).order(A, 'Retry webhooks.');
    expect(opening.match(/Use back_off/g)).toHaveLength(3);
  });

  it('follows notes as they are added, edited and deleted', async () => {
    const { vault, store, load } = await ordering({
      notes: { 'manual/a.md': 'Alpaca.', 'manual/b.md': 'Alpaca and 猫.' },
    });
    const find = async (query: string) =>
      (await NoteSearch.of(store).search(await load(), query, { limit: 9, mask: String })).hits
        .map(({ path }) => path)
        .sort();
    expect(await find('alpacas')).toEqual(['manual/a.md', 'manual/b.md']);
    expect(await find('猫')).toEqual(['manual/b.md']);

    rmSync(join(vault, 'manual/b.md'));
    writeFiles(vault, { 'manual/a.md': 'Now a llama.', 'auto/knowledge/c.md': 'Alpaca.' });
    expect(await find('alpaca')).toEqual(['auto/knowledge/c.md']);
    expect(await find('llama')).toEqual(['manual/a.md']);
  });

  it('answers after any edits as a fresh index would', async () => {
    const words = fc.array(fc.constantFrom('alpaca', 'llama', 'camel', '骆驼'), { maxLength: 20 });
    const edits = fc.array(fc.tuple(fc.nat(9), fc.option(words)), { maxLength: 40, size: 'max' });
    const answers = (steps: Iterable<[number, string[] | null]>) => {
      const index = new TextIndex();
      for (const [name, held] of steps) {
        const file = { path: `${name}.md`, size: 0, modified: 0 };
        if (held) index.set(file, { title: held[0] ?? '', text: held.slice(1).join(' ') });
        else index.delete(file.path);
      }
      return new Map(index.search('llama 骆驼').map(({ path, score }) => [path, score.toFixed(6)]));
    };
    const property = fc.property(edits, (steps) => {
      expect(answers(steps)).toEqual(answers(new Map(steps)));
    });
    await fc.assert(property, { seed: 1, numRuns: 100 });
  });

  it('does not index a large vault for a first task that names its files', async () => {
    const notes = {
      ...Object.fromEntries(times(260, (n) => [`manual/n${n}.md`, 'Lunch.'])),
      'manual/webhooks.md': 'Retry webhooks twice.',
    };
    const { order } = await ordering({ notes });
    const cold = await order(A, 'Retry webhooks.');
    expect(cold.notes).toContain('manual/webhooks.md');
    expect(cold.omitted.map(({ label }) => label)).toEqual(['61 older notes']);
    expect((await order(A, 'Retry webhooks.')).omitted).toEqual([]);
  });
});

it('leaves out a contract that would only repeat a file that is to be read', async () => {
  const contract = (file: string, prose: string) =>
    note(`files: [${file}]`, `# Title\n\`\`\`ts\nexport const a: number;\n\`\`\`\n${prose}`);
  const notes = {
    'contracts/b.md': contract('src/b.js', ''),
    'contracts/c.md': contract('src/c.js', 'Never 0.'),
  };
  const { order } = await ordering({ notes, files: { 'src/a.js': '1', 'src/b.js': '2', 'src/c.js': '3' } });
  const context = ['src/b.js', 'src/c.js'];
  expect((await order({ ...A, context }, 'Go.')).notes).toEqual(['tasks/t1.md', 'contracts/c.md']);
  expect((await order({ context }, 'Go.')).notes).toContain('contracts/b.md');
});

it('offers whole sentences, and no note that shares only a name and everyday words', async () => {
  const notes = {
    'auto/knowledge/tool.md': '# Add the uuid command\nAdd a command, with tests.\n## Files\n- nil.go',
    'manual/nil.md': `# Slices\nA nil slice is [[json|marshalled]] as [null](https://a.example/b). ${'Word '.repeat(50)}end.`,
  };
  const { opening } = await (await ordering({ notes })).order(A, 'Add a test: a nil uuid slice stays nil.');
  expect(opening.match(/may be related.*/g)).toEqual([
    'may be related, "Slices": A nil slice is marshalled as null.',
  ]);
});
