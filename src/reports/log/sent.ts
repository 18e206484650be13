import { dollars } from '../../domain/model';
import { type OrderPart, tokensOfOrder } from '../../domain/work-order';
import type { EventOf } from '../../state/run-record';
import { figure } from '../figures';
import { blocks, callout, list, section, table } from '../markup/blocks';
import { code, text } from '../markup/inline';
import { sentence } from '../markup/prose';
import { link } from '../note';
import type { Story } from '../story';

function partName({ store }: Story, { label, note, file }: OrderPart): string {
  if (note) return link(store, note, label.replace(/\.md$/, ''));
  return label === file ? code(label) : text(label);
}

function orderBlock(story: Story, { order: { parts, omitted } }: EventOf<'order'>): string {
  const rows = parts.map((part) => [partName(story, part), figure(part.tokens), sentence(part.reason)]);
  const total = figure(tokensOfOrder({ parts }));
  const leftOut = list(omitted.map(({ label, reason }) => `${code(label)}: ${sentence(reason)}`));
  return blocks(
    table(
      ['Part', 'Tokens', 'Why'],
      [...rows, ['**In all**', `**${total}**`, 'Estimated before sending']],
      ['Tokens'],
    ),
    leftOut && callout('abstract-', `Left out: ${omitted.length}`, leftOut),
  );
}

function billing({ run: { spend }, record: { began, orders } }: Story): string {
  const tokens = `${figure(spend.input)} tokens in (${figure(spend.cached)} from the cache) and ${figure(spend.output)} out`;
  const versions = Object.entries(began?.versions ?? {}).map(
    ([name, hash]) => `${text(name)} ${code(hash.slice(0, 8))}`,
  );
  return list([
    orders[0] && `Model: ${code(orders[0].model)}, ${sentence(orders[0].reason)}`,
    spend.input > 0 && `All requests: ${tokens}, ${text(dollars(spend))}`,
    spend.estimated &&
      'The estimate is a worst case: a request was cut off, or its price or usage is not known.',
    spend.unknown && 'The agent did not report all of its usage.',
    versions.length > 0 && `Prompt versions: ${versions.join(', ')}`,
  ]);
}

export function sentSection(story: Story): string {
  const [first, ...later] = story.record.orders;
  if (!first && story.run.spend.input === 0) return '';
  const again = later.map((order, index) =>
    callout(
      'abstract-',
      `Conversation ${index + 2}, with ${code(order.model)}: ${sentence(order.reason)}`,
      orderBlock(story, order),
    ),
  );
  return section('## What was sent', first && orderBlock(story, first), ...again, billing(story));
}
