import { type App, FuzzySuggestModal, Modal, Notice } from 'obsidian';
import { h, render, type VNode } from 'preact';
import type { Cancel } from '../system/clock';
import { mount } from '../ui/frame';
import type { Host } from '../ui/host';
import { Message } from '../ui/parts/message';

const NOTICE_MS = 12_000;

/** Shows dialogs and notices, and takes down those still open when the plugin unloads. */
export class Dialogs {
  private readonly modals = new Set<Modal>();
  private notices: Notice[] = [];

  constructor(private readonly app: App) {}

  /** Gives `undefined` if the dialog is closed with no answer. */
  ask<Answer>(
    host: Host,
    title: string,
    content: (answer: (value?: Answer) => void) => VNode,
  ): Promise<Answer | undefined> {
    return new Promise((resolve) => {
      const modal = new Modal(this.app).setTitle(title);
      const answer = (value?: Answer): void => {
        resolve(value);
        modal.close();
      };
      const unmount = mount(modal.contentEl, host, content(answer));
      this.open(modal, () => {
        unmount();
        resolve(undefined);
      });
    });
  }

  choose<Item>(
    placeholder: string,
    items: Item[],
    textOf: (item: Item) => string,
    use: (item: Item) => void,
  ): void {
    const modal = new (class extends FuzzySuggestModal<Item> {
      getItems = (): Item[] => items;
      getItemText = textOf;
      onChooseItem = use;
    })(this.app);
    modal.setPlaceholder(placeholder);
    this.open(modal);
  }

  /** Gives the way to take it down early. */
  notify(message: string, onClick?: () => void): Cancel {
    const content = createFragment();
    render(h(Message, { text: message }), content);
    const notice = new Notice(content, NOTICE_MS);
    if (onClick) notice.containerEl.addEventListener('click', onClick);
    this.notices = [...this.notices.filter(({ containerEl }) => containerEl.isConnected), notice];
    return () => notice.hide();
  }

  closeModals(): void {
    for (const modal of this.modals) modal.close();
  }

  close(): void {
    this.closeModals();
    for (const notice of this.notices) notice.hide();
  }

  private open(modal: Modal, onClose?: () => void): void {
    const ownClose = modal.onClose.bind(modal);
    modal.onClose = () => {
      this.modals.delete(modal);
      ownClose();
      onClose?.();
    };
    this.modals.add(modal);
    modal.open();
  }
}
