import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { type Spend, tokensOf } from '../../domain/model';
import type { PlannedTask } from '../../jobs/planner/view';
import { classes, formatCost, formatTokens } from '../format';
import { useBoard, useStrings } from '../hooks';
import { StatusBadge } from '../parts/badge';
import { Fact } from '../parts/fact';
import { Message } from '../parts/message';
import { NoteLink } from '../parts/note-link';
import { common } from '../strings';
import { strings } from './strings';

export function Estimate({ spend }: { spend: Spend }): VNode {
  return <span>{`≈${useStrings(common).tokens(formatTokens(tokensOf(spend)))} · ${formatCost(spend)}`}</span>;
}

/** All that the user agrees to by accepting it. */
export function TaskTerms({ task, selected }: { task: PlannedTask; selected: boolean }): VNode {
  const text = useStrings(strings);
  const { testCmd } = useBoard().project.settings;
  const element = useRef<HTMLLIElement>(null);
  useLayoutEffect(() => void (selected && element.current?.scrollIntoView({ block: 'nearest' })), [selected]);
  const terms = [
    [text.check, task.verifyCmd ?? testCmd ?? text.noCheck],
    [text.scope, task.allowedFiles?.join('\n')],
    [text.installs, task.packages.join(', ')],
  ].filter(([, value]) => value);
  return (
    <li ref={element} class={classes('reins-planned reins-stack', selected && 'is-selected')}>
      <h3>
        <NoteLink path={task.path}>{task.title}</NoteLink>
      </h3>
      <div class="reins-row reins-muted">
        {task.status !== 'draft' && <StatusBadge status={task.status} />}
        <span>
          {text.complexity(task.complexity)}
          {tokensOf(task.estimate) > 0 && [' · ', <Estimate spend={task.estimate} />]}
        </span>
      </div>
      <dl>
        {terms.map(([name, value]) => [
          <dt class="reins-muted">{name}</dt>,
          <dd class="reins-code">{value}</dd>,
        ])}
      </dl>
      {task.asksToEdit.length > 0 && (
        <Fact icon="lock" tone="warning">
          <Message text={text.asksToEdit(task.asksToEdit.join(', '))} />
        </Fact>
      )}
      {task.problems.map(({ message, severity }) => (
        <Fact icon="triangle-alert" tone={severity === 'warning' ? 'warning' : 'danger'}>
          <Message text={message} />
        </Fact>
      ))}
    </li>
  );
}
