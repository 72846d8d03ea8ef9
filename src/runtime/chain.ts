import { largest, unique } from '../model/collections.js';
import { addDays } from '../model/dates.js';
import type { Deliverable, Edit } from '../model/job.js';
import type { Call, Task } from '../model/task.js';
import type { View } from './world/view.js';

/** The call that hands in a period of a chain. */
export const NEXT_PERIOD: Call = { tool: 'next_period', arguments: {} };

/** The desk as each period begins, without the agent's work. Any task but a chain has one period. */
export function periodViews(view: View, { closes }: Pick<Task, 'closes'>): View[] {
  return closes?.map((close) => view.asOf(addDays(close, 1))) ?? [view];
}

/** A chain's book may go on in files that arrive with later periods. */
export function deliverablesOn(
  view: View,
  { handIn = [], closes }: Pick<Task, 'handIn' | 'closes'>,
): Deliverable[] {
  return closes ? handIn.filter(({ document }) => view.file(document)) : handIn;
}

/** Calls by the period in which they are made, without those that hand one in. */
export function byPeriod(calls: readonly Call[]): Call[][] {
  const periods: Call[][] = [[]];
  for (const call of calls)
    if (call.tool === NEXT_PERIOD.tool) periods.push([]);
    else periods.at(-1)?.push(call);
  return periods;
}

export const inPeriods = (periods: readonly Call[][]): Call[] =>
  periods.flatMap((calls, period) => (period > 0 ? [NEXT_PERIOD, ...calls] : calls));

/**
 * The edits that leave the agent's work on the next period's desk. What it added is tied to the segment above, so
 * that it stays in its place when more of the book arrives.
 */
export function carriedOver(edits: readonly Edit[], end: View, next: View): Edit[] {
  const added = new Set(edits.flatMap(({ op, id }) => (op === 'add' ? id : [])));
  const grown = unique(edits.flatMap(({ op, document }) => (op === 'add' ? document : [])));
  const tied = grown.flatMap((document) => {
    const arrived = next.segmentsOf(document).flatMap(({ row }) => row ?? []);
    const taken = new Set(arrived.map(({ table, index }) => `${table} ${index}`));
    const segments = end.segmentsOf(document);
    let last = largest(
      [...arrived, ...segments.flatMap(({ row }) => row ?? [])].map(({ index }) => index),
      0,
    );
    return segments.flatMap(({ id, text, row }, at): Edit[] => {
      if (!added.has(id)) return [];
      const own = row && {
        ...row,
        index: taken.has(`${row.table} ${row.index}`) ? ++last : row.index,
        // A formula is worked out again on the new desk.
        cells: row.cells.map((cell) =>
          cell.formula ? { column: cell.column, text: '', formula: cell.formula } : cell,
        ),
      };
      return [{ op: 'add', document, id, after: segments[at - 1]?.id, text, row: own }];
    });
  });
  return [...edits.filter(({ id }) => !added.has(id)), ...tied];
}
