import type * as z from 'zod';
import { invalid, textOf } from './values';

interface Measure {
  example: string;
  units?: Record<string, number>;
  min?: number;
  max?: number;
  fractions?: boolean;
}

const AMOUNT = /^\+?((?:[1-9]\d{0,2}(?:[, ']\d{3})+|[\d_]*)(?:\.\d+)?(?:e\+?\d+)?) ?(\D*)$/;

function amountOf({ example, units, min = 1, max = 1e12, fractions }: Measure): z.ZodType<number> {
  const factors = new Map(Object.entries({ '': 1, ...units }));
  return textOf((typed) => {
    const plain = typed.normalize('NFKC').toLowerCase();
    const [, digits = '', unit = ''] = AMOUNT.exec(plain.replace(/^\$ ?(.*)/, '$1$$')) ?? [];
    if (/^[1-9]\d{0,2}\.\d{3}$/.test(plain)) invalid(`is ambiguous as "${typed}". Leave out the separator.`);
    const product = Number.parseFloat(digits.replace(/[, '_]/g, '')) * (factors.get(unit) ?? Number.NaN);
    const amount = Number(product.toFixed(6));
    if (!(fractions ? Number.isFinite(amount) : Number.isInteger(amount))) {
      invalid(`must be a number, such as ${example}; not "${typed}".`);
    }
    if (factors.has('%') && /^(0?\.0*[1-9]\d*|1\.0+)$/.test(plain))
      invalid(`is ambiguous as "${typed}". Write ${Number((amount * 100).toFixed(4))}%, or ${amount}%.`);
    if (amount < min) invalid(`must be at least ${min}.`);
    return amount > max ? invalid(`must be at most ${max}.`) : amount;
  });
}

export const count = amountOf({ example: '3', max: 1000 });
export const tokens = amountOf({ example: '500k or 500_000', units: { k: 1e3, m: 1e6, 万: 1e4 } });
export const seconds = amountOf({ example: '600 or 10m', units: { s: 1, m: 60, min: 60, h: 3600 } });
export const dollars = amountOf({ example: '20 or 2.50', units: { $: 1, usd: 1 }, min: 0, fractions: true });
export const percent = amountOf({ example: '90', units: { '%': 1 }, min: 0, max: 100, fractions: true });
