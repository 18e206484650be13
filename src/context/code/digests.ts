import pLimit from 'p-limit';
import { isBinary, toText } from '../../domain/text';
import { Memo } from '../../repo/git/memo';
import type { Repository } from '../../repo/git/repository';
import { pacer } from '../../system/pace';
import { termsOf } from '../../vault/search/terms';
import { type Counted, counted } from './signals';

const MOST_BYTES = 200_000;
const TERMS_IN_MEMORY = 3_000_000;
const READ_AT_ONCE = 64;
const GENERATED = /\b(do not edit|@generated|auto-?generated|code generated)\b/i;
const DECLARATION =
  /\b(?:function|class|def|fn|func|interface|type|struct|enum|trait)[ *]+(?:\([^()\n]{0,80}\) )?([\w$]+)|^(?:export )?const ([\w$]+)|^[ \t]{1,4}(?:(?:async|static|private|public) )*([\w$]+)\(.{0,200}\{$/gm;

/** What a file is searched by. */
export interface Digest extends Counted {
  declared: Set<string>;
  isGenerated: boolean;
}

function digestOf(bytes: Uint8Array): Digest {
  const text = isBinary(bytes) ? '' : toText(bytes.subarray(0, MOST_BYTES));
  const declared = new Set(Array.from(text.matchAll(DECLARATION), (match) => match.slice(1).join('')));
  return { ...counted(termsOf(text)), declared, isGenerated: GENERATED.test(text.slice(0, 300)) };
}

/** Reads each version of a file once, and parses nothing. */
export class Digests {
  private readonly known = new Memo<Digest>(
    TERMS_IN_MEMORY,
    ({ counts, terms }) => counts.size + terms.length / 5 + 10,
  );

  constructor(private readonly repo: Repository) {}

  /** In stretches, so that the window stays responsive. */
  async map<File extends { oid: string }, T>(
    files: File[],
    use: (digest: Digest, file: File) => T,
  ): Promise<T[]> {
    const [pace, inTurn] = [pacer(), pLimit(1)];
    const read = async (oid: string): Promise<Digest> => {
      // A partial clone may lack a file, which is then judged by its path.
      const bytes = await this.repo.readBlob(oid).catch(() => new Uint8Array());
      return inTurn(() => pace().then(() => digestOf(bytes)));
    };
    const results: T[] = [];
    for (let at = 0; at < files.length; at += READ_AT_ONCE) {
      const batch = files.slice(at, at + READ_AT_ONCE);
      results.push(
        ...(await Promise.all(
          batch.map(async (file) => use(await this.known.get(file.oid, () => read(file.oid)), file)),
        )),
      );
      await pace();
    }
    return results;
  }
}
