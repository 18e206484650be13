import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Card } from '../../domain/board';
import { isUnderWay } from '../../state/run-phases';
import { useProject, useStrings } from '../hooks';
import { Button } from '../parts/button';
import { isSendKey } from '../parts/keys';
import { strings } from './strings';

function purposeOf({ run, actions }: Card): 'remark' | 'answer' | 'hint' | 'redo' | undefined {
  if (isUnderWay(run)) return run?.kind === 'task' ? 'remark' : undefined;
  if (!actions.includes('retry')) return undefined;
  if (run?.halt?.cause === 'pause') return 'redo';
  return run?.halt?.cause === 'question' ? 'answer' : 'hint';
}

/** What is typed stays until the engine has taken it, also when the run ends meanwhile. */
export function Composer({ card }: { card: Card }): VNode | null {
  const project = useProject();
  const { composer } = useStrings(strings);
  const [typed, setTyped] = useState('');
  const [sending, setSending] = useState(false);
  const purpose = purposeOf(card) ?? (typed === '' ? undefined : 'hint');
  if (!purpose) return null;
  const { label, send: sendLabel } = composer[purpose];
  const disabled = sending || typed.trim() === '';
  const send = async (): Promise<void> => {
    setSending(true);
    const command = purpose === 'remark' ? 'remark' : 'retry';
    const taken = await project.attempt((engine) => engine[command](card.task.id, typed.trim()));
    if (taken) setTyped((now) => (now.startsWith(typed) ? now.slice(typed.length) : now));
    setSending(false);
  };
  return (
    <div class="reins-composer">
      <textarea
        aria-label={label}
        placeholder={label}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onKeyDown={(event) => isSendKey(event) && !disabled && void send()}
      />
      <Button label={sendLabel} kind={disabled ? undefined : 'primary'} disabled={disabled} onClick={send} />
    </div>
  );
}
