import type { Grant } from '../domain/trust';
import type { Cancel } from '../system/clock';
import type { Layout } from './graph/layout';
import type { Part } from './graph/relations';
import type { Language } from './language';

export type ViewName =
  | 'board'
  | 'review'
  | 'run'
  | 'graph'
  | 'usage'
  | 'context'
  | 'doctor'
  | 'flows'
  | 'evals'
  | 'gate'
  | 'plan'
  | 'scan'
  | 'setup';

export interface MenuItem {
  title: string;
  icon?: string;
  checked?: boolean;
  warning?: boolean;
  run(): void;
}

export interface Question {
  title: string;
  description?: string;
  /** The label of the button that says yes. */
  submit: string;
}

export interface TextQuestion extends Question {
  placeholder?: string;
  value?: string;
  multiline?: boolean;
  /** An empty answer is allowed. */
  optional?: boolean;
  /** A choice beside the text. The first option is chosen at the start. */
  choice?: { label: string; options: string[]; onChange: (index: number) => void };
}

/** What a view needs from the app around it. Paths are relative to the project folder. */
export interface Host {
  readonly language: Language;
  /** `line` counts from 1. The event's modifier keys choose the pane. */
  openNote(path: string, options?: { line?: number; event?: MouseEvent | KeyboardEvent }): void;
  previewNote(path: string, event: MouseEvent): void;
  /** Writes what open editors have not yet saved. */
  saveNotes(): Promise<void>;
  showView(name: ViewName, task?: string): void;
  /** `name` is a Lucide icon's. */
  drawIcon(element: HTMLElement, name: string): void;
  /** Off the thread that draws. */
  layOut(part: Part): Promise<Layout>;
  /** Lines divide the groups. */
  showMenu(groups: MenuItem[][], at: MouseEvent | HTMLElement): void;
  /** Gives the way to take the notice down early. */
  notify(message: string): Cancel;
  copy(text: string): Promise<void>;
  /** Keeps plain data for this project on this device. `null` forgets it. */
  remember(key: string, value: unknown): void;
  recall(key: string): unknown;
  /** Gives `undefined` if the user cancels. */
  prompt(question: TextQuestion): Promise<string | undefined>;
  confirm(question: Question): Promise<boolean>;
  confirmTrust(grants: Grant[]): Promise<boolean>;
}
