import { unique } from '../../../../model/collections.js';
import type { IsoDate } from '../../../../model/dates.js';
import { derivedId } from '../../../../model/ids.js';
import type { Evidence } from '../../../../tasks/evidence.js';
import type { MiningContext } from '../../../../tasks/family.js';
import { isPosting } from '../../sources/evidence.js';
import { monthOf } from '../../sources/ledgers.js';
import type { AccountDebt, PartyAccount } from '../../sources/party-accounts.js';
import { isOnPartyAccount } from '../../sources/payments.js';
import type { Balance } from './witnesses.js';

/** For papers that were posted to a ledger: what was open at a month's end is what people cleared after it. */
export function bookedBalances(account: PartyAccount, context: MiningContext): Balance[] {
  const { evidence } = context;
  const clearedOn = new Map(account.debts.map((debt) => [debt, clearingOf(debt, evidence)]));
  if (![...clearedOn.values()].some(Boolean)) return [];
  const asked = new Set<AccountDebt>();
  const moved = account.debts.flatMap((debt) => [debt.knownAt, clearedOn.get(debt) ?? debt.knownAt]);
  const days = unique(moved.map((day) => monthOf(day).last)).sort();
  return days.flatMap((day): Balance[] => {
    const open = account.debts.filter((debt) => debt.knownAt <= day && (clearedOn.get(debt) ?? '9') > day);
    // An account that was settled during the month is asked about through what was cleared then.
    const about =
      open.length > 0
        ? open
        : account.debts.filter((debt) => clearedOn.get(debt)?.startsWith(day.slice(0, 7)));
    const papers = about.flatMap(({ id }) => evidence.record(id) ?? []);
    // An account with no payment yet is not asked about, since its balance is just the sum of its invoices.
    const hasPaid = account.payments.some(({ date }) => date <= day);
    if (about.length === 0 || !hasPaid || !papers.every((paper) => context.mayAsk(paper))) return [];
    if (open.some((debt) => asked.has(debt) || !clearedOn.get(debt))) {
      context.drop(
        open.some((debt) => asked.has(debt))
          ? 'one of its invoices is already in another task'
          : 'part of the account was never cleared',
      );
      return [];
    }
    for (const debt of open) asked.add(debt);
    return [
      {
        id: derivedId('item', 'balance', ...about.map(({ id }) => id), day),
        account,
        day,
        open: new Map(open.map(({ id, minor }) => [id, minor])),
        subjects: papers.map(({ document }) => document),
        case: papers[0]?.case,
      },
    ];
  });
}

function clearingOf({ id }: AccountDebt, evidence: Evidence): IsoDate | undefined {
  return evidence
    .linksTo(id, 'books')
    .flatMap(({ from, sure }) => (sure && evidence.record(from)) || [])
    .filter(isPosting)
    .find(isOnPartyAccount)?.record.clearedOn?.value;
}
