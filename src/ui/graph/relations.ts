import type { Board, Card } from '../../domain/board';
import { addTo } from '../../domain/collections';
import type { Decision } from '../../domain/project';
import { TaskGraph } from '../../vault/graph/task-graph';
import { mapInSlices } from '../../vault/slices';
import { longestChain } from './critical-path';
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

async function markCritical(edges: Relations['edges'], unfinished: string[]): Promise<string[]> {
  const needs = (path: string): Edge[] =>
    edges.get(path)?.filter(({ to, kind }) => to === path && kind === 'needs') ?? [];
  const chain = await longestChain(unfinished, (path) => needs(path).map(({ from }) => from));
  await mapInSlices(chain, (path, place) => {
    for (const edge of needs(path)) if (edge.from === chain[place - 1]) edge.kind = 'critical';
  });
  return chain.length > 1 ? chain : [];
}

/** In slices, since it walks every task. */
export async function relationsOf({ project, cards }: Board): Promise<Relations> {
  const nodes = new Map<string, Node>();
  for (const { path, title } of project.contracts) nodes.set(path, { kind: 'contract', path, title });
  for (const { path, title, status } of project.decisions)
    nodes.set(path, { kind: 'decision', path, title, status });
  const unfinished: string[] = [];
  await mapInSlices(cards, ({ task: { path, title, id, status } }) => {
    nodes.set(path, { kind: 'task', path, title, id });
    if (status !== 'done' && status !== 'cancelled') unfinished.push(path);
  });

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
  return { nodes, edges, critical: await markCritical(edges, unfinished) };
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
