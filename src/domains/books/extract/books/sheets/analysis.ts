import { confirm, textField } from '../../../../../extract/fields.js';
import { type Block, type BlockRow, type Column, columnFor } from '../../../../../extract/tables/block.js';
import { share } from '../../../../../extract/tables/grid.js';
import { sizeAt } from '../../../../../extract/tables/money-columns.js';
import { sum } from '../../../../../model/collections.js';
import type { MoneyField, TextField } from '../../../../../model/records.js';

const FEWEST_COLUMNS = 2;
const FEWEST_ROWS = 3;

/**
 * An analysed cash book writes each amount again under the heading of its category. Where such columns add
 * up to the amounts, they confirm them and are marked as categories. Reads a row's category, if it has just one.
 */
export function analysisReader(
  block: Block,
  totals: (Column | undefined)[],
): (row: BlockRow, amount: MoneyField | undefined) => TextField | undefined {
  const own = totals.filter((column) => column !== undefined);
  const tax = columnFor(block, 'tax');
  const headings = block.rows.findLast(({ role }) => role === 'header')?.cells;
  const columns = block.columns.filter(
    (column) =>
      column.type === 'number' &&
      column.role === 'other' &&
      !own.includes(column) &&
      headings?.has(column.column) &&
      share(block.data, (row) => sizeAt(row, column)) <= 0.8,
  );
  const addsUp = (row: BlockRow): boolean => {
    const [total, parts] = [own, columns].map((some) =>
      sum(some.map((column) => Math.abs(sizeAt(row, column)))),
    );
    return (
      !!parts && (total === parts || (tax !== undefined && total === parts + Math.abs(sizeAt(row, tax))))
    );
  };
  if (columns.length < FEWEST_COLUMNS || block.data.length < FEWEST_ROWS || share(block.data, addsUp) < 0.8)
    return () => undefined;
  for (const column of columns) column.role = 'category';
  return (row, amount) => {
    if (!addsUp(row)) return undefined;
    confirm(amount, 'sums');
    const [only, other] = columns.filter((column) => sizeAt(row, column));
    const heading = only && !other ? headings?.get(only.column) : undefined;
    return heading && textField(heading.text, heading);
  };
}
