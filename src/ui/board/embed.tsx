import type { VNode } from 'preact';
import type { Card } from '../../domain/board';
import { formatCost } from '../format';
import { useStrings } from '../hooks';
import { StatusBadge } from '../parts/badge';
import { NoteLink } from '../parts/note-link';
import { Empty, Loading } from '../parts/states';
import { common } from '../strings';
import { useArrangement } from './arrange';
import { CardActions } from './card-controls';
import { Columns } from './columns';
import type { EmbedQuery } from './embed-query';
import { strings } from './strings';

const TABLE_ROWS = 100;

function Table({ cards }: { cards: Card[] }): VNode {
  const { columns, moreTasks } = useStrings(strings);
  const { priority } = useStrings(common);
  return (
    <>
      <table class="reins-table">
        <thead>
          <tr>
            <th>{columns.task}</th>
            <th>{columns.status}</th>
            <th>{columns.priority}</th>
            <th class="reins-number">{columns.cost}</th>
            <th>{columns.actions}</th>
          </tr>
        </thead>
        <tbody>
          {cards.slice(0, TABLE_ROWS).map((card) => (
            <tr key={card.task.path}>
              <td>
                <NoteLink path={card.task.path}>{card.task.title}</NoteLink>
              </td>
              <td>
                <StatusBadge status={card.status} />
              </td>
              <td>{priority[card.task.priority]}</td>
              <td class="reins-number">{card.run && formatCost(card.run.spend)}</td>
              <td>
                <div class="reins-card-actions">
                  <CardActions quiet card={card} />
                </div>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {cards.length > TABLE_ROWS && <p class="reins-muted">{moreTasks(cards.length - TABLE_ROWS)}</p>}
    </>
  );
}

export function Embed({ query }: { query: EmbedQuery }): VNode {
  const text = useStrings(strings);
  const arrangement = useArrangement(query, query.grouping);
  if (!arrangement) return <Loading />;
  const { cards } = arrangement;
  if (cards.length === 0) return <Empty icon="search-x" title={text.noMatches} />;
  return (
    <div class="reins-embed">
      {query.view === 'table' ? (
        <Table cards={cards} />
      ) : (
        <Columns arrangement={arrangement} standing={query.statuses ?? []} />
      )}
    </div>
  );
}
