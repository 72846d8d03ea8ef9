import { extended, sum } from '../../../model/collections.js';
import { daysBetween, type IsoDate } from '../../../model/dates.js';
import { leftOf } from '../sources/debts.js';
import type { AccountDebt, PartyAccount } from '../sources/party-accounts.js';
import type { Payment } from '../sources/payments.js';
import { type Allocation, solveAllocation } from './allocation.js';

/** What may be kept back from a debt that is paid whole on the day. */
export function discountOn({ discount, date, minor }: AccountDebt, day: IsoDate): number {
  const earned = discount && minor > 0 && daysBetween(date, day) <= discount.days;
  return earned ? Math.round((minor * discount.percent) / 100) : 0;
}

/** A discount that was earned is not owed. */
function leftBefore(debt: AccountDebt, day: IsoDate): number {
  const [left, [first]] = [leftOf(debt, ({ date }) => date < day), debt.settlements];
  return first && first.date < day && left === discountOn(debt, first.date) ? 0 : left;
}

/** What people's payments before a day left of each debt. Nothing if one of them could as well have paid another. */
export function openBefore({ debts, payments }: PartyAccount, day: IsoDate): Allocation | undefined {
  const open = debts.filter((debt) => leftBefore(debt, day) !== 0);
  // Which of two equal invoices was paid first stops mattering once both are.
  const matters = ({ date }: Payment): boolean => date < day && open.some(({ knownAt }) => knownAt <= date);
  const isPlain = ({ date, links, narrative }: Payment): boolean => {
    const paid = new Map(links.map(({ to, amount }) => [to, amount?.minor ?? 0]));
    const rivals = debts
      .filter((debt) => debt.knownAt <= date && leftBefore(debt, date) !== 0)
      .map((debt) => {
        const isCut = paid.get(debt.id) === debt.minor - discountOn(debt, date);
        return extended(debt, { open: leftBefore(debt, date) - (isCut ? discountOn(debt, date) : 0) });
      });
    const only = rivals.length === 1 ? paid : solveAllocation(narrative, sum(paid.values()), rivals);
    return only?.size === paid.size && [...paid.keys()].every((id) => only.has(id));
  };
  return payments.filter(matters).every(isPlain)
    ? new Map(open.map((debt) => [debt.id, leftBefore(debt, day)]))
    : undefined;
}
