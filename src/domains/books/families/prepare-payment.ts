import { extended, groupBy, sum, unique } from '../../../model/collections.js';
import { addDays, type IsoDate, latest } from '../../../model/dates.js';
import { derivedId } from '../../../model/ids.js';
import {
  amount,
  factFamily,
  flag,
  type Item,
  less,
  type MiningContext,
  plus,
  type Queue,
  RIVALLED,
  windowsOf,
} from '../../../tasks/items/index.js';
import { openBefore } from '../derive/open-items.js';
import { type AccountNotice, accountOn, bankDetails } from '../sources/bank-details.js';
import { deriveLeft } from '../sources/debts.js';
import { hasPaperlessDebt, PAPERLESS } from '../sources/paperless-debts.js';
import {
  type AccountDebt,
  deriveDiscount,
  NEVER_FILLED,
  namesOn,
  type PartyAccount,
  partyAccounts,
  tiesOut,
} from '../sources/party-accounts.js';
import { echoesOf } from '../sources/payment-echoes.js';
import { isExplained, type Payment } from '../sources/payments.js';
import { collects, ibanOf, PAYING, transfer, wasCollected } from './prepare-payment/transfer.js';

const DIRECT_DEBIT = 'direct_debit';
/** A payment run is one queue, up to this size, so that its easy payments never form a queue of their own. */
const LONGEST_RUN = 40;

type SupplierPayment = Payment & { supplier: PartyAccount; notices: AccountNotice[] };

export const preparePayment = factFamily({
  id: 'prepare-payment',
  title: 'Prepare the payment',
  divides: 'party',
  needs: "suppliers' invoices with the bank lines that paid them, or a ledger with clearing codes",
  *queues(context) {
    const detailsOf = bankDetails(context);
    const made = partyAccounts(context)
      .filter(({ incoming }) => !incoming)
      .flatMap((supplier) =>
        supplier.payments.map((payment) => extended(payment, { supplier, notices: detailsOf(supplier) })),
      )
      .filter((payment) => !payment.incoming && isExplained(payment, context));
    for (const payments of groupBy(made, ({ supplier }) => supplier.ledger?.document ?? '').values())
      for (const { members } of windowsOf(payments, ({ date }) => date)) {
        // A run pays each supplier once. Its further payments make the next run, with the books written up to then.
        const bySupplier = groupBy(members, ({ supplier }) => supplier);
        for (const run of groupBy(members, (one) => bySupplier.get(one.supplier)?.indexOf(one)).values())
          yield* runOf(run, context);
      }
  },
});

function runOf(members: SupplierPayment[], context: MiningContext): Queue[] {
  const { evidence } = context;
  const first = members[0]?.date ?? '';
  const isPlain = ({ links, amount: { minor }, supplier }: SupplierPayment): boolean =>
    links.length === 1 && supplier.debts.some((debt) => debt.id === links[0]?.to && debt.minor === minor);
  if (members.every(isPlain)) {
    for (const _ of members) context.drop("copying an invoice's total would do for its whole run");
    return [];
  }
  const fromLedger = members.some(({ supplier }) => supplier.ledger);
  // All that these suppliers sent is shown, paid or not, so that an agent cannot tell what to pay from what is visible.
  const arrived = members.flatMap(({ supplier, notices, date }) =>
    // A ledger's debts are rows, which arrive with their book.
    [
      ...(supplier.ledger ? [] : supplier.debts).flatMap(({ names }) => names),
      ...notices.map(({ document }) => document),
    ].filter((id) => {
      const { knownAt = '' } = evidence.document(id) ?? {};
      return knownAt >= first && knownAt <= date;
    }),
  );
  const written = addDays(first, -1);
  const echoes = echoesOf(
    members,
    members.flatMap(({ supplier }) => supplier.debts),
    { first, last: written, members },
    context,
  );
  const details = fromLedger
    ? "List the invoices and credit notes by the ids of their rows on the supplier's account. The bank has the accounts on file."
    : `List the invoices and credit notes by their documents' ids. ${PAYING} Flag a supplier that collects its own money as ${DIRECT_DEBIT}.`;
  return [
    {
      origin: 'observed',
      items: members.map((made) => paymentItem(made, first, context)),
      // Clearing codes and paid dates would show which invoices are still to be paid.
      view: {
        before: first,
        filledBefore: NEVER_FILLED,
        hide: [...echoes.values()].flat(),
        show: unique(arrived).sort(),
      },
      tools: ['pay'],
      queueSize: LONGEST_RUN,
      flagReasons: fromLedger
        ? {}
        : { [DIRECT_DEBIT]: 'The supplier takes the money from our account itself.' },
      brief: ({ counted }) =>
        `I have picked ${counted('supplier')} for the next payment run. The books are written up to ${written}, ` +
        'without paid dates or clearing codes.\n\nMake one transfer to each for what we owe on its invoices up to the ' +
        `date in the queue, net of credit notes that are not for later ones. ${details}`,
    },
  ];
}

/** `start` is the first day that the books in the view do not reach. */
function paymentItem(made: SupplierPayment, start: IsoDate, { evidence, world }: MiningContext): Item {
  const { supplier, notices, date } = made;
  const { minor, currency } = made.amount;
  const paid = supplier.debts.filter(({ id }) => made.links.some(({ to }) => to === id));
  const left = openBefore(supplier, start) ?? new Map<string, number>();
  // Papers that came after the books stop can be shown. A ledger's later rows cannot.
  const known = supplier.ledger ? addDays(start, -1) : date;
  const open = supplier.debts.filter(({ id, knownAt }) => left.has(id) && knownAt <= known);
  const upTo = cutOff(open, paid, date);
  const waiting = new Set(open.filter((debt) => debt.minor > 0 && debt.date > upTo).map(({ id }) => id));
  const due = open.filter(
    ({ id }) => !waiting.has(id) && !evidence.linksFrom(id, 'credits').some(({ to }) => waiting.has(to)),
  );
  const owed = due.map((debt) =>
    less(
      deriveLeft(debt, start),
      ...(left.get(debt.id) === debt.minor ? deriveDiscount(debt, date, world) : []),
    ),
  );

  const debits = supplier.ledger ? [] : due.flatMap(({ names }) => collects(names[0] ?? '', world) ?? []);
  const collected = !supplier.ledger && wasCollected(made, world);
  const isSole =
    due.length > 0 &&
    due.length === paid.length &&
    due.every((debt) => paid.includes(debt)) &&
    collected === (debits.length === due.length);
  const notice = accountOn(notices, date);
  const iban = ibanOf(notice === 'unconfirmed' ? undefined : notice, world);
  const paying = (
    debts: AccountDebt[],
    total = amount(sum(debts.map((debt) => debt.minor)), currency),
    account = iban,
  ) =>
    transfer(
      supplier,
      account,
      total,
      debts.map((debt) => namesOn(debt, date, evidence)),
    );
  const total = amount(minor, currency, plus(...owed));
  const superseded = notices.find((other) => other.date <= date && other.iban !== iban?.value);
  return {
    // The row's own id would let a task of another family, which shows that row, be matched to this one.
    id: derivedId('item', 'payment', made.id),
    facts: {
      supplier: supplier.names[0],
      ...(supplier.ledger && { account: supplier.ledger.code, ledger: supplier.ledger.document }),
      pay_on: date,
      invoices_dated_up_to: upTo,
    },
    currency,
    subjects: [made.record.row ?? made.record.document],
    case: made.record.case,
    party: supplier.party,
    concealed: made.record.row ? [made.record.row] : [],
    answer: collected ? flag(DIRECT_DEBIT) : paying(paid, total),
    because: collected ? debits : [tiesOut(supplier, left, known, start, world)],
    doubt:
      (!isSole && RIVALLED) ||
      (hasPaperlessDebt(supplier, { start, day: date, upTo }, evidence) && PAPERLESS) ||
      (notice === 'unconfirmed' && "only one document tells of the supplier's new account"),
    mistakes: {
      'the invoices paid in full': paying(paid.filter((debt) => debt.minor > 0)),
      'an invoice left off the transfer': paying(paid.slice(1), total),
      ...(superseded && { 'a superseded bank account': paying(paid, total, ibanOf(superseded, world)) }),
    },
    baselines: {
      'copy the newest total': collected
        ? flag(DIRECT_DEBIT)
        : paying(supplier.debts.filter((debt) => debt.minor > 0 && debt.date <= upTo).slice(-1)),
    },
  };
}

/**
 * How far a short-of-cash firm chose to pay cannot be worked out, so the queue says it. It gives the latest round
 * day that takes in the same invoices, and not the last one's own date, which would point to it.
 */
function cutOff(open: readonly AccountDebt[], paid: readonly AccountDebt[], day: IsoDate): IsoDate {
  const last = latest(paid.filter(({ minor }) => minor > 0).map(({ date }) => date)) ?? day;
  const next = open.find(({ minor, date }) => minor > 0 && date > last)?.date;
  if (!next) return day;
  const monthEnd = addDays(`${next.slice(0, 8)}01`, -1);
  return monthEnd >= last ? monthEnd : addDays(next, -1);
}
