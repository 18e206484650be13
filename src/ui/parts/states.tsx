import type { ComponentChildren, VNode } from 'preact';
import { messageOf, UserError } from '../../domain/errors';
import { TrustError } from '../../domain/trust';
import { type Loaded, useProject, useStrings } from '../hooks';
import { common } from '../strings';
import type { Tone } from './badge';
import { Button } from './button';
import { Icon } from './icon';
import { Message } from './message';

interface EmptyProps {
  icon: string;
  title: string;
  hint?: string;
  /** Buttons for the next step. */
  children?: ComponentChildren;
}

export function Empty({ icon, title, hint, children }: EmptyProps): VNode {
  return (
    <div class="reins-state">
      <Icon name={icon} />
      <p class="reins-state-title">
        <Message text={title} />
      </p>
      {hint && (
        <p class="reins-muted">
          <Message text={hint} />
        </p>
      )}
      {children && <div class="reins-row">{children}</div>}
    </div>
  );
}

export function Loading(): VNode {
  return (
    <div class="reins-state" role="status">
      <Icon name="loader-circle" spin />
      <p class="reins-muted">{useStrings(common).loading}</p>
    </div>
  );
}

export function Failure({ error, retry }: { error: unknown; retry: () => void }): VNode {
  const text = useStrings(common);
  const [title, hint] =
    error instanceof UserError ? [error.message, error.next] : [text.failed, messageOf(error)];
  return (
    <div class="reins-failure" role="alert">
      <Empty icon="triangle-alert" title={title} hint={hint}>
        <Button label={text.tryAgain} onClick={retry} />
      </Empty>
    </div>
  );
}

function Untrusted({ error, retry }: { error: TrustError; retry: () => void }): VNode {
  const text = useStrings(common);
  const project = useProject();
  const review = async (): Promise<void> => {
    if (await project.trust(error.missing)) retry();
  };
  return (
    <Empty icon="shield" title={text.untrusted}>
      <Button kind="primary" label={text.reviewTrust} onClick={review} />
    </Empty>
  );
}

/** Draws the loading and error states of `useLoaded`, and otherwise its value. */
export function WhenLoaded<Value>(props: {
  loaded: Loaded<Value>;
  children: (value: Value) => ComponentChildren;
}): ComponentChildren {
  const { value, error, reload } = props.loaded;
  if (error instanceof TrustError) return <Untrusted error={error} retry={reload} />;
  if (error !== undefined) return <Failure error={error} retry={reload} />;
  return value === undefined ? <Loading /> : props.children(value);
}

/** A remark that stands out from what is around it. */
export function Banner(props: {
  tone: Tone;
  icon: string;
  action?: VNode;
  children: ComponentChildren;
}): VNode {
  return (
    <div class="reins-banner" data-tone={props.tone}>
      <Icon name={props.icon} />
      <div class="reins-banner-body">{props.children}</div>
      {props.action}
    </div>
  );
}
