import type { FileOutline } from '../../repo/code/outline';
import { outlineOf } from '../../repo/code/parse';
import { Link } from './link';

export interface SourceFile {
  path: string;
  text: string;
}

const link = new Link<string, Uint8Array, SourceFile, FileOutline | undefined>(self, ({ path, text }) =>
  outlineOf(path, text),
);

/** The build puts this in place of `system/unpack`: a worker has no Node, so it asks the main thread. */
export const unpack = (packed: string): Promise<Uint8Array> => link.ask(packed);
