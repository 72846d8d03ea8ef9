import type { Book } from '../../../../../extract/fields.js';
import { rangeOf } from '../../../../../extract/lines.js';
import { type Block, columnFor, columnsFor } from '../../../../../extract/tables/block.js';
import type { ListRowRecord } from '../../../records.js';
import { dateOf, setRole, textOf } from './cells.js';

const TIME_WORKED = /\b(?:hours|hrs|heures|stunden|uren)\b/i;

/** Hours worked for customers. Its rows are dated like any book's, so that a task sees only the earlier ones. */
export function readTimesheet(block: Block): Book | undefined {
  const [date, party] = [columnFor(block, 'date'), columnFor(block, 'party')];
  const timed = block.columns.some(({ type, label }) => type === 'number' && TIME_WORKED.test(label));
  // With a heading for money or an invoice's number, it is a list like any other.
  const listed = columnsFor(block, 'amount', 'net', 'document_number').some(
    ({ inferred, label }) => !inferred && !TIME_WORKED.test(label),
  );
  if (!date || !party || !timed || listed) return undefined;
  setRole('date', date);
  for (const column of columnsFor(block, 'status')) column.filledLater = true;
  const records = block.data.flatMap((row): ListRowRecord[] => {
    const day = dateOf(row, date);
    row.date = day?.value;
    return day ? [{ type: 'list_row', at: rangeOf(row), date: day, party: textOf(row, party) }] : [];
  });
  return { kind: 'table', records, warnings: [] };
}
