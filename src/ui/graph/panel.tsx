import type { ComponentChildren, VNode } from 'preact';
import type { Card } from '../../domain/board';
import { CardActions, MenuButton, RunButton } from '../board/card-controls';
import { CardFacts } from '../board/card-facts';
import { useBoard, useEngine, useLoaded, useProject, useStrings } from '../hooks';
import { Badge } from '../parts/badge';
import { Button } from '../parts/button';
import { Icon } from '../parts/icon';
import { NoteLink } from '../parts/note-link';
import { Section } from '../parts/region';
import { WhenLoaded } from '../parts/states';
import { common } from '../strings';
import { Bars } from '../usage/bars';
import { failingSteps } from './failing-steps';
import { useLook } from './node';
import { type Edge, type Node, otherEnd, type Relations } from './relations';
import { strings } from './strings';

const MOST_LISTED = 12;
const MOST_STEPS = 5;

export interface Finder {
  relations: Relations;
  /** Selects a node, and brings it into the picture. */
  show: (path: string) => void;
}

function Item({ node, show }: { node: Node; show: Finder['show'] }): VNode {
  const { icon, tone, caption } = useLook(node);
  return (
    <button type="button" class="reins-item" data-tone={tone} onClick={() => show(node.path)}>
      <span class="reins-item-title">
        <Icon name={icon} />
        <span class="reins-clip">{node.title}</span>
        <span class="reins-unseen">{caption}</span>
      </span>
    </button>
  );
}

export function Nodes(
  props: Finder & { title: string; paths: string[]; children?: ComponentChildren },
): VNode | null {
  const { andMore } = useStrings(common);
  const { relations, show, title, paths, children } = props;
  const nodes = paths.slice(0, MOST_LISTED).flatMap((path) => relations.nodes.get(path) ?? []);
  return nodes.length === 0 ? null : (
    <Section title={title}>
      <ul class="reins-graph-list">
        {nodes.map((node) => (
          <li key={node.path}>
            <Item node={node} show={show} />
          </li>
        ))}
      </ul>
      {paths.length > MOST_LISTED && <p class="reins-muted">{andMore(paths.length - MOST_LISTED)}</p>}
      {children}
    </Section>
  );
}

export function Selected({ node, focus, ...finder }: Finder & { node: Node; focus: () => void }): VNode {
  const text = useStrings(strings);
  const { card, icon, tone, caption } = useLook(node);
  const groupOf = ({ kind, to }: Edge): string => {
    if (kind === 'superseded') return to === node.path ? text.supersedes : text.edges.superseded;
    return to === node.path ? text.restsOn : text.leadsTo;
  };
  const edges = finder.relations.edges.get(node.path) ?? [];
  return (
    <div class="reins-graph-selected">
      <div class="reins-stack">
        <h2 class="reins-heading">
          <NoteLink path={node.path}>{node.title}</NoteLink>
        </h2>
        <p>
          <Badge icon={icon} tone={tone}>
            {caption}
          </Badge>
        </p>
        {card && <CardFacts card={card} />}
        <div class="reins-card-actions">
          {card && <CardActions card={card} />}
          <Button label={text.focus} icon="focus" onClick={focus} />
          {card && <RunButton card={card} />}
          {card && <MenuButton card={card} />}
        </div>
      </div>
      {[text.edges.superseded, text.supersedes, text.restsOn, text.leadsTo].map((title) => (
        <Nodes
          {...finder}
          title={title}
          paths={edges.filter((edge) => groupOf(edge) === title).map((edge) => otherEnd(edge, node.path))}
        />
      ))}
    </div>
  );
}

function AcceptAll({ drafts }: { drafts: Card[] }): VNode {
  const text = useStrings(strings);
  const project = useProject();
  const accept = async (): Promise<void> => {
    const description = [text.acceptDescription, '', ...drafts.map(({ task }) => `• ${task.title}`)].join(
      '\n',
    );
    const question = { title: text.acceptTitle(drafts.length), description, submit: text.acceptAll };
    if (!(await project.host.confirm(question))) return;
    await project.attempt((engine) => engine.accept({ tasks: drafts.map(({ task }) => task.id) }));
  };
  return <Button label={text.acceptAll} icon="circle-check" onClick={accept} />;
}

function FailingSteps({ cards }: { cards: Card[] }): VNode {
  const text = useStrings(strings);
  const engine = useEngine();
  const lastChange = cards.reduce((last, { run }) => Math.max(last, run?.changedAt ?? 0), 0);
  return (
    <WhenLoaded loaded={useLoaded(() => engine.flows().then(failingSteps), [lastChange])}>
      {(steps) =>
        steps.length > 0 && (
          <Section title={text.failing}>
            <Bars
              tone="danger"
              whole={1}
              bars={steps.slice(0, MOST_STEPS).map(({ step, failed, runs }) => ({
                name: step,
                amount: failed / runs,
                figure: text.failures(failed, runs),
              }))}
            />
          </Section>
        )
      }
    </WhenLoaded>
  );
}

/** What the picture may be too small to show: these cover the whole project. */
export function Overview(finder: Finder): VNode {
  const text = useStrings(strings);
  const { cards } = useBoard();
  const pathsOf = (some: Card[]): string[] => some.map(({ task }) => task.path);
  const drafts = cards.filter(({ status }) => status === 'draft');
  return (
    <>
      <Nodes {...finder} title={text.drafts} paths={pathsOf(drafts)}>
        <AcceptAll drafts={drafts} />
      </Nodes>
      <Nodes {...finder} title={text.edges.critical} paths={finder.relations.critical} />
      <Nodes {...finder} title={text.stale} paths={pathsOf(cards.filter(({ stale }) => stale.length > 0))} />
      <FailingSteps cards={cards} />
    </>
  );
}
