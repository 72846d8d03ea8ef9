import { confirm } from '../../../../../extract/fields.js';
import type { Block, BlockRow } from '../../../../../extract/tables/block.js';
import { cellsOf } from '../../../../../extract/tables/grid.js';
import { sum } from '../../../../../model/collections.js';
import { formatMoney } from '../../../../../model/money.js';
import type { MoneyField } from '../../../../../model/records.js';
import { labelOfRow } from './bank-balances.js';
import type { MoneyReader } from './cells.js';

/**
 * Confirms the amounts that add up to a total under them: a subtotal, or the total of all rows so far.
 * A table's only total is reported if it does not. Among several, some may add up other totals.
 */
export function checkTotals(
  block: Block,
  amounts: ReadonlyMap<BlockRow, MoneyField | undefined>,
  ...readers: MoneyReader[]
): string[] {
  const warnings: string[] = [];
  const totals = new Set(block.rows.filter((row) => row.role === 'total' && !labelOfRow(row)));
  const rows: { row: BlockRow; amount: MoneyField }[] = [];
  const running = readers.map(() => 0);
  let [sectionStart, allConfirmed] = [0, 0];
  for (const row of block.rows) {
    const amount = amounts.get(row);
    if (amount) rows.push({ row, amount });
    if (!totals.has(row)) continue;
    const section = rows.slice(sectionStart);
    for (const [at, read] of readers.entries()) {
      const own = section.filter(({ row }) => read(row));
      const added = sum(own.map(({ row }) => read(row)?.value.minor ?? 0));
      const [total, soFar] = [read(row), (running[at] ?? 0) + added];
      running[at] = soFar;
      if (!total || rows.length === 0) continue;
      if (total.value.minor === added) for (const { amount } of own) confirm(amount, 'sums');
      else if (total.value.minor === soFar && readers.length === 1) {
        for (const { amount } of rows.slice(allConfirmed)) confirm(amount, 'sums');
        allConfirmed = rows.length;
      } else if (totals.size === 1 && Math.abs(total.value.minor) !== Math.abs(added)) {
        const label = cellsOf(row).find(({ shape }) => shape === 'text')?.text ?? 'Total';
        warnings.push(
          `"${label}" states ${formatMoney(total.value)}, but the lines above it add up to ${formatMoney({ ...total.value, minor: added })}. Check them for missing or changed lines.`,
        );
      }
    }
    sectionStart = rows.length;
  }
  return warnings;
}
