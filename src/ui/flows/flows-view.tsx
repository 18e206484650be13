import type { VNode } from 'preact';
import type { FlowView, PromptView } from '../../jobs/flows/overview';
import { percent } from '../../reports/figures';
import { useBoard, useEngine, useHost, useLoaded, useProject, useStrings } from '../hooks';
import { Badge } from '../parts/badge';
import { Button } from '../parts/button';
import { NoteLink } from '../parts/note-link';
import { Banner, WhenLoaded } from '../parts/states';
import { strings } from './strings';

/** The user's note, or the way to one. */
function Source({ folder, item, reload }: { folder: string; item: PromptView; reload: () => void }): VNode {
  const [project, host, text] = [useProject(), useHost(), useStrings(strings)];
  if (item.path) return <NoteLink path={item.path}>{item.path}</NoteLink>;
  const copy = (): Promise<void> =>
    project
      .attempt(async (engine) => host.openNote(await engine.copyBuiltIn(`${folder}/${item.name}`)))
      .then(reload);
  return <Button kind="icon" icon="copy-plus" label={text.copy} onClick={copy} />;
}

function Offers({ flows, reload }: { flows: FlowView[]; reload: () => void }): VNode[] {
  const [project, text] = [useProject(), useStrings(strings)];
  return flows.flatMap(({ name: flow, steps }) =>
    steps
      .filter(({ mayDropPause }) => mayDropPause)
      .map(({ name }) => {
        const drop = (): Promise<void> =>
          project.attempt((engine) => engine.dropPause(flow, name)).then(reload);
        return (
          <Banner
            key={`${flow} ${name}`}
            tone="success"
            icon="circle-check"
            action={<Button label={text.dropPause} onClick={drop} />}
          >
            {text.mayGoOn(name, flow)}
          </Banner>
        );
      }),
  );
}

function FlowRows({ flow, reload }: { flow: FlowView; reload: () => void }): VNode {
  const text = useStrings(strings);
  const rows = flow.steps.length;
  return (
    <tbody data-flow={flow.name}>
      {flow.steps.map(({ name, pause, runs, passed }, index) => (
        <tr key={name}>
          {index === 0 && <td rowSpan={rows}>{flow.name}</td>}
          <td>
            {name} {pause && <Badge icon="pause">{text.pauses}</Badge>}
          </td>
          <td class="reins-number">
            {runs > 0 ? `${percent(passed / runs)} (${text.of(passed, runs)})` : '–'}
          </td>
          {index === 0 && (
            <td rowSpan={rows}>
              <Source folder="flows" item={flow} reload={reload} />
            </td>
          )}
        </tr>
      ))}
    </tbody>
  );
}

function Prompts({ prompts, reload }: { prompts: PromptView[]; reload: () => void }): VNode {
  const text = useStrings(strings);
  return (
    <table class="reins-table">
      <thead>
        <tr>
          <th>{text.prompt}</th>
          <th>{text.version}</th>
          <th>{text.source}</th>
        </tr>
      </thead>
      <tbody>
        {prompts.map((prompt) => (
          <tr key={prompt.name} data-prompt={prompt.name}>
            <td>{prompt.name}</td>
            <td class="reins-code">{prompt.version}</td>
            <td>
              <Source folder="prompts" item={prompt} reload={reload} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function FlowsView(): VNode {
  const [engine, text, { project }] = [useEngine(), useStrings(strings), useBoard()];
  // A run that comes to rest writes its task's status, so the project is a new object then.
  const loaded = useLoaded(() => Promise.all([engine.flows(), engine.prompts()]), [project]);
  const { reload } = loaded;
  return (
    <WhenLoaded loaded={loaded}>
      {([flows, prompts]) => (
        <div class="reins-page">
          <h2>{text.flows}</h2>
          <p class="reins-muted">{text.intro}</p>
          <Offers flows={flows} reload={reload} />
          <table class="reins-table">
            <thead>
              <tr>
                <th>{text.flow}</th>
                <th>{text.step}</th>
                <th class="reins-number">{text.rate}</th>
                <th>{text.source}</th>
              </tr>
            </thead>
            {flows.map((flow) => (
              <FlowRows key={flow.name} flow={flow} reload={reload} />
            ))}
          </table>
          <h2>{text.prompts}</h2>
          <Prompts prompts={prompts} reload={reload} />
        </div>
      )}
    </WhenLoaded>
  );
}
