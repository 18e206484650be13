import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Grant } from '../../domain/trust';
import { visible } from '../format';
import { useStrings } from '../hooks';
import { Banner } from '../parts/states';
import { DialogForm } from './forms';
import { strings } from './strings';

/** Characters that hide or reorder text would let a command pass for another. */
const spelledOut = (text: string): string =>
  text
    .split('\n')
    .map((line) => visible(line, true))
    .join('\n');

export function TrustForm({ grants, answer }: { grants: Grant[]; answer: (yes?: true) => void }): VNode {
  const text = useStrings(strings);
  const [understood, setUnderstood] = useState(false);
  const unconfined = grants.some(({ kind }) => kind === 'no_sandbox');
  return (
    <DialogForm
      description={text.trustIntro}
      submit={text.trust}
      disabled={unconfined && !understood}
      onSubmit={() => answer(true)}
      onCancel={() => answer()}
    >
      <ul class="reins-stack">
        {grants.map((grant) => (
          <li class="reins-grant">
            <p>{text.grant[grant.kind]}</p>
            <p class="reins-code">{spelledOut(grant.text)}</p>
          </li>
        ))}
      </ul>
      <p class="reins-muted">{text.trustOutro}</p>
      {unconfined && (
        <Banner tone="warning" icon="shield-off">
          {text.noSandbox}
        </Banner>
      )}
      {unconfined && (
        <label>
          <input type="checkbox" onChange={(event) => setUnderstood(event.currentTarget.checked)} />{' '}
          {text.unconfined}
        </label>
      )}
    </DialogForm>
  );
}
