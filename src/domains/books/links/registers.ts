import { ofType } from '../../../link/input.js';
import { pairUp } from '../../../link/matching/pairing.js';
import type { StoredList } from '../../../link/store/database.js';
import { groupBy } from '../../../model/collections.js';
import type { IsoDate } from '../../../model/dates.js';
import type { Link } from '../../../model/linkage.js';
import { amountsOf, type BookIndex, type IndexedPaper, textOf } from './book-index.js';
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
  links: StoredList<Link>,
): PaidNote[] {
  if (index.papers.length === 0) return [];
  const rows = ofType(
    index.records.flatMap((placed) => [placed, ...index.copiesOf(placed.id)]),
    'list_row',
  );
  const paid: PaidNote[] = [];
  for (const [book, listed] of groupBy(rows, ({ document }) => document)) {
    const pairs = pairUp(index.store, listed, (row) => {
      const size = Math.abs(row.record.amount?.value.minor ?? 0);
      const parties = index.parties.counterpartiesIn([row]);
      const note = { date: row.date, parties, text: textOf(row.record), amounts: [size] };
      return paperCandidates(index, note, (paper) => amountsOf(paper).includes(size));
    });
    for (const { from, to, basis, sure } of pairs) {
      if (!spare.has(book.id))
        links.add([{ type: 'registers', from: from.id, to: to.id, basis, sure, shownBy: [] }]);
      const { paidOn } = from.record;
      if (sure && paidOn) paid.push({ paper: to, date: paidOn.value, row: from.id });
    }
  }
  return paid;
}
