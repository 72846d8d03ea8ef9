import { holds } from '../../model/areas.js';
import { groupBy, perObject } from '../../model/collections.js';
import type { Blank } from '../../model/task.js';
import { rowText, type Segment, type WorldCell } from '../../model/world.js';

const byTable = perObject((blanks: readonly Blank[]) => groupBy(blanks, ({ table }) => table));

/** The segment without the cells that a task has emptied, and without the saved results that rest on them. */
export function withBlanks(segment: Segment, blanks: readonly Blank[]): Segment {
  const { row, document } = segment;
  if (!row) return segment;
  const inRow = byTable(blanks)
    .get(row.table)
    ?.filter((blank) => blank.top <= row.index && row.index <= blank.bottom && blank.document === document);
  if (!inRow?.length) return segment;
  const cells = row.cells.flatMap((cell): WorldCell[] => {
    const { column, formula } = cell;
    const over = inRow.filter((blank) => holds(blank, { table: row.table, row: row.index, column }));
    if (over.length === 0) return [cell];
    return formula && over.every(({ keepFormulas }) => keepFormulas) ? [{ column, text: '', formula }] : [];
  });
  return { ...segment, text: rowText(cells), row: { ...row, cells } };
}
