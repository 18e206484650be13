import { dirname, join } from 'pathe';
import { addTo } from '../../domain/collections';
import { fileName } from '../../domain/paths';
import { fold, noteName, withoutMd } from '../notes/links';
import { pace, SLICE } from '../slices';

/** `/a/b` and `/b`, for `/a/b`. */
const endingsOf = (path: string): string[] => [...path.matchAll(/\//g)].map(({ index }) => path.slice(index));

/** Finds notes as Obsidian's links do: by name, or by a path from the note, the project or the vault. */
export class NoteFinder<T> {
  private readonly byName = new Map<string, T[]>();
  /** Only notes that share their name, as every `task.md` does where each task has a folder. */
  private readonly byPlace = new Map<string, T[]>();
  private indexed = 0;

  constructor(
    private readonly notes: readonly T[],
    private readonly pathOf: (note: T) => string,
    private readonly vaultPath = '',
  ) {}

  /** Indexes with pauses, which the first `find` would do in one go. */
  async prepare(): Promise<void> {
    while (this.indexed < this.notes.length) {
      this.index(SLICE);
      await pace();
    }
  }

  /** Several notes mean that the link is ambiguous. */
  find(target: string, from = ''): T[] {
    if (this.indexed < this.notes.length) this.index(Infinity);
    const wanted = fold(withoutMd(target.replaceAll('\\', '/')));
    const named = this.byName.get(fileName(wanted)) ?? [];
    if (named.length === 0 || (named.length === 1 && !wanted.includes('/'))) return named;
    const own = named.length === 1 ? named.flatMap((note) => this.placesOf(note)) : undefined;
    const at = (place: string): T[] | undefined => (own?.includes(place) ? named : this.byPlace.get(place));
    return (
      at(`project:${fold(join(dirname(from), wanted))}`) ??
      at(`project:${join(wanted)}`) ??
      at(join('/', wanted)) ??
      endingsOf(wanted).flatMap((ending) => at(`unplaced:${ending}`) ?? [])
    );
  }

  /** Its path in the project, and each ending of its path in the vault. */
  private placesOf(note: T): string[] {
    const path = fold(withoutMd(this.pathOf(note)));
    const inVault = join('/', fold(this.vaultPath), path);
    const places = [`project:${path}`, ...endingsOf(inVault)];
    // Without a `.obsidian` folder, the project's place in its vault is not known.
    return this.vaultPath === '' && path.includes('/') ? [...places, `unplaced:${inVault}`] : places;
  }

  private index(most: number): void {
    for (const note of this.notes.slice(this.indexed, this.indexed + most)) {
      this.indexed++;
      const name = fold(noteName(this.pathOf(note)));
      const earlier = this.byName.get(name);
      for (const namesake of earlier?.length === 1 ? [...earlier, note] : earlier ? [note] : [])
        for (const place of this.placesOf(namesake)) addTo(this.byPlace, place, namesake);
      addTo(this.byName, name, note);
    }
  }
}
