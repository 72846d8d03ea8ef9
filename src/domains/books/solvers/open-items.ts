import { compareText, sum } from '../../../model/collections.js';
import { daysBetween, type IsoDate } from '../../../model/dates.js';
import { type Allocation, type OpenItem, solveAllocation } from './allocation.js';
import type { Discount } from './small-print.js';

/** The solver gives up on an account with more unexplained payments than this. */
const MOST_UNEXPLAINED = 4;

export interface Charge {
  id: string;
  number?: string;
  date: IsoDate;
  knownAt: IsoDate;
  /** Negative for a credit note. */
  minor: number;
  discount?: Discount;
}

export interface Receipt {
  date: IsoDate;
  narrative: string;
  minor: number;
}

/** What is left of each charge once the payments before a day are taken off; nothing if they can be read two ways. */
export type OpenBefore = (day: IsoDate) => Allocation | undefined;

/** What may be kept back from a charge that is paid whole on the day. */
export function discountOn({ discount, date, minor }: Charge, day: IsoDate): number {
  const earned = discount && minor > 0 && daysBetween(date, day) <= discount.days;
  return earned ? Math.round((minor * discount.percent) / 100) : 0;
}

/** Follows one party's account payment by payment, from amounts and narratives alone. It never looks ahead. */
export function followAccount(charges: readonly Charge[], receipts: readonly Receipt[]): OpenBefore {
  const left = new Map(charges.map((charge) => [charge.id, charge.minor]));
  const steps: { date: IsoDate; settled: Allocation[]; clear: boolean }[] = [];
  let unexplained: Receipt[] = [];
  for (const receipt of receipts.toSorted((a, b) => compareText(a.date, b.date))) {
    const openOn = (day: IsoDate): (Charge & OpenItem)[] =>
      charges
        .filter(({ id, knownAt }) => knownAt <= day && left.get(id) !== 0)
        .map((charge) => ({ ...charge, open: left.get(charge.id) ?? 0 }));
    const settled: Allocation[] = [];
    const settle = (allocation: Allocation | undefined): boolean => {
      for (const [id, amount] of allocation ?? []) left.set(id, (left.get(id) ?? 0) - amount);
      if (allocation) settled.push(allocation);
      return allocation !== undefined;
    };
    // The unexplained payments are tried again, since a later payment may remove a rival, and an invoice may
    // follow its payment.
    if (!settle(explain(receipt, openOn(receipt.date)))) unexplained.push(receipt);
    unexplained = unexplained.filter(
      (other) => other === receipt || !settle(explain(other, openOn(receipt.date))),
    );
    const open = openOn(receipt.date);
    // Which of two equal invoices was paid first stops mattering once both are.
    if (
      unexplained.length > 0 &&
      sum(unexplained.map(({ minor }) => minor)) === sum(open.map((item) => item.open))
    ) {
      settle(new Map(open.map((item) => [item.id, item.open])));
      unexplained = [];
    }
    steps.push({ date: receipt.date, settled, clear: unexplained.length === 0 });
    if (unexplained.length > MOST_UNEXPLAINED) break;
  }
  return (day) => {
    const taken = steps.filter(({ date }) => date < day);
    if (taken.at(-1)?.clear === false) return undefined;
    const open = new Map(charges.map((charge) => [charge.id, charge.minor]));
    for (const [id, amount] of taken.flatMap(({ settled }) => settled.flatMap((part) => [...part])))
      open.set(id, (open.get(id) ?? 0) - amount);
    return new Map([...open].filter(([, amount]) => amount !== 0));
  };
}

/** What a payment settles, with any discount that it earned. */
function explain(
  { narrative, minor, date }: Receipt,
  open: readonly (Charge & OpenItem)[],
): Allocation | undefined {
  const discounts = new Map(
    open.map((item) => [item.id, item.open === item.minor ? discountOn(item, date) : 0]),
  );
  if ([...discounts.values()].some(Boolean)) {
    const reduced = open.map((item) => ({ ...item, open: item.open - (discounts.get(item.id) ?? 0) }));
    const found = solveAllocation(narrative, minor, reduced);
    const whole = reduced.filter((item) => found?.get(item.id) === item.open);
    if (whole.length === found?.size)
      return new Map(whole.map((item) => [item.id, item.open + (discounts.get(item.id) ?? 0)]));
  }
  const [only, other] = open;
  const inPart = only && !other && minor > 0 && minor < only.open ? new Map([[only.id, minor]]) : undefined;
  return solveAllocation(narrative, minor, open) ?? inPart;
}
