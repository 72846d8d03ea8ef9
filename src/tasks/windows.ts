import { compareText } from '../model/collections.js';
import { daysBetween, type IsoDate } from '../model/dates.js';

const FEWEST = 6;
const MOST = 40;
/** A window spans at most this many days, however little work it holds. */
const LONGEST_DAYS = 256;

export interface Window<T> {
  first: IsoDate;
  last: IsoDate;
  /** Oldest first. */
  members: T[];
}

/** Stretches of days with about a queue's worth of work each. */
export function windowsOf<T extends { id: string }>(
  items: readonly T[],
  dateOf: (item: T) => IsoDate,
): Window<T>[] {
  const sorted = items.toSorted((a, b) => compareText(dateOf(a), dateOf(b)) || compareText(a.id, b.id));
  return halve(sorted, (item) => daysBetween('1000-01-01', dateOf(item)), [0, 2 ** 22], LONGEST_DAYS).flatMap(
    (members) => {
      const [first, last] = [members[0], members.at(-1)];
      return first && last ? [{ first: dateOf(first), last: dateOf(last), members }] : [];
    },
  );
}

/**
 * Cuts a book's first window in two at its middle day. Its first items have no earlier lines to learn from, and in
 * a short book that would be all of them.
 */
export function withOpeningHalved<T>(
  windows: readonly Window<T>[],
  opens: IsoDate | undefined,
  dateOf: (item: T) => IsoDate,
): Window<T>[] {
  return windows.flatMap((window) => {
    const { first, last, members } = window;
    const middle = members[members.length >> 1];
    const cut = first === opens && middle ? members.findIndex((item) => dateOf(item) === dateOf(middle)) : 0;
    const before = members[cut - 1];
    if (!before || !middle) return window;
    return [
      { first, last: dateOf(before), members: members.slice(0, cut) },
      { first: dateOf(middle), last, members: members.slice(cut) },
    ];
  });
}

/** Arbitrary groups of about a queue's worth, for work that does not depend on time. */
export function stableGroupsOf<T extends { id: string }>(items: readonly T[]): T[][] {
  const sorted = items.toSorted((a, b) => compareText(a.id, b.id));
  return halve(sorted, ({ id }) => Number.parseInt(id.slice(-6), 16), [0, 2 ** 24], Number.POSITIVE_INFINITY);
}

// Cutting a fixed range in halves, not every so many items, keeps a change local: one document more or
// less alters its own group, and all other tasks keep their ids.
function halve<T>(
  items: T[],
  place: (item: T) => number,
  [low, high]: [number, number],
  widest: number,
): T[][] {
  if (items.length === 0) return [];
  if (high - low <= 1) return [items];
  const middle = (low + high) / 2;
  const left = items.filter((item) => place(item) < middle);
  const right = items.filter((item) => place(item) >= middle);
  const smaller = Math.min(left.length, right.length);
  const keptWhole =
    smaller > 0 &&
    smaller < FEWEST &&
    items.length <= MOST &&
    Math.max(...items.map(place)) - Math.min(...items.map(place)) <= widest;
  if (keptWhole) return [items];
  return [...halve(left, place, [low, middle], widest), ...halve(right, place, [middle, high], widest)];
}
