import { groupBy } from '../../../model/collections.js';
import type { Link } from '../../../model/linkage.js';
import { linkBooks } from './books.js';
import { type Clearing, readClearings } from './clearing.js';
import type { Estate } from './estate.js';
import { linkPayments } from './pays/index.js';
import { linkRegisters } from './registers.js';
import { pairAdvices, readAdvices } from './remittances.js';
import { linkTrade } from './trade.js';

export interface Links {
  links: Link[];
  /** Postings that the bookkeeper lettered together, whether or not a link says so. */
  lettered: string[][];
}

/** `spare` holds the documents for which a copy stands. */
export function findLinks(estate: Estate, spare: ReadonlySet<string>): Links {
  const trade = linkTrade(estate);
  const registers = linkRegisters(estate, spare);
  const bookings = linkBooks(estate);
  const advices = readAdvices(estate);
  const announced = pairAdvices(estate, advices);
  const clearings = readClearings(estate, bookings.movesCash);

  const lineOf = new Map(
    [...bookings.postingsOf].flatMap(([line, postings]) => postings.map(({ id }) => [id, line] as const)),
  );
  const payments = linkPayments(
    {
      estate,
      bookings,
      advices,
      adviceOf: new Map(announced.filter(({ sure }) => sure).map(({ from, to }) => [to, from])),
      clearingsOf: groupBy(clearings, ({ payment }) => lineOf.get(payment.id)),
      paidNotes: groupBy(registers.paid, ({ paper }) => paper),
    },
    trade,
  );
  // A payment that is linked from bank line to paper is not linked a second time inside the ledger.
  const explained = new Set(payments.filter(({ sure }) => sure).map(({ from }) => from));
  const disputed = new Set(
    payments.filter(({ sure, basis }) => !sure && basis !== 'matcher').map(({ from }) => from),
  );
  const isSure = ({ payment }: Clearing): boolean => !disputed.has(lineOf.get(payment.id)?.id ?? '');
  const inLedgerOnly = clearings.filter(({ payment }) => !explained.has(lineOf.get(payment.id)?.id ?? ''));
  return {
    links: [
      ...trade,
      ...registers.links,
      ...bookings.links,
      ...announced.map(
        ({ from, to, basis, sure }): Link => ({
          type: 'announces',
          from: from.id,
          to: to.id,
          basis,
          sure,
          shownBy: [],
        }),
      ),
      ...payments,
      ...inLedgerOnly.flatMap((clearing) => ledgerLinks(clearing, isSure(clearing), estate)),
    ],
    lettered: clearings.map(({ payment, items }) => [payment.id, ...items.map(({ item }) => item.id)]),
  };
}

function ledgerLinks({ payment, items }: Clearing, sure: boolean, { copiesOf }: Estate): Link[] {
  return items.map(({ item, amount }) => ({
    type: 'pays',
    from: payment.id,
    to: item.id,
    basis: 'clearing',
    sure,
    amount: { minor: amount, currency: payment.record.amount.value.currency },
    shownBy: [...copiesOf(payment.id), ...copiesOf(item.id)].map(({ id }) => id),
  }));
}
