import { expect, test } from 'vitest';
import { HOME } from '../github/api';
import { addOrigin, githubServer } from '../github/server';
import { git, read, writeFiles } from '../support/scratch';
import { mend, openProject } from './project';

test('imports make drafts, and a task is done once its pull request merges', async () => {
  const { host, page, repo, vault, env, card, allow } = await openProject({ script: [mend()] });
  const [github, bare] = [await githubServer(env), addOrigin(repo)];
  writeFiles(repo, {
    '.taskmaster/tasks/tasks.json': JSON.stringify({
      tasks: [
        { id: 1, title: 'One' },
        { id: 2, title: 'Two' },
      ],
    }),
  });
  const dialog = page.getByRole('dialog');
  await host.command('import-issue');
  await dialog.getByRole('textbox').fill(`${HOME}/issues/7`);
  await dialog.getByRole('button', { name: 'Import' }).click();
  await page.getByText('New tasks: 1.').waitFor();
  expect(read(vault, 'tasks/shop-7.md')).toContain('It adds tax twice.');
  await host.command('import-file');
  await host.screenshot('import');
  await dialog.getByRole('button', { name: 'Import' }).click();
  await card('tm-2', 'draft').waitFor();

  await host.command('run-all');
  await allow();
  await card('add', 'needs_review').waitFor();
  await host.openNote('tasks/add.md');
  await host.command('pull-request');
  await page.getByText(`${HOME}/pull/20 merges`).waitFor();
  await host.command('open-board');
  await card('add').getByText('Pull request #20 is open').waitFor();
  await host.screenshot('pull-request');

  const merged = git(bare, 'for-each-ref', '--format=%(objectname)', 'refs/heads/reins/');
  git(bare, 'update-ref', 'refs/heads/main', merged);
  Object.assign(github.pulls[0], {
    state: 'closed',
    merged_at: '2026-01-01T00:00:00Z',
    merge_commit_sha: merged,
  });
  await host.command('sync');
  await card('add', 'done').waitFor();
});
