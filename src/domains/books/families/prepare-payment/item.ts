import { sum } from '../../../../model/collections.js';
import { addDays, type IsoDate, latest } from '../../../../model/dates.js';
import { derivedId } from '../../../../model/ids.js';
import type { Evidence } from '../../../../tasks/evidence.js';
import { flagged, type MiningContext, type WorkItem } from '../../../../tasks/family.js';
import { discountOn } from '../../solvers/open-items.js';
import { speaksOfDebit } from '../../solvers/small-print.js';
import { type AccountNotice, accountOn } from '../../sources/bank-details.js';
import { hasPaperlessDebt, PAPERLESS } from '../../sources/paperless-debts.js';
import { type AccountDebt, namesOn, type PartyAccount } from '../../sources/party-accounts.js';
import { clearedBefore, type Payment } from '../../sources/payments.js';
import { type Transfer, transferCalls, transferRules, wasCollected } from './transfer.js';

export const DIRECT_DEBIT = 'direct_debit';

/** A payment to a supplier, as the bank or the ledger shows that it was made. */
export interface SupplierPayment extends Payment {
  supplier: PartyAccount;
}

export interface PaymentItem extends WorkItem {
  /** The right answer is simply one invoice's total and account. */
  plain: boolean;
}

type OpenDebt = AccountDebt & { open: number };

/** `start` is the first day that the books in the view do not reach. */
export function paymentItem(
  made: SupplierPayment,
  start: IsoDate,
  notices: readonly AccountNotice[],
  context: MiningContext,
): PaymentItem | undefined {
  const { evidence, world } = context;
  const { supplier, date } = made;
  const paid = new Set(made.links.map(({ to }) => to));
  const left = supplier.openBefore(start);
  // Papers that came after the books stop can be shown. A ledger's later rows cannot.
  const open = supplier.debts
    .filter(({ id, knownAt }) => left?.has(id) && (supplier.ledger ? knownAt < start : knownAt <= date))
    .map((debt) => ({ ...debt, open: left?.get(debt.id) ?? 0 }));
  const upTo = cutOff(open, paid, date);
  const due = dueUpTo(open, upTo, evidence);
  const total = sum(due.map((debt) => debt.open - (debt.open === debt.minor ? discountOn(debt, date) : 0)));
  const collected =
    !supplier.ledger &&
    due.length > 0 &&
    due.every(({ names }) => speaksOfDebit(world.textOf(names[0] ?? '')));
  const agrees = (): boolean =>
    total === made.amount.minor &&
    due.length === paid.size &&
    due.every(({ id }) => paid.has(id)) &&
    (supplier.ledger !== undefined || collected === wasCollected(made, world));
  if (!context.witnessed(total > 0 ? total : undefined, agrees)) return undefined;
  if (hasPaperlessDebt(supplier, { start, day: date, upTo }, evidence)) {
    context.drop(PAPERLESS);
    return undefined;
  }
  const account = accountOn(notices, date);
  if (account === 'unconfirmed' || due.some((debt) => clearedBefore(debt, start, evidence))) {
    context.drop(
      account === 'unconfirmed'
        ? "only one document tells of the supplier's new account"
        : 'a clearing code or paid date says that it was already paid',
    );
    return undefined;
  }

  // The row's own id would let a task of another family, which shows that row, be matched to this one.
  const id = derivedId('item', 'payment', made.id);
  const idsOf = (debt: AccountDebt): string[] => namesOn(debt, date, evidence);
  const transfer: Transfer = {
    item: id,
    payee: supplier.names,
    iban: account?.iban,
    amount: made.amount,
    invoices: due.map(idsOf),
  };
  const paying = (debts: readonly AccountDebt[]): Transfer => ({
    ...transfer,
    amount: { ...made.amount, minor: sum(debts.map(({ minor }) => minor)) },
    invoices: debts.map(idsOf),
  });
  const invoices = supplier.debts.filter((debt) => debt.minor > 0 && debt.date <= upTo);
  const oldIban = notices.find(({ iban, date: seen }) => seen <= date && iban !== account?.iban)?.iban;
  const shared = {
    id,
    facts: {
      supplier: supplier.names[0],
      ...(supplier.ledger && { account: supplier.ledger.code, ledger: supplier.ledger.document }),
      pay_on: date,
      invoices_dated_up_to: upTo,
    },
    currency: made.amount.currency,
    subjects: [made.record.row ?? made.record.document],
    case: made.record.case,
    party: supplier.party,
    heuristics: {
      'all that the books show unpaid, to the newest account': collected
        ? flagged(id, DIRECT_DEBIT).solution
        : transferCalls(paying(due.filter(({ knownAt }) => knownAt < start))),
      'copy the newest total': transferCalls(paying(invoices.slice(-1))),
      'copy the oldest unpaid total': transferCalls(
        paying(open.filter(({ minor }) => minor > 0).slice(0, 1)),
      ),
    },
    evidence: [
      ...transfer.invoices.map(([source = '']) => source),
      ...(account ? [account.document] : []),
    ].map((source) => ({ source, quotes: [] })),
    concealed: made.record.row ? [made.record.row] : [],
  };
  if (collected) return { ...shared, ...flagged(id, DIRECT_DEBIT), plain: false };
  const gross = paying(due.filter(({ minor }) => minor > 0));
  const spaced = transfer.iban?.replace(/.{4}(?=.)/g, '$& ');
  return {
    ...shared,
    rules: transferRules(transfer),
    solution: transferCalls(transfer),
    plain: due.length === 1 && gross.amount.minor === total,
    mistakes: {
      ...(gross.amount.minor !== total && { 'the invoices paid in full': transferCalls(gross) }),
      ...(oldIban && { 'a superseded bank account': transferCalls({ ...transfer, iban: oldIban }) }),
      'an invoice left off the transfer': transferCalls({
        ...transfer,
        invoices: transfer.invoices.slice(1),
      }),
    },
    alternatives: spaced ? { 'the IBAN in groups': transferCalls({ ...transfer, iban: spaced }) } : {},
  };
}

/**
 * How far a short-of-cash firm chose to pay cannot be worked out, so the queue says it. It gives the latest round
 * day that takes in the same invoices, and not the last one's own date, which would point to it.
 */
function cutOff(open: readonly OpenDebt[], paid: ReadonlySet<string>, day: IsoDate): IsoDate {
  const invoices = open.filter((debt) => debt.open > 0);
  const last = latest(invoices.filter(({ id }) => paid.has(id)).map(({ date }) => date)) ?? day;
  const next = invoices.find(({ date }) => date > last)?.date;
  if (!next) return day;
  const monthEnd = addDays(`${next.slice(0, 8)}01`, -1);
  return monthEnd >= last ? monthEnd : addDays(next, -1);
}

/** The invoices up to a day, and every credit note but those for invoices that must wait. */
function dueUpTo(open: readonly OpenDebt[], day: IsoDate, evidence: Evidence): OpenDebt[] {
  const waiting = new Set(open.filter((debt) => debt.open > 0 && debt.date > day).map(({ id }) => id));
  return open.filter(
    ({ id }) => !waiting.has(id) && !evidence.linksFrom(id, 'credits').some(({ to }) => waiting.has(to)),
  );
}
