import type { App } from 'obsidian';
import { delimiter } from 'pathe';
import * as z from 'zod';
import type { Endpoint, Provider } from '../domain/model';
import { withLoginShell } from '../system/login-shell';
import { type Environment, processEnvironment } from '../system/machine';
import { proxiesIn } from '../system/proxy';
import type { Device } from '../ui/setup/device';

const STORAGE_KEY = 'reins-device';

const storedSchema = z.record(z.string(), z.string()).catch({});

/** A `key` setting holds the id of a secret, never the secret. */
export type DeviceKey = 'path' | `${Provider}.key` | `${Provider}.baseUrl`;

/** The plugin's settings. They stay in local storage: data.json syncs, so a stranger could redirect a key. */
export class DeviceSettings implements Device {
  private login: Promise<Environment> | undefined;
  /** Known before any engine opens. */
  private proxies: Environment = {};

  constructor(private readonly app: App) {}

  get(key: DeviceKey): string | undefined {
    return this.stored()[key] || undefined;
  }

  set(key: DeviceKey, value: string): void {
    this.app.saveLocalStorage(STORAGE_KEY, { ...this.stored(), [key]: value.trim() });
  }

  endpoint(provider: Provider): Endpoint {
    const secret = this.get(`${provider}.key`);
    const key = secret && this.app.secretStorage.getSecret(secret)?.trim();
    return { baseUrl: this.get(`${provider}.baseUrl`), key: key || undefined, proxies: this.proxies };
  }

  saveEndpoint(provider: Provider, { baseUrl, key }: Endpoint): void {
    this.set(`${provider}.baseUrl`, baseUrl ?? '');
    if (!key || key === this.endpoint(provider).key) return;
    this.app.secretStorage.setSecret(`reins-${provider}`, key);
    this.set(`${provider}.key`, `reins-${provider}`);
  }

  async environment(): Promise<Environment> {
    const env = await (this.login ??= withLoginShell(processEnvironment()));
    this.proxies = proxiesIn(env);
    const extra = this.get('path');
    // Windows spells it `Path`.
    const name = Object.keys(env).find((key) => key.toUpperCase() === 'PATH') ?? 'PATH';
    return extra ? { ...env, [name]: `${extra}${delimiter}${env[name] ?? ''}` } : env;
  }

  private stored(): Record<string, string> {
    return storedSchema.parse(this.app.loadLocalStorage(STORAGE_KEY));
  }
}
