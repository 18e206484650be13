import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Card } from '../../domain/board';
import { type Priority, type Status, STATUSES } from '../../domain/task';
import { figure } from '../../reports/figures';
import { perform } from '../actions';
import { classes } from '../format';
import { useProject, useStrings, useUniqueId } from '../hooks';
import { STATUS_LOOKS } from '../parts/badge';
import { Icon } from '../parts/icon';
import { common } from '../strings';
import type { Arrangement, ColumnCards } from './arrange';
import type { Grouping } from './filter';
import { moveFocus, useKeptFocus } from './focus';
import { moveTo } from './moves';
import { strings } from './strings';
import { TaskCard } from './task-card';
import { type Rows, Windowed } from './windowed';

interface ColumnProps extends ColumnCards {
  status: Status;
  grouping: Grouping;
  dragged: Card | undefined;
  onDrag: (id: string | undefined) => void;
}

function useRows({ groups, grouping, onDrag }: ColumnProps): Rows {
  const { priority } = useStrings(common);
  const { untagged } = useStrings(strings);
  const titleOf = (name: string): string => {
    if (grouping === 'priority') return priority[name as Priority];
    return grouping === 'folder' ? name : name ? `#${name}` : untagged;
  };
  const headings = grouping === 'none' ? 0 : groups.length;
  function* walk(): ReturnType<Rows['walk']> {
    for (const [name, members] of groups) {
      if (headings > 0)
        yield { key: name, draw: () => <h3 class="reins-group reins-clip">{titleOf(name)}</h3> };
      for (const card of members)
        yield { key: `${name}\n${card.task.path}`, draw: () => <TaskCard card={card} onDrag={onDrag} /> };
    }
  }
  return { count: groups.reduce((sum, [, members]) => sum + members.length, headings), walk };
}

function Column(props: ColumnProps): VNode {
  const { status, count, dragged, onDrag } = props;
  const project = useProject();
  const text = useStrings(common);
  const titleId = useUniqueId();
  const move = dragged && moveTo(status, dragged);
  const drop = (event: DragEvent): void => {
    event.preventDefault();
    onDrag(undefined);
    if (dragged && move) void perform(project, move, dragged);
  };
  return (
    <div
      class={classes('reins-column', move && 'is-target')}
      role="group"
      aria-labelledby={titleId}
      data-status={status}
      data-tone={STATUS_LOOKS[status].tone}
      onDragOver={(event) => move && event.preventDefault()}
      onDrop={drop}
    >
      <h2 id={titleId} class="reins-column-title">
        <Icon name={STATUS_LOOKS[status].icon} />
        <span class="reins-clip">{move ? text.action[move] : text.status[status]}</span>
        <span class="reins-column-count">{figure(count)}</span>
      </h2>
      <Windowed rows={useRows(props)} />
    </div>
  );
}

interface ColumnsProps {
  arrangement: Arrangement;
  /** The columns that are shown even when empty. */
  standing: readonly Status[];
}

export function Columns({ arrangement: { columns, grouping }, standing }: ColumnsProps): VNode {
  const project = useProject();
  // The card as it was when picked up, so that a drop approves only the change that the user saw.
  const [dragged, setDragged] = useState<Card>();
  const [onDrag] = useState(
    () => (id: string | undefined) => setDragged(id === undefined ? id : project.card(id)),
  );
  return (
    <div class="reins-columns" onKeyDown={moveFocus} onFocusIn={useKeptFocus()}>
      {STATUSES.map((status) => {
        if (!columns.has(status) && !standing.includes(status)) return null;
        const { count = 0, groups = [] } = columns.get(status) ?? {};
        return <Column key={status} {...{ status, count, groups, grouping, dragged, onDrag }} />;
      })}
    </div>
  );
}
