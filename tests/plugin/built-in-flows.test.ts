import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { onTestFinished, test } from 'vitest';
import { expectLanded, JOURNEYS, optionsFor, untilItHangs } from '../flows/built-in';
import { openHost } from '../host/open-host';
import { KEY } from '../support/model-server';
import { makeProject } from '../support/project';
import { cleanEnv, until } from '../support/scratch';

/** The app, open at the note of the task `t`. A kill leaves its lock and journals as they are. */
async function openApp({ vault, env, server }) {
  const app = spawn('cat');
  onTestFinished(() => void app.kill('SIGKILL'));
  const device = { 'anthropic.key': 'key', 'anthropic.baseUrl': server.endpoint('anthropic').baseUrl };
  const host = await openHost({
    vault,
    env: cleanEnv({ REINS_HOME: env.REINS_HOME }),
    pid: app.pid,
    storage: { 'reins-device': device },
    secrets: { key: KEY },
  });
  await host.openNote('tasks/t.md');
  const header = host.page.locator('.reins-note-header');
  const dialog = host.page.getByRole('dialog');
  return {
    host,
    dialog,
    shown: (text: string) => header.getByText(text).first().waitFor(),
    click: (name: string, within = header) => within.getByRole('button', { name, exact: true }).click(),
    async kill() {
      await host.crash();
      app.kill('SIGKILL');
      await once(app, 'exit');
    },
  };
}

test.each(JOURNEYS)('$flow is killed in mid-step, resumes, and $shows', async (journey) => {
  const project = await makeProject(optionsFor(journey));
  const killed = await openApp(project);
  await killed.click('Run');
  await killed.click('Allow', killed.dialog);
  await untilItHangs(journey, project);
  await killed.kill();

  const { host, dialog, shown, click } = await openApp(project);
  await shown('Interrupted: Run resumes it');
  await click('Run');
  for (const { reads, button, message = '' } of journey.stops ?? []) {
    await shown(reads);
    await host.screenshot(`stop-${journey.flow}`);
    await click(button);
    await dialog.getByRole('textbox').fill(message);
    await click(button, dialog);
  }
  if (journey.hold) {
    await shown(journey.hold);
    await click('Approve');
  }
  await until(() => project.status('t') === 'done');
  await expectLanded(journey, project);
});
