import type { Quote } from '../../../../link/matching/references.js';
import { groupBy, unique } from '../../../../model/collections.js';
import { daysBetween } from '../../../../model/dates.js';
import { type BankLine, type BookIndex, type IndexedPaper, sharesParty } from '../book-index.js';
import type { Bookings } from '../books.js';
import type { Clearing } from '../clearing.js';
import type { PaidNote } from '../registers.js';
import type { Advice } from '../remittances.js';
import { face, fitShares, type Share, totalOf } from './open-items.js';

/** All that people wrote down about payments. */
export interface PaymentClues {
  index: BookIndex;
  bookings: Bookings;
  advices: Advice[];
  adviceOf: Map<BankLine, Advice>;
  clearingsOf: Map<BankLine, Clearing[]>;
  paidNotes: Map<IndexedPaper, PaidNote[]>;
}

export const PAID_DATE_SLACK = 4;

/**
 * Gives nothing unless every line of the remittance is a paper in the folder, since a partial allocation would be
 * a wrong key.
 */
export function sharesByRemittance({ adviceOf }: PaymentClues, line: BankLine): Share[] | undefined {
  const items = adviceOf.get(line)?.items ?? [];
  const shares = items.flatMap(({ paper, amount }) => {
    const whole = paper ? face(paper, line) : 0;
    return paper && whole ? [{ paper, amount: Math.sign(whole) * Math.abs(amount ?? whole) }] : [];
  });
  return shares.length === items.length ? fitShares(merged(shares), line) : undefined;
}

export function sharesByClearing(
  { clearingsOf, bookings }: PaymentClues,
  line: BankLine,
): Share[] | undefined {
  const items = (clearingsOf.get(line) ?? []).flatMap((clearing) => clearing.items);
  const shares = items.flatMap(({ item, amount }) => {
    const paper = bookings.paperOf.get(item.entry);
    return paper ? [{ paper, amount }] : [];
  });
  // A discount or a fee that was written off has the same clearing code, but no paper.
  if (items.some(({ item, amount }) => amount > 0 && !bookings.paperOf.has(item.entry))) return undefined;
  const [only, other] = shares;
  const size = Math.abs(line.amount);
  const writtenOff = only && !other && only.amount > size && size > only.amount * 0.9;
  return writtenOff ? [{ ...only, amount: size }] : fitShares(merged(shares), line);
}

/** The papers whose numbers a text about this line quotes, less those that are another party's or too far off. */
export function quotedPapers({ index }: PaymentClues, line: BankLine, text: string): Quote<IndexedPaper>[] {
  const quotes = index.papersByNumber.quotedIn(text, (paper) => {
    const age = paper.date ? daysBetween(paper.date, line.date) : 0;
    return (
      face(paper, line) !== 0 &&
      age >= -31 &&
      age <= 730 &&
      (sharesParty(line, paper) !== false || isSameSize(paper, line))
    );
  });
  return quotes.filter(({ item, form, telling }) => {
    const party = sharesParty(line, item);
    if (party === false) return form === 'whole' && telling;
    return party || isSameSize(item, line) || (form === 'whole' && telling);
  });
}

export function isNotedPaid(
  { paidNotes }: PaymentClues,
  paper: IndexedPaper,
  line: BankLine,
  slack = PAID_DATE_SLACK,
): boolean {
  return paidNotes.get(paper)?.some(({ date }) => Math.abs(daysBetween(date, line.date)) <= slack) ?? false;
}

/** The records, other than the line and its papers, from which the answer can be read. */
export function recordsShowing(
  clues: PaymentClues,
  line: BankLine,
  papers: IndexedPaper[],
  listings: Map<IndexedPaper, Advice[]>,
): string[] {
  const { index, bookings, adviceOf, clearingsOf, paidNotes } = clues;
  const advices = [adviceOf.get(line) ?? [], ...papers.map((paper) => listings.get(paper) ?? [])].flat();
  const lettered = (clearingsOf.get(line) ?? []).flatMap(({ items }) => items.map(({ item }) => item));
  const shown = [...advices, ...(bookings.postingsOf.get(line) ?? []), ...lettered];
  return unique([
    ...shown.flatMap(({ id }) => [id, ...index.copiesOf(id).map((copy) => copy.id)]),
    ...papers.flatMap((paper) => paidNotes.get(paper)?.map(({ row }) => row) ?? []),
    ...index
      .copiesOf(line.id)
      .flatMap(({ id, document }) => (document.kind === line.document.kind ? [] : [id])),
  ]);
}

function merged(shares: Share[]): Share[] {
  return [...groupBy(shares, ({ paper }) => paper)].map(([paper, parts]) => ({
    paper,
    amount: totalOf(parts),
  }));
}

function isSameSize(paper: IndexedPaper, line: BankLine): boolean {
  return face(paper, line) === Math.abs(line.amount);
}
