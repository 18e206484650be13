import { useLayoutEffect, useReducer } from 'preact/hooks';
import type { Card } from '../../domain/board';
import type { EvalOptions, EvalProgress } from '../../jobs/evals/evaluate';
import { useProject } from '../hooks';
import type { MenuItem } from '../host';
import type { LiveProject } from '../live-project';
import { strings } from './strings';

/** A project's eval in progress. It outlives its view, so a view that is opened again can still stop it. */
export class LiveEval {
  controller?: AbortController;
  progress?: EvalProgress;
  /** Counts the golden tasks saved, so that an open view reads them again. */
  saves = 0;
  readonly listeners = new Set<() => void>();

  constructor(private readonly project: LiveProject) {}

  async start(options: EvalOptions): Promise<void> {
    const { signal } = (this.controller = new AbortController());
    this.show(undefined);
    await this.project.attempt((engine) =>
      engine.evaluate({ ...options, signal, onTrial: (progress) => this.show(progress) }),
    );
    this.controller = undefined;
    this.show(undefined);
  }

  async save(task: string): Promise<void> {
    const { host } = this.project;
    await this.project.attempt(async (engine) =>
      host.notify(strings[host.language].saved(await engine.saveGolden(task))),
    );
    this.saves += 1;
    this.show(this.progress);
  }

  private show(progress: EvalProgress | undefined): void {
    this.progress = progress;
    for (const listener of this.listeners) listener();
  }
}

const evals = new WeakMap<LiveProject, LiveEval>();

function liveEvalOf(project: LiveProject): LiveEval {
  const live = evals.get(project) ?? new LiveEval(project);
  evals.set(project, live);
  return live;
}

export function goldenItems(project: LiveProject, { task, status, run }: Card): MenuItem[] {
  if (status !== 'done' || (run ? run.phase !== 'landed' : !task.lastRun)) return [];
  const title = strings[project.host.language].saveCommand;
  return [{ title, icon: 'flask-conical', run: () => void liveEvalOf(project).save(task.id) }];
}

export function useLiveEval(): LiveEval {
  const live = liveEvalOf(useProject());
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  useLayoutEffect(() => {
    live.listeners.add(redraw);
    return () => void live.listeners.delete(redraw);
  }, [live]);
  return live;
}
