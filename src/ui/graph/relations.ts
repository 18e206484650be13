import type { Board, Card } from '../../domain/board';
import { addTo } from '../../domain/collections';
import type { Decision } from '../../domain/project';
import { TaskGraph } from '../../vault/graph/task-graph';
import { mapInSlices } from '../../vault/slices';
import { edgeKey } from './layout';

/** A note, known by its path. */
export type Node = { path: string; title: string } & (
  { kind: 'task'; id: string } | { kind: 'contract' } | { kind: 'decision'; status: Decision['status'] }
);

export type EdgeKind = 'needs' | 'critical' | 'guides' | 'superseded' | 'stale';

/** It points from what comes first to what follows. */
export interface Edge {
  from: string;
  to: string;
  kind: EdgeKind;
}

export interface Relations {
  nodes: Map<string, Node>;
  /** Each edge is listed at both of its ends. */
  edges: Map<string, Edge[]>;
  /** The longest chain of unfinished tasks. Empty unless one waits for another. */
  critical: string[];
}

/** The part of the graph that is drawn. */
export interface Part {
  nodes: Node[];
  edges: Edge[];
}

/** The layout's time grows steeply with both. */
const MOST_NODES = 50;
const MOST_EDGES = 90;
const FOCUS_DEPTH = 2;

const notesBehind = ({ task, stale, run }: Card): Set<string> =>
  new Set([...task.contracts, ...task.links, ...stale, ...Object.keys(run?.proof?.restsOn ?? {})]);

/** The paths of the longest chain's notes, in the order it runs. */
async function criticalPath(graph: TaskGraph): Promise<string[]> {
  const lengths = await graph.remainingPaths();
  const lengthOf = (id = ''): number => lengths.get(id) ?? 0;
  const chain: string[] = [];
  await mapInSlices(graph.tasks, ({ id }) => {
    if (lengthOf(id) > Math.max(1, lengthOf(chain[0]))) chain[0] = id;
  });
  // It grows while it is walked.
  return mapInSlices(chain, (id) => {
    const next = graph.dependents(id).find((other) => lengths.get(other) === lengthOf(id) - 1);
    if (next !== undefined) chain.push(next);
    return graph.get(id)?.path ?? '';
  });
}

/** In slices, since it walks every task. */
export async function relationsOf({ project, cards }: Board): Promise<Relations> {
  const nodes = new Map<string, Node>();
  for (const { path, title } of project.contracts) nodes.set(path, { kind: 'contract', path, title });
  for (const { path, title, status } of project.decisions)
    nodes.set(path, { kind: 'decision', path, title, status });
  await mapInSlices(cards, ({ task: { path, title, id } }) =>
    nodes.set(path, { kind: 'task', path, title, id }),
  );

  const graph = TaskGraph.of(project.tasks);
  const edges = new Map<string, Edge[]>();
  const link = (from: string | undefined, to: string | undefined, kind: EdgeKind): void => {
    if (from === undefined || to === undefined || from === to || !nodes.has(from) || !nodes.has(to)) return;
    const edge = { from, to, kind };
    for (const end of [from, to]) addTo(edges, end, edge);
  };
  await mapInSlices(cards, (card) => {
    const { path, dependsOn } = card.task;
    for (const id of dependsOn) link(graph.get(id)?.path, path, 'needs');
    for (const note of notesBehind(card)) {
      if (nodes.get(note)?.kind !== 'task') link(note, path, card.stale.includes(note) ? 'stale' : 'guides');
    }
  });
  for (const { path, supersededBy } of project.decisions) link(path, supersededBy, 'superseded');
  const critical = await criticalPath(graph);
  await mapInSlices(critical, (path, place) => {
    for (const edge of edges.get(path) ?? []) if (edge.from === critical[place - 1]) edge.kind = 'critical';
  });
  return { nodes, edges, critical };
}

export const otherEnd = ({ from, to }: Edge, path: string): string => (from === path ? to : from);

/** The starts, then their neighbours, nearest first. */
function* around({ nodes, edges }: Relations, starts: string[], depth: number): Generator<string> {
  const distances = new Map(starts.filter((path) => nodes.has(path)).map((path) => [path, 0]));
  for (const [path, distance] of distances) {
    yield path;
    for (const edge of distance < depth ? (edges.get(path) ?? []) : []) {
      if (!distances.has(otherEnd(edge, path))) distances.set(otherEnd(edge, path), distance + 1);
    }
  }
}

function asManyAsFit(relations: Relations, ...candidates: Iterable<string>[]): Part {
  const taken = new Set<string>();
  const edges: Edge[] = [];
  for (const paths of candidates) {
    for (const path of paths) {
      if (taken.size === MOST_NODES) break;
      if (taken.has(path)) continue;
      const added = relations.edges.get(path)?.filter((edge) => taken.has(otherEnd(edge, path))) ?? [];
      if (edges.length + added.length > MOST_EDGES) break;
      taken.add(path);
      edges.push(...added);
    }
  }
  // In a fixed order, so that the same part always gets the same layout.
  return {
    nodes: [...taken].sort().flatMap((path) => relations.nodes.get(path) ?? []),
    edges: edges.sort((a, b) => edgeKey(a).localeCompare(edgeKey(b))),
  };
}

export const neighbourhoodOf = (relations: Relations, focus: string): Part =>
  asManyAsFit(relations, around(relations, [focus], FOCUS_DEPTH));

/** Everything, or in a large project what lies nearest to `starts`. */
export const overviewOf = (relations: Relations, starts: string[]): Part =>
  asManyAsFit(relations, around(relations, starts, Infinity), relations.nodes.keys());
