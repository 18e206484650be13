import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { classes } from '../format';
import { useHost, useStrings, useUniqueId } from '../hooks';
import { Button } from '../parts/button';
import { onKeys } from '../parts/keys';
import { edgeKey, type Layout, nextTo } from './layout';
import { NodeBox } from './node';
import { type Edge, type EdgeKind, otherEnd, type Part, type Relations } from './relations';
import { strings } from './strings';
import { useCamera } from './use-camera';

const ZOOM_STEP = 1.25;
const WHEEL_PIXELS_PER_DOUBLING = 300;
const KINDS: EdgeKind[] = ['needs', 'critical', 'guides', 'superseded', 'stale'];

interface PictureProps {
  relations: Relations;
  part: Part;
  layout: Layout;
  /** Where to look first, if not all fits. */
  start: string | undefined;
  selected: string | undefined;
  select: (path: string | undefined) => void;
  focus: (path: string | undefined) => void;
}

function Edges({ edges, layout, selected }: { edges: Edge[]; layout: Layout; selected?: string }): VNode {
  const id = useUniqueId();
  return (
    <svg class="reins-edges" width={layout.width} height={layout.height} aria-hidden="true">
      {KINDS.map((kind) => (
        <marker id={id + kind} data-edge={kind} refX="7" refY="4" orient="auto" markerUnits="userSpaceOnUse">
          <path d="M0,0L8,4L0,8z" />
        </marker>
      ))}
      {edges.map((edge) => (
        <path
          class={classes(
            selected !== undefined && edge.from !== selected && edge.to !== selected && 'is-faint',
          )}
          data-edge={edge.kind}
          d={layout.lines.get(edgeKey(edge))}
          marker-end={`url(#${id}${edge.kind})`}
        />
      ))}
    </svg>
  );
}

function Legend({ edges }: { edges: Edge[] }): VNode {
  const text = useStrings(strings);
  return (
    <ul class="reins-graph-legend">
      {KINDS.filter((kind) => edges.some((edge) => edge.kind === kind)).map((kind) => (
        <li class="reins-item-title">
          <svg width="22" height="6" aria-hidden="true">
            <path data-edge={kind} d="M0,3H22" />
          </svg>
          {text.edges[kind]}
        </li>
      ))}
    </ul>
  );
}

export function Picture({ relations, part, layout, start, selected, select, focus }: PictureProps): VNode {
  const text = useStrings(strings);
  const host = useHost();
  const pane = useRef<HTMLDivElement>(null);
  const camera = useCamera(pane, layout, selected ?? start);
  const { x, y, zoom } = camera.pose;
  const { places } = layout;
  const current = [selected, start, ...places.keys()].find((path) => places.has(path ?? '')) ?? '';
  useLayoutEffect(() => camera.reveal(selected ?? ''), [selected]);

  const step = (across: number, down: number) => (): void => {
    const next = selected === current ? nextTo(places, current, { x: across, y: down }) : current;
    const nodes = [...(pane.current?.querySelectorAll<HTMLElement>('.reins-node') ?? [])];
    nodes.find(({ dataset }) => dataset.path === next)?.focus({ preventScroll: true });
    if (next !== undefined) select(next);
  };
  const zoomIn = (): void => camera.zoomBy(ZOOM_STEP);
  const zoomOut = (): void => camera.zoomBy(1 / ZOOM_STEP);
  const onKeyDown = onKeys({
    ArrowLeft: step(-1, 0),
    ArrowRight: step(1, 0),
    ArrowUp: step(0, -1),
    ArrowDown: step(0, 1),
    '+': zoomIn,
    '=': zoomIn,
    '-': zoomOut,
    '0': camera.fit,
    Enter: (event) => host.openNote(current, { event }),
    f: () => focus(current),
    Escape: () => [select(undefined), focus(undefined)],
  });
  const onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    const { left = 0, top = 0 } = pane.current?.getBoundingClientRect() ?? {};
    const about = { x: event.clientX - left, y: event.clientY - top };
    if (event.ctrlKey || event.metaKey)
      camera.zoomBy(2 ** (-event.deltaY / WHEEL_PIXELS_PER_DOUBLING), about);
    else camera.panBy(-event.deltaX, -event.deltaY);
  };
  const onPointerDown = ({ target, pointerId }: PointerEvent): void => {
    if (!(target as Element).closest('.reins-node')) pane.current?.setPointerCapture(pointerId);
  };
  const onPointerMove = ({ pointerId, movementX, movementY }: PointerEvent): void => {
    if (pane.current?.hasPointerCapture(pointerId)) camera.panBy(movementX, movementY);
  };
  // Panning then moves one element, and draws nothing again.
  const drawing = useMemo(
    () => [
      <Edges key="" edges={part.edges} layout={layout} selected={selected} />,
      ...part.nodes.flatMap((node) => {
        const { path } = node;
        const place = places.get(path);
        const hidden =
          relations.edges.get(path)?.filter((edge) => !places.has(otherEnd(edge, path))).length ?? 0;
        const own = { node, hidden, select, selected: path === selected, tabStop: path === current };
        return place ? <NodeBox key={path} place={place} {...own} /> : [];
      }),
    ],
    [part, layout, selected, current],
  );
  return (
    <div class="reins-pane reins-graph-pane">
      <div
        ref={pane}
        class="reins-graph"
        role="group"
        aria-description={text.picture}
        tabIndex={-1}
        {...{ onKeyDown, onWheel, onPointerDown, onPointerMove }}
      >
        <div class="reins-graph-world" style={{ transform: `translate(${x}px, ${y}px) scale(${zoom})` }}>
          {drawing}
        </div>
      </div>
      <div class="reins-graph-zoom">
        <Button kind="icon" icon="plus" label={text.zoomIn} onClick={zoomIn} />
        <Button kind="icon" icon="minus" label={text.zoomOut} onClick={zoomOut} />
        <Button kind="icon" icon="maximize" label={text.fit} onClick={camera.fit} />
      </div>
      <Legend edges={part.edges} />
    </div>
  );
}
