import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { Journal } from '../../src/state/journal';
import { tryLock, withLock } from '../../src/system/lock';
import { read, scratch } from '../support/scratch';

function open(path, mask?) {
  const texts = [];
  const schema = z.object({ type: z.literal('said'), at: z.number(), text: z.string() });
  const journal = new Journal({ path, schema, mask, onEvent: ({ text }) => texts.push(text) });
  return { texts, journal, say: (text) => journal.append({ type: 'said', text }) };
}

describe('a journal', () => {
  it('keeps every whole event when it is cut at any byte, and can be written again', async () => {
    const folder = scratch();
    let count = 0;
    const property = fc.property(
      fc.array(fc.string({ unit: 'binary' }), { minLength: 1, maxLength: 4 }),
      fc.nat(),
      async (texts, cut) => {
        const path = join(folder, `${count++}.jsonl`);
        const writer = open(path);
        for (const text of texts) await writer.say(text);
        const bytes = Buffer.from(read(path));
        const kept = bytes.subarray(0, cut % bytes.length);
        writeFileSync(path, kept);

        const resumed = open(path);
        await resumed.journal.catchUp();
        await resumed.say('after');
        const whole = Math.max(0, kept.filter((byte) => byte === 10).length - 1);
        expect(resumed.texts.slice(0, whole)).toEqual(texts.slice(0, whole));
        expect(resumed.texts.at(-1)).toBe('after');
      },
    );
    await fc.assert(property, { seed: 7, numRuns: 150 });
  });

  it('gives several writers one order', async () => {
    const path = join(scratch(), 'j.jsonl');
    const writers = [open(path), open(path), open(path)];
    await Promise.all(writers.flatMap(({ say }, w) => [0, 1, 2, 3].map((n) => say(`${w}${n}`))));
    await Promise.all(writers.map(({ journal }) => journal.catchUp()));
    expect(writers[0].texts).toHaveLength(12);
    expect(writers.map(({ texts }) => texts)).toEqual(writers.map(() => writers[0].texts));
  });

  it('loses no event to half a line that another process left', async () => {
    const path = join(scratch(), 'j.jsonl');
    const { say, texts } = open(path);
    await say('before');
    appendFileSync(path, '{"type":"sa');
    await say('after');
    expect(texts).toEqual(['before', 'after']);
  });

  it('masks what it writes', async () => {
    const path = join(scratch(), 'j.jsonl');
    await open(path, (text) => text.replace('hunter2', '***')).say('key hunter2');
    expect(read(path)).toContain('key ***');
  });

  it('refuses a newer format, and leaves it untouched', async () => {
    const path = join(scratch({ 'j.jsonl': '{"format":2}\n' }), 'j.jsonl');
    await expect(open(path).say('x')).rejects.toThrow(/newer Reins/);
    expect(read(path)).toBe('{"format":2}\n');
  });
});

describe('a lock', () => {
  it("has one holder at a time, also when many reclaim a dead holder's", async () => {
    const path = join(
      scratch({ lock: JSON.stringify({ pid: process.pid, life: '-1000', token: 'old' }) }),
      'lock',
    );
    const locks = await Promise.all(Array.from({ length: 8 }, () => tryLock(path)));
    const held = locks.filter(Boolean);
    expect(held).toHaveLength(1);
    await held[0].release();

    let inside = 0;
    const visit = async () => {
      const seen = ++inside;
      await new Promise((resolve) => setTimeout(resolve, 5));
      inside--;
      return seen;
    };
    expect(await Promise.all([1, 2, 3].map(() => withLock(path, visit)))).toEqual([1, 1, 1]);
  });
});
