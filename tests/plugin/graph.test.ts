import { expect, test } from 'vitest';
import { reply, submit, write } from '../support/model-server';
import { read, writeFiles } from '../support/scratch';
import { task } from './project';
import { beside, eventually, expectSound, expectSoundInChinese, MARKUP, openQuietly } from './views';

const decision = (title, status) => `---\nstatus: ${status}\n---\n# ${title}\n\nKeep to it.\n`;

test('the graph shows a plan live, and is walked, accepted and exported', async () => {
  const project = await openQuietly({
    folder: 'App',
    code: { 'README.md': 'An app.\n' },
    settings: 'merge: auto',
    tasks: {
      'store.md': `${task('Store the users', 'verify_cmd: test -f store.txt')}See [[0002-tokens]].\n`,
      'login.md': task('Check the token', 'depends_on: [store]\ncontracts: ["[[session]]"]'),
      'routes.md': task('Guard the routes', 'depends_on: [login]'),
      'reset.md': task('Reset a password', 'depends_on: [store]\nstatus: draft'),
      'audit.md': task('Audit sign-ins', 'depends_on: [routes, reset]\nstatus: draft'),
      'odd.md': task('Odd', `title: "${MARKUP}"`),
    },
    notes: {
      'contracts/session.md': '---\nfiles: [src/session.ts]\n---\n# Session\n\nSessions expire.\n',
      'decisions/0001-cookies.md': decision('Cookie sessions', '"superseded by [[0002-tokens]]"'),
      'decisions/0002-tokens.md': decision('Stateless tokens', 'accepted'),
      'Task graph.canvas': 'mine',
    },
    script: [reply(write('wrong.txt', 'x\n'), submit()), reply(write('store.txt', 'x\n'), submit())],
  });
  const { host, page, vault } = project;
  const node = (path) => page.locator(`.reins-node[data-path="${path}.md"]`);
  const edges = (kind) => page.locator(`.reins-edges > path[data-edge="${kind}"]`).count();
  const details = page.getByRole('region', { name: 'Details' });
  const listed = (title) => details.locator(`h3:text-is("${title}") + ul .reins-clip`).allTextContents();
  await host.command('open-graph');
  await node('tasks/odd').getByText(MARKUP).waitFor();
  expect(await listed('Critical path')).toEqual([
    'Store the users',
    'Check the token',
    'Guard the routes',
    'Audit sign-ins',
  ]);
  expect([await edges('critical'), await edges('superseded'), await edges('guides')]).toEqual([3, 1, 2]);

  await (await beside({ ...project, vault: `${vault}/App` })).run(['store']);
  await node('tasks/store').getByText('Done').waitFor();
  await details.getByText('1 of 1 run').waitFor();
  writeFiles(vault, { 'App/decisions/0002-tokens.md': decision('Signed tokens', 'accepted') });
  await node('tasks/store').getByText('Done · Stale').waitFor();
  await expect.poll(() => edges('stale'), eventually).toBe(1);
  await expectSound(host, 'graph');
  await expectSoundInChinese(project, 'graph', async (page) => {
    await page.locator('[data-path="tasks/store.md"]').click();
    await page.getByText('最常失败的步骤').waitFor();
  });

  await node('decisions/0001-cookies').click();
  await expect.poll(() => listed('Superseded by'), eventually).toEqual(['Signed tokens']);
  await page.keyboard.press('ArrowDown');
  await details.getByRole('heading', { name: 'Signed tokens' }).waitFor();
  const box = () => node('decisions/0002-tokens').boundingBox();
  const before = await box();
  await page.keyboard.press('+');
  await expect.poll(async () => (await box()).width / before.width, eventually).toBeCloseTo(1.25);
  const { x } = await box();
  await page.mouse.move(200, 200);
  await page.mouse.down();
  await page.mouse.move(260, 200);
  await page.mouse.up();
  await expect.poll(async () => (await box()).x - x, eventually).toBeCloseTo(60, 0);
  await node('decisions/0002-tokens').press('f');
  await page.getByText('Showing 5 of 9').waitFor();
  await page.getByRole('button', { name: 'Clear the focus' }).click();

  await page.getByRole('button', { name: 'Accept all' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Accept all' }).click();
  await node('tasks/reset').getByText('To do').waitFor();
  await node('tasks/audit').getByText('To do').waitFor();
  expect(read(vault, 'App/tasks/audit.md')).toContain('status: todo');

  await page.getByRole('button', { name: 'Export to Canvas' }).click();
  await page.getByLabel('Note', { exact: true }).waitFor();
  expect(read(vault, 'App/Task graph.canvas')).toBe('mine');
  const canvas = JSON.parse(read(vault, 'App/Task graph 2.canvas'));
  const fileOf = (id) => canvas.nodes.find((node) => node.id === id).file;
  expect(canvas.nodes).toHaveLength(9);
  expect(canvas.edges.map(({ fromNode, toNode }) => [fromNode, toNode].map(fileOf))).toContainEqual([
    'App/tasks/store.md',
    'App/tasks/login.md',
  ]);

  const mine = { query: 'tag:#mine', color: { a: 1, rgb: 1 } };
  writeFiles(vault, { '.obsidian/graph.json': JSON.stringify({ scale: 2, colorGroups: [mine] }) });
  await host.command('colour-graph');
  await page.getByText('Colour groups added').waitFor();
  const { scale, colorGroups } = JSON.parse(read(vault, '.obsidian/graph.json'));
  expect([scale, colorGroups[0], colorGroups[1].query]).toEqual([2, mine, 'path:"App/tasks/" [status:done]']);
});

test('a large project shows a neighbourhood, and any task can be found and opened', async () => {
  const chain = Array.from({ length: 150 }, (_, n) => [
    `t${n}.md`,
    task(`Step ${n}`, n > 0 ? `depends_on: [t${n - 1}]` : ''),
  ]);
  const { host, page } = await openQuietly({ tasks: Object.fromEntries(chain) });
  await host.command('open-graph');
  await page.getByText('Showing 50 of 150').waitFor();
  await page.getByLabel('Find a note').fill('step 120');
  await page.keyboard.press('Enter');
  await expect
    .poll(() => page.locator('.reins-node-title').allTextContents(), eventually)
    .toEqual(['Step 118', 'Step 119', 'Step 120', 'Step 121', 'Step 122']);
  await host.screenshot('graph-focus');
  await page.locator('.reins-node[aria-pressed="true"]').press('Enter');
  const note = page.getByLabel('Note', { exact: true });
  await expect.poll(() => note.inputValue(), eventually).toContain('# Step 120');
});
