import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { HOME } from '../../tests/github/api';
import { git, writeAll } from '../support/scratch';

interface Step {
  command: string;
  /** Where the command alone does not tell it from another step. */
  name?: string;
  /** Not timed. */
  prepare?: () => unknown;
  cwd?: string;
}

const plain = (commands: string): Step[] => commands.split(/,\s+/).map((command) => ({ command }));

/** Every command but `mcp`, in an order in which each has something to do. */
export function stepsOn({ root, repo, vault, remote, github }): Step[] {
  const [fresh, settings] = [join(root, 'fresh'), join(vault, 'REINS.md')];
  const decide = (title: string) => () =>
    writeAll(vault, { 'decisions/case.md': `---\nfiles: [t0.txt]\n---\n# ${title}\n` });
  const forbid = (rule: string) => () => writeAll(vault, { 'FORBIDDEN.md': `- ${rule}\n` });
  function mergePull() {
    const commit = git(remote, 'rev-parse', github.pulls[0].head.ref);
    git(remote, 'update-ref', 'refs/heads/main', commit);
    Object.assign(github.pulls[0], { state: 'closed', merged_at: new Date(), merge_commit_sha: commit });
  }
  const joinTeam = () =>
    writeAll(vault, { 'REINS.md': readFileSync(settings, 'utf8').replace('\n', '\nremote: origin\n') });
  return [
    {
      command: `init --plugin --repo ${repo}`,
      name: 'init --plugin',
      cwd: fresh,
      prepare: () => mkdirSync(fresh),
    },
    { command: 'list', prepare: decide('Small letters') },
    ...plain(`list --ready, trust, check, doctor, context t0, run t0, show t0, diff t0, approve t0, why t0.txt, usage,
      run t1, retry t1, open t1, integrate t1, reject t1, stop --all, golden t0, eval`),
    { command: 'follow-up t0', prepare: decide('Capitals from now on') },
    ...plain(`rollback t0, gate, flows, copy tdd, drop-pause tdd tests, plan Add a greeting, accept greet, split t2,
      import ../tasks.md`),
    { command: `import ${HOME}/issues/7`, name: 'import an issue' },
    { command: 'rules', name: 'rules, a pattern', prepare: forbid('pattern: `\\bdebugger\\b`') },
    { command: 'rules', name: 'rules, an import', prepare: forbid('import: `lodash`') },
    ...plain('scan --no-model, run t5'),
    { command: 'pr t5', prepare: () => git(repo, 'push', '--quiet', 'origin', 'main') },
    { command: 'sync', name: 'sync, a merged request', prepare: mergePull },
    { command: 'trust', name: 'trust, in a team', prepare: joinTeam },
    ...['sync', 'run t10', 'approve t10'].map((command) => ({ command, name: `${command}, in a team` })),
  ];
}
