import { isAbsolute, join } from 'pathe';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { explain, UserError } from '../../domain/errors';
import { cleanPath } from '../../domain/paths';
import { findRepositoryRoot } from '../../repo/git/locate';
import { detectCommands, type DetectedCommands } from '../../repo/workspaces/detect';
import { homeFolder, processEnvironment } from '../../system/machine';
import { useLoaded, useStrings } from '../hooks';
import { Button } from '../parts/button';
import { Fact } from '../parts/fact';
import { Message } from '../parts/message';
import { Field, Step, useFailure } from './step';
import { strings } from './strings';

type Inspection = { typed: string } & (
  { root: string; commands: DetectedCommands } | { problem: 'notAbsolute' | 'notRepository' }
);

/** Takes a path as it is pasted from a terminal or a file manager. Reads files only. */
async function inspect(typed: string): Promise<Inspection> {
  const bare = typed.trim().replace(/^(["'])(.*)\1$/, '$2');
  const path = /^~([\\/]|$)/.test(bare) ? join(homeFolder(processEnvironment()), bare.slice(1)) : bare;
  if (!isAbsolute(path)) return { typed, problem: 'notAbsolute' };
  const root = await findRepositoryRoot(path);
  return root ? { typed, root, commands: await detectCommands(root) } : { typed, problem: 'notRepository' };
}

function Found({ inspection }: { inspection: Inspection }): VNode {
  const text = useStrings(strings);
  if ('problem' in inspection)
    return (
      <Fact icon="circle-alert" tone="warning">
        {text[inspection.problem]}
      </Fact>
    );
  const { root, commands } = inspection;
  const names = Object.keys(commands) as (keyof DetectedCommands)[];
  return (
    <>
      <Fact icon="circle-check" tone="success">
        {text.found(root)}
      </Fact>
      {names.map((name) => (
        <Fact icon="terminal">
          {text.commands[name]}: <span class="reins-code">{commands[name]}</span>
        </Fact>
      ))}
      {!commands.testCmd && <Fact icon="info">{text.noCommands}</Fact>}
    </>
  );
}

interface RepositoryProps {
  /** The vault's own path. A repository that holds it is offered. */
  vault: string;
  create: (folder: string, repo: string) => Promise<void>;
}

export function RepositoryStep({ vault, create }: RepositoryProps): VNode {
  const text = useStrings(strings);
  const [typed, setTyped] = useState('');
  const [folder, setFolder] = useState('Reins');
  const [failure, guarded] = useFailure();
  const { value, error } = useLoaded(() => inspect(typed), [typed]);
  useEffect(
    () => void findRepositoryRoot(vault).then((root) => setTyped((now) => now || (root ?? ''))),
    [vault],
  );
  const root = value?.typed === typed && 'root' in value ? value.root : undefined;
  const submit = guarded(async () => {
    if (/(^|\/)\.|[:*?"<>|]/.test(cleanPath(folder))) throw new UserError(text.badFolder, '');
    if (root) await create(cleanPath(folder), root);
  });
  return (
    <Step index={0} heading={text.repositoryHeading} intro={text.repositoryIntro}>
      <div class="reins-stack">
        <Field label={text.repository} placeholder="~/code/my-app" value={typed} onInput={setTyped} />
        <div class="reins-stack" role="status">
          {value?.typed.trim() && <Found inspection={value} />}
          {error !== undefined && (
            <Fact icon="circle-alert" tone="danger">
              <Message text={explain(error)} />
            </Fact>
          )}
        </div>
      </div>
      <Field label={text.folder} value={folder} onInput={setFolder} />
      {failure}
      <div class="reins-row">
        <Button kind="primary" label={text.create} disabled={!root} onClick={submit} />
      </div>
    </Step>
  );
}
