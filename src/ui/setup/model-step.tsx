import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { UserError } from '../../domain/errors';
import { type Endpoint, type Provider, PROVIDERS } from '../../domain/model';
import { DEFAULT_BASE_URLS, needsKey } from '../../models/providers';
import { Checklist, useDoctor } from '../doctor/checklist';
import { useBoard, useEngine, useProject, useStrings, useUniqueId } from '../hooks';
import { Button } from '../parts/button';
import { common } from '../strings';
import { type Device, isBaseUrl, PROVIDER_NAMES } from './device';
import { Field, Step, useFailure } from './step';
import { strings } from './strings';

interface Choice extends Endpoint {
  provider: Provider;
  id: string;
  listed?: string[];
}

/** A key or an address typed for one provider never carries over to another. */
function choiceOf(device: Device, model = ''): Choice {
  const [name, ...id] = model.split('/');
  const provider = PROVIDERS.find((known) => known === name) ?? 'anthropic';
  return { provider, id: id.join('/'), ...device.endpoint(provider) };
}

function ProviderFields(props: {
  device: Device;
  choice: Choice;
  setChoice: (choice: Choice) => void;
}): VNode {
  const { device, choice, setChoice } = props;
  const { provider, key = '', baseUrl = '' } = choice;
  const text = useStrings(strings);
  return (
    <>
      <label class="reins-field">
        {text.provider}
        <select
          class="dropdown"
          value={provider}
          onChange={(event) => setChoice(choiceOf(device, event.currentTarget.value))}
        >
          {PROVIDERS.map((name) => (
            <option value={name}>{PROVIDER_NAMES[name]}</option>
          ))}
        </select>
      </label>
      {(needsKey(provider) || provider === 'local') && (
        <Field
          secret
          label={text.key}
          value={key}
          onInput={(typed) => setChoice({ ...choice, key: typed.trim() })}
        />
      )}
      {provider !== 'agent' && (
        <Field
          label={text.baseUrl}
          placeholder={DEFAULT_BASE_URLS[provider]}
          value={baseUrl}
          onInput={(typed) => setChoice({ ...choice, baseUrl: typed.trim() })}
        />
      )}
    </>
  );
}

export function ModelStep({ device, next }: { device: Device; next: () => void }): VNode {
  const words = useStrings(common);
  const text = useStrings(strings);
  const [project, engine, { settings }] = [useProject(), useEngine(), useBoard().project];
  const [choice, setChoice] = useState(() => choiceOf(device, settings.model));
  const [failure, guarded] = useFailure();
  const [doctor, list] = [useDoctor(), useUniqueId()];
  const { provider, id, listed } = choice;

  const saveEndpoint = (): void => {
    if (!isBaseUrl(choice.baseUrl ?? '')) throw new UserError(text.badUrl, '');
    device.saveEndpoint(provider, choice);
  };
  const listAll = guarded(async () => {
    saveEndpoint();
    const { listModels } = await import('../../models/catalog');
    const ids =
      provider === 'agent' ? await engine.agents() : await listModels(provider, device.endpoint(provider));
    const [only = ''] = ids.length === 1 ? ids : [];
    setChoice((now) => (now.provider === provider ? { ...now, id: now.id || only, listed: ids } : now));
  });
  const saveAnd = (then: () => unknown): (() => Promise<void>) =>
    guarded(async () => {
      saveEndpoint();
      await engine.vault.setSettings({ model: `${provider}/${id.trim()}` });
      await project.refresh();
      await then();
    });
  const chosen = id.trim() !== '';
  const tested = doctor.checkups.length > 0 && doctor.checkups.every(({ state }) => state !== 'failed');
  return (
    <Step index={1} heading={words.chooseModel} intro={text.modelIntro}>
      <ProviderFields {...{ device, choice, setChoice }} />
      <div class="reins-stack">
        <div class="reins-row reins-field-row">
          <Field
            label={text.model}
            list={list}
            value={id}
            onInput={(typed) => setChoice({ ...choice, id: typed })}
          />
          <Button label={text.listModels} onClick={listAll} />
        </div>
        <datalist id={list}>
          {listed?.map((model) => (
            <option value={model} />
          ))}
        </datalist>
        {listed && (
          <p class="reins-muted" role="status">
            {text.listed(listed.length)}
          </p>
        )}
      </div>
      {failure}
      <div class="reins-row">
        <Button
          kind={tested ? undefined : 'primary'}
          label={text.test}
          disabled={!chosen}
          onClick={saveAnd(doctor.check)}
        />
        <Button
          kind={tested ? 'primary' : undefined}
          label={chosen ? words.goOn : text.skip}
          onClick={chosen ? saveAnd(next) : next}
        />
      </div>
      <Checklist {...doctor} />
    </Step>
  );
}
