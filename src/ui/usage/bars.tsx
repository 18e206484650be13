import type { ComponentChildren, VNode } from 'preact';
import type { Tone } from '../parts/badge';

export interface Bar {
  name: ComponentChildren;
  amount: number;
  figure: string;
}

/** Each bar has its name and figure as text. A full bar stands for `whole`, or else for the largest. */
export function Bars({ bars, whole, tone }: { bars: Bar[]; whole?: number; tone?: Tone }): VNode {
  const full = whole ?? Math.max(...bars.map(({ amount }) => amount));
  return (
    <ul class="reins-bars reins-stack" data-tone={tone ?? 'info'}>
      {bars.map(({ name, amount, figure }) => (
        <li>
          <p class="reins-item-title">
            <span class="reins-clip">{name}</span>
            <span class="reins-muted">{figure}</span>
          </p>
          <svg width="100%" height="6" aria-hidden="true">
            <rect class="reins-track" width="100%" height="6" rx="3" />
            <rect width={`${amount > 0 ? (100 * amount) / full : 0}%`} height="6" rx="3" />
          </svg>
        </li>
      ))}
    </ul>
  );
}
