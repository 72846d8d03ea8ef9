import { sum } from '../../../model/collections.js';
import type { BookRecord } from './recognise.js';
import { type Merge, minorOf } from './runs.js';

const balanceOf = (row?: BookRecord): number | undefined =>
  row?.type === 'bank_line' ? row.balance?.value.minor : undefined;

/** The rows in the order in which they happened. Many banks list the newest first. */
export function oldestFirst(rows: BookRecord[]): BookRecord[] {
  const votes = rows.slice(1).map((row, position) => {
    const above = rows[position] ?? row;
    const step = (balanceOf(row) ?? Number.NaN) - (balanceOf(above) ?? Number.NaN);
    const [before = '', after = ''] = [above.date?.value, row.date?.value];
    return (
      2 * (Number(step === minorOf(row)) - Number(step === -minorOf(above))) +
      Number(before < after) -
      Number(before > after)
    );
  });
  return sum(votes) < 0 ? rows.toReversed() : rows;
}

/** The new running balance of each row that stands between a dropped line and the total that replaces it. */
export function shiftedBalances(rows: BookRecord[], merges: Merge[]): Map<BookRecord, number> {
  const change = new Map<BookRecord, number>();
  for (const { kept, dropped, minor } of merges) {
    for (const row of dropped) change.set(row, -minorOf(row));
    change.set(kept, minor - minorOf(kept));
  }
  const dropped = new Set(merges.flatMap((merge) => merge.dropped));
  const balances = new Map<BookRecord, number>();
  let shift = 0;
  for (const row of rows) {
    shift += change.get(row) ?? 0;
    const balance = balanceOf(row);
    if (shift !== 0 && balance !== undefined && !dropped.has(row)) balances.set(row, balance + shift);
  }
  return balances;
}
