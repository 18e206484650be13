import type { RefObject, VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Card } from '../../domain/board';
import { shortCommit } from '../../domain/change';
import type { RunState } from '../../domain/run-state';
import type { ChangeView } from '../../engine/engine';
import { ACTION_ICONS, actionLabel } from '../actions';
import { MenuButton } from '../board/card-controls';
import { useBoard, useProject, useStrings } from '../hooks';
import { Badge, StatusBadge } from '../parts/badge';
import { Button } from '../parts/button';
import type { Keys } from '../parts/keys';
import { Message } from '../parts/message';
import { NoteLink } from '../parts/note-link';
import { Region, Section } from '../parts/region';
import { Select } from '../parts/select';
import { Banner } from '../parts/states';
import { common } from '../strings';
import { type Comments, useComments } from './comments';
import { Diff } from './diff';
import { Evidence } from './evidence';
import { IntegrationCheck, useIntegration } from './integration';
import { strings } from './strings';
import { give, type Verdict } from './verdicts';

const VERDICT_KEYS: [Verdict, string][] = [
  ['rollback', 'B'],
  ['reject', 'R'],
  ['retry', 'S'],
  ['approve', 'A'],
];

/** The review's keys, by the part that handles them. */
export type KeySlots = Record<'change' | 'diff', RefObject<Keys>>;

interface ChangeProps {
  card: Card;
  run: RunState;
  change: ChangeView;
  release: () => void;
  keys: KeySlots;
}

function Shortcuts(): VNode {
  const text = useStrings(strings);
  return (
    <Section title={text.shortcuts}>
      <dl class="reins-shortcuts">
        {Object.entries(text.keys).map(([keys, meaning]) => [
          <dt>
            {keys.split(' ').map((key) => (
              <kbd>{key}</kbd>
            ))}
          </dt>,
          <dd>{meaning}</dd>,
        ])}
      </dl>
    </Section>
  );
}

/** Also lists those whose line is not in the diff on show, since they are sent too. */
function CommentList({ comments }: { comments: Comments }): VNode | null {
  const text = useStrings(strings);
  return comments.written.length === 0 ? null : (
    <Section title={text.comments}>
      {comments.written.map((comment) => (
        <div class="reins-item-title">
          <p class="reins-clip">
            <span class="reins-code">{`${comment.path}:${comment.line}`}</span> {comment.text}
          </p>
          <Button
            kind="icon"
            icon="trash-2"
            label={text.deleteComment}
            onClick={() => comments.set(comment)}
          />
        </div>
      ))}
    </Section>
  );
}

export function Change({ card, run, change, release, keys }: ChangeProps): VNode {
  const text = useStrings(strings);
  const words = useStrings(common);
  const project = useProject();
  const { task, failedRollback } = card;
  // These act on the newest change, which nobody should drop unseen.
  const actions = card.actions.filter(
    (action) => run === card.run || (action !== 'reject' && action !== 'rollback'),
  );
  const { commit, files, sinceReview } = change;
  const comments = useComments(task.id);
  const integration = useIntegration(task.id);
  // The check runs on the newest change, so its result must not stand beside an older one.
  const canIntegrate = Boolean(useBoard().project.settings.integrationCmd) && run === card.run;
  const [split, setSplit] = useState(() => project.host.recall('split') === true);
  const [since, setSince] = useState(false);
  const [help, setHelp] = useState(false);
  const deciding = useRef(false);

  const legal = VERDICT_KEYS.filter(([verdict]) => actions.includes(verdict));
  const decide = async (verdict: Verdict): Promise<void> => {
    if (deciding.current) return;
    deciding.current = true;
    if (await give(verdict, { project, card, commit, comments })) release();
    deciding.current = false;
  };
  const toggleSplit = (): void => {
    project.host.remember('split', !split);
    setSplit(!split);
  };
  keys.change.current = {
    ...Object.fromEntries(
      legal.map(([verdict, key]) => [key, ({ repeat }: KeyboardEvent) => repeat || decide(verdict)]),
    ),
    s: toggleSplit,
    l: sinceReview && (() => setSince(!since)),
    I: canIntegrate && integration.start,
    '?': () => setHelp(!help),
  };
  const scopes: [boolean, string][] = [
    [false, text.whole],
    [true, text.since],
  ];
  return (
    <>
      <div class="reins-toolbar">
        <h2 class="reins-heading reins-clip">
          <NoteLink path={task.path}>{task.title}</NoteLink>
        </h2>
        <StatusBadge status={card.status} />
        {run.phase === 'approved' && (
          <Badge tone="success" icon="check">
            {text.approved}
          </Badge>
        )}
        <Badge icon="git-commit-horizontal">{shortCommit(commit)}</Badge>
        <span class="reins-spacer" />
        <div class="reins-row">
          {legal.map(([verdict]) => (
            <Button
              key={verdict}
              label={
                verdict === 'retry'
                  ? text.send(comments.written.length)
                  : actionLabel(verdict, card, project.host)
              }
              icon={verdict === 'retry' ? 'message-square' : ACTION_ICONS[verdict]}
              kind={verdict === (comments.written.length > 0 ? 'retry' : 'approve') ? 'primary' : undefined}
              onClick={() => decide(verdict)}
            />
          ))}
          <MenuButton card={{ ...card, actions: actions.filter((action) => action !== 'approve') }} />
        </div>
      </div>
      {run !== card.run && (
        <div role="alert">
          <Banner tone="warning" icon="history" action={<Button label={text.showNewest} onClick={release} />}>
            {text.outdated}
          </Banner>
        </div>
      )}
      {failedRollback && (
        <Banner tone="warning" icon="undo-2">
          <Message text={words.notRolledBack(failedRollback)} />
        </Banner>
      )}
      <div class="reins-beside">
        <Diff
          key={String(since)}
          files={(since && sinceReview) || files}
          split={split}
          comments={actions.includes('retry') ? comments : undefined}
          keys={keys.diff}
        >
          <>
            {sinceReview && <Select label={text.scope} options={scopes} value={since} onChange={setSince} />}
            <Button kind="icon" icon="columns-2" label={text.split} pressed={split} onClick={toggleSplit} />
            <Button
              kind="icon"
              icon="keyboard"
              label={text.shortcuts}
              pressed={help}
              onClick={() => setHelp(!help)}
            />
          </>
        </Diff>
        <Region class="reins-aside" label={text.evidence}>
          {help && <Shortcuts />}
          <CommentList comments={comments} />
          <Evidence run={run} />
          {canIntegrate && <IntegrationCheck {...integration} />}
        </Region>
      </div>
    </>
  );
}
