import { join } from 'node:path';
import { noteText } from '../../src/vault/notes/write';
import { HOME, startGithub } from '../../tests/github/api';
import { createFile, fileTask } from '../support/file-tasks';
import { writeHistory } from '../support/history';
import { modules, withProject } from '../support/project';
import { git, letNotesSettle, writeAll } from '../support/scratch';

const planOf = (id: string, file: string) => ({
  name: `${id}-plan`,
  summary: 'One new file.',
  tasks: [
    {
      ...{ id, title: id, goal: `Create ${file}.`, output: 'The file exists.' },
      ...{ creates: [file], verify_cmd: `test -s ${file}`, complexity: 2 },
    },
  ],
});

function script(request) {
  if (!request.system.startsWith('You plan')) return createFile(request);
  const isSplit = request.opening.includes('Task to split');
  return { text: JSON.stringify(isSplit ? planOf('part', 't2.txt') : planOf('greet', 'greet.txt')) };
}

async function fill(project, count: number) {
  const { engine, vault, root } = project;
  await engine.settled(await engine.run('all'));
  await engine.approve('first-task');
  await engine.settled(['first-task']);
  await writeHistory(project, count / 10);
  for (let n = 0; n < count * 0.9; n++) {
    const depends_on = n % 5 ? [`t${n - 1}`] : [];
    writeAll(vault, { [`tasks/t${n}.md`]: noteText(...fileTask(`t${n}`, { depends_on })) });
  }
  writeAll(root, { 'tasks.md': '# Tasks\n\n## Phase 1\n\n- [ ] T001 Write the guide\n' });
  await letNotesSettle();
}

/** The git side of the stand-in for GitHub. */
function addOrigin({ root, repo }) {
  const remote = join(root, 'remote.git');
  git(root, 'clone', '--quiet', '--bare', repo, remote);
  git(repo, 'remote', 'add', 'origin', `${HOME}.git`);
  git(repo, 'config', `url.${remote}.insteadOf`, `${HOME}.git`);
  return remote;
}

/** A project with tasks t0, t1… in chains of five, a history and a remote, for as long as `use` takes. */
export function withBacklog({ lines, tasks }: { lines: number; tasks: number }, use) {
  const setup = {
    files: modules(lines),
    settings: { integration_cmd: 'true' },
    tasks: { 'first-task': fileTask('first-task') },
    script,
  };
  return withProject(setup, async (project) => {
    await fill(project, tasks);
    const github = await startGithub(project.env);
    try {
      return await use({ ...project, github, remote: addOrigin(project) });
    } finally {
      github.close();
    }
  });
}
