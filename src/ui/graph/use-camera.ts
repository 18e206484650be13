import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { type Layout, NODE, type Point } from './layout';

const ZOOM = { least: 0.15, readable: 0.6, most: 2 };
const MARGIN = 24;

interface Pose extends Point {
  zoom: number;
}

interface Camera {
  pose: Pose;
  fit: () => void;
  /** About a point of the pane, or its middle. */
  zoomBy: (factor: number, about?: Point) => void;
  panBy: (x: number, y: number) => void;
  /** Moves just enough to show the node. */
  reveal: (path: string) => void;
}

const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value));

/** It frames each different layout, and a resized pane until the user has moved it. `start` is shown if not all can be. */
export function useCamera(
  pane: RefObject<HTMLElement | null>,
  layout: Layout,
  start: string | undefined,
): Camera {
  const [pose, setPose] = useState<Pose>({ x: MARGIN, y: MARGIN, zoom: 1 });
  const moved = useRef(false);
  const size = (): Point => ({ x: pane.current?.clientWidth ?? 0, y: pane.current?.clientHeight ?? 0 });
  const move = (change: (now: Pose) => Pose): void => {
    moved.current = true;
    setPose(change);
  };
  const showing = (path: string | undefined, now: Pose): Pose => {
    const place = layout.places.get(path ?? '');
    if (!place) return now;
    const within = (axis: 'x' | 'y', length: number): number =>
      clamp(
        now[axis],
        MARGIN - place[axis] * now.zoom,
        size()[axis] - MARGIN - (place[axis] + length) * now.zoom,
      );
    return { ...now, x: within('x', NODE.width), y: within('y', NODE.height) };
  };
  const framed = (least: number): Pose => {
    const { x, y } = size();
    const zoom = clamp(Math.min((x - 2 * MARGIN) / layout.width, (y - 2 * MARGIN) / layout.height), least, 1);
    const centred = (room: number, length: number): number => Math.max(MARGIN, (room - length * zoom) / 2);
    return { x: centred(x, layout.width), y: centred(y, layout.height), zoom };
  };
  useLayoutEffect(() => {
    const view = pane.current?.ownerDocument.defaultView;
    if (!pane.current || !view) return undefined;
    moved.current = false;
    const frame = (): void => void (moved.current || setPose(showing(start, framed(ZOOM.readable))));
    const observer = new view.ResizeObserver(frame);
    observer.observe(pane.current);
    return () => observer.disconnect();
  }, [JSON.stringify([...layout.places])]);
  return {
    pose,
    fit: () => move(() => framed(ZOOM.least)),
    panBy: (x, y) => move((now) => ({ ...now, x: now.x + x, y: now.y + y })),
    reveal: (path) => setPose((now) => showing(path, now)),
    zoomBy: (factor, about = { x: size().x / 2, y: size().y / 2 }) =>
      move((now) => {
        const zoom = clamp(now.zoom * factor, ZOOM.least, ZOOM.most);
        const kept = (axis: 'x' | 'y'): number => about[axis] - ((about[axis] - now[axis]) * zoom) / now.zoom;
        return { x: kept('x'), y: kept('y'), zoom };
      }),
  };
}
