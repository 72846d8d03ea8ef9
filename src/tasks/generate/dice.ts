import { sum } from '../../model/collections.js';
import { seeded } from '../seeded.js';

const GRAIN = 2 ** 32;

/** Seeded choices. */
export class Dice {
  readonly below: (bound: number) => number;

  constructor(seed: string) {
    this.below = seeded(seed);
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
