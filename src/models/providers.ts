import { UserError } from '../domain/errors';
import { type Endpoint, type Provider, PROVIDERS } from '../domain/model';
import type { Environment } from '../system/machine';
import { proxiesIn } from '../system/proxy';

/** `local` has none: code must not go to whatever happens to listen on a common port. */
export const DEFAULT_BASE_URLS: Partial<Record<Provider, string>> = {
  anthropic: 'https://api.anthropic.com',
  openai: 'https://api.openai.com/v1',
  deepseek: 'https://api.deepseek.com',
  openrouter: 'https://openrouter.ai/api/v1',
  gemini: 'https://generativelanguage.googleapis.com/v1beta/openai',
  ollama: 'http://127.0.0.1:11434/v1',
};

export function parseModel(model: string): { provider: Provider; id: string } {
  const [name = '', ...rest] = model.split('/');
  const provider = PROVIDERS.find((known) => known === name.trim().toLowerCase());
  const id = rest.join('/').trim();
  if (provider && id) return { provider, id };
  throw new UserError(
    `"${model}" does not name a provider and a model.`,
    `Write it as provider/model-id, such as anthropic/claude-sonnet-5-6. The providers are ${PROVIDERS.join(', ')}.`,
  );
}

/** Whether the user's own machine serves the model. */
export const isLocal = (provider: Provider): boolean => provider === 'ollama' || provider === 'local';

export const needsKey = (provider: Provider): boolean => !isLocal(provider) && provider !== 'agent';

export function endpointFromEnv(provider: Provider, env: Environment): Endpoint {
  const read = (suffix: string): string | undefined =>
    env[`${provider.toUpperCase()}_${suffix}`]?.trim() || undefined;
  return { baseUrl: read('BASE_URL'), key: read('API_KEY'), proxies: proxiesIn(env) };
}
