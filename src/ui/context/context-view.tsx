import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { TaskEntry } from '../../domain/task';
import { orderPartSchema, tokensOfOrder, type WorkOrder } from '../../domain/work-order';
import { figure } from '../../reports/figures';
import { formatTokens } from '../format';
import type { ViewProps } from '../frame';
import { useBoard, useCard, useEngine, useLoaded, useStrings } from '../hooks';
import { Button } from '../parts/button';
import { Message } from '../parts/message';
import { NoteLink } from '../parts/note-link';
import { Empty, WhenLoaded } from '../parts/states';
import { common } from '../strings';
import { strings } from './strings';

function Parts({ order: { parts, omitted } }: { order: WorkOrder }): VNode {
  const text = useStrings(strings);
  const section = (title: string, rows: VNode[]): VNode | false =>
    rows.length > 0 && (
      <tbody>
        <tr>
          <th colSpan={3} scope="rowgroup">
            {title}
          </th>
        </tr>
        {rows}
      </tbody>
    );
  const row = ({
    label,
    reason,
    note,
    tokens,
  }: {
    label: string;
    reason: string;
    note?: string;
    tokens?: number;
  }): VNode => (
    <tr>
      <td>{note ? <NoteLink path={note}>{label}</NoteLink> : label}</td>
      <td class="reins-muted">
        <Message text={reason} />
      </td>
      <td class="reins-number">{tokens !== undefined && figure(tokens)}</td>
    </tr>
  );
  return (
    <table class="reins-table reins-order">
      <thead>
        <tr>
          <th>{text.columns.part}</th>
          <th>{text.columns.reason}</th>
          <th class="reins-number">{text.columns.tokens}</th>
        </tr>
      </thead>
      {orderPartSchema.shape.layer.options.map((layer) =>
        section(text.layers[layer], parts.filter((part) => part.layer === layer).map(row)),
      )}
      {section(text.omitted, omitted.map(row))}
    </table>
  );
}

function Order({ task }: { task: TaskEntry }): VNode {
  const text = useStrings(strings);
  const { tokens, loading } = useStrings(common);
  const engine = useEngine();
  const { project } = useBoard();
  // The check runs only for the note as it was when the user asked: an edit must start nothing.
  const [checked, setChecked] = useState<TaskEntry>();
  const estimate = checked !== task;
  const loaded = useLoaded(
    async () =>
      ({
        order: await engine.context(task.id, { estimate }),
        kind: estimate ? 'estimate' : 'complete',
      }) as const,
    [project, estimate],
  );
  return (
    <WhenLoaded loaded={loaded}>
      {({ order, kind }) => (
        <div class="reins-page" aria-busy={loaded.loading}>
          <h2>{task.title}</h2>
          <div class="reins-row">
            <strong>≈{tokens(formatTokens(tokensOfOrder(order)))}</strong>
            <span class="reins-spacer" />
            {estimate && (
              <Button label={text.runCheck} icon="flask-conical" onClick={() => setChecked(task)} />
            )}
            <Button kind="icon" label={text.refresh} icon="refresh-cw" onClick={loaded.reload} />
          </div>
          <p class="reins-muted">{loaded.loading ? loading : text[kind]}</p>
          <Parts order={order} />
          {(['system', 'opening'] as const).map((part) => (
            <details class="reins-prompt">
              <summary>{text[part]}</summary>
              <pre class="reins-code">{order[part]}</pre>
            </details>
          ))}
        </div>
      )}
    </WhenLoaded>
  );
}

export function ContextView({ task }: ViewProps): VNode {
  const text = useStrings(strings);
  const card = useCard(task);
  return card ? (
    <Order key={task} task={card.task} />
  ) : (
    <Empty icon="scan-text" title={text.noTask} hint={text.noTaskHint} />
  );
}
