import { type Cost, dollars } from '../domain/model';
import type { Language } from './language';

const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumFractionDigits: 1 });

/** `12.3k`, as budgets are typed in notes. */
export const formatTokens = (tokens: number): string => compact.format(tokens).toLowerCase();

/** A worst case is marked by a sign, which fits on a card and needs no translation. */
export const formatCost = (spend: Cost): string => dollars(spend, (amount) => `≈${amount}`);

export function formatDuration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  if (ms < 60_000) return `${(ms / 1000).toFixed(1)} s`;
  return `${Math.floor(ms / 60_000)} min ${Math.floor((ms % 60_000) / 1000)} s`;
}

export function formatTime(time: number, language: Language): string {
  return new Date(time).toLocaleString(language, { dateStyle: 'medium', timeStyle: 'short' });
}

/** Names the characters that would hide or reorder code. A closing CR is shown only where it is the change. */
export function visible(text: string, changed = false): string {
  const named = (character: string): string =>
    `‹U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}›`;
  return text.replace(/\r$/, changed ? '␍' : '').replace(/(?!\t)[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, named);
}

export function classes(...names: (string | false | undefined)[]): string {
  return names.filter(Boolean).join(' ');
}
