import { sha256 } from '../model/ids.js';

/** Whole numbers below a bound: the same sequence for the same seed on every machine. */
export function seeded(seed: string): (bound: number) => number {
  let drawn = 0;
  return (bound) => Number.parseInt(sha256(`${seed}/${drawn++}`).slice(0, 12), 16) % bound;
}
