import type { ComponentChildren, HTMLAttributes, VNode } from 'preact';
import { useUniqueId } from '../hooks';

/** A named part of a view. Obsidian would show an `aria-label` as a tooltip over all of it. */
export function Region({
  label,
  children,
  ...rest
}: HTMLAttributes<HTMLDivElement> & { label: string }): VNode {
  const id = useUniqueId();
  return (
    <div role="region" tabIndex={0} aria-labelledby={id} {...rest}>
      <span id={id} hidden>
        {label}
      </span>
      {children}
    </div>
  );
}

export function Section({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <div class="reins-stack">
      <h3 class="reins-label">{title}</h3>
      {children}
    </div>
  );
}
