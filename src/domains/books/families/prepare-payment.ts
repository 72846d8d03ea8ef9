import { groupBy, sum } from '../../../model/collections.js';
import { addDays, type IsoDate } from '../../../model/dates.js';
import type { Family, MiningContext, Wording, Worklist } from '../../../tasks/family.js';
import { type Window, windowsOf } from '../../../tasks/windows.js';
import { type AccountNotice, bankDetails } from '../sources/bank-details.js';
import { type PartyAccount, partyAccounts } from '../sources/party-accounts.js';
import { echoesOf } from '../sources/payment-echoes.js';
import { DIRECT_DEBIT, paymentItem, type SupplierPayment } from './prepare-payment/item.js';
import { PAYING_CONVENTIONS } from './prepare-payment/transfer.js';

/** A payment run is one queue, up to this size, so that its easy payments never form a queue of their own. */
const LONGEST_RUN = 40;

export const preparePayment: Family = {
  id: 'prepare-payment',
  title: 'Prepare the payment',
  needs: "suppliers' invoices with the bank lines that paid them, or a ledger with clearing codes",
  *mine(context) {
    const detailsOf = bankDetails(context);
    const made = partyAccounts(context)
      .filter(({ incoming }) => !incoming)
      .flatMap((supplier) => supplier.payments.map((payment) => ({ ...payment, supplier })))
      .filter((payment) => !payment.incoming && payment.links.length > 0 && context.mayAsk(payment.record))
      .filter((payment) => isExplained(payment, context));
    for (const payments of groupBy(made, ({ supplier }) => supplier.ledger?.document ?? '').values()) {
      for (const run of windowsOf(payments, ({ date }) => date).flatMap(runsIn))
        yield* runOf(run, detailsOf, context);
    }
  },
};

function isExplained({ links, amount }: SupplierPayment, { drop }: MiningContext): boolean {
  const explained =
    links.every(({ sure }) => sure) && sum(links.map((link) => link.amount?.minor ?? 0)) === amount.minor;
  if (!explained) drop('the records do not show for certain what it paid');
  return explained;
}

/** A run pays each supplier once. Its further payments make the next run, with the books written up to then. */
function runsIn({ members }: Window<SupplierPayment>): Window<SupplierPayment>[] {
  const bySupplier = [...groupBy(members, ({ supplier }) => supplier).values()];
  const turns = new Map(bySupplier.flatMap((own) => own.map((made, turn) => [made, turn] as const)));
  return [...groupBy(members, (made) => turns.get(made)).values()].map((run) => ({
    first: run[0]?.date ?? '',
    last: run.at(-1)?.date ?? '',
    members: run,
  }));
}

function runOf(
  window: Window<SupplierPayment>,
  detailsOf: (account: PartyAccount) => AccountNotice[],
  context: MiningContext,
): Worklist[] {
  const { first, members } = window;
  const items = members.flatMap((made) => paymentItem(made, first, detailsOf(made.supplier), context) ?? []);
  if (items.every(({ plain }) => plain)) {
    for (const _ of items) context.drop("copying an invoice's total would do for its whole run");
    return [];
  }
  const fromLedger = members.some(({ supplier }) => supplier.ledger);
  // All that these suppliers sent is shown, paid or not, so that an agent cannot tell what to pay from what is visible.
  const arrived = members.flatMap(({ supplier, date }) => [
    ...supplier.debts
      .filter(({ knownAt }) => !fromLedger && knownAt <= date)
      .flatMap(({ names }) => names)
      .filter((name) => isBetween(context.evidence.document(name)?.knownAt, first, date)),
    ...detailsOf(supplier).flatMap((seen) => (isBetween(seen.date, first, date) ? seen.document : [])),
  ]);
  const debts = members.flatMap(({ supplier }) => supplier.debts);
  const echoes = [
    ...echoesOf(members, debts, { ...window, last: addDays(first, -1) }, context).values(),
  ].flat();
  return [
    {
      origin: 'observed',
      items,
      view: { before: first, filledBefore: '1900-01-01', hide: echoes, show: [...new Set(arrived)].sort() },
      tools: ['pay'],
      queueSize: LONGEST_RUN,
      flagReasons: fromLedger
        ? {}
        : { [DIRECT_DEBIT]: 'The supplier takes the money from our account itself.' },
      bystander: items[0]?.evidence[0]?.source,
      brief: (wording) => brief(wording, fromLedger, first),
    },
  ];
}

function isBetween(day: IsoDate | undefined, first: IsoDate, last: IsoDate): boolean {
  return day !== undefined && day >= first && day <= last;
}

function brief(wording: Wording, fromLedger: boolean, first: IsoDate): string {
  const suppliers = wording.counted('supplier');
  const written = addDays(first, -1);
  const opening = wording.oneOf(
    `I have picked ${suppliers} for the next payment run. The books are written up to ${written}.`,
    `Please get the transfers ready for ${suppliers}. Nothing has left the bank since ${written}.`,
    `We are paying ${suppliers} next, and I want to send each just what we owe. The bank and the books run to ${written}.`,
  );
  const scope =
    'The queue gives the day of each payment and how far it goes. Make one transfer for each supplier, for all that is ' +
    'still unpaid of its invoices dated up to then. Take off its unused credit notes, except one that is for a later invoice.';
  const details = fromLedger
    ? "Invoices and credit notes are rows of the ledger: list each by the id of its row on the supplier's account. " +
      'The bank has the accounts on file, so leave that out.'
    : `List the invoices and credit notes by their documents' ids; any copy will do. ${PAYING_CONVENTIONS} ` +
      `If a supplier collects its own money, send nothing and flag it as ${DIRECT_DEBIT}.`;
  return `${opening}\n\n${scope} ${details}`;
}
