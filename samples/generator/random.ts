import { createHash } from 'node:crypto';

/** A stream of draws named by its seed, so that a change to one part of an estate leaves the rest alone. */
export class Random {
  private state: number;

  constructor(seed: string) {
    this.state = createHash('sha256').update(seed).digest().readUInt32LE(0);
  }

  /** From 0 up to 1 (mulberry32). */
  next(): number {
    this.state = (this.state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(this.state ^ (this.state >>> 15), 1 | this.state);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  }

  /** Both ends included. */
  int(least: number, most: number): number {
    return least + Math.floor(this.next() * (most - least + 1));
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  pick<T>(items: readonly T[]): T {
    return nth(items, this.int(0, items.length - 1));
  }

  /** Up to `count` different items, in their own order. */
  some<T>(items: readonly T[], count: number): T[] {
    const kept = [...items];
    while (kept.length > count) kept.splice(this.int(0, kept.length - 1), 1);
    return kept;
  }

  digits(count: number): string {
    return Array.from({ length: count }, (_, place) => this.int(place ? 0 : 1, 9)).join('');
  }
}

/** Goes round the list as often as needed. */
export function nth<T>(items: readonly T[], position: number): T {
  const item = items[position % items.length];
  if (item === undefined) throw new Error('Cannot take an item from an empty list.');
  return item;
}
