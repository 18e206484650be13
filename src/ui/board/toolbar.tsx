import type { VNode } from 'preact';
import type { Card } from '../../domain/board';
import { PRIORITIES } from '../../domain/task';
import { useBoard, useHost, useProject, useStrings } from '../hooks';
import type { MenuItem } from '../host';
import { Button } from '../parts/button';
import { SearchBox } from '../parts/search-box';
import { common } from '../strings';
import { newTask } from '../writing/new-task';
import { type Filter, type Grouping, GROUPINGS, plainTag } from './filter';
import { strings } from './strings';

interface ToolbarProps {
  filter: Filter;
  setFilter: (filter: Filter) => void;
  grouping: Grouping;
  setGrouping: (grouping: Grouping) => void;
}

const OTHER_VIEWS = [
  [
    ['review', 'file-diff'],
    ['run', 'activity'],
    ['graph', 'network'],
    ['usage', 'chart-column'],
  ],
  [
    ['plan', 'map'],
    ['scan', 'radar'],
    ['flows', 'workflow'],
    ['evals', 'flask-conical'],
  ],
  [
    ['gate', 'shield-check'],
    ['doctor', 'stethoscope'],
  ],
] as const;

const toggled = <Value,>(value: Value, values: Value[] = []): Value[] =>
  values.includes(value) ? values.filter((other) => other !== value) : [...values, value];

const tagsOf = (cards: Card[]): string[] =>
  [...new Set(cards.flatMap(({ task }) => task.tags.map(plainTag)))].sort();

function MenuOpener(props: {
  label: string;
  icon: string;
  pressed?: boolean;
  menu: () => MenuItem[][];
}): VNode {
  const host = useHost();
  const { menu, ...button } = props;
  return (
    <Button
      kind="icon"
      {...button}
      onClick={({ currentTarget }) => host.showMenu(menu(), currentTarget as HTMLElement)}
    />
  );
}

function FilterButton({ filter, setFilter }: ToolbarProps): VNode {
  const text = useStrings(strings);
  const { priority: names, status } = useStrings(common);
  const { cards } = useBoard();
  const { search, needsUser, ready, priorities, tags } = filter;
  const active = Boolean(needsUser || ready || priorities?.length || tags?.length);
  const item = (title: string, checked: boolean | undefined, change: Filter): MenuItem => ({
    title,
    checked: checked ?? false,
    run: () => setFilter({ ...filter, ...change }),
  });
  const menu = (): MenuItem[][] => [
    [
      item(status.needs_human, needsUser, { needsUser: !needsUser }),
      item(text.onlyReady, ready, { ready: !ready }),
    ],
    PRIORITIES.map((name) =>
      item(text.priority(names[name]), priorities?.includes(name), { priorities: toggled(name, priorities) }),
    ),
    tagsOf(cards).map((tag) => item(`#${tag}`, tags?.includes(tag), { tags: toggled(tag, tags) })),
    active ? [{ title: text.clearFilter, icon: 'x', run: () => setFilter({ search }) }] : [],
  ];
  return <MenuOpener label={text.filter} icon="list-filter" pressed={active} menu={menu} />;
}

function QueueButtons(): VNode {
  const text = useStrings(strings);
  const project = useProject();
  const { cards, paused } = useBoard();
  const busy = cards.some(({ run, actions }) => run && actions.includes('stop'));
  const idle = cards.some(({ interrupted }) => interrupted);
  const runnable = cards.some((card) => (card.ready || card.interrupted) && card.actions.includes('run'));
  return (
    <>
      {busy && !idle && !paused && (
        <Button label={text.pause} icon="pause" onClick={() => project.setPaused(true)} />
      )}
      {busy && (
        <Button
          label={text.stopAll}
          icon="square"
          onClick={() => project.attempt((engine) => engine.stop('all'))}
        />
      )}
      <Button
        label={text.runAll}
        icon="play"
        kind={runnable ? 'primary' : undefined}
        disabled={!runnable}
        onClick={() => project.attempt((engine) => engine.run('all'))}
      />
    </>
  );
}

export function Toolbar(props: ToolbarProps): VNode {
  const { filter, setFilter, grouping, setGrouping } = props;
  const words = useStrings(common);
  const text = useStrings(strings);
  const project = useProject();
  const groupings = (): MenuItem[][] => [
    GROUPINGS.map((name) => ({
      title: text.groupings[name],
      checked: name === grouping,
      run: () => setGrouping(name),
    })),
  ];
  const views = (): MenuItem[][] => [
    ...OTHER_VIEWS.map((group) =>
      group.map(([name, icon]) => ({ title: text.view[name], icon, run: () => project.host.showView(name) })),
    ),
    ['FORBIDDEN.md', 'REINS.md'].map((title) => ({
      title,
      icon: 'file-text',
      run: () => project.host.openNote(title),
    })),
  ];
  return (
    <div class="reins-toolbar">
      <SearchBox
        label={text.search}
        value={filter.search ?? ''}
        onChange={(search) => setFilter({ ...filter, search })}
      />
      <FilterButton {...props} />
      <MenuOpener label={text.group} icon="layers" pressed={grouping !== 'none'} menu={groupings} />
      <MenuOpener label={text.views} icon="layout-grid" menu={views} />
      <span class="reins-spacer" />
      <div class="reins-row">
        <Button label={words.newTask} icon="plus" onClick={() => newTask(project)} />
        <QueueButtons />
      </div>
    </div>
  );
}
