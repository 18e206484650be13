import pLimit from 'p-limit';
import { type Context, createContext } from 'preact';
import { useContext, useEffect, useLayoutEffect, useReducer, useRef, useState } from 'preact/hooks';
import type { Board, Card } from '../domain/board';
import type { Engine, Update } from '../engine/engine';
import type { Host } from './host';
import type { Translated } from './language';
import type { LiveProject, ProjectState } from './live-project';

export const HostContext = createContext<Host | undefined>(undefined);
export const ProjectContext = createContext<LiveProject | undefined>(undefined);
/** The project as it was when it loaded. It never changes, so reading it subscribes to nothing. */
export const ReadyContext = createContext<{ engine: Engine; board: Board } | undefined>(undefined);

function useProvided<Value>(context: Context<Value | undefined>): Value {
  const value = useContext(context);
  if (value === undefined) throw new Error('A view was drawn outside its frame.');
  return value;
}

export const useHost = (): Host => useProvided(HostContext);
export const useProject = (): LiveProject => useProvided(ProjectContext);
export const useEngine = (): Engine => useProvided(ReadyContext).engine;

export function useStrings<Strings>(strings: Translated<Strings>): Strings {
  return strings[useHost().language];
}

let lastId = 0;

/** Preact's `useId` counts from zero in each tree, and every tab and code block is a tree of its own. */
export const useUniqueId = (): string => useState(() => `reins-${++lastId}`)[0];

/** Draws again only when the part of the project that `select` picks has changed. */
export function useSelected<Value>(project: LiveProject, select: (state: ProjectState) => Value): Value {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const value = select(project.state);
  const latest = useRef({ select, value });
  latest.current = { select, value };
  useLayoutEffect(
    () =>
      project.subscribe(() => {
        if (latest.current.select(project.state) !== latest.current.value) redraw();
      }),
    [project],
  );
  return value;
}

export function useBoard(): Board {
  const ready = useProvided(ReadyContext);
  return useSelected(useProject(), (state) => (state.phase === 'ready' ? state.board : ready.board));
}

export function useCard(id: string | undefined): Card | undefined {
  const project = useProject();
  return useSelected(project, () => (id === undefined ? undefined : project.card(id)));
}

/** Hears every update of the engine while the component is drawn. */
export function useUpdates(listener: (update: Update) => void): void {
  const engine = useEngine();
  const latest = useRef(listener);
  latest.current = listener;
  useLayoutEffect(() => engine.subscribe((update) => latest.current(update)), [engine]);
}

export interface Loaded<Value> {
  /** The last value stays while the next one loads. */
  value?: Value;
  error?: unknown;
  loading: boolean;
  reload: () => void;
}

/** Loads whenever `inputs` change. A late answer to an earlier load is dropped. */
export function useLoaded<Value>(load: () => Promise<Value>, inputs: unknown[]): Loaded<Value> {
  const [attempt, reload] = useReducer<number, void>((count) => count + 1, 0);
  const [state, setState] = useState<Omit<Loaded<Value>, 'reload'>>({ loading: true });
  useEffect(() => {
    let current = true;
    setState(({ value }) => ({ value, loading: true }));
    load().then(
      (value) => current && setState({ value, loading: false }),
      (error: unknown) => current && setState({ error, loading: false }),
    );
    return () => {
      current = false;
    };
  }, [attempt, ...inputs]);
  return { ...state, reload: () => reload() };
}

/**
 * A `useMemo` for work that is done in slices. One piece of work runs at a time and each is shown, so inputs that
 * keep changing cannot starve it. Work that needs no pause is shown before the next paint.
 */
export function useDerived<Value>(derive: () => Promise<Value>, inputs: unknown[]): Value | undefined {
  const [inTurn] = useState(() => pLimit(1));
  const [state, setState] = useState<{ value?: Value; error?: Error }>({});
  useLayoutEffect(() => {
    inTurn(derive).then(
      (value) => setState({ value }),
      (error: Error) => setState({ error }),
    );
    return () => inTurn.clearQueue();
  }, inputs);
  if (state.error) throw state.error;
  return state.value;
}
