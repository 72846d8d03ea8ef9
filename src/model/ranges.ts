import { overlaps, type TextRange } from './content.js';

/** Ranges of one text, among which those at a place are found without a scan. They may overlap, and come in any order. */
export class RangeIndex<Range extends TextRange = TextRange> {
  readonly #sorted: Range[];
  /** For each range, how far it or any before it reaches. */
  readonly #reach: number[] = [];

  constructor(ranges: readonly Range[]) {
    this.#sorted = ranges.toSorted((a, b) => a.start - b.start);
    for (const { end } of this.#sorted) this.#reach.push(Math.max(end, this.#reach.at(-1) ?? end));
  }

  /** In the order of their starts. */
  overlapping(range: TextRange): Range[] {
    const found: Range[] = [];
    for (let at = this.#firstPast(range.start); (this.#sorted[at]?.start ?? range.end) < range.end; at++) {
      const other = this.#sorted[at];
      if (other && overlaps(other, range)) found.push(other);
    }
    return found;
  }

  overlaps(range: TextRange): boolean {
    return (this.#sorted[this.#firstPast(range.start)]?.start ?? range.end) < range.end;
  }

  /** Whether one of them holds the whole of a range that is not empty. */
  covers(range: TextRange): boolean {
    return this.overlapping(range).some(({ start, end }) => start <= range.start && range.end <= end);
  }

  /** The position of the first range that ends after an offset. */
  #firstPast(offset: number): number {
    let [low, high] = [0, this.#reach.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.#reach[middle] ?? 0) <= offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
