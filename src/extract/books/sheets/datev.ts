import { isoDate } from '../../../model/dates.js';
import { type Block, columnFor, nameOf } from '../../tables/block.js';
import { readCurrency } from '../../values/currencies.js';
import type { ChartName } from '../accounts/charts.js';
import type { Book } from '../fields.js';
import { readLedger } from './ledger.js';

/** Positions in the line that stands above the headings. */
const FIELD = { category: 2, yearStart: 12, currency: 21, chart: 26 };
const POSTINGS = '21';
const CHART_NAMES: Record<string, ChartName> = { '03': 'skr03', '04': 'skr04' };

/** A DATEV batch of postings. Its dates are DDMM, within the financial year that its first line names. */
export function readDatev(block: Block): Book | undefined {
  const field = (position: number): string => block.rows[0]?.cells.get(position)?.text ?? '';
  const dates = columnFor(block, 'document_date');
  if (!/^(?:EXTF|DTVF)$/.test(field(0)) || field(FIELD.category) !== POSTINGS || !dates) return undefined;
  const yearStart = /^(\d{4})(\d{4})$/.exec(field(FIELD.yearStart));
  dates.values.clear();
  for (const cell of dates.cells) {
    const [, day = '', month = '', year] = /^(\d\d?)(\d\d)(\d{4})?$/.exec(cell.text) ?? [];
    const monthDay = `${month}${day.padStart(2, '0')}`;
    const inYear = yearStart && Number(yearStart[1]) + (monthDay < (yearStart[2] ?? '') ? 1 : 0);
    const date = isoDate(Number(year ?? inYear), Number(month), Number(day));
    if (date) dates.values.set(cell, date);
  }
  const unread = dates.cells.find((cell) => !dates.values.has(cell));
  dates.warnings = unread
    ? [
        `${nameOf(dates)}: "${unread.text}" is not a day and month of the financial year in the file's first line. Export the batch again.`,
      ]
    : [];
  // Later columns hold other dates, such as that of a payment term.
  for (const column of block.columns) if (column.meaning === 'date') column.meaning = 'other';
  block.currency = readCurrency(field(FIELD.currency)) ?? 'EUR';
  return readLedger(block, { twoSided: true, chart: CHART_NAMES[field(FIELD.chart).padStart(2, '0')] });
}
