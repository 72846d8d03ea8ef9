import { unique } from '../../model/collections.js';
import { type DateOrder, settleDateOrder, spanInDays, type WrittenDate } from '../../text/dates.js';

const ORDERS = [
  ['dmy', 'mdy'],
  ['mdy', 'dmy'],
] as const;

const daysUnder = (dates: WrittenDate[], order: DateOrder): string[] =>
  dates.flatMap(({ readings }) => readings[order] ?? []);
const isWeekend = (day: string): boolean => new Date(day).getUTCDay() % 6 === 0;

function isSorted(days: string[]): boolean {
  const sorted = days.toSorted().join();
  return sorted === days.join() || sorted === days.toReversed().join();
}

function evenlySpacedMonths(days: string[]): boolean {
  const months = unique(days.map((day) => Number(day.slice(0, 4)) * 12 + Number(day.slice(5, 7)))).sort(
    (a, b) => a - b,
  );
  return unique(months.slice(1).map((month, at) => month - (months[at] ?? 0))).length <= 1;
}

/** Both day-first and month-first dates stand in the list, so nothing outside it can settle the rest. */
function mixesOrders(dates: WrittenDate[]): boolean {
  return ORDERS.every(([one, other]) => dates.some(({ readings }) => readings[one] && !readings[other]));
}

/**
 * For a column with no day over 12: an order under which the rows are sorted while under the other they
 * are not, or under which they are working days of a few weeks rather than odd days of scattered months.
 */
function orderFromSequence(dates: WrittenDate[]): DateOrder | undefined {
  for (const [order, rival] of ORDERS) {
    const [days, rivalDays] = [daysUnder(dates, order), daysUnder(dates, rival)];
    const distinct = unique(days).length;
    if (distinct >= 5 && isSorted(days) && !isSorted(rivalDays)) return order;
    const close = distinct >= 4 && spanInDays(dates, order) <= 45 && spanInDays(dates, rival) > 90;
    if (close && !days.some(isWeekend) && rivalDays.some(isWeekend) && !evenlySpacedMonths(rivalDays))
      return order;
  }
  return undefined;
}

/** The order that the dates prove, or else that `wider` evidence or their sequence gives. */
export function orderOf(dates: WrittenDate[], wider: () => DateOrder | undefined): DateOrder | undefined {
  const proven = settleDateOrder(dates);
  const open = dates.some(({ readings }) => readings.dmy !== readings.mdy);
  return proven || !open || mixesOrders(dates) ? proven : (wider() ?? orderFromSequence(dates));
}
