import type { Placed } from '../../../link/input.js';
import type { Window } from '../../../link/matching/dated-index.js';
import { type Pair, pairUp } from '../../../link/matching/pairing.js';
import { wordsOf } from '../../../link/parties/names.js';
import { groupBy, sum, unique } from '../../../model/collections.js';
import { daysBetween } from '../../../model/dates.js';
import type { Link } from '../../../model/linkage.js';
import { comparableCurrencies } from '../../../model/money.js';
import type { PostingRecord } from '../records.js';
import { isPersonal } from '../records.js';
import {
  type BankLine,
  type BookIndex,
  type IndexedPaper,
  type JournalEntry,
  sharesParty,
} from './book-index.js';
import { isBill, paperCandidates } from './paper-candidates.js';

type Posting = Placed<PostingRecord>;

/** What the ledger's entries are known to record. */
export interface Bookings {
  links: Link[];
  movesCash: (entry: JournalEntry) => boolean;
  paperOf: Map<JournalEntry, IndexedPaper>;
  /** The entry's postings, or where it sums up many movements, those of this one. */
  postingsOf: Map<BankLine, Posting[]>;
}

const POSTED_WITHIN: Window = [5, 5];
const BANK_JOURNAL = /^(bq|bnq|ban[kq]|bk|cash|caisse|kasse)/i;
const minorOf = ({ record }: Posting): number => record.amount.value.minor;
const isBank = ({ record }: Posting): boolean => record.accountClass === 'bank';

export function linkBooks(index: BookIndex): Bookings {
  const movesCash = ({ postings }: JournalEntry): boolean =>
    postings.some((posting) => isBank(posting) || BANK_JOURNAL.test(posting.record.journal?.value ?? ''));
  const bookings: Bookings = { links: [], movesCash, paperOf: new Map(), postingsOf: new Map() };
  const record = (postings: Posting[], to: string, { basis, sure }: Pick<Link, 'basis' | 'sure'>): void => {
    for (const { id } of postings)
      bookings.links.push({ type: 'books', from: id, to, basis, sure, shownBy: [] });
  };

  for (const pair of pairLines(index)) {
    record(pair.from.postings, pair.to.id, pair);
    if (pair.sure) bookings.postingsOf.set(pair.to, pair.from.postings);
  }
  for (const { entry, paper, ...pair } of pairPapers(index, movesCash)) {
    record(entry.postings, paper.id, pair);
    if (pair.sure) bookings.paperOf.set(entry, paper);
  }
  return bookings;
}

function pairLines(index: BookIndex): Pair<JournalEntry, BankLine>[] {
  const candidates = index.entries.flatMap((entry) => {
    const banked = entry.postings.filter(isBank);
    return banked.flatMap((posting) => {
      const { date, amount } = posting.record;
      const postings = banked.length === 1 ? entry.postings : withCounterpart(posting, entry);
      const from = { ...entry, postings };
      const words = new Set(wordsOf(entry.text));
      return index.linesByAmount
        .around(Math.abs(amount.value.minor), date.value, POSTED_WITHIN)
        .filter(
          (line) =>
            line.amount === amount.value.minor && comparableCurrencies(line.currency, amount.value.currency),
        )
        .flatMap((to) => {
          const [party, sameDay] = [sharesParty(entry, to), daysBetween(to.date, date.value) === 0];
          if (party === false && !sameDay) return [];
          const echoed = wordsOf(to.text).filter((word) => word.length > 2 && words.has(word)).length;
          const score = Number(party ?? 0.5) * 40 + Number(sameDay) * 10 + Math.min(echoed, 9);
          return [{ from, to, basis: 'matcher' as const, score }];
        });
    });
  });
  return pairUp(candidates);
}

function withCounterpart(posting: Posting, entry: JournalEntry): Posting[] {
  const opposite = entry.postings.filter((other) => !isBank(other) && minorOf(other) === -minorOf(posting));
  return opposite.length === 1 ? [posting, ...opposite] : [posting];
}

function pairPapers(
  index: BookIndex,
  movesCash: (entry: JournalEntry) => boolean,
): ({ entry: JournalEntry; paper: IndexedPaper } & Pick<Link, 'basis' | 'sure'>)[] {
  if (index.papers.length === 0) return [];
  const candidates = index.entries.flatMap((entry) => {
    const personal = entry.postings.filter(({ record }) => isPersonal(record.accountClass));
    // Cash that goes to a party's account pays a paper. Cash that goes straight to an expense books it.
    const direct = movesCash(entry);
    if (direct && (personal.length > 0 || !entry.postings.some(isResult))) return [];
    const debits = sum(entry.postings.map((posting) => Math.max(0, minorOf(posting))));
    const amounts = unique([
      debits,
      ...(personal.length ? personal : entry.postings).map((posting) => Math.abs(minorOf(posting))),
    ]);
    const agrees = ({ amount = 0, flow }: IndexedPaper): boolean =>
      amounts.includes(Math.abs(amount)) &&
      (personal.length !== 1 || personal.every((posting) => minorOf(posting) * amount * flow >= 0));
    return paperCandidates(index, { ...entry, entry, amounts }, agrees)
      .filter(({ to }) => isBill(to) || to.record.type === 'receipt')
      .map((candidate) => ({ ...candidate, score: candidate.score - Number(direct) * 100 }));
  });
  const pairs = pairUp(candidates);
  const paired = new Set(pairs.map(({ from }) => from.entry));
  const agreeing = new Set(
    candidates.flatMap(({ from, to, amountAgrees }) =>
      amountAgrees ? [`${from.entry.postings[0]?.id} ${to.id}`] : [],
    ),
  );
  const corrections = groupBy(
    index.entries
      .filter((entry) => !paired.has(entry) && !movesCash(entry))
      .flatMap((entry) =>
        index.papersByNumber.quotedIn(entry.text).map(({ item }) => ({ entry, paper: item })),
      ),
    ({ paper }) => paper,
  );
  return pairs.map(({ from: { entry }, to: paper, basis, sure }) => {
    const corrected = corrections.get(paper)?.some((later) => undoes(later.entry, entry));
    return {
      entry,
      paper,
      basis,
      sure: sure && !corrected && agreeing.has(`${entry.postings[0]?.id} ${paper.id}`),
    };
  });
}

function isResult({ record }: Posting): boolean {
  return record.accountClass === 'expense' || record.accountClass === 'income';
}

/** A booking that was later reversed or moved to another account was a mistake, so it must not become an answer key. */
function undoes(later: JournalEntry, booking: JournalEntry): boolean {
  return booking.postings.some((posting) =>
    later.postings.some(
      (other) =>
        !isPersonal(other.record.accountClass) &&
        other.record.account.value === posting.record.account.value &&
        minorOf(other) === -minorOf(posting),
    ),
  );
}
