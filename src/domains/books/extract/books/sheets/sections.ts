import { type Block, type BlockRow, type Column, valueAt } from '../../../../../extract/tables/block.js';
import { cellsOf, type GridCell } from '../../../../../extract/tables/grid.js';
import { labelOfRow } from './bank-balances.js';

/** A row of a report that names an account or a fund, for the lines under it. */
export interface SectionHeading {
  name: GridCell;
  code?: GridCell;
}

/** A heading has a name, perhaps a code and an opening balance, but no date and no movement. */
function headingIn(row: BlockRow, values: Column[]): SectionHeading | undefined {
  if (row.role !== 'note' && row.role !== 'data') return undefined;
  if (row.cells.size > 3 || labelOfRow(row)) return undefined;
  if (values.some((column) => valueAt(row, column))) return undefined;
  const cells = cellsOf(row);
  const [name, rival] = cells.filter(({ shape }) => shape === 'text');
  const [first] = cells;
  if (!name || rival || (row.role === 'data' && first !== name && !/^\d{3,10}$/.test(first?.text ?? '')))
    return undefined;
  return { name, code: first === name ? undefined : first };
}

/** The heading that each data row stands under. `values` are the columns of dates and movements. */
export function sectionsOf(block: Block, values: (Column | undefined)[]): Map<BlockRow, SectionHeading> {
  const columns = values.filter((column) => column !== undefined);
  const sections = new Map<BlockRow, SectionHeading>();
  let current: SectionHeading | undefined;
  for (const row of block.layout === 'lines' ? [] : block.rows) {
    const heading = headingIn(row, columns);
    current = heading ?? current;
    if (current && !heading && row.role === 'data') sections.set(row, current);
  }
  return sections;
}
