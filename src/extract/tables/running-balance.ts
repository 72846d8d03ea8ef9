import { compareText, groupBy } from '../../model/collections.js';

/** A movement in minor units, and the balance that is stated after it. */
export interface Step {
  day: string;
  amount: number;
  balance?: number;
}

/** The steps between two stated balances. */
export interface Stretch<T extends Step> {
  from: T;
  to: T;
  steps: T[];
  /** What the balance is, less what the steps lead to. */
  gap: number;
}

export interface Run<T extends Step> {
  stretches: Stretch<T>[];
  /** How many movements lie in stretches with no gap. */
  tied: number;
  /** The step that states the final balance, if the last day's steps show which it is. */
  last?: T;
}

const totalOf = (steps: Step[]): number => steps.reduce((total, { amount }) => total + amount, 0);

function stretch<T extends Step>(from: T, to: T, steps: T[]): Stretch<T> {
  return { from, to, steps, gap: (to.balance ?? 0) - (from.balance ?? 0) - totalOf(steps) };
}

function toRun<T extends Step>(stretches: Stretch<T>[], last: T | undefined): Run<T> {
  let tied = 0;
  for (const { gap, steps } of stretches)
    if (gap === 0) for (const { amount } of steps) if (amount !== 0) tied++;
  return { stretches, tied, last };
}

function stepByStep<T extends Step>(ordered: T[], opening?: T, closing?: T): Run<T> {
  const stretches: Stretch<T>[] = [];
  let from = opening;
  let steps: T[] = [];
  for (const step of ordered) {
    steps.push(step);
    if (step.balance === undefined) continue;
    if (from) stretches.push(stretch(from, step, steps));
    [from, steps] = [step, []];
  }
  if (from && closing) stretches.push(stretch(from, closing, steps));
  return toRun(stretches, ordered.at(-1));
}

/** A day ties if its movements together lead to any of the balances that it states. */
function dayByDay<T extends Step>(ordered: T[], opening?: T, closing?: T): Run<T> {
  const stretches: Stretch<T>[] = [];
  // After a day that did not tie, any of its balances may have been its last.
  let starts = opening ? [opening] : [];
  let steps: T[] = [];
  for (const day of groupBy(ordered, ({ day }) => day).values()) {
    for (const step of day) steps.push(step);
    const stated = day.filter(({ balance }) => balance !== undefined);
    const [latest, earlier] = [stated.at(-1), starts.at(-1)];
    if (!latest) continue;
    const ends = new Map(stated.map((step) => [step.balance, step]));
    const total = totalOf(steps);
    // With no opening balance, the step that came first is not itself tested.
    const endOf = (from: T): T | undefined =>
      ends.get((from.balance ?? 0) + total - (earlier ? 0 : from.amount));
    const from = (earlier ? starts : stated).findLast(endOf);
    const to = from && endOf(from);
    const between = steps.filter((step) => step !== from);
    if (from && to && between.length > 0) stretches.push(stretch(from, to, between));
    else if (earlier) stretches.push(stretch(earlier, latest, steps));
    [starts, steps] = [to ? [to] : stated, []];
  }
  const from = starts.at(-1);
  if (from && closing) stretches.push(stretch(from, closing, steps));
  return toRun(stretches, steps.at(-1) ?? from);
}

/**
 * The orders in which items may have happened, the likelier first. Sorted days leave one. That matters, since a
 * column of the balance before each line runs perfectly backwards, with every sign turned.
 */
export function ordersInTime<T>(items: T[], dayOf: (item: T) => string): T[][] {
  const days = items.map(dayOf);
  const trend = compareText(days.at(-1) ?? '', days[0] ?? '');
  const orders = trend < 0 ? [items.toReversed(), items] : [items, items.toReversed()];
  const sorted = trend !== 0 && days.slice(1).every((day, at) => compareText(day, days[at] ?? '') !== -trend);
  return sorted ? orders.slice(0, 1) : orders;
}

/**
 * Follows the balances in the order that fits best. Books list their lines oldest or newest first, and a
 * day's lines may stand the other way round or in no order at all.
 */
export function followBalances<T extends Step>(steps: T[], opening?: T, closing?: T): Run<T> {
  const byDay = (a: T, b: T): number => compareText(a.day, b.day);
  const orders = ordersInTime(steps, ({ day }) => day);
  const [likely = []] = orders;
  // Without an opening balance, one step only states where the balance starts.
  const most =
    steps.filter(({ amount }) => amount !== 0).length -
    Number(!opening && steps.every(({ amount }) => amount !== 0));
  const ways = [
    ...orders.slice(1).map((order) => () => stepByStep(order, opening, closing)),
    () => stepByStep(likely.toSorted(byDay), opening, closing),
    () => stepByStep(likely.toReversed().sort(byDay), opening, closing),
    () => dayByDay(likely.toSorted(byDay), opening, closing),
  ];
  let best = stepByStep(likely, opening, closing);
  for (const way of ways) {
    if (best.tied >= most) break;
    const run = way();
    if (run.tied > best.tied) best = run;
  }
  return best;
}
