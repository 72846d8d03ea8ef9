import { compareText, flatMapped, groupBy } from '../../../../model/collections.js';
import type { Link, LinkBasis } from '../../../../model/linkage.js';
import { NO_CURRENCY } from '../../../../model/money.js';
import { type BankLine, type BookIndex, type IndexedPaper, sharesParty, textOf } from '../book-index.js';
import { type Cancellations, Matcher } from './matcher.js';
import { OpenItems, type Settlement } from './open-items.js';
import { passesOver } from './passes.js';
import { isNotedPaid, type PaymentClues, quotedPapers, recordsShowing, sharesByClearing } from './written.js';

/**
 * What each bank line pays. The surest evidence is used first, and a paper that it settles is not offered to later
 * passes.
 */
export function linkPayments(clues: PaymentClues, cancellations: Cancellations): Iterable<Link> {
  const { index } = clues;
  if (index.papers.length === 0) return [];
  const items = new OpenItems();
  const matcher = new Matcher(index, items, cancellations);
  const lines = index.lines.filter(({ amount }) => amount !== 0).sort((a, b) => compareText(a.date, b.date));
  const quotes = new Map(lines.map((line) => [line, quotedPapers(clues, line, allTextOf(clues, line))]));
  const quoted = (line: BankLine): IndexedPaper[] => quotes.get(line)?.map(({ item }) => item) ?? [];

  for (const [basis, sharesOf] of passesOver(clues, items, matcher, quotes)) {
    for (const line of lines) {
      const shares = items.settlements.has(line) ? undefined : sharesOf(line);
      if (shares) items.settle(line, { shares, basis, sure: true });
    }
  }

  const overpaid = overpaidPapers(items);
  const listings = new Map(
    [
      ...groupBy(
        clues.advices.flatMap((advice) => advice.items.map(({ paper }) => ({ paper, advice }))),
        ({ paper }) => paper,
      ),
    ].map(([paper, found]) => [paper, found.map(({ advice }) => advice)]),
  );
  return flatMapped(lines, (line) => {
    const guess = (): Settlement => ({ shares: matcher.guesses(line), basis: 'matcher', sure: false });
    const settlement = items.settlements.get(line) ?? guess();
    const papers = settlement.shares.map(({ paper }) => paper);
    const sure =
      settlement.sure &&
      !papers.some((paper) => overpaid.has(paper)) &&
      !isDisputed(clues, line, settlement, matcher, quoted(line));
    const shownBy = recordsShowing(clues, line, papers, listings);
    const basis = strongestBasis(clues, line, settlement);
    return settlement.shares.map(({ paper, amount }): Link => {
      const currency = line.currency === NO_CURRENCY ? paper.currency : line.currency;
      return {
        type: 'pays',
        from: line.id,
        to: paper.id,
        basis,
        sure,
        amount: { minor: amount, currency },
        shownBy,
      };
    });
  });
}

/** The narrative, and what the cash book and the ledger say of the same movement. */
function allTextOf({ index, bookings }: PaymentClues, line: BankLine): string {
  const others = [...index.copiesOf(line.id), ...(bookings.postingsOf.get(line) ?? [])];
  return [line.text, ...others.map(({ record }) => textOf(record))].join(' ref ');
}

function strongestBasis(clues: PaymentClues, line: BankLine, { basis, shares }: Settlement): LinkBasis {
  if (basis === 'remittance' || basis === 'clearing') return basis;
  return shares.length > 0 && shares.every(({ paper }) => isNotedPaid(clues, paper, line))
    ? 'register'
    : basis;
}

/** Whether some other witness gives another answer. */
function isDisputed(
  clues: PaymentClues,
  line: BankLine,
  { basis, shares }: Settlement,
  matcher: Matcher,
  quoted: IndexedPaper[],
): boolean {
  const papers = new Set(shares.map(({ paper }) => paper));
  const size = Math.abs(line.amount);
  const cleared = sharesByClearing(clues, line)?.map(({ paper }) => paper) ?? [];
  const advised = clues.adviceOf.get(line)?.items.flatMap(({ paper }) => paper ?? []) ?? [];
  if ([...cleared, ...advised].some((paper) => !papers.has(paper))) return true;
  if (basis === 'remittance' || basis === 'clearing') return false;
  const unquoted = !quoted.some((paper) => papers.has(paper));
  if (unquoted && quoted.some((paper) => paper.amount === size && sharesParty(line, paper))) return true;
  if (basis !== 'matcher') return false;
  return shares.some(({ paper, amount }) => {
    const notedOtherwise = clues.paidNotes.has(paper) && !isNotedPaid(clues, paper, line, 14);
    return (
      amount === paper.amount &&
      (notedOtherwise || (shares.length === 1 && matcher.hasRivalLine(line, paper)))
    );
  });
}

function overpaidPapers({ settlements }: OpenItems): Set<IndexedPaper> {
  const paid = new Map<IndexedPaper, number>();
  for (const { shares } of settlements.values())
    for (const { paper, amount } of shares) paid.set(paper, (paid.get(paper) ?? 0) + Math.abs(amount));
  const isOverpaid = (paper: IndexedPaper): boolean =>
    (paid.get(paper) ?? 0) > Math.max(Math.abs(paper.amount ?? 0), paper.payable ?? 0);
  return new Set([...paid.keys()].filter(isOverpaid));
}

export function cancellationsOf({ papers }: BookIndex, credits: Iterable<Link>): Cancellations {
  const byId = new Map(papers.map((paper) => [paper.id, paper]));
  const cancellations: Cancellations = new Map();
  for (const { type, from, to, sure } of credits) {
    const [credit, invoice] = [byId.get(from), byId.get(to)];
    if (type !== 'credits' || !sure || !credit?.date || !invoice?.amount || credit.amount !== -invoice.amount)
      continue;
    for (const paper of [credit, invoice]) cancellations.set(paper, { invoice, date: credit.date });
  }
  return cancellations;
}
