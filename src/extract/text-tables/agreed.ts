import { largest } from '../../model/collections.js';
import { cellText, type Table, textAt } from '../../model/content.js';
import { parseAmount } from '../../text/amounts.js';
import { findDates } from '../../text/dates.js';
import { fold } from '../../text/folding.js';
import { candidatesFor } from '../tables/labels.js';
import { DATE_MEANINGS, MONEY_MEANINGS } from '../tables/vocabulary.js';
import { ownDate } from './own-date.js';

const NEARBY_CHARACTERS = 200;
const PAYMENTS =
  /\b(?:payments?|paid|to pay|payables?|cheques?|checks|warrants|disbursements|expenditures?|expenses|bills|(?:invoices|accounts) (?:to )?be settled|a (?:payer|regler)|paiements?|reglements?|depenses|zahlungen|ausgaben|betalingen|uitgaven|pagos|pagamenti|talu|taliadau)\b/;
const NOT_PAID =
  /\b(?:receipts|received|income|balances?|unpresented|outstanding|budget|forecast|estimated?|quotes|quotations|tenders|devis|angebote|recettes|einnahmen|eingange?|derbyniadau)\b/;

/** Whether a heading announces payments: true, false where it announces something else, or nothing. */
export function saysPaid(heading: string): boolean | undefined {
  // Of several sentences, the last that speaks of money introduces the list.
  const sentences = fold(heading).split(/(?<=[\p{L}\d]{2}\.) (?=\p{L})/u);
  return sentences
    .map((words) => (NOT_PAID.test(words) ? false : PAYMENTS.test(words) || undefined))
    .findLast((says) => says !== undefined);
}

/** Minutes list the payments that were agreed without dates. Each row of such a table takes the meeting's. */
export function withMeetingDate(text: string, table: Table): Table {
  const [header, ...rows] = table.rows;
  const meanings =
    header?.cells.map((cell) => candidatesFor(cellText({ text }, cell))[0]?.meaning ?? 'other') ?? [];
  const listsPayees =
    meanings.includes('party') && meanings.some((meaning) => MONEY_MEANINGS.includes(meaning));
  if (!header || !listsPayees || meanings.some((meaning) => DATE_MEANINGS.includes(meaning))) return table;
  const above = text
    .slice(Math.max(0, table.start - NEARBY_CHARACTERS), table.start)
    .trimEnd()
    .split(/\n+/)
    .slice(-2);
  const isDated = rows.some(({ cells }) =>
    cells.some((cell) => findDates(textAt({ text }, cell))[0]?.start === 0),
  );
  const date =
    (saysPaid(above.at(-1) ?? '') ?? saysPaid(above[0] ?? '')) && !isDated && ownDate(text, table.start);
  if (!date) return table;
  const column = largest(table.rows.map(({ cells }) => cells.at(-1)?.column ?? 0)) + 1;
  const payee = header.cells[meanings.indexOf('party')]?.column;
  const dated = rows.map((row) => {
    const words = row.cells.map((cell) => cellText({ text }, cell));
    const isPayment =
      row.cells.some((cell) => cell.column === payee) &&
      words.some((cell) => parseAmount(cell)) &&
      !/^(?:sub)?total\W*$/i.test(words[0] ?? '');
    return isPayment ? { ...row, cells: [...row.cells, { start: date.start, end: date.end, column }] } : row;
  });
  return { ...table, labels: { ...table.labels, [column]: 'Date' }, rows: [header, ...dated] };
}
