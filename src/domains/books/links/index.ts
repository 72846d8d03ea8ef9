import { MOST_SPOKES } from '../../../link/cases.js';
import { ofType, type Placed } from '../../../link/input.js';
import type { FoundLinks, Linker } from '../../../link/linker.js';
import type { Parties } from '../../../link/parties/index.js';
import { groupBy, unique } from '../../../model/collections.js';
import type { Link } from '../../../model/linkage.js';
import type { BookIndex } from './book-index.js';
import { indexBooks, journalEntries } from './book-index.js';
import { linkBooks } from './books.js';
import { type Clearing, readClearings } from './clearing.js';
import { comparePapers } from './copies.js';
import { linkPayments } from './pays/index.js';
import { linkRegisters } from './registers.js';
import { pairAdvices, readAdvices } from './remittances.js';
import { linkTrade } from './trade.js';

export const linker: Linker = {
  findCopies: comparePapers,
  link({ records, parties, duplicates }) {
    spreadPartyCodes(records, parties);
    const index = indexBooks(records, parties, duplicates);
    const spare = duplicates.sets.flatMap(({ relation, documents }) =>
      relation === 'version' ? [] : documents.slice(1),
    );
    const { links, lettered } = findLinks(index, new Set(spare));
    // An entry for many parties, such as the opening balances, would join all their cases into one.
    const summaries = new Set(
      index.entries.flatMap((entry) => (entry.parties.length > MOST_SPOKES ? idsOf(entry.postings) : [])),
    );
    return {
      links,
      together: [
        ...journalEntries(records).map(idsOf),
        ...lettered.map((ids) => ids.filter((id) => !summaries.has(id))),
      ],
      hubs: hubsBeside(summaries),
    };
  },
};

const idsOf = (records: readonly Placed[]): string[] => records.map(({ id }) => id);

/** A blanket order, which many invoices bill, is a hub too. */
function hubsBeside(summaries: ReadonlySet<string>): FoundLinks['hubs'] {
  return (links) => {
    const billed = groupBy(links, ({ type, sure, to }) => (sure && type === 'bills' ? to : undefined));
    return [
      ...summaries,
      ...[...billed].flatMap(([order, bills]) => (bills.length > MOST_SPOKES ? order : [])),
    ];
  };
}

/** Postings under one party code are one party's, whatever their text says. */
function spreadPartyCodes(records: readonly Placed[], parties: Parties): void {
  const byCode = groupBy(ofType(records, 'posting'), ({ record, document }) =>
    record.partyCode ? `${document.id} ${record.account.value} ${record.partyCode.value}` : undefined,
  );
  for (const coded of byCode.values()) {
    const found = unique(coded.flatMap(({ id }) => parties.ofRow(id)));
    const code = `(code) ${coded[0]?.record.partyCode?.value}`;
    const party = found.length === 0 ? code : found.length === 1 ? found[0] : undefined;
    if (party) for (const { id } of coded) parties.adopt(id, party);
  }
}

/**
 * `spare` holds the documents for which a copy stands. `lettered` holds the postings that the bookkeeper gave one
 * clearing code, whether or not a link says so.
 */
function findLinks(index: BookIndex, spare: ReadonlySet<string>): { links: Link[]; lettered: string[][] } {
  const trade = linkTrade(index);
  const registers = linkRegisters(index, spare);
  const bookings = linkBooks(index);
  const advices = readAdvices(index);
  const announced = pairAdvices(index, advices);
  const clearings = readClearings(index, bookings.movesCash);

  const lineOf = new Map(
    [...bookings.postingsOf].flatMap(([line, postings]) => postings.map(({ id }) => [id, line] as const)),
  );
  const payments = linkPayments(
    {
      index,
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
      ...inLedgerOnly.flatMap((clearing) => ledgerLinks(clearing, isSure(clearing), index)),
    ],
    lettered: clearings.map(({ payment, items }) => [payment.id, ...items.map(({ item }) => item.id)]),
  };
}

function ledgerLinks({ payment, items }: Clearing, sure: boolean, { copiesOf }: BookIndex): Link[] {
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
