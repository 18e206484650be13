import type { VNode } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';

const ASSUMED_HEIGHT = 80;
/** Drawn beyond the visible part, so that scrolling and the arrow keys always find the next row. */
const MARGIN = 600;

interface Row {
  key: string;
  draw: () => VNode;
}

/** They are made only as far down as the view reaches. */
export interface Rows {
  count: number;
  walk: () => Iterable<Row>;
}

function slice(
  rows: Rows,
  heights: Map<string, number>,
  top: number,
  bottom: number,
): [number, Row[], number] {
  const shown: Row[] = [];
  let [offset, above, left] = [0, 0, rows.count];
  for (const row of rows.walk()) {
    if (offset > bottom) break;
    const height = heights.get(row.key) ?? ASSUMED_HEIGHT;
    if (offset + height < top) above += height;
    else shown.push(row);
    offset += height;
    left--;
  }
  return [above, shown, left * ASSUMED_HEIGHT];
}

/** A scrolling list that draws only the rows near the view. Rows may differ in height. */
export function Windowed({ rows }: { rows: Rows }): VNode {
  const list = useRef<HTMLUListElement>(null);
  const heights = useMemo(() => new Map<string, number>(), []);
  const [top, setTop] = useState(0);
  const [tallest, setTallest] = useState(0);
  const [above, shown, below] = slice(rows, heights, top - MARGIN, top + tallest + MARGIN);
  // Only after the first rows are on the screen.
  useEffect(() => setTallest(list.current?.ownerDocument.defaultView?.screen.height ?? 0), []);

  const scrolled = (scroller: HTMLElement): void => {
    for (const [index, { key }] of shown.entries()) {
      const height = list.current?.children[index]?.getBoundingClientRect().height;
      if (height) heights.set(key, height);
    }
    setTop(Math.round(scroller.scrollTop / ASSUMED_HEIGHT) * ASSUMED_HEIGHT);
  };
  return (
    <div class="reins-windowed" onScroll={(event) => scrolled(event.currentTarget)}>
      <ul ref={list} style={{ paddingTop: `${above}px`, paddingBottom: `${below}px` }}>
        {shown.map(({ key, draw }) => (
          <li key={key}>{draw()}</li>
        ))}
      </ul>
    </div>
  );
}
