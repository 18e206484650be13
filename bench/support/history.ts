import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ProjectPlaces } from '../../src/state/places';
import { writeAll } from './scratch';

const HOUR_MS = 3_600_000;

/**
 * Gives a project `count` landed tasks, an hour apart, each a copy of the journals and notes of its one real run.
 * That task's id must occur nowhere by chance. An engine that is open already does not see the copies.
 */
export async function writeHistory({ engine, env, vault }, count: number) {
  const [{ id, task, log }] = await engine.runs();
  const places = new ProjectPlaces(env.REINS_HOME, vault);
  const read = (path: string) => readFileSync(path, 'utf8');
  const [header, ...lines] = read(places.queue).split(/(?<=\n)/);
  const [queue, journal] = [lines.join(''), read(places.run(id))];
  const notes = [`tasks/${task}.md`, `auto/knowledge/${task}.md`, log].map((path) => [
    path,
    read(join(vault, path)),
  ]);
  const past = Array.from({ length: count }, (_, n) => {
    const copy = (text: string) =>
      text
        .replaceAll(id, n.toString(16).padStart(8, '0'))
        .replaceAll(task, `past-${n}`)
        .replaceAll('"request":"', `"request":"${n}-`)
        .replace(/(?<="at":)\d+/g, (at) => String(Number(at) - (count - n) * HOUR_MS));
    writeFileSync(places.run(copy(id)), copy(journal));
    writeAll(vault, Object.fromEntries(notes.map((note) => note.map(copy))));
    return copy(queue);
  });
  writeFileSync(places.queue, header + past.join('') + queue);
}
