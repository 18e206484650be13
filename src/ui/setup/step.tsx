import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { explain } from '../../domain/errors';
import { classes } from '../format';
import { useStrings } from '../hooks';
import { Icon } from '../parts/icon';
import { Message } from '../parts/message';
import { Banner } from '../parts/states';
import { strings } from './strings';

export function Step(props: {
  index: number;
  heading: string;
  intro: string;
  children: ComponentChildren;
}): VNode {
  const { index, heading, intro, children } = props;
  return (
    <div class="reins-page reins-setup">
      <ol class="reins-steps">
        {useStrings(strings).steps.map((name, at) => (
          <li class={classes(at < index && 'is-done')} aria-current={at === index ? 'step' : undefined}>
            <span class="reins-step-number">{at < index ? <Icon name="check" /> : at + 1}</span>
            {name}
          </li>
        ))}
      </ol>
      <div class="reins-stack">
        <h2>{heading}</h2>
        <p class="reins-muted">{intro}</p>
      </div>
      {children}
    </div>
  );
}

interface FieldProps {
  label: string;
  value: string;
  onInput: (value: string) => void;
  secret?: boolean;
  placeholder?: string;
  /** The id of a list of suggestions. */
  list?: string;
}

export function Field({ label, onInput, secret, list, ...input }: FieldProps): VNode {
  const kind = secret ? ({ type: 'password' } as const) : ({ type: 'text', list } as const);
  return (
    <label class="reins-field">
      {label}
      <input
        {...kind}
        {...input}
        spellcheck={false}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
    </label>
  );
}

/** Gives the banner for the last failure, and a wrapper for actions that may fail. */
export function useFailure(): [VNode | undefined, (action: () => Promise<unknown>) => () => Promise<void>] {
  const [failure, setFailure] = useState<string>();
  const guarded = (action: () => Promise<unknown>) => async (): Promise<void> => {
    setFailure(undefined);
    await action().catch((error: unknown) => setFailure(explain(error)));
  };
  const banner = (
    <div role="alert">
      <Banner tone="danger" icon="triangle-alert">
        <Message text={failure ?? ''} />
      </Banner>
    </div>
  );
  return [failure === undefined ? undefined : banner, guarded];
}
