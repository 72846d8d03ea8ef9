import { REGISTER } from '../../../../runtime/tools/append-row.js';
import type { MiningContext, WorkItem } from '../../../../tasks/family.js';
import type { Paper } from '../../sources/evidence.js';
import type { FilledColumn } from '../../sources/paper-fields.js';
import { scriptedRows } from './scripts.js';

/** The item for one invoice in the inbox, whose row has these cells. */
export function rowItem(
  invoice: Paper,
  cells: readonly FilledColumn[],
  { evidence, world }: MiningContext,
): WorkItem {
  const id = invoice.document;
  const quotes = cells.flatMap(({ name, cell }) =>
    name === 'number' || name === 'orderNumber' ? [cell.written] : [],
  );
  const values = Object.fromEntries(cells.map(({ column, cell }) => [column, cell.written]));
  return {
    id,
    facts: { document: id },
    currency: invoice.record.total?.value.currency,
    inInbox: true,
    subjects: [id],
    case: invoice.case,
    party: evidence.counterparty(invoice.id)?.party,
    rules: [
      {
        type: 'fields',
        book: REGISTER,
        expected: Object.fromEntries(cells.map(({ column, cell }) => [column, cell.expectation])),
      },
    ],
    solution: [{ tool: 'append_row', arguments: { item: id, values } }],
    heuristics: scriptedRows(id, world.textOf(id), cells),
    evidence: [{ source: id, quotes }],
    concealed: [],
  };
}
