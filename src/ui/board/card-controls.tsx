import type { VNode } from 'preact';
import type { Action, Card } from '../../domain/board';
import { actionItems, viewFor } from '../actions';
import { strings as context } from '../context/strings';
import { goldenItems } from '../evals/live-eval';
import { useProject, useStrings } from '../hooks';
import type { MenuItem } from '../host';
import type { LiveProject } from '../live-project';
import { ActionButton, Button } from '../parts/button';
import { splitItems } from '../plan/planning';
import { common } from '../strings';
import { openCreated } from '../writing/new-task';
import { strings } from './strings';

/** The moves that get a button. The rest are in the menu. */
function mainActions({ actions, run, needsUser }: Card): Action[] {
  const wanted: Action[] = actions.includes('approve')
    ? ['approve', 'reject']
    : ['accept', 'run', 'stop', ...(needsUser ? ['retry' as const] : [])];
  if (run?.halt?.cause === 'unchanged') wanted.unshift('finish');
  return wanted.filter((action) => actions.includes(action));
}

export function showCardMenu(project: LiveProject, card: Card, at: MouseEvent | HTMLElement): void {
  const { host } = project;
  const text = common[host.language];
  const [{ showInGraph }, { command: preview }] = [strings[host.language], context[host.language]];
  const { id, path, lastRun } = card.task;
  const log = card.run?.log ?? lastRun;
  const places: MenuItem[] = [{ title: text.openNote, icon: 'file-text', run: () => host.openNote(path) }];
  if (card.run) places.push({ title: text.showRun, icon: 'activity', run: () => host.showView('run', id) });
  if (card.run?.change && card.status !== 'running')
    places.push({ title: text.review, icon: 'file-diff', run: () => host.showView('review', id) });
  if (log) places.push({ title: text.openLog, icon: 'scroll-text', run: () => host.openNote(log) });
  places.push({ title: showInGraph, icon: 'network', run: () => host.showView('graph', id) });
  places.push({ title: preview, icon: 'scan-text', run: () => host.showView('context', id) });
  const moves = [actionItems, splitItems, goldenItems].flatMap((itemsOf) => itemsOf(project, card));
  host.showMenu([moves, places], at);
}

function FollowUp({ id }: { id: string }): VNode {
  const project = useProject();
  const draft = (): Promise<void> => openCreated(project, (engine) => engine.followUp(id));
  return <Button label={useStrings(strings).followUp} icon="file-plus" onClick={draft} />;
}

export function CardActions({ card, quiet }: { card: Card; quiet?: boolean }): VNode[] {
  const buttons = mainActions(card).map((action) => (
    <ActionButton key={action} {...{ action, card, quiet }} />
  ));
  return card.stale.length > 0 ? [...buttons, <FollowUp key="follow-up" id={card.task.id} />] : buttons;
}

/** Leads to the change under review, or to the run. */
export function RunButton({ card, quiet }: { card: Card; quiet?: boolean }): VNode | null {
  const { host } = useProject();
  const text = useStrings(common);
  if (!card.run || !(card.needsUser || card.status === 'running')) return null;
  const view = viewFor(card);
  const [label, icon] = view === 'review' ? [text.review, 'file-diff'] : [text.showRun, 'activity'];
  return (
    <Button
      kind={quiet ? 'icon' : undefined}
      label={label}
      icon={icon}
      onClick={() => host.showView(view, card.task.id)}
    />
  );
}

export function MenuButton({ card }: { card: Card }): VNode {
  const project = useProject();
  return (
    <Button
      kind="icon"
      label={useStrings(common).more}
      icon="ellipsis"
      onClick={({ currentTarget }) => showCardMenu(project, card, currentTarget as HTMLElement)}
    />
  );
}
