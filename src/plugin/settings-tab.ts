import { type Plugin, PluginSettingTab, type SettingDefinitionItem } from 'obsidian';
import { PROVIDERS } from '../domain/model';
import { isBaseUrl, PROVIDER_NAMES } from '../ui/setup/device';
import { strings as setup } from '../ui/setup/strings';
import type { DeviceKey, DeviceSettings } from './device';
import { appLanguage, words } from './strings';

export class SettingsTab extends PluginSettingTab {
  constructor(
    plugin: Plugin,
    private readonly device: DeviceSettings,
  ) {
    super(plugin.app, plugin);
  }

  override getSettingDefinitions(): SettingDefinitionItem<DeviceKey>[] {
    const text = words();
    const { badUrl } = setup[appLanguage()];
    const providers = PROVIDERS.filter((provider) => provider !== 'agent');
    const validate = (url: string): string | undefined => (isBaseUrl(url) ? undefined : badUrl);
    return [
      { name: text.whereTitle, desc: text.whereDescription },
      {
        type: 'group',
        heading: text.keys,
        items: providers.map((provider) => ({
          name: text.keyOf(PROVIDER_NAMES[provider]),
          control: { type: 'secret', key: `${provider}.key` },
        })),
      },
      {
        type: 'group',
        heading: text.baseUrls,
        items: providers.map((provider) => ({
          name: text.baseUrlOf(PROVIDER_NAMES[provider]),
          control: { type: 'text', key: `${provider}.baseUrl`, placeholder: text.standard, validate },
        })),
      },
      {
        type: 'group',
        heading: text.programs,
        items: [{ name: text.path, desc: text.pathDescription, control: { type: 'text', key: 'path' } }],
      },
    ];
  }

  override getControlValue(key: DeviceKey): string {
    return this.device.get(key) ?? '';
  }

  override setControlValue(key: DeviceKey, value: string | null): void {
    this.device.set(key, value ?? '');
  }
}
