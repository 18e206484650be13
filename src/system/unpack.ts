import { Buffer } from 'node:buffer';
import { brotliDecompress } from 'node:zlib';

/** The bytes of a bundled binary asset. */
export function unpack(packed: string): Promise<Uint8Array> {
  const compressed = Buffer.from(packed, 'base64');
  return new Promise((resolve, reject) => {
    brotliDecompress(compressed, (error, bytes) => (error ? reject(error) : resolve(new Uint8Array(bytes))));
  });
}
