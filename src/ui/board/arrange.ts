import type { Card } from '../../domain/board';
import { addTo } from '../../domain/collections';
import { folderPath } from '../../domain/paths';
import { PRIORITIES, type Priority, type Status } from '../../domain/task';
import { mapInSlices } from '../../vault/slices';
import { useBoard, useDerived } from '../hooks';
import { type Filter, type Grouping, plainTag, testOf } from './filter';

export interface ColumnCards {
  count: number;
  /** By name. A task with several tags is in several. The group of those with none is `''`, and comes last. */
  groups: [string, Card[]][];
}

export interface Arrangement {
  grouping: Grouping;
  /** Those that pass the filter, in order. */
  cards: Card[];
  columns: Map<Status, ColumnCards>;
}

const RANKED = -1;

const urgency = (card: Card): number => PRIORITIES.indexOf(card.task.priority) * 2 + Number(!card.ready);
const riskOf = (card: Card): number => (card.status === 'needs_review' ? card.risk : 0);
const finishedAt = (card: Card): number => (card.status === 'done' ? (card.run?.changedAt ?? 0) : 0);

/** Riskiest first among reviews, newest first among finished tasks, and otherwise most urgent first. */
async function inOrder(cards: Card[], passes: (card: Card) => boolean): Promise<Card[]> {
  // Most tasks have never run, and need only be dealt into a few piles.
  const piles = new Map<number, Card[]>();
  await mapInSlices(cards, (card) => {
    if (passes(card)) addTo(piles, riskOf(card) || finishedAt(card) ? RANKED : urgency(card), card);
  });
  piles
    .get(RANKED)
    ?.sort((a, b) => riskOf(b) - riskOf(a) || finishedAt(b) - finishedAt(a) || urgency(a) - urgency(b));
  return ([] as Card[]).concat(...[...piles].sort(([a], [b]) => a - b).map(([, pile]) => pile));
}

function groupsOf({ task }: Card, grouping: Grouping): Iterable<string> {
  if (grouping === 'priority') return [task.priority];
  if (grouping === 'folder') return [folderPath(task.path)];
  return grouping === 'tag' && task.tags.length > 0 ? new Set(task.tags.map(plainTag)) : [''];
}

async function columnOf(cards: Card[], grouping: Grouping): Promise<ColumnCards> {
  const groups = new Map<string, Card[]>();
  await mapInSlices(cards, (card) => {
    for (const name of groupsOf(card, grouping)) addTo(groups, name, card);
  });
  const rank = (name: string): number =>
    grouping === 'priority' ? PRIORITIES.indexOf(name as Priority) : Number(!name);
  return {
    count: cards.length,
    groups: [...groups].sort(([a], [b]) => rank(a) - rank(b) || a.localeCompare(b)),
  };
}

export async function arrange(all: Card[], filter: Filter, grouping: Grouping): Promise<Arrangement> {
  const cards = await inOrder(all, testOf(filter));
  const byStatus = new Map<Status, Card[]>();
  await mapInSlices(cards, (card) => addTo(byStatus, card.status, card));
  const columns = new Map<Status, ColumnCards>();
  for (const [status, own] of byStatus) columns.set(status, await columnOf(own, grouping));
  return { grouping, cards, columns };
}

export function useArrangement(filter: Filter, grouping: Grouping): Arrangement | undefined {
  const { cards } = useBoard();
  return useDerived(() => arrange(cards, filter, grouping), [cards, filter, grouping]);
}
