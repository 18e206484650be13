import { execFileSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openHost } from '../host/open-host';
import { KEY, modelServer, reply, submit, write } from '../support/model-server';
import { cleanEnv, git, gitRepo, read, scratch, writeFiles } from '../support/scratch';
import { CODE, MENDED, openProject } from './project';
import { eventually } from './views';

/** The short PATH of a desktop app, and a login shell that knows the rest. */
function desktopEnv() {
  const folder = scratch({ shell: `#!/bin/sh\nPATH='${process.env.PATH}' exec /bin/sh -c "$4"\n` });
  chmodSync(join(folder, 'shell'), 0o755);
  return cleanEnv({ PATH: folder, SHELL: join(folder, 'shell') });
}

test('three steps lead from an empty vault to a verified commit', async () => {
  const repo = gitRepo({ ...CODE, 'src/add.js': MENDED });
  const vault = scratch({ '.obsidian/app.json': '{}' });
  const server = await modelServer(({ tools }) =>
    tools.includes('submit')
      ? reply(write('OVERVIEW.md', '# Sum\n\nThe code is in `src/add.js`.\n'), submit('Add an overview'))
      : { text: 'no' },
  );
  const host = await openHost({ vault, env: desktopEnv() });
  const { page } = host;
  const button = (name) => page.getByRole('button', { name, exact: true });
  await page.getByRole('button', { name: 'Open the board' }).click();
  await button('Set up a project').click();

  await page.getByLabel('Path of the git repository').fill(join(repo, 'missing'));
  await page.getByText('There is no git repository at this path.').waitFor();
  expect(await button('Create the project').isDisabled()).toBe(true);
  await page.getByLabel('Path of the git repository').fill(` "${repo}/src" `);
  await page.getByText('Tests: npm test').waitFor();
  expect(await host.violations()).toEqual([]);
  await host.screenshot('setup-1');
  await button('Create the project').click();

  await page.getByLabel('Base URL').fill(server.endpoint('anthropic').baseUrl);
  await page.getByLabel('API key').fill('wrong');
  await button('List models').click();
  await page.getByRole('alert').getByText(/key/i).waitFor();
  await page.getByLabel('API key').fill(KEY);
  await button('List models').click();
  await page.getByText('The provider lists').waitFor();
  await page
    .getByLabel('Model', { exact: true })
    .fill(await page.locator('datalist option').first().getAttribute('value'));
  await button('Save and test').click();
  await button('Allow').click();
  await page
    .locator('.reins-checkup')
    .getByText(/model.*: Works/i)
    .waitFor();
  await page.getByText('Checking…').waitFor({ state: 'detached' });
  expect(await page.locator('.reins-checkup[data-tone="danger"]').allTextContents()).toEqual([]);
  expect(await host.violations()).toEqual([]);
  await host.screenshot('setup-2');
  await button('Continue').click();

  await button('Run').click();
  await button('Approve').waitFor();
  expect(await host.violations()).toEqual([]);
  await host.screenshot('setup-3');
  await button('Approve').click();
  await expect.poll(() => git(repo, 'rev-list', '--count', 'HEAD'), eventually).toBe('2');

  const { storage, secrets } = await host.device();
  expect(secrets).toEqual({ 'reins-anthropic': KEY });
  expect(JSON.stringify(storage)).not.toContain(KEY);
  const inVault = execFileSync('grep', ['-rh', '', vault], { encoding: 'utf8' });
  expect(inVault).toContain('model: anthropic/');
  expect(inVault).not.toContain(KEY);
  expect(inVault).not.toContain(server.url);
});

test('settings stay on the device, and the doctor names what is wrong', async () => {
  const { host, page, vault, server, allow } = await openProject({
    language: 'zh',
    settings: 'test_cmd: no-such-runner',
    script: () => ({ text: 'ok' }),
  });
  writeFiles(vault, {
    '.obsidian/plugins/reins/data.json': JSON.stringify({ 'anthropic.baseUrl': `${server.url}/elsewhere` }),
  });
  await host.openSettings();
  await page.getByLabel('Anthropic 接口地址').fill('api.example');
  await page.getByText('请输入以 https://').waitFor();
  await page.getByLabel('Anthropic 密钥').fill('mistyped');
  await host.screenshot('settings');
  await page.keyboard.press('Escape');
  expect((await host.device()).storage['reins-device']).toEqual({
    'anthropic.key': 'secret-anthropic-',
    'anthropic.baseUrl': server.endpoint('anthropic').baseUrl,
  });

  await host.command('open-doctor');
  await page.getByRole('button', { name: '开始检查' }).click();
  await allow();
  const failed = page.locator('.reins-checkup[data-tone="danger"]');
  await failed.filter({ hasText: 'no-such-runner' }).waitFor();
  await failed.filter({ hasText: /key/i }).waitFor();
  expect(await failed.first().textContent()).toContain('short PATH');
  expect(await host.violations()).toEqual([]);
  await host.screenshot('doctor');
  expect(read(vault, 'REINS.md')).not.toContain('mistyped');
});
