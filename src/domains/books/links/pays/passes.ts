import type { Quote } from '../../../../link/matching/references.js';
import type { LinkBasis } from '../../../../model/linkage.js';
import type { Line, Paper } from '../estate.js';
import type { Matcher } from './matcher.js';
import { fitShares, type OpenItems, type Share } from './open-items.js';
import { subsetsWithSum } from './subset-sum.js';
import {
  type Evidence,
  isNotedPaid,
  PAID_DATE_SLACK,
  sharesByClearing,
  sharesByRemittance,
} from './written.js';

type Pass = [basis: LinkBasis, sharesOf: (line: Line) => Share[] | undefined];

/** The ways to explain a line, surest first. Some come twice, since each pass closes items for the next. */
export function passesOver(
  evidence: Evidence,
  items: OpenItems,
  matcher: Matcher,
  quotes: Map<Line, Quote<Paper>[]>,
): Pass[] {
  const { estate } = evidence;
  const quoted = (line: Line): Paper[] => quotes.get(line)?.map(({ item }) => item) ?? [];
  const byReference = (line: Line): Share[] | undefined => {
    const papers = quoted(line);
    const [subset, rival] =
      subsetsWithSum(papers, (paper) => items.owed(paper, line), Math.abs(line.amount)) ?? [];
    return rival ? undefined : fitShares(items.inFull(subset ?? papers, line), line);
  };
  const byReferenceAndSum = (line: Line): Share[] | undefined => {
    const open = quoted(line).filter((paper) => items.owed(paper, line) !== 0);
    return open.length > 0 ? matcher.batch(line, open) : undefined;
  };
  const inPart = (line: Line): Share[] | undefined => {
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
  const byRegister = (line: Line): Share[] | undefined => {
    const sameSize = estate.papersByAmount.around(Math.abs(line.amount), line.date, [300, 0]);
    const open = line.parties.length
      ? matcher.openFor(line)
      : sameSize.filter((paper) => items.owed(paper, line) > 0);
    for (const slack of [0, PAID_DATE_SLACK]) {
      const noted = open.filter((paper) => isNotedPaid(evidence, paper, line, slack));
      const [subset, rival] =
        subsetsWithSum(noted, (paper) => items.owed(paper, line), Math.abs(line.amount)) ?? [];
      if (rival) return undefined;
      const shares = fitShares(items.inFull(subset ?? noted, line), line);
      if (shares) return shares;
    }
    return undefined;
  };
  const exact = (line: Line): Share[] | undefined => matcher.single(line) ?? matcher.batch(line);
  return [
    ['remittance', (line) => sharesByRemittance(evidence, line)],
    ['clearing', (line) => sharesByClearing(evidence, line)],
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
