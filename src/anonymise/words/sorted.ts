/** The first entry that does not come before `word`. Searching a sorted list saves hashing all of it at start-up. */
export function firstFrom(sorted: readonly string[], word: string): string | undefined {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] as string) < word) low = middle + 1;
    else high = middle;
  }
  return sorted[low];
}

const QUOTE = 0x22;
const COMMA = 0x2c;

/** The same in the bytes of a sorted JSON array without spaces, which saves parsing it too. */
export function firstInFile(bytes: Buffer, word: string): string | undefined {
  let [low, high] = [2, bytes.length - 2];
  let first: string | undefined;
  while (low < high) {
    let start = (low + high) >> 1;
    while (start > low && !(bytes[start - 1] === QUOTE && bytes[start - 2] === COMMA)) start--;
    let end = start;
    while (end < bytes.length && bytes[end] !== QUOTE) end++;
    const entry = bytes.toString('utf8', start, end);
    if (entry === word) return entry;
    if (entry < word) low = end + 3;
    else [first, high] = [entry, start];
  }
  return first;
}
