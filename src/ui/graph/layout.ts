import type { Edge } from './relations';

export const NODE = { width: 184, height: 52 };

export interface Point {
  x: number;
  y: number;
}

export interface Layout {
  width: number;
  height: number;
  /** The top left corner of each node, by path. */
  places: Map<string, Point>;
  /** An SVG path for each edge, by `edgeKey`. */
  lines: Map<string, string>;
}

export const edgeKey = ({ from, to }: Edge): string => `${from}\n${to}`;

/** The nearest node in a direction. One that is straight ahead counts as nearer. */
export function nextTo(places: Layout['places'], path: string, way: Point): string | undefined {
  const from = places.get(path) ?? { x: 0, y: 0 };
  const ahead = [...places].flatMap(([other, { x, y }]) => {
    const along = (x - from.x) * way.x + (y - from.y) * way.y;
    const aside = Math.abs((x - from.x) * way.y + (y - from.y) * way.x);
    return along > 1 ? { other, cost: along + 2 * aside } : [];
  });
  return ahead.sort((a, b) => a.cost - b.cost)[0]?.other;
}
