import { MOST_SPOKES } from '../../../link/cases.js';
import { ofType } from '../../../link/input.js';
import type { FoundLinks, Linker } from '../../../link/linker.js';
import type { Parties } from '../../../link/parties/index.js';
import { StoredList } from '../../../link/store/database.js';
import type { Placed } from '../../../link/store/members.js';
import { groupBy, unique } from '../../../model/collections.js';
import type { Link } from '../../../model/linkage.js';
import { type BankLine, type BookIndex, indexBooks, journalEntries } from './book-index.js';
import { linkBooks } from './books.js';
import { type Clearing, readClearings } from './clearing.js';
import { comparePapers } from './copies.js';
import { cancellationsOf, linkPayments } from './pays/index.js';
import { linkRegisters } from './registers.js';
import { type Advice, pairAdvices, readAdvices } from './remittances.js';
import { linkTrade } from './trade.js';

export const linker: Linker = {
  findCopies: comparePapers,
  link(context) {
    const { store, records, parties, duplicates } = context;
    spreadPartyCodes(records, parties);
    const journal = journalEntries(store);
    const index = indexBooks(context, journal);
    const spare = duplicates.sets.flatMap(({ relation, documents }) =>
      relation === 'version' ? [] : documents.slice(1),
    );
    const links = new StoredList<Link>(store.database);
    const clearings = findLinks(index, new Set(spare), links);
    // An entry for many parties, such as the opening balances, would join all their cases into one.
    const summaries = new Set(
      index.entries.flatMap((entry) => (entry.parties.length > MOST_SPOKES ? idsOf(entry.postings) : [])),
    );
    const together = new StoredList<string[]>(store.database);
    for (const postings of journal) together.add([idsOf(postings)]);
    // Postings that the bookkeeper gave one clearing code belong together, whether or not a link says so.
    for (const { payment, items } of clearings)
      together.add([[payment.id, ...items.map(({ item }) => item.id)].filter((id) => !summaries.has(id))]);
    return { links, together, hubs: hubsBeside(summaries) };
  },
};

const idsOf = (records: readonly Placed[]): string[] => records.map(({ id }) => id);

/** A blanket order, which many invoices bill, is a hub too. */
function hubsBeside(summaries: ReadonlySet<string>): FoundLinks['hubs'] {
  return (links) => {
    const bills = new Map<string, number>();
    for (const { type, sure, to } of links)
      if (sure && type === 'bills') bills.set(to, (bills.get(to) ?? 0) + 1);
    return [...summaries, ...[...bills].flatMap(([order, count]) => (count > MOST_SPOKES ? order : []))];
  };
}

/** Postings under one party code are one party's, whatever their text says. */
function spreadPartyCodes(records: readonly Placed[], parties: Parties): void {
  const byCode = groupBy(ofType(records, 'posting'), ({ record, document }) =>
    record.partyCode ? `${document.id} ${record.account.value} ${record.partyCode.value}` : undefined,
  );
  for (const coded of byCode.values()) {
    const found = unique(coded.flatMap((posting) => parties.ofRow(posting)));
    const code = `(code) ${coded[0]?.record.partyCode?.value}`;
    const party = found.length === 0 ? code : found.length === 1 ? found[0] : undefined;
    if (party) for (const posting of coded) parties.adopt(posting, party);
  }
}

/** Adds to `links`. `spare` holds the documents for which a copy stands. */
function findLinks(index: BookIndex, spare: ReadonlySet<string>, links: StoredList<Link>): Clearing[] {
  links.add(linkTrade(index));
  const cancellations = cancellationsOf(index, links);
  const paid = linkRegisters(index, spare, links);
  const bookings = linkBooks(index, links);
  const advices = readAdvices(index);
  const adviceOf = new Map<BankLine, Advice>();
  for (const { from, to, basis, sure } of pairAdvices(index, advices)) {
    links.add([{ type: 'announces', from: from.id, to: to.id, basis, sure, shownBy: [] }]);
    if (sure) adviceOf.set(to, from);
  }
  const clearings = readClearings(index);

  const lineOf = new Map<string, BankLine | undefined>(
    clearings.map(({ payment }) => [payment.id, undefined]),
  );
  for (const [line, postings] of bookings.postingsOf)
    for (const { id } of postings) if (lineOf.has(id)) lineOf.set(id, line);
  const clues = {
    index,
    bookings,
    advices,
    adviceOf,
    clearingsOf: groupBy(clearings, ({ payment }) => lineOf.get(payment.id)),
    paidNotes: groupBy(paid, ({ paper }) => paper),
  };
  const [explained, disputed] = [new Set<string>(), new Set<string>()];
  for (const link of linkPayments(clues, cancellations)) {
    links.add([link]);
    if (link.sure) explained.add(link.from);
    else if (link.basis !== 'matcher') disputed.add(link.from);
  }
  for (const clearing of clearings) {
    const line = lineOf.get(clearing.payment.id)?.id ?? '';
    // A payment that is linked from bank line to paper is not linked a second time inside the ledger.
    if (!explained.has(line)) links.add(ledgerLinks(clearing, !disputed.has(line), index));
  }
  return clearings;
}

function ledgerLinks({ payment, items }: Clearing, sure: boolean, { copiesOf }: BookIndex): Link[] {
  return items.map(({ item, amount }) => ({
    type: 'pays',
    from: payment.id,
    to: item.id,
    basis: 'clearing',
    sure,
    amount: { minor: amount, currency: payment.coded.record.amount.value.currency },
    shownBy: [...copiesOf(payment.id), ...copiesOf(item.id)].map(({ id }) => id),
  }));
}
