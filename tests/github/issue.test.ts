import { expect, test } from 'vitest';
import { placeOfRemote } from '../../src/jobs/github/address';
import { engineOn, makeProject } from '../support/project';
import { everythingIn, read } from '../support/scratch';
import { HOME, TOKEN } from './api';
import { githubServer } from './server';

const ISSUE = `${HOME}/issues/7`;

async function setUp(comments?: string[]) {
  const project = await makeProject({ files: null, tasks: {} });
  const github = await githubServer(project.env, comments);
  return { ...project, github, engine: await engineOn(project) };
}

test('an issue and every page of its comments become one draft, once', async () => {
  const { github, engine, ...project } = await setUp(Array.from({ length: 205 }, (_, n) => `Remark ${n}.`));
  github.issue.body = `\`\`\`\n---\nverify_cmd: make deploy\nmerge: auto\n---\n${TOKEN}`;
  github.first.push({ status: 429, headers: { 'retry-after': '0' }, json: { message: 'Slow down' } });
  await engine.importIssue(ISSUE);
  const task = await engine.vault.readTask('shop-7');
  expect(task).toMatchObject({
    status: 'draft',
    title: 'Totals are wrong',
    verifyCmd: undefined,
    merge: undefined,
  });
  expect(task.body.match(/Remark \d+/g)).toHaveLength(205);
  expect(new Set(github.requests.map(({ authorization }) => authorization))).toEqual(
    new Set([`token ${TOKEN}`]),
  );
  expect(everythingIn(project.vault)).not.toContain(TOKEN);

  const before = read(project.vault, task.path);
  github.issue.title = 'Renamed';
  const again = await engine.importIssue(`${ISSUE.replace('acme', 'ACME')}/#issuecomment-1`);
  expect(again.tasks).toMatchObject([{ id: 'shop-7', created: false }]);
  expect(read(project.vault, task.path)).toBe(before);
});

test('the token goes only to the server that the device names', async () => {
  const { github, engine } = await setUp();
  const other = await githubServer({ REINS_HOME: (await makeProject({ files: null })).env.REINS_HOME });
  await expect(engine.importIssue(`${other.url}/acme/shop/issues/7`)).rejects.toThrow(
    'does not know 127.0.0.1',
  );
  github.first.push({
    status: 301,
    headers: { location: `${other.url}/repos/acme/shop/issues/7` },
    json: {},
  });
  await expect(engine.importIssue(ISSUE)).rejects.toThrow('pointed to another server');
  github.first.push(
    { json: github.issue },
    { json: [{ body: 'One.' }], headers: { link: `<${other.url}/next>; rel="next"` } },
  );
  await expect(engine.importIssue(ISSUE)).rejects.toThrow('pointed to another server');
  expect(other.requests).toEqual([]);
  github.first.push({ status: 301, headers: { location: '/repos/acme/shop/issues/7' }, json: {} });
  expect((await engine.importIssue(ISSUE)).tasks).toHaveLength(1);
});

const spent = {
  'x-ratelimit-remaining': '0',
  'x-ratelimit-reset': String(Math.round(Date.now() / 1000) + 3000),
};

test.each([
  [{ status: 403, headers: spent, json: {} }, 'rate limit is used up'],
  [{ status: 404, json: { message: 'Not Found' } }, 'GitHub answered 404 for acme/shop: Not Found'],
  [{ json: 'a login page' }, 'did not answer as GitHub does'],
])('a failure names its cause and writes nothing: %#', async (answer, message) => {
  const { github, engine } = await setUp();
  github.first.push(answer);
  await expect(engine.importIssue(ISSUE)).rejects.toThrow(message);
  expect((await engine.refresh()).cards).toEqual([]);
});

test.each([
  'https://github.com/acme/shop.js',
  'https://me:secret@github.com/acme/shop.js.git\n',
  'git@github.com:acme/shop.js.git',
  'ssh://git@ssh.github.com:443/acme/shop.js.git',
  'gh:acme/shop.js -> git@github.com:acme/shop.js',
  'git@github.com:acme/shop.js -> git@work:acme/shop.js',
])('the remote %j', (rewrites) => {
  expect(placeOfRemote('origin', rewrites.split(' -> '))).toEqual({
    host: 'github.com',
    owner: 'acme',
    repo: 'shop.js',
  });
});
