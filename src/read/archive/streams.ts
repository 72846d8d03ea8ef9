import { createHash } from 'node:crypto';
import { readSync } from 'node:fs';
import { pipeline, type Transform } from 'node:stream';
import type { ZlibOptions } from 'node:zlib';
import { expandsTooFar } from '../limits.js';

/** Bytes that can be read at any place. A `Buffer` is one. */
export interface ByteSource {
  readonly length: number;
  subarray(start: number, end: number): Buffer;
}

export const CHUNK_BYTES = 1 << 20;

export function fileSource(descriptor: number, length: number): ByteSource {
  return {
    length,
    subarray(start, end) {
      const bytes = Buffer.allocUnsafe(Math.max(0, Math.min(end, length) - start));
      let filled = 0;
      for (let got = -1; got !== 0 && filled < bytes.length; filled += got)
        got = readSync(descriptor, bytes, filled, Math.min(bytes.length - filled, 2 ** 30), start + filled);
      return bytes.subarray(0, filled);
    },
  };
}

export async function* chunksOf(source: ByteSource, start = 0, end = source.length): AsyncIterable<Buffer> {
  for (let at = start; at < Math.min(end, source.length); at += CHUNK_BYTES)
    yield source.subarray(at, Math.min(end, at + CHUNK_BYTES));
}

export function piped(
  chunks: AsyncIterable<Buffer>,
  unpacker: (options: ZlibOptions) => Transform,
): AsyncIterable<Buffer> {
  // An error reaches whoever reads the result.
  return pipeline(chunks, unpacker({ chunkSize: CHUNK_BYTES }), () => {});
}

export interface Measure {
  size: number;
  hash: string;
  /** Its first chunk, which tells its format. */
  head: Buffer;
}

/** Goes through a stream and keeps none of it, so one that unpacks past `mostBytes` is refused in constant memory. */
export async function measure(chunks: AsyncIterable<Buffer>, mostBytes: number): Promise<Measure> {
  const [hash, first] = [createHash('sha256'), [] as Buffer[]];
  let size = 0;
  for await (const chunk of chunks) {
    if (size < CHUNK_BYTES) first.push(chunk);
    size += chunk.length;
    if (size > mostBytes) throw expandsTooFar();
    hash.update(chunk);
  }
  return { size, hash: hash.digest('hex'), head: Buffer.concat(first) };
}

/** A stream whose size is known, in one piece. */
export async function collect(chunks: AsyncIterable<Buffer>, size: number): Promise<Buffer> {
  const bytes = Buffer.alloc(size);
  let filled = 0;
  for await (const chunk of chunks) filled += chunk.copy(bytes, filled);
  return bytes;
}
