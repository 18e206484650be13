import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel } from '@dagrejs/dagre';
import { edgeKey, type Layout, NODE, type Point } from './layout';
import type { Edge, Part } from './relations';

const GAP = { across: 20, down: 40 };

/** A line runs straight for the length of its arrowhead. */
const ARROW = 8;

/** It leaves and meets each point upright. */
function curveThrough(points: Point[]): string {
  const parts = points.map(({ x, y }, index) => {
    const last = points[index - 1];
    return last ? `C${last.x},${(last.y + y) / 2} ${x},${(last.y + y) / 2} ${x},${y}` : `M${x},${y}`;
  });
  return parts.join('');
}

function layered(paths: string[], edges: Edge[]): Layout {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>();
  graph.setGraph({ rankdir: 'TB', nodesep: GAP.across, ranksep: GAP.down, edgesep: 8 });
  for (const path of paths) graph.setNode(path, { ...NODE });
  for (const { from, to, kind } of edges) graph.setEdge(from, to, { weight: kind === 'guides' ? 1 : 2 });
  layout(graph);
  const cornerOf = (path: string): Point => {
    const { x = 0, y = 0 } = graph.node(path);
    return { x: x - NODE.width / 2, y: y - NODE.height / 2 };
  };
  const lineOf = (edge: Edge): string => {
    const [from, to] = [cornerOf(edge.from), cornerOf(edge.to)];
    // Every other bend stands in a layer that the edge passes, and the line must clear that whole layer.
    const passed = (graph.edge(edge.from, edge.to).points ?? []).slice(1, -1).filter((_, index) => index % 2);
    const way = to.y > from.y ? 1 : -1;
    const sideOf = ({ x, y }: Point, side: number): Point => ({ x, y: y + (side * NODE.height) / 2 });
    const middleOf = ({ x, y }: Point): Point => ({ x: x + NODE.width / 2, y: y + NODE.height / 2 });
    const through = passed.flatMap((point) => [sideOf(point, -way), sideOf(point, way)]);
    const end = sideOf(middleOf(to), -way);
    return curveThrough([sideOf(middleOf(from), way), ...through, { ...end, y: end.y - way * ARROW }, end]);
  };
  const { width = 0, height = 0 } = paths.length > 0 ? graph.graph() : {};
  return {
    width,
    height,
    places: new Map(paths.map((path) => [path, cornerOf(path)])),
    lines: new Map(edges.map((edge) => [edgeKey(edge), lineOf(edge)])),
  };
}

/** Layers from top to bottom. Notes with no relation would make one endless row, so they get a grid below. */
export function layOut({ nodes, edges }: Part): Layout {
  const linked = new Set(edges.flatMap(({ from, to }) => [from, to]));
  const paths = nodes.map(({ path }) => path);
  const loose = paths.filter((path) => !linked.has(path));
  const drawn = layered(
    paths.filter((path) => linked.has(path)),
    edges,
  );
  const step = { x: NODE.width + GAP.across, y: NODE.height + GAP.across };
  const columns = Math.max(Math.round(drawn.width / step.x), Math.ceil(Math.sqrt(loose.length / 3)));
  const top = linked.size > 0 ? drawn.height + GAP.down : 0;
  for (const [index, path] of loose.entries()) {
    const place = { x: (index % columns) * step.x, y: top + Math.floor(index / columns) * step.y };
    drawn.places.set(path, place);
    drawn.width = Math.max(drawn.width, place.x + NODE.width);
    drawn.height = place.y + NODE.height;
  }
  return drawn;
}
