import { groupBy, sum } from '../../../model/collections.js';
import { daysBetween, type IsoDate } from '../../../model/dates.js';
import { nearestByDay } from './nearest-day.js';

/** A statement line, or a ledger row on the bank account. Money in is positive on both. */
export interface Movement {
  id: string;
  date: IsoDate;
  minor: number;
  words: string[];
}

export const CLEARS_WITHIN_DAYS = 7;
const MOST_LOOSE_LINES = 12;

const gap = (a: Movement, b: Movement): number => Math.abs(daysBetween(a.date, b.date));

interface SideIndex<T> {
  ofAmount(minor: number): T[];
  nearest(date: IsoDate): T | undefined;
}

const indexes = new WeakMap<readonly Movement[], SideIndex<Movement>>();

/** Every item of a month searches the same two sides, which must not change after the first. */
export function indexOf<T extends Movement>(side: readonly T[]): SideIndex<T> {
  if (!indexes.has(side)) {
    const byAmount = groupBy(side, ({ minor }) => minor);
    indexes.set(side, {
      ofAmount: (minor) => byAmount.get(minor) ?? [],
      nearest: nearestByDay(side, ({ date }) => date),
    });
  }
  return indexes.get(side) as SideIndex<T>;
}

/** A bank cuts names short, so a word also agrees with its beginning. */
function sharedWords(a: Movement, b: Movement): number {
  return a.words.filter((word) => b.words.some((other) => word.startsWith(other) || other.startsWith(word)))
    .length;
}

/**
 * What a movement is on the other side: one movement, several that add up to it, or none. Gives nothing if
 * there are rivals. `peers` are the movements of its own side, which claim their own amounts first.
 */
export function solveMatch<T extends Movement>(
  movement: Movement,
  others: readonly T[],
  peers: readonly Movement[],
): T[] | undefined {
  const isNear = (other: Movement): boolean => gap(movement, other) <= CLEARS_WITHIN_DAYS;
  const equal = indexOf(others).ofAmount(movement.minor).filter(isNear);
  const twins = indexOf(peers)
    .ofAmount(movement.minor)
    .filter(({ id }) => id !== movement.id);
  const free = equal.filter(
    (other) =>
      !twins.some(
        (twin) =>
          gap(twin, other) <= CLEARS_WITHIN_DAYS && sharedWords(twin, other) > sharedWords(movement, other),
      ),
  );
  const best = Math.max(...free.map((other) => sharedWords(movement, other)));
  const fitting = free.filter((other) => sharedWords(movement, other) === best);
  if (fitting.length > 0) return fitting.length === 1 ? fitting : undefined;

  const loose = others.filter(
    (other) =>
      Math.sign(other.minor) === Math.sign(movement.minor) &&
      isNear(other) &&
      !indexOf(peers)
        .ofAmount(other.minor)
        .some((peer) => gap(peer, other) <= CLEARS_WITHIN_DAYS),
  );
  if (loose.length > MOST_LOOSE_LINES) return undefined;
  const sets = loose
    .reduce<T[][]>((found, other) => found.flatMap((set) => [set, [...set, other]]), [[]])
    .filter((set) => set.length > 1 && sum(set.map(({ minor }) => minor)) === movement.minor);
  return sets.length > 1 ? undefined : (sets[0] ?? []);
}
