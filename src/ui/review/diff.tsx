import type { RefObject, VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { FileDiff } from '../../domain/change';
import { visible } from '../format';
import { useHost, useStrings } from '../hooks';
import { Button } from '../parts/button';
import type { Keys } from '../parts/keys';
import { Region } from '../parts/region';
import { Empty } from '../parts/states';
import { common } from '../strings';
import { type Anchor, anchorOf, type Comments, isAt } from './comments';
import { DiffFile, Size } from './diff-file';
import type { Sheet } from './diff-row';
import { rowsOf, sameRowIn } from './rows';
import { strings } from './strings';

interface DiffProps {
  files: FileDiff[];
  split: boolean;
  comments: Comments | undefined;
  /** Takes the diff's keys, which work wherever in the review the focus is. */
  keys: RefObject<Keys>;
  /** Controls for the bar above it. */
  children: VNode;
}

interface Cursor {
  row: number;
  /** Absent when the pointer put it there, so that nothing moves. */
  scroll?: ScrollLogicalPosition;
  opened?: Anchor;
}

function reveal(scroller: HTMLElement | null, { row, scroll }: Cursor): void {
  const element = scroll && scroller?.querySelector<HTMLElement>(`[data-row="${row}"]`);
  if (!element) return;
  element.focus({ preventScroll: true });
  // A heading sticks to the top, so it says nothing of where its file starts.
  const isHeading = element.matches('h3');
  (isHeading && scroll === 'start' ? element.parentElement : element)?.scrollIntoView({ block: scroll });
}

/** Draws only the rows near the view, so its size does not matter. Key it by what it shows. */
export function Diff({ files, split, comments, keys, children }: DiffProps): VNode {
  const words = useStrings(common);
  const text = useStrings(strings);
  const host = useHost();
  const scroller = useRef<HTMLDivElement>(null);
  const diff = useMemo(() => rowsOf(files, split), [files, split]);
  const [cursor, setCursor] = useState<Cursor>();
  useLayoutEffect(() => cursor && reveal(scroller.current, cursor), [cursor]);

  const earlier = useRef(diff);
  useLayoutEffect(() => {
    if (cursor) setCursor({ row: sameRowIn(diff, earlier.current, cursor.row), scroll: 'center' });
    earlier.current = diff;
  }, [diff]);

  const at = cursor?.row ?? -1;
  const go = (row: number | undefined, scroll: Cursor['scroll']): void => {
    if (row !== undefined && row >= 0 && row < diff.count) setCursor({ row, scroll });
  };
  const jump = (step: 1 | -1, stops: { index: number }[], scroll: Cursor['scroll']): void =>
    go(
      (step > 0 ? stops.find(({ index }) => index > at) : stops.findLast(({ index }) => index < at))?.index,
      scroll,
    );
  const changes = (): { index: number }[] =>
    diff.files.flatMap(({ rows }) => rows.filter(({ startsChange }) => startsChange));
  const comment = (row: number, anchor: Anchor): void => {
    if (!comments?.all.some((other) => isAt(other, anchor))) comments?.set(anchor, '');
    setCursor({ row, opened: anchor });
  };
  const commentHere = (): void => {
    const own = diff.files.findLast(({ index }) => index < at);
    const line = own?.rows[at - own.index - 1]?.cells.findLast(Boolean);
    if (own && line) comment(at, anchorOf(own.file.path, line));
  };
  keys.current = {
    j: () => go(at + 1, 'nearest'),
    k: () => go(at - 1, 'nearest'),
    n: () => jump(1, changes(), 'center'),
    p: () => jump(-1, changes(), 'center'),
    ']': () => jump(1, diff.files, 'start'),
    '[': () => jump(-1, diff.files, 'start'),
    c: commentHere,
  };
  const sheet: Sheet = {
    partners: diff.partners,
    cursor: cursor?.row,
    opened: cursor?.opened,
    comments,
    comment,
    point: (row) => setCursor((now) => (now?.row === row ? now : { row })),
  };
  const showFiles = ({ currentTarget }: MouseEvent): void => {
    const items = diff.files.map(({ file, index, added, removed }) => ({
      title: `${visible(file.path)}  +${added} −${removed}`,
      run: () => go(index, 'start'),
    }));
    host.showMenu([items], currentTarget as HTMLElement);
  };
  const total = (side: 'added' | 'removed'): number => diff.files.reduce((sum, own) => sum + own[side], 0);
  return (
    <div class="reins-pane">
      <div class="reins-toolbar">
        <Button
          label={words.files(files.length)}
          icon="files"
          disabled={files.length === 0}
          onClick={showFiles}
        />
        <Size added={total('added')} removed={total('removed')} />
        <span class="reins-spacer" />
        {children}
      </div>
      <Region ref={scroller} class="reins-diff" label={text.diff} data-comments={comments !== undefined}>
        {files.length === 0 && <Empty icon="equal" title={text.noDifference} />}
        {diff.files.map((own) => (
          <DiffFile key={`${split} ${own.file.path}`} own={own} sheet={sheet} />
        ))}
      </Region>
    </div>
  );
}
