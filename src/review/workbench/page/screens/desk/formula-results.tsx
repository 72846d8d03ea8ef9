import type { JSX } from 'preact';
import type { Call, QueueItem } from '../../../../../model/task.js';
import type { DeskRef } from '../../../routes/desk/desk-ref.js';
import type { FormulaResults as Results } from '../../../routes/desk/index.js';
import { usePost } from './state.js';

/** What an item's cells come to with these formulas in place. */
export function FormulaResults({
  deskRef,
  log,
  item,
  isJudged,
}: {
  deskRef: DeskRef;
  log: Call[];
  item: QueueItem;
  /** The log answers this item alone, so the key's formulas fill the other items' cells. */
  isJudged?: boolean;
}): JSX.Element | null {
  const { sheet, cells: range } = item.facts;
  const { data, fresh } = usePost<Results>('desk/results', {
    deskRef,
    log,
    sheet,
    range,
    judged: isJudged ? item.id : undefined,
  });
  if (!fresh || !data?.cells.length) return null;
  return (
    <p class="desk-write desk-words" role="status">
      <b>Result </b>
      {data.cells.map(({ cell, value }) => `${cell} = ${value}`).join('; ')}
    </p>
  );
}
