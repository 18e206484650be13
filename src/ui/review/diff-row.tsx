import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { DiffLine } from '../../domain/change';
import { classes, visible } from '../format';
import { useStrings } from '../hooks';
import { Button } from '../parts/button';
import { isSendKey } from '../parts/keys';
import { type Anchor, anchorOf, type Comment, type Comments, isAt } from './comments';
import type { DiffRows, Row } from './rows';
import { strings } from './strings';
import { piecesOf } from './words';

const SHOWN_CHARACTERS = 1000;
const SIGNS = { added: '+', removed: '−', same: '' };

/** What all rows of a diff share. */
export interface Sheet {
  partners: DiffRows['partners'];
  cursor: number | undefined;
  /** Absent where no comment could be sent. */
  comments: Comments | undefined;
  /** The comment that is to take the focus. */
  opened: Anchor | undefined;
  point: (row: number) => void;
  comment: (row: number, anchor: Anchor) => void;
}

function Code({ line, partner }: { line: DiffLine; partner?: DiffLine }): VNode {
  const text = useStrings(strings);
  const [whole, setWhole] = useState(false);
  const rest = whole ? 0 : line.text.length - SHOWN_CHARACTERS;
  const pieces = useMemo(() => {
    if (rest > 0) return visible(line.text.slice(0, SHOWN_CHARACTERS));
    const Mark = line.kind === 'added' ? 'ins' : 'del';
    return piecesOf(line, partner).map(({ text, changed }) =>
      changed ? <Mark>{visible(text, true)}</Mark> : visible(text),
    );
  }, [line, partner, rest]);
  return (
    <span class="reins-diff-code" data-sign={SIGNS[line.kind]}>
      {line.kind !== 'same' && <span class="reins-unseen">{text.line[line.kind]}: </span>}
      {pieces}
      {rest > 0 && <Button label={text.moreCharacters(rest)} onClick={() => setWhole(true)} />}
    </span>
  );
}

function CommentBox({ comment, sheet }: { comment: Comment; sheet: Sheet }): VNode {
  const text = useStrings(strings);
  const field = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    if (sheet.opened && isAt(sheet.opened, comment)) field.current?.focus();
  }, [sheet.opened]);
  const leave = (): void => field.current?.closest<HTMLElement>('[data-row]')?.focus();
  const remove = (): void => sheet.comments?.set(comment);
  const onKeyDown = (event: KeyboardEvent): void => {
    if (!isSendKey(event) && (event.key !== 'Escape' || event.isComposing)) return;
    event.preventDefault();
    leave();
  };
  return (
    <div class="reins-comment">
      <textarea
        ref={field}
        aria-label={text.comment(comment.line)}
        placeholder={text.comment(comment.line)}
        value={comment.text}
        onInput={(event) => sheet.comments?.set(comment, event.currentTarget.value)}
        onBlur={(event) => event.currentTarget.value.trim() === '' && remove()}
        onKeyDown={onKeyDown}
      />
      <Button kind="icon" icon="trash-2" label={text.deleteComment} onClick={() => [leave(), remove()]} />
    </div>
  );
}

export function DiffRow({ path, row, sheet }: { path: string; row: Row; sheet: Sheet }): VNode {
  const { index, cells, afterGap } = row;
  const numbersOf = (line: DiffLine, side: number): (number | undefined)[] =>
    cells.length === 1 ? [line.oldLine, line.newLine] : [side === 0 ? line.oldLine : line.newLine];
  const own = sheet.comments?.all.filter((comment) =>
    cells.some((line) => line && isAt(comment, anchorOf(path, line))),
  );
  return (
    <div
      class={classes(
        'reins-diff-row',
        cells.length > 1 && 'is-split',
        afterGap && 'after-gap',
        sheet.cursor === index && 'is-current',
      )}
      data-row={index}
      tabIndex={-1}
      onClick={() => sheet.point(index)}
    >
      {cells.map((line, side) => (
        <div class="reins-diff-cell" data-kind={line?.kind ?? 'none'}>
          {line && (
            <span class="reins-diff-gutter" onClick={() => sheet.comment(index, anchorOf(path, line))}>
              {numbersOf(line, side).map((number) => (
                <span>{number}</span>
              ))}
            </span>
          )}
          {line && <Code line={line} partner={sheet.partners.get(line)} />}
        </div>
      ))}
      {own
        ?.toSorted((a, b) => Number(b.removed) - Number(a.removed))
        .map((comment) => (
          <CommentBox key={String(comment.removed)} comment={comment} sheet={sheet} />
        ))}
    </div>
  );
}
