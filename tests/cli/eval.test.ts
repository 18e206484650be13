import { describe, expect, it } from 'vitest';
import { addGoldens, obedient, TIMID } from '../evals/support';
import { reins, trustedProject } from '../support/cli';
import { read, writeFiles } from '../support/scratch';

describe('reins eval', () => {
  it('detects a prompt that was made worse on purpose, and knows when it is out of date', async () => {
    const project = await trustedProject({ tasks: {}, notes: TIMID, script: obedient });
    addGoldens(project, ['a', 'b', 'c', 'd', 'e', 'f']);

    const worse = await reins(project, 'eval', '--prompt', 'implement=drafts/timid.md', '--min-pass', '0');
    expect(worse).toMatchObject({ code: 1, stderr: '' });
    expect(worse.stdout).toContain(
      'is worse than current: it gains 0 tasks and loses 6 (sign test, p = 0.031)',
    );
    expect(worse.stdout).toMatch(/Pass rate +100% \(61% – 100%\) +0% \(0% – 39%\)/);
    expect(read(project.vault, /Report: (.*)/.exec(worse.stdout)![1])).toMatch(
      /verdict: worse.*bar \[100, 0, 100, 0\]/s,
    );

    const control = await reins(project, 'eval', '--sample', '30%', '--json');
    expect(control.code).toBe(0);
    expect(control.json().summary).toMatchObject({ counted: 2, variants: [{ passed: 2 }] });

    await reins(project, 'copy', 'prompts/implement');
    expect((await reins(project, 'eval', '--last')).code).toBe(0);
    writeFiles(project.vault, { 'prompts/implement.md': 'Be brief.' });
    expect(await reins(project, 'eval', '--last')).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('Out of date. Changed since: implement.'),
    });
    expect((await reins(project, 'check')).stdout).toContain('This eval is out of date');
  });
});
