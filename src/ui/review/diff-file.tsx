import type { VNode } from 'preact';
import type { FileDiff } from '../../domain/change';
import { classes, visible } from '../format';
import { useStrings } from '../hooks';
import { Badge } from '../parts/badge';
import { DiffRow, type Sheet } from './diff-row';
import { WhenNear } from './near';
import type { FileRows } from './rows';
import { strings } from './strings';

const ROWS_AT_ONCE = 25;
const HEADING_ROWS = 2;

export function Size({ added, removed }: { added: number; removed: number }): VNode {
  return (
    <span class="reins-size">
      <span data-tone="success">+{added}</span> <span data-tone="danger">−{removed}</span>
    </span>
  );
}

/** All that a file's lines do not show. */
function factsOf({ path, before, after, binary }: FileDiff, text: (typeof strings)['en']): string[] {
  const { mode } = after ?? before ?? {};
  return [
    !before && text.file.added,
    !after && text.file.deleted,
    before && before.path !== path && text.renamed(visible(before.path)),
    before && after && before.mode !== after.mode && text.mode(before.mode, after.mode),
    mode === '120000' && text.file.link,
    mode === '160000' && text.file.submodule,
    binary && text.file.binary,
  ].filter((fact) => typeof fact === 'string');
}

function Lines({ own: { file, rows }, sheet }: { own: FileRows; sheet: Sheet }): VNode[] {
  return Array.from({ length: Math.ceil(rows.length / ROWS_AT_ONCE) }, (_, place) => {
    const some = rows.slice(place * ROWS_AT_ONCE, (place + 1) * ROWS_AT_ONCE);
    return (
      <WhenNear rows={some.length} keep={some.some(({ index }) => index === sheet.cursor)}>
        {() => some.map((row) => <DiffRow path={file.path} row={row} sheet={sheet} />)}
      </WhenNear>
    );
  });
}

export function DiffFile({ own, sheet }: { own: FileRows; sheet: Sheet }): VNode {
  const text = useStrings(strings);
  const { file, index, rows } = own;
  const { cursor = -1 } = sheet;
  return (
    <WhenNear rows={rows.length + HEADING_ROWS} keep={cursor >= index && cursor <= index + rows.length}>
      {() => (
        <div class="reins-diff-file">
          <h3 class={classes(cursor === index && 'is-current')} data-row={index} tabIndex={-1}>
            <span>{visible(file.path)}</span>
            {factsOf(file, text).map((fact) => (
              <Badge>{fact}</Badge>
            ))}
            <span class="reins-spacer" />
            {rows.length > 0 && <Size added={own.added} removed={own.removed} />}
          </h3>
          <Lines own={own} sheet={sheet} />
        </div>
      )}
    </WhenNear>
  );
}
