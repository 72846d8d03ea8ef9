import { type Block, type Column, cellAt, columnsFor } from '../../../../../extract/tables/block.js';
import { share } from '../../../../../extract/tables/grid.js';
import { isTag } from '../../../../../extract/tables/inference.js';
import type { Meaning } from '../../../../../extract/tables/vocabulary.js';
import { groupBy, sum } from '../../../../../model/collections.js';
import { holdsNoCategories } from './not-categories.js';

const CODED: readonly (Meaning | undefined)[] = ['category', 'account_name', 'account'];
const MAY_ECHO: readonly (Meaning | undefined)[] = [
  ...CODED,
  undefined,
  'other',
  'text',
  'type',
  'account_type',
];

/** How often a value of `from` that recurs has its usual value of `to`. Nothing if too few recur to tell. */
function determines(block: Block, from: Column, to: Column): boolean {
  const rows = block.data.filter((row) => cellAt(row, from) && cellAt(row, to));
  const recurring = [...groupBy(rows, (row) => cellAt(row, from)?.text).values()].filter(
    (same) => same.length > 1,
  );
  const usual = recurring.map((same) =>
    [...groupBy(same, (row) => cellAt(row, to)?.text).values()].reduce(
      (most, { length }) => Math.max(most, length),
      0,
    ),
  );
  const repeats = sum(recurring.map(({ length }) => length - 1));
  return recurring.length >= 2 && sum(usual) - recurring.length >= repeats * 0.95;
}

function echoes(block: Block, column: Column, category: Column): boolean {
  const filled = block.data.filter((row) => cellAt(row, column) && cellAt(row, category));
  if (share(filled, (row) => cellAt(row, column)?.text === cellAt(row, category)?.text) >= 0.8) return true;
  if (category.distinct < 2 || !determines(block, column, category)) return false;
  // A narrative or a department may foretell the category without being it; a sub-category is it.
  if (CODED.includes(column.meaning)) return true;
  return (
    column.meaning !== 'text' &&
    column.distinct <= category.distinct * 1.5 &&
    filled.length >= category.cells.length * 0.8
  );
}

/**
 * Finds what the rows were coded to, and gives every column that says the same a role by which it can be
 * hidden. In a bank export an account column names the bank account, and an
 * unheaded recurring word is the bank's own, so `withAccounts` is false there.
 */
export function markCategory(block: Block, withAccounts: boolean): Column | undefined {
  const candidates = columnsFor(
    block,
    'category',
    ...(withAccounts ? (['account_name', 'account'] as const) : []),
  );
  const recurs = ({ cells, distinct }: Column): boolean =>
    cells.length < 20 || share(cells, ({ text }) => isTag(text)) >= 0.8 || distinct < cells.length * 0.9;
  const usable = candidates.filter(
    (column) =>
      column.cells.length > 0 &&
      recurs(column) &&
      (withAccounts || !column.inferred) &&
      !holdsNoCategories(column),
  );
  const category =
    usable.find(({ cells, distinct }) => distinct > 1 && cells.length * 2 >= block.data.length) ?? usable[0];
  if (!category) return undefined;
  for (const column of block.columns) {
    const isAccount = withAccounts && (column.meaning === 'account' || column.meaning === 'account_name');
    const open =
      MAY_ECHO.includes(column.meaning) && (column.type === 'text' || column.distinct === category.distinct);
    if (
      column !== category &&
      column.cells.length > 0 &&
      (isAccount || (open && echoes(block, column, category)))
    ) {
      column.role = share(column.cells, ({ text }) => /\d{2}/.test(text)) >= 0.8 ? 'account' : 'category';
    }
  }
  category.role = 'category';
  return category;
}
