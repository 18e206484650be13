import { countTokens } from '../domain/tokens';
import type { OrderPart, WorkOrder } from '../domain/work-order';

/** In the order in which they are sent: what changes least comes first. */
const SECTIONS = ['prefix', 'task', 'notes', 'reference', 'code', 'now'] as const;
export type Section = (typeof SECTIONS)[number];

export interface Piece extends Omit<OrderPart, 'tokens' | 'layer'> {
  section: Section;
  text: string;
}

const layerOf = (section: Section): OrderPart['layer'] =>
  section === 'prefix' ? 'global' : section === 'now' ? 'immediate' : 'local';

/** A work order in the making. Pieces come in by importance, and go out by section. */
export class Draft {
  private readonly pieces: (Piece & { tokens: number })[] = [];
  private readonly omitted = new Map<string, string>();

  constructor(
    /** The tokens that are still free. */
    public room: number,
    private readonly mask: (text: string) => string,
  ) {}

  /** Takes a piece whatever it costs. `tokens` stands in for what travels beside the text. */
  pin(piece: Piece, tokens?: number): void {
    if (piece.text.trim() === '' && tokens === undefined) return;
    const text = this.mask(piece.text);
    this.take({ ...piece, text }, tokens ?? countTokens(text) + 1);
  }

  /** Takes a piece if it fits, and otherwise lists it as left out. */
  offer(piece: Piece, most = this.room): boolean {
    if (piece.text.trim() === '') return false;
    const text = this.mask(piece.text);
    const tokens = countTokens(text) + 1;
    const fits = tokens <= Math.min(most, this.room);
    if (fits) this.take({ ...piece, text }, tokens);
    else this.omit(piece.label, `no room for its ${tokens} tokens`);
    return fits;
  }

  omit(label: string, reason: string): void {
    this.omitted.set(this.mask(label), reason);
  }

  hasNote(path: string): boolean {
    return this.pieces.some(({ note }) => note === path);
  }

  hasOmitted(label: string): boolean {
    return this.omitted.has(label);
  }

  finish(): WorkOrder {
    const pieces = SECTIONS.flatMap((name) => this.pieces.filter(({ section }) => section === name));
    const join = (isPrefix: boolean): string =>
      pieces
        .filter(({ section, text }) => (section === 'prefix') === isPrefix && text !== '')
        .map(({ text }) => text.trim())
        .join('\n\n');
    return {
      system: join(true),
      opening: join(false),
      parts: pieces.map(({ section, label, reason, tokens, note, file }) => ({
        layer: layerOf(section),
        label: this.mask(label),
        reason: this.mask(reason),
        tokens,
        ...(note && { note }),
        ...(file && { file }),
      })),
      omitted: [...this.omitted].map(([label, reason]) => ({ label, reason })),
    };
  }

  private take(masked: Piece, tokens: number): void {
    this.pieces.push({ ...masked, tokens });
    this.room -= tokens;
  }
}
