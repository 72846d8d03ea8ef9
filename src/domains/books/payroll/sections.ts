import { groupBy } from '../../../model/collections.js';
import type { Document } from '../../../model/private/document.js';
import type { BusinessRecord } from '../../../model/records.js';
import type { BookRecord } from './recognise.js';

const AMOUNT = /\d[.,]\d{2}(?![.,/]?\d)|^:6[02][FM]:|<\/?(?:Stmt|BANKTRANLIST)>/m;

/**
 * Stretches of rows with no subtotal, carried-forward balance or new statement between them. Money that moves
 * within one stretch changes no figure outside it.
 */
export function sectionsOf(document: Document, records: readonly BusinessRecord[]): BookRecord[][] {
  const rows = records
    .filter(
      (record) => record.type === 'bank_line' || record.type === 'posting' || record.type === 'list_row',
    )
    .sort((a, b) => a.at.start - b.at.start);
  const tableStarts = (document.tables ?? []).map(({ start }) => start);
  let section = 0;
  let position = 0;
  const sections = groupBy(rows, (row) => {
    const above = rows[position++ - 1];
    if (!above || (row.type === 'posting' && above.type === 'posting' && row.entry === above.entry))
      return section;
    const newTable = tableStarts.some((start) => start >= above.at.end && start <= row.at.start);
    // A plain-text journal's comments hold figures, but it has no subtotals.
    const journal = row.type === 'posting' && !document.tables?.length;
    if (newTable || (!journal && AMOUNT.test(document.text.slice(above.at.end, row.at.start)))) section++;
    return section;
  });
  return [...sections.values()];
}
