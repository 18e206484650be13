import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { UserError } from '../../src/domain/errors';
import { countTokens } from '../../src/domain/tokens';
import { tokensOfOrder } from '../../src/domain/work-order';
import { commit, writeFiles } from '../support/scratch';
import { failing, filler, ordering, times } from './order';

const A = { allowed_files: ['src/a.js'] };

describe('the layers', () => {
  it('hold the rules, the task and the state of the work, each with tokens and a reason', async () => {
    const notes = { 'REINS.md': 'Use tabs.', 'FORBIDDEN.md': '- No globals.' };
    const { order } = await ordering({ notes });
    const step = {
      prompt: 'Plan first.',
      output: 'a plan',
      inputs: [{ name: 'survey', text: 'Two callers.' }],
    };
    const extra = {
      step,
      comments: ['Keep it short.'],
      progress: 'Read a.js.',
      findings: [{ location: 'src/a.js:1', actual: 'is 1' }],
    };
    const { system, opening, parts, text } = await order(
      { ...A, verify_cmd: 'npm test' },
      '# Raise a\nMake it 2.',
      extra,
    );

    expect(system).toMatch(/ONE reply[^]*Use tabs[^]*No globals/);
    expect(opening).toMatch(
      /Make it 2[^]*src\/a.js\nCheck: npm test[^]*Plan first[^]*Two callers[^]*const a = 1[^]*Read a.js[^]*is 1[^]*Keep it short/,
    );
    expect([...new Set(parts.map(({ layer }) => layer))]).toEqual(['global', 'local', 'immediate']);
    expect(parts.filter(({ tokens, reason }) => !(tokens > 0 && reason))).toEqual([]);
    expect(tokensOfOrder({ parts: parts.slice(1) }) / countTokens(text)).toBeCloseTo(1, 1);
    expect(tokensOfOrder({ parts: parts.slice(0, 3) })).toBeLessThanOrEqual(900);
  });

  it("use the user's own prompt", async () => {
    const { order } = await ordering({ notes: { 'prompts/implement.md': 'Be terse.' } });
    expect((await order(A, 'Go.')).system).toMatch(/^Be terse\.\n\nA function may have[^\n]*$/);
  });

  it('state the limits that the gates will apply', async () => {
    const notes = {
      'REINS.md': '---\nmax_complexity: 9\ncoverage_cmd: cover\ncoverage: 80\n---\n',
      'contracts/a.md': '---\nfiles: [src/a.js]\nmax_complexity: 4\n---\nBe quick.\n',
    };
    const { system, opening } = await (await ordering({ notes })).order(A, 'Go.');
    expect(system).toMatch(/at most 8 branches.*80% of changed lines/);
    expect(opening).toContain('At most 3 branches');
  });

  it.each([
    ['go test new_test.go', 'new_test.go'],
    ['go test ./cmd/tool', 'cmd/tool'],
    ['pytest tests/test_new.py::test_one', 'tests/test_new.py'],
    ['go test ./...', undefined],
    ['cd test && node old.test.js', undefined],
  ])('tell a test that is yet to be written from a failure: %s', async (verify_cmd, missing) => {
    const { order } = await ordering({ files: { 'test/old.test.js': 'check();\n' } });
    const keys = { verify_cmd, allowed_files: ['cmd/tool/main_test.go'] };
    const { opening } = await order(keys, 'Go.', failing('exit code 1', 'test/old.test.js:1'));
    const first = missing ? `${missing}: does not exist yet.` : 'exit code 1: wrong';
    expect(opening).toContain(`before any change\n- ${first}\n- test/old.test.js:1: wrong`);
  });

  it('do not make the failures of the whole suite the goal of a task with no check of its own', async () => {
    const { order } = await ordering();
    const red = failing('test/other.test.js:1');
    expect((await order(A, 'Go.', red)).opening).toMatch(
      /wrong\n.*Leave failures that this task is not about/,
    );
    expect((await order({ ...A, verify_cmd: 'npm test' }, 'Go.', red)).opening).toMatch(/wrong$/);
    expect((await order(A, 'Go.')).opening).not.toContain('failures');
  });

  it('hold no file for being in a table of coverage', async () => {
    const { order } = await ordering({ files: { 'src/a.js': '', 'src/b.js': '', 'c.py': '' } });
    const actual = 'Too low\n b.js  |   85.7 |  50 | 100 | 85.7 | 7\nc.py   10   1   90%';
    const { files, opening } = await order(A, 'Go.', { findings: [{ location: 'npm test', actual }] });
    expect(files).toEqual(['src/a.js']);
    expect(opening).toContain(actual);
  });

  it('begin the same for every task, also after a commit that adds no helper', async () => {
    const files = {
      ...Object.fromEntries(times(25, (n) => [`src/p${n}.js`, filler(1)])),
      'src/utils/dates.js': 'export function addDays(day) {}\n',
    };
    const { repo, order } = await ordering({ files });
    const first = await order({ allowed_files: ['src/p1.js'] }, 'One thing.');
    commit(repo, {
      'src/new.js': filler(2),
      'src/utils/dates.js': '\nexport function addDays(day, days) {\n  return 1;\n}\n',
    });

    expect(first.system).toContain('src/utils/dates.js: addDays');
    expect((await order({}, 'Another thing.', failing('src/p2.js:1'))).system).toBe(first.system);
  });
});

describe('the budget', () => {
  const files = Object.fromEntries(times(8, (n) => [`src/f${n}.js`, filler(80, `f${n}x`)]));

  it.each([2000, 8000, 32_000])(
    'is three fifths of a window of %i, and what is left out is listed',
    async (window) => {
      const { order } = await ordering({
        files,
        notes: { 'manual/long.md': 'Long words here.\n\n'.repeat(3000) },
      });
      const built = await order(
        { allowed_files: Object.keys(files), context: ['manual/long.md'] },
        'Tidy `f3x7`.',
        { window },
      );
      expect(tokensOfOrder(built)).toBeLessThanOrEqual(window * 0.6);
      expect(built.omitted.length).toBeGreaterThan(0);
      if (window > 2000) expect(built.opening).toContain('f3x-7-body');
    },
  );

  it("shortens a step's long input", async () => {
    const step = { prompt: '', output: '', inputs: [{ name: 'diff', text: 'one more line\n'.repeat(9000) }] };
    const built = await (await ordering()).order(A, 'Go.', { step, window: 8000 });
    expect(built.opening).toMatch(/The rest is left out[^]*const a = 1/);
  });

  it('refuses a task that cannot go word for word', async () => {
    const { order } = await ordering();
    await expect(order(A, 'Do this and that. '.repeat(2000), { window: 8000 })).rejects.toThrow(UserError);
  });
});

describe('what is never sent', () => {
  const ask = (paths: string[]) =>
    [{ context: paths, allowed_files: ['**'] }, `Canary work. See ${paths.join(' and ')}.`] as const;

  it('is a secret, a binary, an ignored file or a link', async () => {
    const files = {
      '.gitignore': 'local.js\nprivate.md\n',
      'local.js': '// CANARY',
      'private.md': 'CANARY work',
      '.env': 'CANARY=1',
      'logo.png': 'CANARY\0',
      'src/a.js': 'const key = "known-secret-value"; // control',
    };
    const { repo, order } = await ordering({ files, inRepo: '', secrets: ['known-secret-value'] });
    symlinkSync('.env', join(repo, 'env.md'));
    commit(repo);
    const { text, omitted } = await order(...ask([...Object.keys(files), 'env.md']));

    expect(text).toContain('// control');
    expect(text).not.toMatch(/CANARY|known-secret-value/);
    expect(omitted.map(({ label }) => label)).toEqual(
      expect.arrayContaining(['.env', 'logo.png', 'local.js', 'private.md']),
    );
  });

  it.each(['', 'vault'])(
    'is a hidden test or a log, with the project at "%s" in the repository',
    async (inRepo) => {
      const notes = {
        'hidden/t1/test/a.test.js': '// CANARY work',
        'hidden/t1/answers.md': '# Canary work\nCANARY',
        'auto/runs/day/log.md': '# Canary work\nCANARY',
        'other/REINS.md': '',
        'other/hidden/x/answers.md': '# Canary work\nCANARY',
        'manual/plain.md': '# Canary work\nThe control.',
        'REINS.md': '---\nmemory_folders: [other, auto]\n---\n',
      };
      const { repo, vault, order } = await ordering({ notes, inRepo });
      symlinkSync('../hidden/t1/answers.md', join(vault, 'manual/linked.md'));
      commit(repo);
      const paths = [
        'auto/runs/day/log.md',
        'other/hidden/x/answers.md',
        'manual/linked.md',
        'manual/../hidden/t1/answers.md',
        'hidden/**',
        '**',
      ];
      const [keys, body] = ask([...paths, ...paths.map((path) => join('vault', path))]);
      const { text } = await order(
        keys,
        `${body} [[log]] [[linked]] [[hidden/t1/answers]]`,
        failing(join(inRepo, 'hidden/t1/test/a.test.js:1')),
      );

      expect(text).toContain('The control.');
      expect(text).not.toContain('CANARY');
    },
  );

  it('is half of a secret in a signature', async () => {
    const secret = 'known-secret-value';
    const defaults = (name: string) =>
      `export function ${name}(${'a'.repeat(168)}, key = '${secret}') {\n${'  work();\n'.repeat(300)}}\n`;
    const files = {
      'src/a.js': `import { far } from './b.js';\n${defaults('near')}export const fix = () => near(far());\n`,
      'src/b.js': defaults('far'),
    };
    const { text } = await (await ordering({ files, secrets: [secret] })).order(A, 'Mend `fix`.');
    expect(text).toMatch(/In src\/b.js:\nfar\n[^]*: near\]/);
    expect(text).not.toContain('known');
  });

  it('is a file outside the vault', async () => {
    const { vault, order } = await ordering({ inRepo: 'vault' });
    writeFiles(vault, { '../loose.md': 'CANARY' });
    expect((await order({ context: ['../loose.md'] }, 'Go.')).text).not.toContain('CANARY');
  });
});
