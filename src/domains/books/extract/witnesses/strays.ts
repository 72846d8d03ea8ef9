import { daysBetween, type IsoDate } from '../../../../model/dates.js';

/** Nearly a year, so that a mistyped year is far and a paper that was filed late is not. */
export const FAR_DAYS = 300;
/** Fewer dates than this do not show what is usual. */
export const FEWEST_NEIGHBOURS = 5;
const MOST_STRAY_SHARE = 0.05;

const NEIGHBOURS_A_SIDE = 4;
const CLOSE_DAYS = 45;
const OUT_OF_TURN_DAYS = 180;
const LONGEST_STRAY_RUN = 3;

/**
 * Gives a test for the few dates that lie beyond a gap at either end of the rest. The gap must be long in
 * itself, and beside the stretch that the middle half covers, so that a thin series over many years has no strays.
 */
export function farFrom(dates: readonly IsoDate[], leastGap = FAR_DAYS): (date: IsoDate) => boolean {
  if (dates.length < FEWEST_NEIGHBOURS) return () => false;
  const sorted = dates.toSorted();
  const at = (index: number): IsoDate => sorted.at(index) ?? '';
  const quarter = Math.floor(sorted.length / 4);
  const gap = Math.max(leastGap, 2 * daysBetween(at(quarter), at(-quarter - 1)));
  const most = Math.max(
    1,
    Math.floor(Math.sqrt(sorted.length) / 2),
    Math.floor(sorted.length * MOST_STRAY_SHARE),
  );
  let [first, last] = [at(0), at(-1)];
  for (let count = 1; count <= most; count++) {
    if (daysBetween(at(count - 1), at(count)) > gap) first = at(count);
    if (daysBetween(at(-count - 1), at(-count)) > gap) last = at(-count - 1);
  }
  return (date) => date < first || date > last;
}

/** The places of the dates that break a book's order, as a year mistyped in January does in a book of many years. */
export function outOfTurn(dates: readonly IsoDate[]): Set<number> {
  const runs: { day: IsoDate; places: number[] }[] = [];
  for (const [place, day] of dates.entries()) {
    const run = runs.at(-1);
    if (run?.day === day) run.places.push(place);
    else runs.push({ day, places: [place] });
  }
  const strays = runs.filter(({ day, places }, at) => {
    const before = runs.slice(Math.max(0, at - NEIGHBOURS_A_SIDE), at);
    const after = runs.slice(at + 1, at + 1 + NEIGHBOURS_A_SIDE);
    const around = [...before, ...after].map((run) => run.day).sort();
    const usual = around[around.length >> 1] ?? day;
    if (places.length > LONGEST_STRAY_RUN || Math.abs(daysBetween(usual, day)) <= OUT_OF_TURN_DAYS)
      return false;
    const close = (side: typeof runs): number =>
      side.filter((run) => Math.abs(daysBetween(usual, run.day)) <= CLOSE_DAYS).length;
    return Math.min(close(before), close(after)) >= 2 && close(before) + close(after) >= around.length * 0.75;
  });
  return new Set(strays.flatMap(({ places }) => places));
}
