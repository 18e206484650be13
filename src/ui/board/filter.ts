import type { Card } from '../../domain/board';
import { isWithin } from '../../domain/paths';
import type { Priority, Status } from '../../domain/task';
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

const allows = <Value>(values: Value[] | undefined, test: (value: Value) => boolean): boolean =>
  !values?.length || values.some(test);

export function testOf(filter: Filter): (card: Card) => boolean {
  const isFound = searchFor(filter.search ?? '');
  return ({ task, status, needsUser, ready }) =>
    allows(filter.statuses, (wanted) => wanted === status) &&
    allows(filter.priorities, (wanted) => wanted === task.priority) &&
    // As in Obsidian, a tag takes in those nested under it.
    allows(filter.tags, (wanted) => task.tags.some((tag) => isWithin(plainTag(tag), wanted))) &&
    isWithin(task.path, filter.folder ?? '') &&
    (!filter.needsUser || needsUser) &&
    (!filter.ready || ready) &&
    (!filter.search || isFound(`${task.title} ${task.id} #${task.tags.join(' #')}`));
}
