import { addDays, earliest, type IsoDate, latest } from '../../model/dates.js';

/** From one day up to, but without, another. */
export interface Span {
  from?: IsoDate;
  until?: IsoDate;
}

/** Every day is asked about in one period, which also holds some days before and after. */
export interface Period {
  asks: Span;
  holds: Span;
}

/** How many records and documents became known on each day, oldest first. */
export type Days = readonly (readonly [day: IsoDate, weight: number])[];

/** The shares of a period's size that it asks about, and that follow those days. The rest is history. */
const [ASKED, LATER] = [0.6, 0.125];
/** A month's work looks so far into the months around it, as for a cheque that clears late. */
const DAYS_AROUND_MONTH = 14;

export const covers = ({ from, until }: Span, day: IsoDate | undefined): boolean =>
  day ? (!from || day >= from) && (!until || day < until) : !until;

/**
 * Periods of about `size`, oldest first, cut at the start of a month where one fits. Nothing before `start` belongs to
 * the half, so no period is opened for that alone.
 */
export function planPeriods(days: Days, size: number, start = '', wholeMonths = false): Period[] {
  const totals = [0];
  for (const [, weight] of days) totals.push((totals.at(-1) ?? 0) + weight);
  const weight = (from: number, until: number): number => (totals[until] ?? 0) - (totals[from] ?? 0);
  const dayAt = (at: number): IsoDate | undefined => (at > 0 ? days[at]?.[0] : undefined);
  const opensMonth = (at: number): boolean => days[at - 1]?.[0].slice(0, 7) !== days[at]?.[0].slice(0, 7);

  const periods: Period[] = [];
  for (let end = days.length, until = end + 1; ; ) {
    let begin = Math.max(0, end - 1);
    while (begin > 0 && weight(begin - 1, end) <= ASKED * size) begin--;
    let month = begin;
    while (month < end && !opensMonth(month)) month++;
    if (month < end) begin = month;
    else if (wholeMonths) while (!opensMonth(begin) && begin > 0) begin--;
    // Task ids tell periods apart by their ends, so each ends before the next.
    const nextUntil = until;
    for (until = end; until + 1 < nextUntil && weight(end, until + 1) <= LATER * size; ) until++;
    let from = begin;
    while (from > 0 && weight(from - 1, until) <= size) from--;

    const isFirst = from === 0 || (days[begin - 1]?.[0] ?? '') < start;
    periods.unshift({
      asks: { from: isFirst ? undefined : dayAt(begin), until: dayAt(end) },
      holds: { from: dayAt(from), until: dayAt(until) },
    });
    if (isFirst) return periods;
    end = begin;
  }
}

/** As `planPeriods`, for work that needs its month whole, however large that is. */
export function planMonths(days: Days, size: number, start = ''): Period[] {
  return planPeriods(days, size, start, true).map(({ asks, holds }) => {
    const opens = `${(asks.from ?? start).slice(0, 7)}-01`;
    return {
      asks,
      holds: {
        from: holds.from && earliest([holds.from, addDays(opens, -DAYS_AROUND_MONTH)]),
        until: holds.until && asks.until && latest([holds.until, addDays(asks.until, DAYS_AROUND_MONTH)]),
      },
    };
  });
}
