import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { EvalOptions } from '../../jobs/evals/evaluate';
import { useStrings } from '../hooks';
import { Button } from '../parts/button';
import { common } from '../strings';
import type { LiveEval } from './live-eval';
import { strings } from './strings';

const EXAMPLES = {
  nothing: '',
  model: 'provider/model-id',
  flow: 'review',
  prompt: 'implement=drafts/terse.md',
};
type Kind = keyof typeof EXAMPLES;

const BLANK = { kind: 'nothing' as Kind, first: '', second: '', sample: '100', step: '', repeat: false };

function optionsOf({ kind, first, second, sample, step, repeat }: typeof BLANK): EvalOptions {
  const values = [first.trim(), second.trim()].filter(Boolean);
  const compare = kind === 'nothing' ? undefined : { kind, values };
  return { compare, sample: Number(sample.replace('%', '')) / 100, step: step.trim() || undefined, repeat };
}

function Controls({ live, options }: { live: LiveEval; options: EvalOptions }): VNode {
  const words = useStrings(common);
  const text = useStrings(strings);
  const { controller, progress } = live;
  return (
    <div class="reins-row">
      <Button
        kind="primary"
        label={text.start}
        disabled={!!controller}
        onClick={() => void live.start(options)}
      />
      {controller && <Button label={words.action.stop} onClick={() => controller.abort()} />}
      <span class="reins-muted" role="status">
        {controller && text.running} {progress && `${progress.position}/${progress.total} ${progress.task}`}
      </span>
    </div>
  );
}

export function EvalForm({ live }: { live: LiveEval }): VNode {
  const text = useStrings(strings);
  const [form, setForm] = useState(BLANK);
  const field = (key: 'first' | 'second' | 'sample' | 'step', label: string, placeholder = ''): VNode => (
    <label>
      {label}
      <input
        type="text"
        value={form[key]}
        placeholder={placeholder}
        onInput={({ currentTarget }) => setForm({ ...form, [key]: currentTarget.value })}
      />
    </label>
  );
  return (
    <div class="reins-stack reins-eval-form">
      <label>
        {text.compare}
        <select
          class="dropdown"
          value={form.kind}
          onChange={({ currentTarget }) => setForm({ ...form, kind: currentTarget.value as Kind })}
        >
          {Object.entries(text.kinds).map(([kind, label]) => (
            <option key={kind} value={kind}>
              {label}
            </option>
          ))}
        </select>
      </label>
      {form.kind !== 'nothing' && field('first', 'A', text.asItIs)}
      {form.kind !== 'nothing' && field('second', 'B', EXAMPLES[form.kind])}
      {field('sample', text.sample)}
      {field('step', text.step, text.wholeFlow)}
      <label>
        {text.repeat}
        <input
          type="checkbox"
          checked={form.repeat}
          onChange={() => setForm({ ...form, repeat: !form.repeat })}
        />
      </label>
      <Controls live={live} options={optionsOf(form)} />
    </div>
  );
}
