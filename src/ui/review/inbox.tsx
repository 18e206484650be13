import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Card } from '../../domain/board';
import { useStrings } from '../hooks';
import { Badge } from '../parts/badge';
import { Region, Section } from '../parts/region';
import { Select } from '../parts/select';
import { common } from '../strings';
import { Size } from './diff-file';
import { strings } from './strings';

const MOST_WAITING = 100;
const MOST_LANDED = 8;

interface Shelves {
  waiting: Card[];
  /** How many more wait than are listed. */
  more: number;
  /** They can be rolled back from here. */
  landed: Card[];
}

export function shelvesOf(cards: Card[]): Shelves {
  const timeOf = ({ run }: Card): number => run?.changedAt ?? 0;
  const waiting = cards
    .filter(({ status, run }) => status === 'needs_review' && run)
    .sort((a, b) => Number(b.needsUser) - Number(a.needsUser) || b.risk - a.risk || timeOf(a) - timeOf(b));
  const landed = cards
    .filter(({ actions }) => actions.includes('rollback'))
    .sort((a, b) => timeOf(b) - timeOf(a));
  return {
    waiting: waiting.slice(0, MOST_WAITING),
    more: Math.max(0, waiting.length - MOST_WAITING),
    landed: landed.slice(0, MOST_LANDED),
  };
}

interface InboxProps {
  shelves: Shelves;
  current: Card | undefined;
  select: (task: string | undefined) => void;
}

function Item({ card, current, select }: Omit<InboxProps, 'shelves'> & { card: Card }): VNode {
  const words = useStrings(common);
  const text = useStrings(strings);
  const { task, run, needsUser } = card;
  const proof = run?.proof;
  const holds = run?.phase === 'verified' ? (proof?.holds.length ?? 0) : 0;
  return (
    <button type="button" class="reins-item" aria-current={card === current} onClick={() => select(task.id)}>
      <span class="reins-clip">{task.title}</span>
      <span class="reins-row reins-inbox-facts">
        {holds > 0 && (
          <Badge tone="warning" icon="pause">
            {text.holds(holds)}
          </Badge>
        )}
        {run?.phase === 'approved' && (
          <Badge tone={needsUser ? 'warning' : 'success'} icon={needsUser ? 'hand' : 'check'}>
            {text.approved}
          </Badge>
        )}
        {proof && <Size {...proof.size} />}
        {proof && proof.rounds > 1 && words.rounds(proof.rounds)}
      </span>
    </button>
  );
}

export function Inbox({ shelves: { waiting, more, landed }, current, select }: InboxProps): VNode {
  const words = useStrings(common);
  const text = useStrings(strings);
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    list.current?.querySelector('[aria-current="true"]')?.scrollIntoView({ block: 'nearest' });
  }, [current?.task.id]);
  const shelf = (title: string, cards: Card[]): VNode | false =>
    cards.length > 0 && (
      <Section title={title}>
        <ul>
          {cards.map((card) => (
            <li key={card.task.id}>
              <Item card={card} current={current} select={select} />
            </li>
          ))}
        </ul>
      </Section>
    );
  const listed = [...waiting, ...landed];
  const options = listed.map((card): [string | undefined, string] => [
    card.task.id,
    `${landed.includes(card) ? '✓ ' : ''}${card.task.title}`,
  ]);
  if (!current || !listed.includes(current))
    options.unshift([current?.task.id, current?.task.title ?? text.inbox]);
  return (
    <Region ref={list} class="reins-inbox" role="navigation" label={text.inbox} tabIndex={undefined}>
      {shelf(`${text.waiting} · ${waiting.length + more}`, waiting)}
      {more > 0 && <p class="reins-muted">{words.andMore(more)}</p>}
      {shelf(text.landed, landed)}
      <Select label={text.inbox} options={options} value={current?.task.id} onChange={select} />
    </Region>
  );
}
