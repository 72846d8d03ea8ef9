// Most of a database file is binary data, or the same few keys and values over and over. The rescan drops both
// before it decodes the bytes, so it has far less to search. One copy of every piece of text is always kept.

const SHORTEST = 6;
const [OPEN, CLOSE] = [0x3c, 0x3e];
const SLOTS = 2 ** 14;
/** Goes between kept pieces. Its `<` stops an unclosed `<` in one piece from making a tag with a `>` in the next. */
const BETWEEN = Buffer.from('\0<\0');

/** In raw bytes, a number with fewer digits than this could match by chance, so it is ignored. */
export const BYTE_DIGITS = 10;

/** A piece is kept if its bytes' weights add up to `BYTE_DIGITS`, as one letter or that many digits do. -1 ends a piece. */
const WEIGHTS = Int8Array.from({ length: 256 }, (_, byte) => {
  const character = String.fromCharCode(byte);
  // No identifier spans a control byte, a quote or a brace.
  if (/[^\t\n\r !#-z|~-\xff]/.test(character)) return -1;
  return /\d/.test(character) ? 1 : /[A-Za-z&@<\x80-\xff]/.test(character) ? BYTE_DIGITS : 0;
});
const isLatin1 = (byte: number): boolean => (byte >= 0x20 && byte <= 0x7e) || byte >= 0xc0;

/** Where the last piece with each hash began and ended. */
const seen = new Int32Array(2 * SLOTS);

function isRepeat(bytes: Buffer, start: number, end: number, hash: number): boolean {
  const slot = 2 * ((hash ^ (hash >>> 16)) & (SLOTS - 1));
  const earlier = seen[slot] as number;
  let isSame = (seen[slot + 1] as number) - earlier === end - start;
  for (let at = start; isSame && at < end; at++) isSame = bytes[at] === bytes[earlier + at - start];
  seen[slot] = start;
  seen[slot + 1] = end;
  return isSame;
}

/** The end of what may be a tag, whose quotes must not divide it. */
function endOfTag(bytes: Buffer, open: number): number {
  for (let at = open + 1; at < bytes.length && bytes[at] !== OPEN; at++) if (bytes[at] === CLOSE) return at;
  return open;
}

/** The pieces of text among the bytes, as UTF-8, without most repeats and without those that are too plain to be an original. */
export function narrowTextOf(bytes: Buffer): string {
  const kept = Buffer.allocUnsafe(2 * bytes.length + BETWEEN.length);
  let length = 0;
  seen.fill(0);
  for (let start = 0, end = 0; start < bytes.length; start = ++end) {
    let hash = 0;
    let weight = 0;
    for (; end < bytes.length; end++) {
      const byte = bytes[end] as number;
      const own = WEIGHTS[byte] as number;
      if (own < 0) break;
      weight += own;
      if (byte === OPEN) end = endOfTag(bytes, end);
      hash = (Math.imul(hash, 31) + byte) | 0;
    }
    if (end - start < SHORTEST || weight < BYTE_DIGITS || isRepeat(bytes, start, end, hash)) continue;
    for (let at = start; at < end; at++) kept[length++] = bytes[at] as number;
    for (let at = 0; at < BETWEEN.length; at++) kept[length++] = BETWEEN[at] as number;
  }
  return kept.toString('utf8', 0, length);
}

/** The runs of Latin-1 characters that stand among the bytes in UTF-16, with tabs between them. */
export function wideTextOf(bytes: Buffer): string {
  const runs: string[] = [];
  const isCharacter = (at: number): boolean => bytes[at + 1] === 0 && isLatin1(bytes[at] as number);
  // The step is the length of the shortest run that counts, so every such run is met at least once.
  for (let probe = 0; probe + 1 < bytes.length; probe += 2 * SHORTEST) {
    let start = isCharacter(probe) ? probe : probe + 1;
    if (!isCharacter(start)) continue;
    let end = start;
    while (isCharacter(start - 2)) start -= 2;
    while (isCharacter(end)) end += 2;
    if (end - start >= 2 * SHORTEST) runs.push(bytes.toString('utf16le', start, end));
    probe = end - 2;
  }
  return runs.join('\t');
}
