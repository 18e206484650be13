import { asKnown, dollars, type Spend, tokensOf } from '../domain/model';

export const figure = (count: number): string => Math.round(count).toLocaleString('en');

export const percent = (share: number): string => `${Math.round(share * 100)}%`;

export function tokensAndCost(spend: Spend, between: string): string {
  const tokens = tokensOf(spend);
  if (spend.unknown && tokens === 0 && spend.cost === 0) return 'usage unknown';
  const cost = spend.unknown && spend.cost === 0 ? 'cost unknown' : dollars(spend);
  return `${asKnown(spend, tokens, figure)} tokens${between}${cost}`;
}
