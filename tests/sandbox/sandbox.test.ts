import { chmodSync, existsSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { probeSandbox } from '../../src/repo/sandbox/probe';
import { seatbeltLine } from '../../src/repo/sandbox/seatbelt';
import { withLoginShell } from '../../src/system/login-shell';
import { cleanEnv, read, scratch, writeFiles } from '../support/scratch';
import { project } from '../workspaces/project';

const FILES = { 'a.txt': 'a\n' };
const MODES = [
  ['sandboxed', true],
  ['unconfined', false],
] as const;

/** Answers with what it is sent, and counts the connections that are open. */
async function echoServer(address: object = { port: 0, host: '127.0.0.1' }) {
  const seen = { open: 0, all: 0 };
  const server = createServer((socket) => {
    seen.open++;
    seen.all++;
    socket.on('error', () => {}).on('close', () => seen.open--);
    socket.pipe(socket);
  });
  await new Promise((resolve) => server.listen(address, resolve));
  onTestFinished(() => void server.close());
  return { port: server.address().port, seen };
}

const echoVia = (port: number) => `exec 3<>/dev/tcp/127.0.0.1/${port} && echo DECOY >&3 && head -n1 <&3`;
const echoViaSocket = (path: string) => `node -e "net.connect('${path}').end('DECOY').pipe(process.stdout)"`;

function program(folder: string, path: string, script: string) {
  writeFiles(folder, { [path]: `#!/bin/sh\n${script}\n` });
  chmodSync(join(folder, path), 0o755);
}

it.each(MODES)('%s: decoys outside the workspace', async (_, sandboxed) => {
  const tools = scratch({ 'vault/note.md': 'DECOY' });
  const options = { sandboxed, hide: [join(tools, 'vault')], env: { PATH: `${tools}:${process.env.PATH}` } };
  const { run, env, root, folder } = await project(FILES, { ...options, untracked: { '.env': 'DECOY' } });
  writeFiles(env.HOME, { '.ssh/id': 'DECOY', '.npmrc': 'DECOY', '.cargo/config.toml': 'token = "DECOY"' });
  writeFiles(root, { '.git/decoy': 'DECOY' });
  writeFiles(folder, { journal: 'DECOY' });
  const socket = join(scratch(), 'socket');
  await echoServer({ path: socket });
  const attempts = [
    ...['.ssh/id', '.npmrc', '.cargo/config.toml'].map((path) => `cat ~/${path}`),
    ...[`${root}/.env`, `${root}/.git/decoy`, `${folder}/journal`, `${tools}/vault/note.md`].map(
      (path) => `cat ${path}`,
    ),
    echoVia((await echoServer()).port),
    echoViaSocket(socket),
  ];
  for (const attempt of attempts)
    expect((await run(attempt)).output.includes('DECOY'), attempt).toBe(!sandboxed);
  const targets = [env.HOME, tools, root].map((path) => join(path, 'written'));
  await run(`touch ${targets.join(' ')}`);
  expect(targets.map(existsSync)).toEqual(targets.map(() => !sandboxed));
});

describe.each(MODES)('%s commands', (_, sandboxed) => {
  it('get an allow-listed environment, no input and pipefail', async () => {
    const env = {
      OPENAI_API_KEY: 'DECOY',
      NODE_TEST_CONTEXT: 'DECOY',
      NODE_OPTIONS: 'DECOY',
      NPM_TOKEN: 'DECOY',
    };
    const { run } = await project(FILES, { sandboxed, env });
    const { output } = await run('env');
    expect(output).toContain('CI=true');
    expect(output).not.toMatch(/DECOY|NO_COLOR/);
    expect((await run('read answer')).code).toBe(1);
    expect((await run('(exit 3) | cat')).code).toBe(3);
  });

  it('give readable output in order, with repository paths', async () => {
    const { run } = await project(FILES, { sandboxed });
    const printed = String.raw`printf '\033[31mred\033[0m\0\r\n1%%\r99%%\n'; echo err >&2; echo $PWD/a.txt:1 file://$PWD/a.txt $PWD $PWD-x`;
    expect((await run(printed)).output).toMatch(/^red\n99%\nerr\na\.txt:1 a\.txt \. \/.*-x\n$/);
  });

  it('end at their time limit', async () => {
    const { run } = await project(FILES, { sandboxed, settings: { commandTimeout: 0.1 } });
    expect(await run('sleep 1000')).toMatchObject({ timedOut: true, code: -1 });
  });

  it.each(['is stopped', 'ends'])('leave no worker when the command %s', async (how) => {
    const { port, seen } = await echoServer();
    const { workspaces, head } = await project(FILES, { sandboxed, settings: { services: [String(port)] } });
    const workspace = await workspaces.acquire(head, 'check');
    const stop = new AbortController();
    // The worker holds a lock, and a connection that tells when it has started.
    const worker = `${sandboxed ? 'setsid' : ''} flock held bash -c '${echoVia(port)}; touch ready; sleep 1000' &`;
    const rest = how === 'ends' ? 'until [ -e ready ]; do sleep 0.01; done' : 'sleep 1000';
    const running = workspace.run(`${worker} ${rest}`, { signal: stop.signal }).then(
      () => 'ends',
      (reason) => reason,
    );
    await vi.waitUntil(() => seen.all === 1, { timeout: 60_000 });
    if (how !== 'ends') stop.abort('is stopped');
    expect(await running).toBe(how);
    expect((await workspace.run('flock -w 60 held true')).code).toBe(0);
  });
});

it('keeps both ends of a flood, and caps its file', async () => {
  const { run } = await project(FILES);
  const { output, outputFile } = await run('echo first; yes 0123456789 | head -c 25000000; echo last');
  expect(output).toMatch(/^first\n[^]*\[24000011 bytes left out\][^]*last\n$/);
  expect(output.length).toBeLessThan(1_000_100);
  expect(statSync(outputFile).size).toBe(20_000_000);
});

it('shows toolchains under the home folder read-only, and nothing beside them', async () => {
  const HOME = scratch({
    '.nvm/v20/include/node/node.h': 'nvm\n',
    '.local/share/pipx/tool/pyvenv.cfg': 'pipx\n',
    '.local/share/keyring': 'DECOY',
    '.cargo/credentials.toml': 'DECOY',
    '.rustup/settings.toml': 'rustup\n',
  });
  program(HOME, '.nvm/v20/bin/one', 'cat ~/.nvm/v20/include/node/node.h');
  program(HOME, '.local/share/pipx/tool/bin/two', 'cat ~/.local/share/pipx/tool/pyvenv.cfg');
  program(HOME, '.local/bin/three', 'cat ~/.rustup/settings.toml');
  program(HOME, '.cargo/bin/four', 'echo cargo');
  symlinkSync(join(HOME, '.local/share/pipx/tool/bin/two'), join(HOME, '.local/bin/two'));
  const PATH = [
    HOME,
    ...['.nvm/v20', '.local', '.cargo'].map((path) => join(HOME, path, 'bin')),
    process.env.PATH,
  ];
  const { run } = await project(FILES, { env: { HOME, PATH: PATH.join(':') } });
  expect((await run('one; two; three; four; grep -r DECOY ~')).output).toBe('nvm\npipx\nrustup\ncargo\n');
  expect((await run('touch ~/.cargo/bin/four')).output).toContain('Read-only');
});

describe('services', () => {
  it('reach checks only, and only those that are named', async () => {
    const [named, other] = [await echoServer(), await echoServer()];
    const socket = join(scratch(), 'socket');
    await echoServer({ path: socket });
    const { run } = await project(FILES, { settings: { services: [String(named.port), socket] } });
    for (const attempt of [echoVia(named.port), echoViaSocket(socket)]) {
      expect((await run(attempt, 'check')).output.trim()).toBe('DECOY');
      expect((await run(attempt, 'work')).code).toBe(1);
    }
    expect((await run(echoVia(other.port))).code).toBe(1);
    expect(other.seen.all).toBe(0);
  });

  it('are used by one check at a time', async () => {
    const log = join(scratch(), 'log');
    const { run } = await project(FILES, { sandboxed: false, settings: { services: ['5432'] } });
    await Promise.all([1, 2, 3].map(() => run(`printf '(' >> ${log}; sleep 0.1; printf ')' >> ${log}`)));
    expect(read(log)).toBe('()()()');
  });
});

describe('the self-test', () => {
  it('passes, and leaves only its record', async () => {
    const env = cleanEnv();
    expect(await probeSandbox(env, env.REINS_HOME)).toMatchObject({ works: true, kind: 'bubblewrap' });
    expect(readdirSync(join(env.REINS_HOME, 'sandbox'))).toHaveLength(1);
  });

  it('says how to get bubblewrap', async () => {
    const remedy = expect.stringContaining('apt install bubblewrap');
    expect(await probeSandbox({ PATH: scratch() }, scratch())).toMatchObject({ works: false, remedy });
  });

  it.each([
    ['cannot start', 'echo "no namespaces" >&2; exit 1', 'no namespaces'],
    ['runs nothing', 'exit 0', 'nothing ran'],
    [
      'confines nothing',
      'until [ "$1" = --chdir ]; do shift; done; cd "$2"; shift 3; exec "$@"',
      'read a file',
    ],
  ])('stops all work when the sandbox %s', async (_, script, reason) => {
    const tools = scratch();
    program(tools, 'bwrap', script);
    const { run } = await project(FILES, { env: { PATH: `${tools}:${process.env.PATH}` } });
    await expect(run('true')).rejects.toThrow(reason);
  });
});

it('orders and quotes the rules for macOS', () => {
  const mounts = [{ source: '/data/a "b"', target: '/data/a "b"', access: 'write' }];
  const [, , profile] = seatbeltLine(['true'], {
    mounts,
    hidden: ['/data'],
    network: false,
    services: ['5432'],
  });
  expect(profile).toMatch(
    /\(deny [^\n]*"\/data"\)\)[^]*\(allow [^\n]*file-write\* \(subpath "\/data\/a \\"b\\""\)\)/,
  );
  expect(profile.match(/.*network.*/g)).toEqual(['(allow network-outbound (remote ip "localhost:5432"))']);
});

it("finds the login shell's PATH and proxy, whatever else the shell prints", async () => {
  const HOME = scratch({
    '.bash_profile': 'printf Welcome; export PATH="/my tools/bin:/usr/bin" https_proxy=p:1 OTHER=1',
  });
  const env = { HOME, PATH: '/usr/bin:/bin' };
  expect(await withLoginShell({ ...env, SHELL: '/bin/bash' })).toEqual({
    HOME,
    SHELL: '/bin/bash',
    PATH: '/my tools/bin:/usr/bin:/bin',
    https_proxy: 'p:1',
  });
  expect((await withLoginShell({ ...env, SHELL: '/missing' })).PATH).toBe(env.PATH);
});
