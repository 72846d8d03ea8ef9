import type { JSX } from 'preact';
import type { Call, QueueItem } from '../../../../../model/task.js';
import type { FormulaResults as Results } from '../../../routes/desk/index.js';
import type { Seat } from '../../../routes/desk/seat.js';
import { usePost } from './state.js';

/** What an item's cells come to with these formulas in place. */
export function FormulaResults({
  seat,
  log,
  item,
}: {
  seat: Seat;
  log: Call[];
  item: QueueItem;
}): JSX.Element | null {
  const { sheet, cells: range } = item.facts;
  const { data, fresh } = usePost<Results>('desk/results', { seat, log, sheet, range });
  if (!fresh || !data?.cells.length) return null;
  return (
    <p class="desk-write desk-words" role="status">
      <b>Result </b>
      {data.cells.map(({ cell, value }) => `${cell} = ${value}`).join('; ')}
    </p>
  );
}
