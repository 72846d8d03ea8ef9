import { groupBy } from '../../../model/collections.js';
import { quotedAmong } from '../derive/allocation.js';
import type { Debt } from './debts.js';

/** Finds the debts that a payment could be about without a pass over all. Each answer keeps the book's order. */
export interface DebtIndex {
  withIds(ids: Iterable<string>): Debt[];
  onAccount(account: string | undefined): Debt[];
  ofAmount(minor: number): Debt[];
  quotedIn(narrative: string): Debt[];
  /** The same, of only some of the debts. */
  where(accepts: (debt: Debt) => boolean): DebtIndex;
}

export function indexDebts(debts: readonly Debt[]): DebtIndex {
  const positions = new Map(debts.map(({ id }, position) => [id, position]));
  const byAccount = groupBy(debts, ({ account }) => account ?? '');
  const byAmount = groupBy(debts, ({ amount }) => amount.minor);
  const quotedIn = quotedAmong(debts);
  const index = (accepts: (debt: Debt) => boolean): DebtIndex => ({
    withIds: (ids) =>
      [...new Set(ids)]
        .flatMap((id) => positions.get(id) ?? [])
        .sort((a, b) => a - b)
        .flatMap((position) => debts[position] ?? [])
        .filter(accepts),
    onAccount: (account) => (byAccount.get(account ?? '') ?? []).filter(accepts),
    ofAmount: (minor) => (byAmount.get(minor) ?? []).filter(accepts),
    quotedIn: (narrative) => quotedIn(narrative).filter(accepts),
    where: (also) => index((debt) => accepts(debt) && also(debt)),
  });
  return index(() => true);
}
