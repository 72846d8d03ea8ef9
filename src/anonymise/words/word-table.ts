const QUOTE = 0x22;
/** A power of two, and over twice the number of English words. */
const SLOTS = 1 << 19;

function slotOf(text: string, start: number, end: number): number {
  let hash = 0;
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash >>> 8) & (SLOTS - 1);
}

/**
 * Graded word lists as one string and a hash table of offsets into it. Every thread needs its own, and a Map of
 * as many strings takes several times the time and the memory.
 */
export class WordTable {
  readonly #text: string;
  readonly #ends: { level: number; end: number }[] = [];
  /** Where a word starts, or 0 for none. */
  readonly #slots = new Int32Array(SLOTS);

  /** `quoted` has each word in double quotes, as JSON does. The lowest level comes first. */
  constructor(lists: { level: number; quoted: string }[]) {
    for (const { level, quoted } of lists)
      this.#ends.push({ level, end: (this.#ends.at(-1)?.end ?? 0) + quoted.length });
    const text = lists.map(({ quoted }) => quoted).join('');
    this.#text = text;
    for (let start = text.indexOf('"') + 1; start > 0; ) {
      const end = text.indexOf('"', start);
      let slot = slotOf(text, start, end);
      while (this.#slots[slot]) slot = (slot + 1) % SLOTS;
      this.#slots[slot] = start;
      start = text.indexOf('"', end + 1) + 1;
    }
  }

  /** The lowest level that lists the word, or Infinity. */
  levelOf(word: string): number {
    for (let slot = slotOf(word, 0, word.length); this.#slots[slot]; slot = (slot + 1) % SLOTS) {
      const start = this.#slots[slot] as number;
      if (this.#text.charCodeAt(start + word.length) === QUOTE && this.#text.startsWith(word, start))
        return this.#ends.find(({ end }) => start < end)?.level ?? Infinity;
    }
    return Infinity;
  }
}
