import { sum } from '../../model/collections.js';
import { sha256 } from '../../model/ids.js';

const GRAIN = 2 ** 32;

/** Seeded choices. A walk draws millions, so they come from sfc32 and not from a hash each. */
export class Dice {
  #state: [number, number, number, number];

  constructor(seed: string) {
    const bytes = Buffer.from(sha256(seed), 'hex');
    this.#state = [bytes.readInt32BE(0), bytes.readInt32BE(4), bytes.readInt32BE(8), bytes.readInt32BE(12)];
  }

  below(bound: number): number {
    const [a, b, c, counter] = this.#state;
    const drawn = (a + b + counter) | 0;
    this.#state = [
      b ^ (b >>> 9),
      (c + (c << 3)) | 0,
      (((c << 21) | (c >>> 11)) + drawn) | 0,
      (counter + 1) | 0,
    ];
    return Math.floor(((drawn >>> 0) / GRAIN) * bound);
  }

  chance(probability: number): boolean {
    return this.below(GRAIN) < probability * GRAIN;
  }

  pick<T>(options: readonly T[]): T | undefined {
    return options.length > 0 ? options[this.below(options.length)] : undefined;
  }

  /** Nothing if no option has any weight. */
  weighted<T>(options: readonly T[], weigh: (option: T) => number): T | undefined {
    const weights = options.map(weigh).map((weight) => (weight > 0 && Number.isFinite(weight) ? weight : 0));
    let left = (this.below(GRAIN) / GRAIN) * sum(weights);
    return options.find((_, position) => {
      left -= weights[position] ?? 0;
      return left < 0;
    });
  }

  shuffled<T>(options: readonly T[]): T[] {
    return options
      .map((option) => ({ option, place: this.below(GRAIN) }))
      .sort((a, b) => a.place - b.place)
      .map(({ option }) => option);
  }
}
