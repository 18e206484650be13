import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { parse } from 'smol-toml';
import { describe, expect, it } from 'vitest';
import { UserError } from '../../src/domain/errors';
import { requirementOf } from '../../src/repo/workspaces/dependencies/managers';
import { addToPyproject, addToRequirements } from '../../src/repo/workspaces/dependencies/requirements';
import { commit, git, read, scratch, writeFiles } from '../support/scratch';
import { project } from './project';
import { registry } from './registry';

/** Puts a bubblewrap that is too old for overlays in front of the real one. */
function withoutOverlays() {
  const real = execFileSync('sh', ['-c', 'command -v bwrap'], { encoding: 'utf8' }).trim();
  const tools = scratch({
    bwrap: `#!/bin/sh\ncase "$*" in *--overlay-src*) exit 1;; esac\nexec ${real} "$@"`,
  });
  chmodSync(join(tools, 'bwrap'), 0o755);
  return { env: { PATH: `${tools}:${process.env.PATH}` } };
}

describe.each([
  ['with overlays', () => ({})],
  ['without overlays', withoutOverlays],
  ['without a sandbox', () => ({ sandboxed: false })],
])('%s', (_, mode) => {
  it("a monorepo runs its own code, and nobody alters the user's install or a check's", async () => {
    const files = {
      'packages/a/index.js': 'module.exports = "old"',
      'packages/b/test.js': 'console.log(require("a"), require("linked"), require("dep"))',
    };
    const untracked = { 'packages/b/node_modules/dep/index.js': 'module.exports = "dep"' };
    const { root, run, change, changed } = await project(files, { ...mode(), untracked });
    mkdirSync(join(root, 'node_modules'));
    symlinkSync('../packages/a', join(root, 'node_modules/a'));
    symlinkSync(join(root, 'packages/a'), join(root, 'node_modules/linked'));
    const spoil = 'echo spoilt > packages/b/node_modules/dep/index.js && touch node_modules/dep.js';
    const edited = await change(`sed -i s/old/new/ packages/a/index.js; ${spoil}`);
    expect(changed(edited)).toEqual(['M packages/a/index.js']);
    expect((await run(spoil)).code).toBe(0);
    expect((await run('node packages/b/test.js; ls node_modules', 'check', edited)).output).toBe(
      'new new dep\na\nlinked\n',
    );
    expect(read(root, 'packages/b/node_modules/dep/index.js')).toBe('module.exports = "dep"');
  });

  it('an editable install imports the workspace', async () => {
    const files = {
      'src/app/__init__.py': 'from ._version import v\nname = "old"',
      '.gitignore': '.venv\n_version.py',
    };
    const { root, run, change } = await project(files, {
      ...mode(),
      untracked: { 'src/app/_version.py': 'v = 7' },
    });
    execFileSync('python3', ['-m', 'venv', '--without-pip', '.venv'], { cwd: root });
    const [python] = readdirSync(join(root, '.venv/lib'));
    writeFiles(root, {
      [`.venv/lib/${python}/site-packages/app.pth`]: join(root, 'src'),
      '.venv/bin/tool': `#!${root}/.venv/bin/python\nimport app; print(app.name, app.v)`,
    });
    chmodSync(join(root, '.venv/bin/tool'), 0o755);
    const edited = await change('sed -i s/old/new/ src/app/__init__.py');
    expect((await run('tool', 'check', edited)).output).toBe('new 7\n');
  });

  it('setup_cmd runs once for each set of landed manifests, and its builds are not reused', async () => {
    const setup =
      'mkdir node_modules dist; echo $$ $(date +%N) > node_modules/id; cp code generated; touch dist/x';
    const files = { 'package.json': '{}', 'setup.sh': setup, code: 'first' };
    const { root, run, change, workspaces, head } = await project(files, {
      ...mode(),
      settings: { setupCmd: 'sh setup.sh' },
    });
    const idAt = async (at) => (await run('cat node_modules/id', 'check', at)).output;
    const [id, same] = await Promise.all([idAt(head), idAt(head)]);
    expect([same, await idAt(commit(root, { code: 'second' }))]).toEqual([id, id]);
    expect(await idAt(await change('echo "exit 1" > setup.sh; echo "[]" > package.json'))).toBe(id);
    expect((await run('ls')).output).toBe('code\ngenerated\nnode_modules\npackage.json\nsetup.sh\n');
    const next = commit(root, { 'package.json': '{ }' });
    expect(await idAt(next)).not.toBe(id);
    expect(await workspaces.dependencyKey(next)).not.toBe(await workspaces.dependencyKey(head));
    expect(existsSync(join(root, 'node_modules'))).toBe(false);
  });
});

it('a failed setup_cmd gives its cause and leaves nothing', async () => {
  const { run, folder } = await project({ a: '' }, { settings: { setupCmd: 'echo no such package; false' } });
  await expect(run('true')).rejects.toThrow('`setup_cmd` failed:\nno such package');
  expect(readdirSync(join(folder, 'installs'))).toEqual([]);
});

it('a link that setup_cmd leaves brings nothing into view', async () => {
  const setupCmd = `ln -s ${scratch({ secret: 'DECOY' })} node_modules`;
  const { run } = await project({ a: '' }, { settings: { setupCmd } });
  expect((await run('ls')).output).toBe('a\n');
});

it("setup_cmd installs into a venv of its own, never into the user's active one", async () => {
  const active = scratch({ 'bin/pip': '#!/bin/sh\ntouch "$0.used"' });
  chmodSync(join(active, 'bin/pip'), 0o755);
  const env = { VIRTUAL_ENV: active, PATH: `${active}/bin:${process.env.PATH}` };
  const settings = { setupCmd: 'pip install --help' };
  const { run } = await project({ a: '' }, { env, settings, sandboxed: false });
  expect((await run('command -v pip')).output).toBe('.venv/bin/pip\n');
  expect(readdirSync(join(active, 'bin'))).toEqual(['pip']);
});

it('prunes installs that no workspace has', async () => {
  const { run, settings, workspaces, folder } = await project({ a: '' });
  for (const n of [1, 2, 3, 4, 5]) {
    settings.setupCmd = `mkdir made; echo ${n} > made/n`;
    await run('true');
  }
  await workspaces.prune();
  expect(readdirSync(join(folder, 'installs'))).toHaveLength(3);
});

it("the key changes with the user's install", async () => {
  const { workspaces, head, root } = await project({ a: '' }, { untracked: { 'node_modules/x': '' } });
  const key = await workspaces.dependencyKey(head);
  writeFiles(root, { 'notes.txt': '' });
  expect(await workspaces.dependencyKey(head)).toBe(key);
  writeFiles(root, { 'node_modules/.package-lock.json': '{}' });
  expect(await workspaces.dependencyKey(head)).not.toBe(key);
});

describe('compile caches', () => {
  it.each([
    ['go.mod', 'GOCACHE'],
    ['Cargo.toml', 'CARGO_TARGET_DIR'],
  ])("%s: checks keep theirs, apart from the model's and from hidden tests", async (manifest, variable) => {
    const { run, workspaces, head } = await project({ [manifest]: '' });
    await run(`touch $${variable}/work`, 'work');
    await run(`touch $${variable}/check`);
    const hidden = await workspaces.use(head, 'check', (ws) =>
      ws.run(`touch $${variable}/hidden`, { secret: true }),
    );
    expect([hidden.code, (await run(`ls $${variable}`)).output]).toEqual([0, 'check\n']);
  });

  it('Rust builds each commit, not what the cache last held', async () => {
    const { run, change } = await project({
      'Cargo.toml': '[package]\nname = "app"\nversion = "0.1.0"\nedition = "2024"',
      'src/main.rs': 'fn main() { print!("old") }',
    });
    const edited = await change('sed -i s/old/new/ src/main.rs');
    expect((await run('cargo run -q', 'check', edited)).output).toBe('new');
    expect((await run('cargo run -q')).output).toBe('old');
  });
});

describe('addPackages', () => {
  const FILES = { 'package.json': '{ "name": "app" }\n', 'package-lock.json': '{ "lockfileVersion": 3 }' };

  async function npmProject() {
    const made = await project(FILES);
    writeFiles(made.env.HOME, { '.npmrc': `registry=${await registry()}` });
    return made;
  }

  it('declares and installs a package, scripts off, for every commit that has it', async () => {
    const { workspaces, repo, head, root, run, change, changed } = await npmProject();
    const tree = await workspaces.addPackages(head, [{ name: 'tiny', range: '^1' }]);
    const base = await repo.commitTree(tree, [head], 'Add');
    expect(changed(base)).toEqual(['M package-lock.json', 'M package.json']);
    const USE = 'node -p "require(\'tiny\').n"; ls node_modules/tiny';
    const dependent = await change('sed -i s/app/renamed/ package.json', base);
    expect((await run(USE, 'check', dependent)).output).toBe('12\nindex.js\npackage.json\n');
    const broken = await change('echo broken >> package.json', base);
    expect((await run('ls node_modules', 'work', broken)).output).toBe('tiny\n');
    expect((await run('ls node_modules')).code).not.toBe(0);
    git(root, 'merge', '--quiet', base);
    expect((await run(USE, 'check', base)).output).toBe('12\nindex.js\npackage.json\n');
    expect(existsSync(join(root, 'node_modules'))).toBe(false);
    writeFiles(root, { 'node_modules/.package-lock.json': '', 'node_modules/users': '' });
    expect((await run('ls node_modules', 'check', base)).output).toBe('users\n');
  });

  it.each([
    [{ name: 'absent' }, /absent could not be added[^]*404/],
    [{ name: 'tiny', range: '^2' }, /tiny@\^2 could not be added[^]*No matching version/],
    [{ name: '--global' }, /not the name of a package/],
    [{ name: 'some.one/repository' }, /not the name of a package/],
    [{ name: 'tiny', range: 'file:../x' }, /not the name of a package/],
    [{ name: "x'; touch y" }, /not the name of a package/],
  ])('refuses %o', async (request, cause) => {
    const { workspaces, head } = await npmProject();
    const error = await workspaces.addPackages(head, [request]).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(UserError);
    expect(error.message).toMatch(cause);
  });
});

describe('declaring for pip', () => {
  it.each([
    [undefined, 'six'],
    ['1.2', 'six==1.2'],
    ['^1.2', 'six>=1.2,<2'],
    ['^0.4.1', 'six>=0.4.1,<0.5'],
    ['>=1,<3', 'six>=1,<3'],
  ])('reads the range %s', (range, expected) => expect(requirementOf({ name: 'six', range })).toBe(expected));

  it('edits requirements.txt in place', () => {
    expect(addToRequirements('a\r\n# six\r\n', 'six==2')).toBe('a\r\n# six\r\nsix==2\r\n');
    expect(addToRequirements('Six==1\nsixty', 'six==2')).toBe('six==2\nsixty\n');
  });

  it('adds to any layout of pyproject.toml, and changes nothing else', async () => {
    const items = fc.subarray(['"a[x]>=1"', '\'b; python_version < "3"\'', '"six==1"']);
    const list = fc
      .tuple(items, fc.constantFrom('', '\n  ', ' # "six" ]\n  '))
      .map(([all, gap]) => `dependencies = [${gap}${all.join(`,${gap}`)}]\n`);
    const other = fc.constantFrom('', '[tool.x]\ndependencies = ["z"]\n');
    const property = fc.property(other, fc.option(list, { nil: '' }), fc.boolean(), (table, own, first) => {
      const text = `${first ? table : ''}[project]\nname = "app"\n${own}${first ? '' : table}`;
      const [before, after] = [text, addToPyproject(text, 'six==2')].map((toml) => parse(toml));
      const kept = (before.project.dependencies ?? []).filter((item) => item !== 'six==1');
      expect(after.project.dependencies.toSorted()).toEqual([...kept, 'six==2']);
      expect(after.tool).toEqual(before.tool);
    });
    await fc.assert(property, { seed: 1 });
  });
});
