import type { Quote } from '../../../../link/matching/references.js';
import type { LinkBasis } from '../../../../model/linkage.js';
import type { BankLine, IndexedPaper } from '../book-index.js';
import type { Matcher } from './matcher.js';
import { fitShares, type OpenItems, type Share } from './open-items.js';
import { subsetsWithSum } from './subset-sum.js';
import {
  isNotedPaid,
  PAID_DATE_SLACK,
  type PaymentClues,
  sharesByClearing,
  sharesByRemittance,
} from './written.js';

type Pass = [basis: LinkBasis, sharesOf: (line: BankLine) => Share[] | undefined];

/** The ways to explain a line, surest first. Some come twice, since each pass closes items for the next. */
export function passesOver(
  clues: PaymentClues,
  items: OpenItems,
  matcher: Matcher,
  quotes: Map<BankLine, Quote<IndexedPaper>[]>,
): Pass[] {
  const { index } = clues;
  const quoted = (line: BankLine): IndexedPaper[] => quotes.get(line)?.map(({ item }) => item) ?? [];
  const byReference = (line: BankLine): Share[] | undefined => {
    const papers = quoted(line);
    const [subset, rival] =
      subsetsWithSum(papers, (paper) => items.owed(paper, line), Math.abs(line.amount)) ?? [];
    return rival ? undefined : fitShares(items.inFull(subset ?? papers, line), line);
  };
  const byReferenceAndSum = (line: BankLine): Share[] | undefined => {
    const open = quoted(line).filter((paper) => items.owed(paper, line) !== 0);
    return open.length > 0 ? matcher.worklist(line, open) : undefined;
  };
  const inPart = (line: BankLine): Share[] | undefined => {
    const [quote, other] = quotes.get(line) ?? [];
    const size = Math.abs(line.amount);
    if (!quote || other || items.owed(quote.item, line) < size) return undefined;
    // A mistyped number can be another paper's, so a paper of exactly this amount is a rival.
    const rival = matcher
      .openFor(line)
      .some((paper) => paper !== quote.item && items.owed(paper, line) === size);
    const plain =
      quote.form === 'whole' || quote.telling || quote.item.record.number?.value.match(/[1-9]\d{2}/);
    return plain && !rival ? [{ paper: quote.item, amount: size }] : undefined;
  };
  const byRegister = (line: BankLine): Share[] | undefined => {
    const sameSize = index.papersByAmount.around(Math.abs(line.amount), line.date, [300, 0]);
    const open = line.parties.length
      ? matcher.openFor(line)
      : sameSize.filter((paper) => items.owed(paper, line) > 0);
    for (const slack of [0, PAID_DATE_SLACK]) {
      const noted = open.filter((paper) => isNotedPaid(clues, paper, line, slack));
      const [subset, rival] =
        subsetsWithSum(noted, (paper) => items.owed(paper, line), Math.abs(line.amount)) ?? [];
      if (rival) return undefined;
      const shares = fitShares(items.inFull(subset ?? noted, line), line);
      if (shares) return shares;
    }
    return undefined;
  };
  const exact = (line: BankLine): Share[] | undefined => matcher.single(line) ?? matcher.worklist(line);
  return [
    ['remittance', (line) => sharesByRemittance(clues, line)],
    ['clearing', (line) => sharesByClearing(clues, line)],
    ['reference', byReference],
    ['register', byRegister],
    ['reference', (line) => byReference(line) ?? byReferenceAndSum(line) ?? inPart(line)],
    ['register', byRegister],
    ['matcher', (line) => matcher.single(line)],
    ['matcher', (line) => exact(line) ?? matcher.reduced(line)],
    ['matcher', (line) => exact(line) ?? matcher.instalment(line)],
    ['matcher', (line) => exact(line) ?? matcher.unnamed(line)],
  ];
}
