import type { Unstamped } from '../domain/event';
import type { Project, Step } from '../domain/project';
import type { RunEvent } from '../domain/run-events';
import type { RunState } from '../domain/run-state';
import type { Task } from '../domain/task';
import type { WorkOrder } from '../domain/work-order';
import { RunJournal } from '../state/run-journal';
import { applyRunEvent } from '../state/run-record';
import { conversationOf } from './agent/conversation';
import { orderFor } from './agent/opening';
import { carriedStep } from './flows/carried';
import { closingStep } from './flows/flow';
import { enter, startStep } from './flows/steps';
import { currentModel } from './model-choice';
import { taskHash } from './policy';
import { begin } from './prepare';
import { Run } from './run';
import type { Services } from './services';

/** Stands in until a model is chosen. */
const COMMON_WINDOW = 128_000;

/** Reads a run's journal, and keeps what is added to itself. */
class UnwrittenJournal extends RunJournal {
  override add(unstamped: Unstamped<RunEvent>): void {
    const event = { ...unstamped, at: Date.now() };
    this.events.push(event);
    applyRunEvent(this.record, event);
  }
}

/** A run that goes as far as its next work order. It records nothing and asks no model. */
export class Rehearsal extends Run {
  constructor(
    private readonly supposed: RunState,
    { services, project, task }: { services: Services; project: Project; task: Task },
  ) {
    const journal = new UnwrittenJournal(services.places.run(supposed.id));
    super({ services, id: supposed.id, journal, project, task, signal: new AbortController().signal });
  }

  override get state(): RunState {
    return this.supposed;
  }

  override asker(): undefined {
    return undefined;
  }

  /** Gives nothing if the work that is there needs no model. Without `checks`, it runs no command. */
  async nextOrder({ checks }: { checks: boolean }): Promise<WorkOrder | undefined> {
    const { services, project, task, record } = this;
    const hasModel = (task.model ?? project.settings.model) !== undefined;
    if (hasModel) await begin(this);
    const step = await this.nextStep(checks);
    if (!step) return record.orders.at(-1)?.order;
    const model = hasModel ? currentModel(project.settings, task, step, record).model : undefined;
    const opened = conversationOf(this.journal.events)?.opened;
    if (opened && opened.model === model && opened.task === taskHash(task)) return opened.order;
    const window = model ? (await services.profiles.known(model)).window : COMMON_WINDOW;
    return orderFor(this, step, { project, model, window });
  }

  private async nextStep(checks: boolean): Promise<Step | undefined> {
    const { flow, record } = this;
    const isOpen = ({ name }: Step): boolean =>
      record.steps.at(-1)?.step === name && !record.steps.at(-1)?.finished;
    const from = flow.steps.findIndex(({ name }) => name === record.steps.at(-1)?.step);
    for (const step of flow.steps.filter((step, at) => at > from || isOpen(step))) {
      if (step.command !== undefined) continue;
      if (isOpen(step)) return step;
      if (checks) await enter(this, step);
      else if (step === closingStep(flow) || !(await carriedStep(this, step))) await startStep(this, step);
      if (isOpen(step)) return step;
    }
    return undefined;
  }
}
