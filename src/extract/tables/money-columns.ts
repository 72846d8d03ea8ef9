import { type Block, type Column, cellAt, valueAt } from './block.js';
import { type GridRow, share } from './grid.js';
import { twoMarksOf } from './sides.js';
import { MONEY_MEANINGS } from './vocabulary.js';

export const MOST_NUMBER_COLUMNS = 5;
/** An export that narrates each row may have many more than a model that merely has dates. */
const MOST_NUMBER_COLUMNS_OF_EXPORT = 12;
const MOST_MARK_COLUMNS = 4;

/** In thousandths, which no currency is finer than. An empty cell is nought. */
export const sizeAt = (row: GridRow, column: Column): number =>
  cellAt(row, column) ? Math.round(Number(valueAt(row, column)) * 1000) : 0;

export function hasCents({ cells }: Column): boolean {
  const cents = share(
    cells,
    ({ amount }) => amount?.currency ?? /[.,](?:\d\d?|\D)$/.test(amount?.digits ?? ''),
  );
  return cents >= 0.2 && share(cells, ({ amount }) => /[.,]\d{4,8}$/.test(amount?.digits ?? '')) < 0.1;
}

export const isSigned = ({ cells }: Column): boolean =>
  cells.some(({ amount }) => amount?.negative || amount?.side);

function countsRows({ cells }: Column): boolean {
  const steps = cells.slice(1).map(({ text }, at) => Math.abs(Number(text) - Number(cells[at]?.text)));
  return cells.every(({ text }) => /^\d+$/.test(text)) && share(steps, (step) => step === 1) >= 0.8;
}

/** The columns that may hold money, by their headings or their values. */
export function moneyColumns(block: Block): Column[] {
  const numbers = block.columns.filter(({ type, cells }) => type === 'number' && cells.length > 0);
  const unknown = numbers.filter((column) => !column.meaning && !countsRows(column));
  const narrated = block.columns.some(
    ({ type, cells, distinct }) => type === 'text' && cells.length >= block.data.length * 0.7 && distinct > 2,
  );
  const most = narrated ? MOST_NUMBER_COLUMNS_OF_EXPORT : MOST_NUMBER_COLUMNS;
  const whole = narrated && numbers.length <= 3;
  return numbers
    .filter((column) =>
      column.meaning
        ? MONEY_MEANINGS.includes(column.meaning)
        : unknown.length <= most && unknown.includes(column) && (whole || hasCents(column)),
    )
    .slice(0, MOST_NUMBER_COLUMNS_OF_EXPORT);
}

/** Full columns of just two short marks, which may be those of money out and money in. */
export function markColumns(block: Block): Column[] {
  return block.columns
    .filter(
      ({ meaning, stated, cells, type }) =>
        type !== 'date' &&
        (meaning === 'side' || (!stated && (!meaning || meaning === 'type'))) &&
        cells.length >= block.data.length * 0.8 &&
        twoMarksOf(cells),
    )
    .slice(0, MOST_MARK_COLUMNS);
}

/** Two columns of which each row fills one. */
export function exclusivePairs(rows: GridRow[], money: Column[]): [Column, Column][] {
  return money.flatMap((first, at) =>
    money
      .slice(at + 1)
      .filter(
        (second) =>
          [first, second].every((column) => rows.some((row) => sizeAt(row, column))) &&
          share(rows, (row) => sizeAt(row, first) && sizeAt(row, second)) <= 0.1 &&
          share(rows, (row) => sizeAt(row, first) || sizeAt(row, second)) >= 0.7,
      )
      .map((second): [Column, Column] => [first, second]),
  );
}
