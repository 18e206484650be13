import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Status } from '../../domain/task';
import { useBoard, useProject, useStrings } from '../hooks';
import { Button } from '../parts/button';
import { Empty, Loading } from '../parts/states';
import { common } from '../strings';
import { newTask } from '../writing/new-task';
import { useArrangement } from './arrange';
import { Banners } from './banners';
import { Columns } from './columns';
import type { Filter, Grouping } from './filter';
import { strings } from './strings';
import { Toolbar } from './toolbar';

const STANDING: Status[] = ['todo', 'running', 'needs_review', 'needs_human', 'done'];

export function BoardView(): VNode {
  const words = useStrings(common);
  const text = useStrings(strings);
  const project = useProject();
  const { cards } = useBoard();
  const [filter, setFilter] = useState<Filter>({});
  const [grouping, setGrouping] = useState<Grouping>('none');
  const arrangement = useArrangement(filter, grouping);
  if (!arrangement) return <Loading />;
  const shown = arrangement.cards;
  return (
    <>
      {cards.length > 0 && <Toolbar {...{ filter, setFilter, grouping, setGrouping }} />}
      <Banners />
      {shown.length > 0 && <Columns arrangement={arrangement} standing={STANDING} />}
      {cards.length === 0 && (
        <Empty icon="square-kanban" title={text.noTasks} hint={text.noTasksHint}>
          <Button kind="primary" label={words.newTask} icon="plus" onClick={() => newTask(project)} />
        </Empty>
      )}
      {cards.length > 0 && shown.length === 0 && (
        <Empty icon="search-x" title={text.noMatches}>
          <Button label={text.clearFilter} onClick={() => setFilter({})} />
        </Empty>
      )}
    </>
  );
}
