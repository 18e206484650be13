import type { Card } from '../../domain/board';
import { addTo, groupBy } from '../../domain/collections';
import { folderPath, isWithin } from '../../domain/paths';
import { PRIORITIES, type Priority, type Status } from '../../domain/task';
import { searchFor } from '../search';

/** A card must pass every part that is set, and any one value of a list. */
export interface Filter {
  search?: string;
  statuses?: Status[];
  priorities?: Priority[];
  tags?: string[];
  folder?: string;
  needsUser?: boolean;
  ready?: boolean;
}

export const GROUPINGS = ['none', 'tag', 'priority', 'folder'] as const;
export type Grouping = (typeof GROUPINGS)[number];

export const plainTag = (tag: string): string => tag.replace(/^#/, '').toLowerCase();

type Test = (card: Card) => boolean;

function testsOf({ search, statuses, priorities, tags, folder, needsUser, ready }: Filter): Test[] {
  const isFound = searchFor(search ?? '');
  // As in Obsidian, a tag takes in those nested under it.
  const isWanted = (tag: string): boolean => tags?.some((wanted) => isWithin(plainTag(tag), wanted)) ?? false;
  const parts: [isSet: unknown, test: Test][] = [
    [statuses?.length, ({ status }) => statuses?.includes(status) ?? false],
    [priorities?.length, ({ task }) => priorities?.includes(task.priority) ?? false],
    [tags?.length, ({ task }) => task.tags.some(isWanted)],
    [folder, ({ task }) => isWithin(task.path, folder ?? '')],
    [needsUser, (card) => card.needsUser],
    [ready, (card) => card.ready],
    [search, ({ task }) => isFound([task.title, task.id, ...task.tags.map((tag) => `#${tag}`)])],
  ];
  return parts.flatMap(([isSet, test]) => (isSet ? test : []));
}

export function filtered(cards: Card[], filter: Filter): Card[] {
  return testsOf(filter).reduce((left, test) => left.filter(test), cards);
}

const urgency = (card: Card): number => PRIORITIES.indexOf(card.task.priority) * 2 + Number(!card.ready);

const riskOf = (card: Card): number => (card.status === 'needs_review' ? card.risk : 0);
const finishedAt = (card: Card): number => (card.status === 'done' ? (card.run?.changedAt ?? 0) : 0);

/** Riskiest first among reviews, newest first among finished tasks, and otherwise most urgent first. */
export function inOrder(cards: Card[]): Card[] {
  // Most tasks have never run, and need only be dealt into a few piles.
  const RANKED = -1;
  const piles = groupBy(cards, (card) => (riskOf(card) || finishedAt(card) ? RANKED : urgency(card)));
  piles
    .get(RANKED)
    ?.sort((a, b) => riskOf(b) - riskOf(a) || finishedAt(b) - finishedAt(a) || urgency(a) - urgency(b));
  return ([] as Card[]).concat(...[...piles].sort(([a], [b]) => a - b).map(([, pile]) => pile));
}

function groupsOf({ task }: Card, grouping: Grouping): string[] {
  if (grouping === 'priority') return [task.priority];
  if (grouping === 'folder') return [folderPath(task.path)];
  return task.tags.length > 0 ? task.tags.map(plainTag) : [''];
}

/** A task with several tags is in several groups. The group of those with none is `''`, and comes last. */
export function grouped(cards: Card[], grouping: Grouping): [string, Card[]][] {
  if (grouping === 'none') return [['', cards]];
  const groups = new Map<string, Card[]>();
  for (const card of cards) {
    for (const name of groupsOf(card, grouping))
      if (groups.get(name)?.at(-1) !== card) addTo(groups, name, card);
  }
  const rank = (name: string): number =>
    grouping === 'priority' ? PRIORITIES.indexOf(name as Priority) : Number(!name);
  return [...groups].sort(([a], [b]) => rank(a) - rank(b) || a.localeCompare(b));
}
