import { isOneMonth, type Period, periodIn } from '../../text/periods.js';
import { assign, type Block, type Column } from './block.js';
import { share } from './grid.js';

const MONTH_AND_YEAR =
  /^(?:\p{L}{3,10}\.?[ ,/-]{1,2}(?:de )?\d{4}|\d{4}[ /-]\p{L}{3,10}|\d{4}[-/.]\d\d|\d\d?[-/.]\d{4})$/u;
/** A summary or a schedule has one row for each month, and a book has more. */
const LEAST_ROWS_A_MONTH = 1.5;

/** The month that a text names, if it says nothing else. */
export function monthOnly(text: string): Period | undefined {
  const period = MONTH_AND_YEAR.test(text) ? periodIn(text) : undefined;
  return period && isOneMonth(period) ? period : undefined;
}

/** The column of months of a table that has no days. */
export function monthColumn({ columns, data }: Block): Column | undefined {
  if (columns.some(({ type, values }) => type === 'date' && values.size > 0)) return undefined;
  return columns.find(
    ({ cells, distinct }) =>
      cells.length >= Math.max(data.length * 0.9, distinct * LEAST_ROWS_A_MONTH) &&
      share(cells.slice(0, 200), ({ text }) => monthOnly(text)) >= 0.9,
  );
}

/** Dates each row on the last day of its month, by when it had happened. */
export function dateByMonths(column: Column): void {
  const days = column.cells.flatMap((cell) => {
    const day = monthOnly(cell.text)?.to;
    return day ? [[cell, day] as const] : [];
  });
  Object.assign(column, { type: 'date', values: new Map(days), warnings: [] });
  assign(column, 'date');
}
