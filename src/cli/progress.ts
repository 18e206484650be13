import type { Activity, Card } from '../domain/board';
import { shortCommit } from '../domain/change';
import { explain } from '../domain/errors';
import { describeFinding } from '../domain/finding';
import type { RunEvent } from '../domain/run-events';
import { clip } from '../domain/text';
import type { Engine, Update } from '../engine/engine';
import { describeCall } from '../state/run-record';
import { terminal } from '../system/terminal';
import { colour, plainLine, VERDICT_PAINT } from './text';

const LONGEST_LINE = 220;
const MOST_FINDINGS = 3;

const short = (text: string): string => clip(plainLine(text), LONGEST_LINE);

/** What is worth a lasting line. */
function linesOf(event: RunEvent): string[] {
  switch (event.type) {
    case 'began':
      return [
        short(
          `started${event.model ? ` with ${event.model}` : ''}${event.sandboxed ? '' : ', with no sandbox'}`,
        ),
      ];
    case 'baseline':
      return [short(`before any change: ${event.result.evidence}`)];
    case 'step-started':
      // The default flow's one step is no news.
      return event.step === 'implement' && event.attempt === 1 ? [] : [short(`step ${event.step}`)];
    case 'step-refused':
      return event.findings
        .slice(0, MOST_FINDINGS)
        .map((finding) => VERDICT_PAINT.fail(short(`step failed: ${describeFinding(finding)}`)));
    case 'step-finished':
      return (event.checks ?? []).map(({ gate, verdict, evidence }) =>
        VERDICT_PAINT[verdict](short(`${gate}: ${evidence}`)),
      );
    case 'reply':
      return [colour.dim(short(event.turn.calls.map(describeCall).join(', ') || event.turn.text))];
    case 'worked':
      return event.results.filter(({ failed }) => failed).map(({ text }) => colour.yellow(short(text)));
    case 'model-failed':
      return event.recovery === 'pause' || event.recovery === 'halt'
        ? []
        : [colour.yellow(short(`${event.message} (${event.recovery})`))];
    case 'judged': {
      const name = event.round === 0 ? 'checked again' : `round ${event.round}`;
      if (event.passed && event.holds.length > 0) return [VERDICT_PAINT.hold(`${name}: held for review`)];
      if (event.passed) return [VERDICT_PAINT.pass(`${name}: every gate passed`)];
      return event.findings
        .slice(0, MOST_FINDINGS)
        .map((finding) => VERDICT_PAINT.fail(short(`${name} failed: ${describeFinding(finding)}`)));
    }
    default:
      return [];
  }
}

const DOING: Record<Activity['doing'], string> = {
  preparing: 'preparing',
  thinking: 'asking the model',
  tools: 'working:',
  gate: 'checking',
  retrying: 'trying again:',
};

const about = (task: string, line: string): string => `${colour.bold(plainLine(task))}: ${line}`;

/** Gives the landings that a board shows for the first time. They are the queue's work, so no run tells of them. */
function landingWatch(): (cards: Card[]) => string[] {
  const open = new Set<string>();
  return (cards) =>
    cards.flatMap(({ task, run }) => {
      if (run && !run.landed) open.add(run.id);
      if (!run?.landed || !open.delete(run.id)) return [];
      return about(task.id, colour.green(`landed as ${shortCommit(run.landed.commit)}`));
    });
}

/** Gives the tasks that a board shows, for the first time, to be with another machine. */
function claimWatch(): (cards: Card[]) => string[] {
  const told = new Set<string>();
  return (cards) =>
    cards.flatMap(({ task, run }) => {
      if (run?.phase !== 'queued' || !run.claimedBy || told.has(run.id)) return [];
      told.add(run.id);
      return about(task.id, short(`waiting for ${run.claimedBy}, which has claimed it`));
    });
}

function liveLine({ task, activity }: Card): string[] {
  if (!activity) return [];
  const doing = plainLine(`${task.id}  round ${activity.round}  ${DOING[activity.doing]} ${activity.detail}`);
  return [`${colour.cyan('▸')} ${clip(doing, (terminal.output.columns || 80) - 3)}`];
}

/** Shows the work as it happens: live lines in a terminal, plain ones in a pipe. Gives the way to end it. */
export async function showProgress(
  engine: Engine,
  say: (line: string) => void,
  live: boolean,
): Promise<() => void> {
  const update = live
    ? (await import('log-update')).createLogUpdate(terminal.output, { showCursor: true })
    : undefined;
  const watches = [landingWatch(), claimWatch()];
  function linesFor(news: Update): string[] {
    if (news.type === 'event') return linesOf(news.event).map((line) => about(news.task, line));
    if (news.type === 'error') return [colour.red(short(explain(news.error)))];
    return news.type === 'board' ? watches.flatMap((watch) => watch(news.board.cards)) : [];
  }
  let frame = '';
  const unsubscribe = engine.subscribe((news) => {
    if (news.type === 'text') return;
    const lines = linesFor(news);
    if (news.type === 'board') frame = news.board.cards.flatMap(liveLine).join('\n');
    if (lines.length > 0 || frame === '') update?.clear();
    lines.forEach(say);
    if (frame !== '') update?.(frame);
  });
  return () => {
    unsubscribe();
    update?.clear();
  };
}
