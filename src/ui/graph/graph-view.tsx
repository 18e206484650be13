import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Board } from '../../domain/board';
import { mapInSlices } from '../../vault/slices';
import type { ViewProps } from '../frame';
import { useBoard, useDerived, useLoaded, useProject, useStrings } from '../hooks';
import { Button } from '../parts/button';
import { Region } from '../parts/region';
import { SearchBox } from '../parts/search-box';
import { Empty, Loading, WhenLoaded } from '../parts/states';
import { searchFor } from '../search';
import { exportCanvas } from './canvas';
import { edgeKey } from './layout';
import { type Finder, Nodes, Overview, Selected } from './panel';
import { Picture } from './picture';
import { neighbourhoodOf, overviewOf, type Relations, relationsOf } from './relations';
import { strings } from './strings';

const MOST_STARTS = 20;

/** Where a large project's picture starts: what is going on, then what holds up the rest. */
function startsOf({ cards }: Board, { critical }: Relations): string[] {
  const busy = cards.filter(({ needsUser, status }) => needsUser || status === 'running');
  return [...busy.map(({ task }) => task.path), ...critical].slice(0, MOST_STARTS);
}

async function matchesOf({ nodes }: Relations, search: string): Promise<string[] | undefined> {
  if (search.trim() === '') return undefined;
  const isFound = searchFor(search);
  const paths: string[] = [];
  await mapInSlices([...nodes.values()], (node) => {
    if (isFound(`${node.title} ${node.kind === 'task' ? node.id : node.path}`)) paths.push(node.path);
  });
  return paths;
}

function Graph({ task, relations }: { task?: string; relations: Relations }): VNode {
  const text = useStrings(strings);
  const project = useProject();
  const board = useBoard();
  // Chosen once, so that the picture stays still while tasks run.
  const [starts] = useState(() => startsOf(board, relations));
  const [chosenFocus, setFocus] = useState(() => project.card(task ?? '')?.task.path);
  const [selected, select] = useState(chosenFocus);
  const [search, setSearch] = useState('');
  const focus = relations.nodes.get(chosenFocus ?? '');
  const part = useMemo(
    () => (focus ? neighbourhoodOf(relations, focus.path) : overviewOf(relations, starts)),
    [relations, focus],
  );
  const shape = [...part.nodes.map(({ path }) => path), ...part.edges.map(edgeKey)].join('\0');
  const loaded = useLoaded(() => project.host.layOut(part), [shape]);
  const matches = useDerived(() => matchesOf(relations, search), [relations, search]);
  if (relations.nodes.size === 0) return <Empty icon="network" title={text.empty} hint={text.emptyHint} />;

  const show = (path: string | undefined): void => {
    if (path === undefined) return;
    if (!part.nodes.some((node) => node.path === path)) setFocus(path);
    select(path);
    setSearch('');
  };
  const save = (): Promise<boolean> =>
    project.attempt(async ({ vault }) => {
      const drawing = {
        part,
        layout: await project.host.layOut(part),
        cards: board.cards,
        labels: text.edges,
      };
      project.host.openNote(await exportCanvas(vault.store, text.canvasName, drawing));
    });
  const finder: Finder = { relations, show };
  const node = relations.nodes.get(selected ?? '');
  return (
    <>
      <div class="reins-toolbar">
        <SearchBox
          label={text.search}
          value={search}
          onChange={setSearch}
          onEnter={() => void matchesOf(relations, search).then((found) => show(found?.[0]))}
        />
        {focus && <Button label={text.unfocus} icon="x" onClick={() => setFocus(undefined)} />}
        <span class="reins-muted" role="status">
          {part.nodes.length < relations.nodes.size && text.showing(part.nodes.length, relations.nodes.size)}
        </span>
        <span class="reins-spacer" />
        <Button label={text.exportCanvas} icon="layout-dashboard" onClick={save} />
      </div>
      <div class="reins-beside">
        <WhenLoaded loaded={loaded}>
          {(layout) => (
            <Picture
              {...{ relations, part, layout, selected, select }}
              start={focus?.path ?? starts[0]}
              focus={setFocus}
            />
          )}
        </WhenLoaded>
        <Region class="reins-aside reins-graph-panel" label={text.details}>
          {matches && <Nodes {...finder} title={text.matches} paths={matches} />}
          {matches?.length === 0 && <p class="reins-muted">{text.noMatches}</p>}
          {node && <Selected {...finder} node={node} focus={() => setFocus(node.path)} />}
          <Overview {...finder} />
          <p class="reins-muted reins-graph-help">{text.picture}</p>
        </Region>
      </div>
    </>
  );
}

export function GraphView({ task }: ViewProps): VNode {
  const board = useBoard();
  const relations = useDerived(() => relationsOf(board), [board.project]);
  // It starts afresh when it is asked to show another task.
  return relations ? <Graph key={task} {...{ task, relations }} /> : <Loading />;
}
