import type { Plugin, Vault } from 'obsidian';
import { withColourGroups } from '../../ui/graph/colour-groups';
import { strings } from '../../ui/graph/strings';
import type { NoteStore } from '../../vault/store';
import type { Settings } from '../../domain/settings';
import { addInProject } from '../commands';
import type { Projects } from '../projects';
import { appLanguage } from '../strings';

/** Gives what to tell the user. */
async function colourGraph(
  { adapter, configDir }: Vault,
  store: NoteStore,
  settings: Settings,
): Promise<string> {
  const text = strings[appLanguage()];
  const path = `${configDir}/graph.json`;
  const before = (await adapter.stat(path)) ? await adapter.read(path) : '{}';
  const after = withColourGroups(before, store.vaultPath, settings);
  if (after === undefined) return text.coloursUnreadable(path);
  if (after === before) return text.coloursPresent;
  await adapter.write(path, after);
  return text.coloursAdded;
}

/** Obsidian has no API for its graph's colours, so they are merged into its file, and only when asked. */
export function addGraphColours(plugin: Plugin, projects: Projects): void {
  addInProject(plugin, projects, 'colour-graph', strings[appLanguage()].coloursCommand, (project) =>
    project.attempt(async ({ vault }) => {
      const settings = await vault.settings();
      project.host.notify(await colourGraph(plugin.app.vault, vault.store, settings));
    }),
  );
}
