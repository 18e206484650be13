import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Icon } from './icon';

/** What it hides is drawn only once it is opened, since that may be a whole file. */
export function Fold(props: { summary: ComponentChildren; children: () => ComponentChildren }): VNode {
  const [open, setOpen] = useState(false);
  return (
    <details class="reins-fold" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <Icon name="chevron-right" />
        {props.summary}
      </summary>
      {open && <div class="reins-stack">{props.children()}</div>}
    </details>
  );
}
