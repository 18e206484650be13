import { dirname, join, resolve } from 'pathe';
import type { Initialised } from '../../jobs/setup/init';
import type { Workflow } from '../../jobs/team/workflow';
import { exists, makeFolder } from '../../system/files';
import { terminal } from '../../system/terminal';
import type { NoteStore } from '../../vault/store';
import type { CommandSpec } from '../command';
import { plainLine, shellWord } from '../text';

interface Options {
  repo?: string;
  model?: string;
  plugin?: boolean;
  ci?: boolean;
}

/** The project's own folder may not be there yet. */
async function nearestFolder(path: string): Promise<string> {
  return (await exists(path)) || dirname(path) === path ? path : nearestFolder(dirname(path));
}

async function create(
  store: NoteStore,
  { repo, model, plugin, ci }: Options,
): Promise<Initialised | undefined> {
  const { initProject, isProject } = await import('../../jobs/setup/init');
  const onlyExtras = (plugin ?? ci) && repo === undefined && model === undefined && (await isProject(store));
  if (onlyExtras) return undefined;
  const result = await initProject(store, {
    repo: repo === undefined ? await nearestFolder(store.root) : resolve(terminal.folder, repo),
    model,
  });
  await makeFolder(join(store.root, 'tasks'));
  return result;
}

/** Reads the release at once, so that one which is not whole leaves nothing behind, not even the project. */
async function installerFor(store: NoteStore): Promise<() => Promise<string>> {
  const { installPlugin, readRelease } = await import('../../jobs/setup/install-plugin');
  const release = await readRelease(join(dirname(terminal.pathOf(import.meta.url)), '../plugin'));
  return () => installPlugin(store, release);
}

function nextSteps(
  { commands }: Initialised,
  vault: string | undefined,
  model: string | undefined,
): string[] {
  const reins = vault === undefined ? 'reins' : `reins --vault ${shellWord(vault)}`;
  const steps = [
    model ? [] : 'Set `model: provider/model-id` in REINS.md.',
    commands.test_cmd ? [] : 'No tests were found. Set `test_cmd` in REINS.md once there are some.',
    `\`${reins} trust\` approves the project on this device.`,
    `\`${reins} doctor\` tries the commands and the model.`,
    `Write tasks/NAME.md, and \`${reins} run NAME\`.`,
  ];
  return steps.flat().map((step, index) => `  ${index + 1}. ${step}`);
}

function workflowLines({ path, secrets, joinedTeam }: Workflow): string[] {
  return [
    plainLine(
      `Wrote ${path}.${joinedTeam ? ' Added `remote: origin` to REINS.md, so that runners claim tasks.' : ''}`,
    ),
    `  On GitHub, add the variable REINS_PACKAGE (where the Reins tarball is) and the secrets ${secrets.join(', ')}.`,
  ];
}

export const init: CommandSpec<Options> = {
  usage: 'init',
  description: "create a project here, detecting the repository's commands",
  options: (command) =>
    command
      .option('--repo <dir>', 'the repository (default: the one that holds the project)')
      .option('--model <provider/id>', 'the model to use')
      .option('--plugin', 'install or update the Obsidian plugin in the vault, also for an existing project')
      .option(
        '--ci',
        'write a GitHub Actions workflow that runs the ready tasks, also for an existing project',
      ),
  async run({ vault, engine }, options) {
    const { diskStore } = await import('../../vault/disk-store');
    const store = await diskStore(resolve(terminal.folder, vault ?? '.'));
    const install = options.plugin ? await installerFor(store) : undefined;
    const result = await create(store, options);
    const plugin = await install?.();
    const workflow = options.ci ? await (await engine()).writeWorkflow() : undefined;
    const lines = [
      result ? plainLine(`Created ${result.created.join(', ')} in ${store.root}.`) : [],
      Object.entries(result?.commands ?? {}).map(([key, command]) => `  ${key}: ${plainLine(command)}`),
      plugin
        ? plainLine(`Installed the plugin in ${plugin}. Turn it on under Settings, Community plugins.`)
        : [],
      workflow ? workflowLines(workflow) : [],
      result ? ['Next:', ...nextSteps(result, vault, options.model)] : [],
    ];
    return { json: { folder: store.root, ...result, plugin, workflow }, text: lines.flat().join('\n') };
  },
};
