import { fstatSync, openSync, readSync } from 'node:fs';

const BLOCK_BYTES = 8192;
/** A word's other forms lie beside it, and a document's words begin alike, so the last blocks are kept. */
const MOST_BLOCKS = 128;
/** A block is read this far past its end, which is more than any two entries take. */
const OVERHANG_BYTES = 512;
const BETWEEN = '","';
const QUOTE = 0x22;
const COMMA = 0x2c;

/** The first entry that does not come before `word`, in whole entries with `BETWEEN` between them. */
function firstIn(bytes: Buffer, word: string): string | undefined {
  let [low, high] = [0, bytes.length];
  let first: string | undefined;
  while (low < high) {
    let start = (low + high) >> 1;
    while (start > low && !(bytes[start - 1] === QUOTE && bytes[start - 2] === COMMA)) start--;
    let end = start;
    while (end < bytes.length && bytes[end] !== QUOTE) end++;
    const entry = bytes.toString('utf8', start, end);
    if (entry === word) return entry;
    if (entry < word) low = end + BETWEEN.length;
    else [first, high] = [entry, start];
  }
  return first;
}

/**
 * Gives a file's first entry that does not come before a word. The file is a sorted JSON array without spaces or
 * escapes. It is searched on disk, a block at a time, since the German list would take 30 MB in every thread.
 */
export function searchSorted(file: string): (word: string) => string | undefined {
  const descriptor = openSync(file, 'r');
  const { size } = fstatSync(descriptor);
  const held = new Map<number, Buffer>();
  /** Gives the bytes from the block's first whole entry to at least the first entry of the next block. */
  const entriesOf = (block: number): Buffer => {
    const known = held.get(block);
    if (known) return known;
    if (held.size >= MOST_BLOCKS) held.clear();
    const buffer = Buffer.allocUnsafe(BLOCK_BYTES + OVERHANG_BYTES);
    const offset = block * BLOCK_BYTES;
    const bytes = buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, offset));
    const start = block === 0 ? '["'.length : bytes.indexOf(BETWEEN) + BETWEEN.length;
    const end = bytes.lastIndexOf(offset + buffer.length >= size ? '"]' : BETWEEN);
    const entries = bytes.subarray(start, end);
    held.set(block, entries);
    return entries;
  };
  const heads = new Array<string | undefined>(Math.max(1, Math.ceil((size - OVERHANG_BYTES) / BLOCK_BYTES)));
  return (word) => {
    let [low, high] = [0, heads.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      heads[middle] ??= firstIn(entriesOf(middle), '') ?? '';
      if (heads[middle] <= word) low = middle;
      else high = middle - 1;
    }
    return firstIn(entriesOf(low), word);
  };
}
