import { type LinkInput, ofType } from '../../../link/input.js';
import { pairUp } from '../../../link/matching/pairing.js';
import { groupBy } from '../../../model/collections.js';
import type { IsoDate } from '../../../model/dates.js';
import type { Link } from '../../../model/linkage.js';
import { amountsOf, type BookIndex, counterparties, type IndexedPaper, textOf } from './book-index.js';
import { paperCandidates } from './paper-candidates.js';

/** A register's note that a paper was paid. */
export interface PaidNote {
  paper: IndexedPaper;
  date: IsoDate;
  row: string;
}

/** Each version of a register has its own links, so that a task can hide a row in all of them. */
export function linkRegisters(
  index: BookIndex,
  spare: ReadonlySet<string>,
): { links: Link[]; paid: PaidNote[] } {
  const rows = ofType(
    index.records.flatMap((placed) => [placed, ...index.copiesOf(placed.id)]),
    'list_row',
  );
  const links: Link[] = [];
  const paid: PaidNote[] = [];
  if (index.papers.length === 0) return { links, paid };
  for (const [book, listed] of groupBy(rows, ({ document }): LinkInput => document)) {
    const candidates = listed.flatMap(({ id, record }) => {
      const size = Math.abs(record.amount?.value.minor ?? 0);
      const note = {
        id,
        paidOn: record.paidOn?.value,
        date: record.date?.value,
        parties: counterparties(index.parties, id),
        text: textOf(record),
        amounts: [size],
      };
      return paperCandidates(index, note, (paper) => amountsOf(paper).includes(size));
    });
    for (const { from, to, basis, sure } of pairUp(candidates)) {
      if (!spare.has(book.id))
        links.push({ type: 'registers', from: from.id, to: to.id, basis, sure, shownBy: [] });
      if (sure && from.paidOn) paid.push({ paper: to, date: from.paidOn, row: from.id });
    }
  }
  return { links, paid };
}
