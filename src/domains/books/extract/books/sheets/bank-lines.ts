import { confirm, negated, textField } from '../../../../../extract/fields.js';
import { rangeOf } from '../../../../../extract/lines.js';
import {
  type Block,
  type BlockRow,
  type Column,
  cellAt,
  columnFor,
  columnsFor,
} from '../../../../../extract/tables/block.js';
import type { DateField } from '../../../../../model/records.js';
import type { BankLineRecord } from '../../../records.js';
import { analysisReader } from './analysis.js';
import type { BankColumns } from './bank-columns.js';
import { unsignedPayments } from './bank-signs.js';
import { markCategory } from './category.js';
import {
  dateOf,
  type MoneyReader,
  markedReader,
  moneyReader,
  narrativeReader,
  pairReader,
  setRole,
  textOf,
} from './cells.js';
import { transferReader } from './transfers.js';

const PAYER = /payer|from$|^source|sender|debtor|pflichtig|auftraggeber/i;
const PAYEE = /payee|^(?:paid )?to$|^target|beneficiary|recipient|creditor|empf|beg.+nstigt/i;

export const moneyColumnsOf = ({ pair, amount }: BankColumns): (Column | undefined)[] =>
  pair ? [...pair.allIn, ...pair.allOut] : [amount];

export function amountReader(block: Block, { pair, amount, side }: BankColumns): MoneyReader {
  if (pair) return pairReader(block, pair.allIn, pair.allOut);
  return transferReader(block, amount, side) ?? markedReader(block, amount, side);
}

/** A line for each row that has a date and a signed amount. */
export function readLines(
  block: Block,
  columns: BankColumns,
  balanceOf: MoneyReader,
): Map<BlockRow, BankLineRecord> {
  const category = markCategory(block, false);
  const [amountOf, narrativeOf] = [amountReader(block, columns), narrativeReader(block)];
  const fallbacks = [columnFor(block, 'type'), columns.reference].filter(
    (column) => column?.role !== 'category',
  );
  const [payer, payee] = [PAYER, PAYEE].map((side, at) =>
    columnsFor(block, 'party').find(
      ({ label }) => side.test(label) && !(at === 0 ? PAYEE : PAYER).test(label),
    ),
  );
  const lines = new Map<BlockRow, BankLineRecord>();
  const [grossOf, feeOf] = [
    moneyReader(block, block.netOfFees?.gross),
    moneyReader(block, block.netOfFees?.fee),
  ];
  setRole('party', payer, payee);
  const analysisOf = analysisReader(block, moneyColumnsOf(columns));
  const payments = unsignedPayments(block, columns);
  // Books often write each day's date once. Without a balance to check by, that must be their habit.
  const datedOnce = columns.balance ?? (columns.date?.cells.length ?? 0) < block.data.length * 0.8;
  let date: DateField | undefined;
  for (const row of block.data) {
    if (cellAt(row, columns.date) || !datedOnce) date = dateOf(row, columns.date);
    const written = amountOf(row);
    if (!date || !written) continue;
    const amount = payments.has(row) ? negated(written) : written;
    const party = (amount.value.minor > 0 ? payer : payee) ?? columns.party;
    // The gross and the fee are cells of their own, so they witness the net.
    const [gross, fee] = [grossOf(row)?.value.minor, Math.abs(feeOf(row)?.value.minor ?? 0)];
    if (gross !== undefined && Math.abs(Math.abs(gross) - Math.abs(amount.value.minor)) === fee && fee > 0)
      confirm(amount, 'sums');
    const analysed = analysisOf(row, amount);
    row.date = date.value;
    lines.set(row, {
      type: 'bank_line',
      at: rangeOf(row),
      date: { ...date, confirmedBy: [] },
      amount,
      text:
        narrativeOf(row) ??
        [party, ...fallbacks].map((column) => textOf(row, column)).find(Boolean) ??
        textField(''),
      party: textOf(row, party),
      reference: textOf(row, columns.reference),
      category: textOf(row, category) ?? analysed,
      balance: balanceOf(row),
    });
  }
  return lines;
}
