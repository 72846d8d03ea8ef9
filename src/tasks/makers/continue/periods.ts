import { groupBy } from '../../../model/collections.js';
import { addDays, type IsoDate, monthEnd } from '../../../model/dates.js';
import { seeded } from '../../seeded.js';
import type { Entry } from './books.js';
import { spread } from './draft.js';

export interface Period {
  from: IsoDate;
  to: IsoDate;
  /** Those that this half may ask for. Any others stay on the desk as they were written. */
  entries: Entry[];
  /** The days at which a chain cuts it. Its balances must then be settled, so no entry may be left open. */
  closes?: IsoDate[];
}

/** A job has a small share of a book's entries, within these bounds. */
const FEWEST = 8;
const USUAL = 72;
const MOST = 120;
/** A short book is cut into at most so many periods. */
const MOST_CUTS = 24;

/** Whole months, joined where they are thin and cut where they are crowded, spread evenly over a long book. */
export function periodsOf(entries: readonly Entry[], most: number, seed?: string): Period[] {
  const askable = entries.filter((entry) => entry.askable).length;
  const enough = Math.min(USUAL, Math.max(FEWEST, askable / MOST_CUTS));
  return chosen(cutUp(entries, { enough, most: MOST }), most, seed);
}

/** All of a book's periods, each of about `enough` to `most` entries. */
export function cutUp(
  entries: readonly Entry[],
  { enough, most }: { enough: number; most: number },
): Period[] {
  const askable = entries.filter((entry) => entry.askable);
  const periods: Period[] = [];
  for (const [month, own] of groupBy(askable, ({ day }) => day.slice(0, 7)))
    for (const piece of piecesOf(`${month}-01`, own, most)) {
      const last = periods.at(-1);
      if (last && last.entries.length < enough && last.entries.length + piece.entries.length <= most) {
        last.to = piece.to;
        last.entries.push(...piece.entries);
      } else periods.push(piece);
    }
  return periods.filter((period) => period.entries.length >= FEWEST);
}

/** At most so many, in their order: evenly spaced, or else drawn by a seed. */
export function chosen<T>(all: readonly T[], most: number, seed?: string): T[] {
  if (!seed) return spread(all, most);
  const [draw, left] = [seeded(seed), [...all]];
  while (left.length > most) left.splice(draw(left.length), 1);
  return left;
}

/** Two periods as one, if nothing lies between them and together they are still short. */
export function joined(first: Period, second: Period, all: readonly Entry[]): Period | undefined {
  const entries = [...first.entries, ...second.entries];
  const isApart = all.some(({ day }) => day > first.to && day < second.from);
  return isApart || entries.length > USUAL ? undefined : { from: first.from, to: second.to, entries };
}

function piecesOf(first: IsoDate, entries: readonly Entry[], most: number): Period[] {
  const last = monthEnd(first);
  const days = Number(last.slice(8));
  const length = Math.ceil(days / Math.ceil(entries.length / most));
  const pieces = groupBy(entries, ({ day }) => Math.floor((Number(day.slice(8)) - 1) / length));
  return [...pieces].map(([piece, own]) => ({
    from: addDays(first, piece * length),
    to: addDays(first, Math.min(days, (piece + 1) * length) - 1),
    entries: own,
  }));
}
