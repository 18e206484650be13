import { describe, expect, test } from 'vitest';
import { UserError } from '../../src/domain/errors';
import { assumedProfile, learnProfile, listModels } from '../../src/models/catalog';
import { priceUsage } from '../../src/models/prices';
import { endpointFromEnv, needsKey, parseModel } from '../../src/models/providers';
import { modelServer, reply } from '../support/model-server';
import { ALL, rawServer } from './support';

describe('providers', () => {
  test('a model id may hold slashes', () => {
    expect(parseModel(' OpenRouter/meta/llama:free ')).toEqual({
      provider: 'openrouter',
      id: 'meta/llama:free',
    });
  });

  test.each(['', 'gpt-5', 'openai/', 'opnai/gpt-5'])('"%s" is refused', (model) => {
    expect(() => parseModel(model)).toThrow(UserError);
  });

  test("an endpoint comes from its own provider's variables", () => {
    const env = { OPENAI_API_KEY: ' k\n', OPENAI_BASE_URL: '' };
    expect(endpointFromEnv('openai', env)).toEqual({ key: 'k', proxies: {} });
    expect(endpointFromEnv('local', env)).toEqual({ proxies: {} });
    expect(ALL.filter((provider) => !needsKey(provider))).toEqual(['local', 'ollama']);
  });
});

describe('profiles', () => {
  test.each(ALL)('%s lists its models', async (provider) => {
    const server = await modelServer([]);
    expect(await listModels(provider, server.endpoint(provider))).toEqual(['scripted']);
  });

  test.each([
    ['anthropic', true],
    ['openrouter', false],
    ['ollama', false],
    ['ollama', true],
    ['local', false],
    ['local', true],
  ])('%s tells its window, and that toolCalls is %s', async (provider, toolCalls) => {
    const server = await modelServer([], { window: 8192, toolCalls });
    const profile = await learnProfile(`${provider}/scripted`, server.endpoint(provider));
    expect(profile).toEqual({ window: 8192, maxOutput: 2048, toolCalls });
    expect(server.requests).toEqual([]);
  });

  test.each(['anthropic', 'openai'])('a local server behind %s tells the same', async (provider) => {
    const server = await modelServer([], { window: 4096, toolCalls: false });
    const profile = await learnProfile(`${provider}/scripted`, server.endpoint('local'));
    expect(profile).toEqual({ window: 4096, maxOutput: 1024, toolCalls: false });
  });

  test.each([
    ['only talks, in the shape of a call', [{ text: '<tool_call>ping' }], {}, false],
    ['calls the tool', [reply({ name: 'ping', input: {} })], {}, true],
    ['only talks', [{ text: 'Pong' }], {}, false],
    ['rejects tools', [], { toolCalls: false }, false],
  ])('a server that tells nothing is probed: it %s', async (_, script, options, toolCalls) => {
    const server = await modelServer(script, options);
    const profile = await learnProfile('local/scripted', server.endpoint('deepseek'));
    expect(profile).toEqual({ ...assumedProfile('local/scripted'), toolCalls });
  });

  test('a gateway with no catalogue gets the assumed profile', async () => {
    const endpoint = await rawServer((_, response) => response.writeHead(404).end());
    expect(await learnProfile('anthropic/m', endpoint)).toEqual(assumedProfile('anthropic/m'));
    await expect(learnProfile('ollama/m', endpoint)).rejects.toThrow('Ollama has no model m');
  });

  test('a provider that cannot be asked gives no guess', async () => {
    const server = await modelServer([]);
    const endpoint = { ...server.endpoint('anthropic'), key: 'a-wrong-dummy-key' };
    await expect(learnProfile('anthropic/m', endpoint)).rejects.toThrow(UserError);
    await expect(listModels('anthropic', endpoint)).rejects.toThrow('did not accept the key');
  });
});

describe('prices', () => {
  const usage = { input: 100_000, cacheRead: 50_000, cacheWrite: 40_000, output: 10_000 };
  const own = { 'local/paid': { input: 1, output: 2 } };

  test.each([
    ['anthropic/claude-sonnet-5-5', {}, 0.02 + 0.01 + 0.1 + 0.1, false],
    ['anthropic/claude-sonnet-5-5-20260901', {}, 0.23, false],
    ['anthropic/claude-sonnet-5-5', { estimated: true }, 0.23, true],
    ['anthropic/claude-haiku-5-5', { input: 200_000 }, 5 * (0.011 + 0.0005 + 0.005 + 0.005), true],
    ['openai/unheard-of', {}, 0.1 + 0.05 + 0.5 + 0.5, true],
    ['openai/gpt-6-sol', {}, 0.02 + 0.01 + 0.1 + 0.1, false],
    ['deepseek/deepseek-flash', {}, 0.003 + 0.0003 + 0.015 + 0.012, true],
    ['openrouter/any', { cost: 0.5 }, 0.5, false],
    ['ollama/any', {}, 0, false],
    ['local/paid', {}, 0.01 + 0.05 + 0.05 + 0.02, false],
  ])('%s with %j costs %f', (model, more, cost, estimated) => {
    expect(priceUsage(model, { ...usage, ...more }, own)).toMatchObject({
      cached: 50_000,
      cost: expect.closeTo(cost, 6),
      estimated,
    });
  });
});
