import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { SKIPPED, type ToolCall, type ToolResult, UNDONE } from '../../domain/model';
import { clip } from '../../domain/text';
import { describeCall } from '../../state/run-record';
import { useStrings, useUpdates } from '../hooks';
import { Badge } from '../parts/badge';
import { Fold } from '../parts/fold';
import { Icon } from '../parts/icon';
import type { TurnEntry } from './entries';
import { strings } from './strings';

const MOST_CHARACTERS = 20_000;

export function Moment(props: { icon: string; tone?: string; children: ComponentChildren }): VNode {
  return (
    <li class="reins-moment" data-tone={props.tone ?? 'neutral'}>
      <Icon name={props.icon} />
      <div class="reins-stack">{props.children}</div>
    </li>
  );
}

export function Output({ text }: { text: string }): VNode {
  return <pre class="reins-code reins-output">{clip(text, MOST_CHARACTERS)}</pre>;
}

function argumentsOf({ input }: ToolCall): string {
  const entries: [string, unknown][] = Object.entries(input ?? {});
  const lines = entries.map(([name, value]) => {
    const text = typeof value === 'string' ? value : JSON.stringify(value);
    return `${name}:${text.includes('\n') ? '\n' : ' '}${text}`;
  });
  return lines.join('\n');
}

/** The calls around a failed edit have no effect either. */
function fateOf(result: ToolResult | undefined): 'failed' | 'undone' | 'skipped' | undefined {
  if (result?.failed) return 'failed';
  if (result?.text === SKIPPED) return 'skipped';
  return result?.text === UNDONE ? 'undone' : undefined;
}

function Call({ call, result }: { call: ToolCall; result?: ToolResult }): VNode {
  const text = useStrings(strings);
  const fate = fateOf(result);
  const summary = (
    <>
      <span class="reins-clip reins-call">{describeCall(call)}</span>
      {fate && <Badge tone={fate === 'failed' ? 'danger' : 'neutral'}>{text.call[fate]}</Badge>}
    </>
  );
  return (
    <Fold summary={summary}>
      {() => [<Output text={argumentsOf(call)} />, result && <Output text={result.text} />]}
    </Fold>
  );
}

function Speech({ text }: { text: string }): VNode {
  return (
    <p class="reins-speech">
      <span class="reins-unseen">{useStrings(strings).model}: </span>
      {clip(text, MOST_CHARACTERS)}
    </p>
  );
}

export function ModelTurn({ turn, results }: TurnEntry): VNode {
  return (
    <Moment icon="bot" tone="accent">
      {turn.text && <Speech text={turn.text} />}
      {turn.calls.map((call) => (
        <Call call={call} result={results.find(({ callId }) => callId === call.id)} />
      ))}
    </Moment>
  );
}

/** The reply that is still arriving. Only this is drawn again for each piece of it. */
export function StreamingTurn({ run }: { run: string }): VNode | null {
  const [text, setText] = useState('');
  useUpdates((update) => {
    if (update.type === 'text' && update.run === run) setText((earlier) => earlier + update.delta);
    if (update.type !== 'event' || update.run !== run) return;
    const { event } = update;
    if (event.type === 'model-failed') setText('');
    if (event.type !== 'reply') return;
    // The journal is heard a moment late, when the next reply may have begun.
    const whole = event.turn.text;
    setText((earlier) => (earlier.startsWith(whole) ? earlier.slice(whole.length) : ''));
  });
  return text === '' ? null : (
    <Moment icon="bot" tone="accent">
      <Speech text={text} />
    </Moment>
  );
}
