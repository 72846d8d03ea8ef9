import type { Window } from '../../../link/matching/dated-index.js';
import { type Candidate, type Pair, pairUp } from '../../../link/matching/pairing.js';
import { wordsOf } from '../../../link/parties/names.js';
import type { StoredList } from '../../../link/store/database.js';
import { flatMapped, groupBy, sum, unique } from '../../../model/collections.js';
import type { Link } from '../../../model/linkage.js';
import { comparableCurrencies } from '../../../model/money.js';
import { isPersonal } from '../records.js';
import {
  type BankLine,
  type BookIndex,
  type IndexedPaper,
  isBank,
  type JournalEntry,
  type Posting,
  sharesParty,
} from './book-index.js';
import { isBill, paperCandidates } from './paper-candidates.js';

/** What the ledger's entries are known to record. */
export interface Bookings {
  paperOf: Map<JournalEntry, IndexedPaper>;
  /** The entry's postings, or where it sums up many movements, those of this one. */
  postingsOf: Map<BankLine, Posting[]>;
}

const POSTED_WITHIN: Window = [5, 5];
const minorOf = ({ record }: Posting): number => record.amount.value.minor;

export function linkBooks(index: BookIndex, links: StoredList<Link>): Bookings {
  const bookings: Bookings = { paperOf: new Map(), postingsOf: new Map() };
  const record = (postings: Posting[], { to, basis, sure }: Pair<unknown, { id: string }>): void =>
    links.add(postings.map(({ id }) => ({ type: 'books', from: id, to: to.id, basis, sure, shownBy: [] })));

  for (const pair of pairLines(index)) {
    const { postings } = pair.from;
    record(postings, pair);
    if (pair.sure) bookings.postingsOf.set(pair.to, postings);
  }
  for (const pair of pairPapers(index)) {
    record(pair.from.postings, pair);
    if (pair.sure) bookings.paperOf.set(pair.from, pair.to);
  }
  return bookings;
}

function pairLines(index: BookIndex): Iterable<Pair<{ postings: Posting[] }, BankLine>> {
  if (index.lines.length === 0) return [];
  const movements = flatMapped(index.entries, movementsIn);
  let last: { entry?: JournalEntry; words: Set<string> } = { words: new Set() };
  return pairUp(index.store, movements, ({ entry, posting }) => {
    const { minor, currency } = posting.record.amount.value;
    const lines = index.linesByAmount
      .around(Math.abs(minor), posting.date, POSTED_WITHIN)
      .filter((line) => line.amount === minor && comparableCurrencies(line.currency, currency));
    if (lines.length > 0 && last.entry !== entry) last = { entry, words: new Set(wordsOf(entry.text)) };
    return lines.flatMap((to) => {
      const [party, sameDay] = [sharesParty(entry, to), to.date === posting.date];
      if (party === false && !sameDay) return [];
      const echoed = wordsOf(to.text).filter((word) => word.length > 2 && last.words.has(word)).length;
      const score = Number(party ?? 0.5) * 40 + Number(sameDay) * 10 + Math.min(echoed, 9);
      return [{ to, basis: 'matcher' as const, score }];
    });
  });
}

/** Each posting on a bank account, with its entry's postings or, if the entry has several such, with its counterpart. */
function movementsIn(entry: JournalEntry): { entry: JournalEntry; posting: Posting; postings: Posting[] }[] {
  const banked = entry.movesCash ? entry.postings.filter(isBank) : [];
  if (banked.length <= 1) return banked.map((posting) => ({ entry, posting, postings: entry.postings }));
  const others = groupBy(entry.postings, (other) => (isBank(other) ? undefined : minorOf(other)));
  return banked.map((posting) => {
    const opposite = others.get(-minorOf(posting)) ?? [];
    return { entry, posting, postings: opposite.length === 1 ? [posting, ...opposite] : [posting] };
  });
}

function pairPapers(index: BookIndex): Pair<JournalEntry, IndexedPaper>[] {
  if (index.papers.length === 0) return [];
  const disagreeing = new Set<string>();
  const nameOf = (entry: JournalEntry, paper: IndexedPaper): string => `${entry.postings[0]?.n} ${paper.n}`;
  const candidatesOf = (entry: JournalEntry): Candidate<IndexedPaper>[] => {
    const personal = entry.postings.filter(({ record }) => isPersonal(record.accountClass));
    // Cash that goes to a party's account pays a paper. Cash that goes straight to an expense books it.
    const direct = entry.movesCash;
    if (direct && (personal.length > 0 || !entry.postings.some(isResult))) return [];
    const debits = sum(entry.postings.map((posting) => Math.max(0, minorOf(posting))));
    const amounts = unique([
      debits,
      ...(personal.length ? personal : entry.postings).map((posting) => Math.abs(minorOf(posting))),
    ]);
    const only = personal.length === 1 ? sum(personal.map(minorOf)) : 0;
    const agrees = ({ amount = 0, flow }: IndexedPaper): boolean =>
      amounts.includes(Math.abs(amount)) && only * amount * flow >= 0;
    const note = { date: entry.date, parties: entry.parties, text: entry.text, amounts };
    return paperCandidates(index, note, agrees).flatMap(({ to, basis, score }) => {
      if (!isBill(to) && to.typeName !== 'receipt') return [];
      if (!agrees(to)) disagreeing.add(nameOf(entry, to));
      return [{ to, basis, score: score - Number(direct) * 100 }];
    });
  };
  const pairs = [...pairUp(index.store, index.entries, candidatesOf)];
  const paired = new Set(pairs.map(({ from }) => from));
  const corrections = groupBy(
    index.entries
      .filter((entry) => !paired.has(entry) && !entry.movesCash)
      .flatMap((entry) =>
        index.papersByNumber.quotedIn(entry.text).map(({ item }) => ({ entry, paper: item })),
      ),
    ({ paper }) => paper,
  );
  for (const pair of pairs) {
    const { from: entry, to: paper } = pair;
    pair.sure &&=
      !disagreeing.has(nameOf(entry, paper)) &&
      !corrections.get(paper)?.some((later) => undoes(later.entry, entry));
  }
  return pairs;
}

function isResult({ record }: Posting): boolean {
  return record.accountClass === 'expense' || record.accountClass === 'income';
}

/** A booking that was later reversed or moved to another account was a mistake, so it must not become an answer key. */
function undoes(later: JournalEntry, booking: JournalEntry): boolean {
  const booked = new Set(
    booking.postings.map((posting) => `${posting.record.account.value} ${minorOf(posting)}`),
  );
  return later.postings.some(
    (other) =>
      !isPersonal(other.record.accountClass) &&
      booked.has(`${other.record.account.value} ${-minorOf(other)}`),
  );
}
