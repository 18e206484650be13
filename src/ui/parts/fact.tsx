import type { ComponentChildren, VNode } from 'preact';
import type { Tone } from './badge';
import { Icon } from './icon';

export function Fact(props: {
  icon: string;
  tone?: Tone;
  spin?: boolean;
  children: ComponentChildren;
}): VNode {
  return (
    <p class="reins-fact" data-tone={props.tone ?? 'neutral'}>
      <Icon name={props.icon} spin={props.spin} />
      <span class="reins-fact-text">{props.children}</span>
    </p>
  );
}
