import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { reply, run, submit, write } from '../support/model-server';
import { engineOn, makeProject, task } from '../support/project';
import { git, scratch, writeFiles } from '../support/scratch';
import { filesOf, REFTABLE, sh, status } from './support';

/** Each of these changes what git prints or does. */
const SETTINGS = `[user]
name = Owner
email = owner@example.com
[color]
ui = always
diff = always
grep = always
status = always
[core]
abbrev = 4
autocrlf = input
safecrlf = true
bigFileThreshold = 1
ignoreStat = true
logAllRefUpdates = always
splitIndex = true
[feature]
manyFiles = true
[diff]
noprefix = true
external = false
context = 0
renames = copies
[grep]
column = true
patternType = fixed
[i18n]
commitEncoding = ISO-8859-1
logOutputEncoding = UTF-16
[log]
showSignature = true
follow = true
decorate = full
[merge]
renormalize = true
conflictStyle = zdiff3
ff = only
[status]
branch = true
showUntrackedFiles = no
[safe]
bareRepository = explicit
[trailer]
separators = "="
[hook "mine"]
event = reference-transaction
event = post-index-change
command = "touch ~/hooked #"
`;

const LINES = '1\n2\n3\n4\n5\n6\n7\n8\n';
const SOURCE = `git init -q -b main $INIT source; cd source; git config uploadpack.allowFilter true
  mkdir src out; printf '${LINES}' > src/lines; echo old > out/far; echo c > src/case; git add -A; git commit -qm First
  echo far > out/far; git commit -qam Second; cd ..`;
const CLONE = 'git clone -q "file://$PWD/source" repo';

const KINDS = [
  [
    'a shallow clone from a Windows drive, with a replaced object',
    `${CLONE} --depth 1 -c core.fileMode=false -c core.ignoreCase=true
    git -C repo replace HEAD:out/far HEAD:src/case`,
  ],
  [
    'a sparse and partial clone',
    `${CLONE} ${REFTABLE} --filter=tree:0 --sparse; git -C repo sparse-checkout set --sparse-index src`,
  ],
  [
    'a worktree of a bare repository with borrowed SHA-256 objects',
    `git clone -q --bare --shared ${REFTABLE} source bare; git -C bare worktree add -q ../repo main`,
    '--object-format=sha256',
  ],
  [
    'a submodule',
    'git init -q top; git -C top -c protocol.file.allow=always submodule add -q ../source repo; ln -s top/repo repo',
  ],
];

test.each(KINDS)('under odd settings, a task lands in %s', async (_, make, init = '') => {
  const folder = scratch();
  const repo = join(folder, 'repo');
  sh(folder, `INIT=${init}; ${SOURCE}; ${make}`);
  const moves = run('chmod +x src/:new*; mv src/case src/Case; git status -s');
  const project = await makeProject({
    settings: { repo, max_rounds: 1 },
    tasks: { a: task({ verify_cmd: 'grep far out/far && test -x src/:new* && cat src/Case' }, '# Añadir') },
    script: [
      reply(write('src/lines', LINES.replace('1', 'one')), write('src/:new[*]', 'new\n'), moves),
      reply(submit()),
    ],
  });
  writeFiles(project.env.HOME, { '.gitconfig': SETTINGS });
  const engine = await engineOn(project);
  await engine.trust(await engine.missingGrants());
  await engine.settled(await engine.run(['a']));
  expect((await engine.runs()).map(({ phase, halt }) => halt?.message ?? phase)).toEqual(['verified']);

  sh(
    repo,
    `printf '${LINES.replace('8', 'eight')}' > src/lines; git commit -qam Mine; echo draft > src/draft`,
  );
  await engine.approve('a');
  await engine.settled(['a']);
  expect((await engine.runs()).map(({ phase, halt, held }) => halt?.message ?? held ?? phase)).toEqual([
    'landed',
  ]);
  expect(git(repo, 'log', '-2', '--format=%s')).toBe('Añadir\nMine');
  expect(status(repo)).toBe('?? src/draft');
  expect(filesOf(join(repo, 'src'))).toEqual({
    ':new[*]': 'new\n*',
    Case: 'c\n',
    draft: 'draft\n',
    lines: LINES.replace('1', 'one').replace('8', 'eight'),
  });
  expect(await engine.why('src/lines')).toMatchObject({
    tasks: [{ id: 'a', title: 'Añadir', commit: git(repo, 'rev-parse', 'HEAD') }],
  });
  expect(existsSync(join(project.env.HOME, 'hooked'))).toBe(false);
  git(repo, 'fsck');
});
