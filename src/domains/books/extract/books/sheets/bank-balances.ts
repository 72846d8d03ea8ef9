import { moneyField, negated } from '../../../../../extract/fields.js';
import { balanceLabel } from '../../../../../extract/tables/balance-labels.js';
import {
  type Block,
  type BlockRow,
  cellAt,
  columnFor,
  valueAt,
} from '../../../../../extract/tables/block.js';
import { cellsOf } from '../../../../../extract/tables/grid.js';
import { largest, sum } from '../../../../../model/collections.js';
import { earliest, latest } from '../../../../../model/dates.js';
import type { MoneyField } from '../../../../../model/records.js';
import { readMoney, settleDecimalMark } from '../../../../../text/amounts.js';
import { findDates, readDate } from '../../../../../text/dates.js';
import { fold } from '../../../../../text/folding.js';
import type { BankLineRecord } from '../../../records.js';
import type { MoneyReader } from './cells.js';

export interface StatedBalance {
  label: 'opening' | 'closing' | 'stated';
  amount: MoneyField;
  row: BlockRow;
}

export function labelOfRow(row: BlockRow): StatedBalance['label'] | undefined {
  if (row.carriedIn) return 'opening';
  const labels = cellsOf(row).map(({ shape, text }) => (shape === 'text' ? balanceLabel(text) : undefined));
  return labels.find((label) => label && label !== 'stated') ?? labels.find(Boolean);
}

/** In any language, a row with a balance and no other figure states that balance. */
export function holdsOnlyBalance(block: Block, row: BlockRow): boolean {
  const balance = columnFor(block, 'balance');
  return (
    valueAt(row, balance) !== undefined &&
    !block.columns.some((column) => column !== balance && column.type === 'number' && cellAt(row, column))
  );
}

const CARRIED =
  /^\W*(?:(?:carr(?:y|ied)|brought)[- ]?(?:over|forward)|(?:saldo)?(?:ubertrag|vortrag)|report (?:a nouveau|de|du)|a nouveau|overdracht|riporto|remanente)\b/;

/**
 * The oldest row may bring last period's balance in as if it were a receipt. Its words say so, or its amount is
 * the whole balance and its words name the year before.
 */
export function isCarriedIn(row: BlockRow, day: string, amount: MoneyField, balance?: MoneyField): boolean {
  const isWhole = balance?.value.minor === amount.value.minor;
  if (balance && !isWhole) return false;
  const words = cellsOf(row).flatMap(({ shape, text }) => (shape === 'text' ? fold(text.slice(0, 80)) : []));
  const lastYear = new RegExp(`\\b${Number(day.slice(0, 4)) - 1}$`);
  return words.some(
    (text) =>
      (CARRIED.test(text) && (isWhole || lastYear.test(text))) ||
      (isWhole && day.endsWith('-01-01') && lastYear.test(text)),
  );
}

function onlyAmount(block: Block, row: BlockRow): MoneyField | undefined {
  const [cell, rival] = cellsOf(row).filter(({ amount, date }) => amount && !date);
  if (!cell?.amount || rival) return undefined;
  const money = readMoney(cell.amount, block.currency, settleDecimalMark([cell.amount]));
  const field = money && moneyField(money, cell);
  return field && cell.amount.side === 'debit' ? negated(field) : field;
}

/** Opening and closing balances in the title rows, or in rows of their own among the lines. */
export function statedBalances(block: Block, ...readers: MoneyReader[]): StatedBalance[] {
  return block.rows.flatMap((row) => {
    const unworded = row.role === 'total' && holdsOnlyBalance(block, row) ? 'stated' : undefined;
    const label = row.role === 'title' || row.role === 'total' ? (labelOfRow(row) ?? unworded) : undefined;
    const inColumn = row.role === 'total' ? readers.map((read) => read(row)).find(Boolean) : undefined;
    const amount = label && (inColumn ?? onlyAmount(block, row));
    return label && amount ? [{ label, amount, row }] : [];
  });
}

/** A balance "on" some day opens the statement if no line is earlier, and closes it if none is later. */
export function openingAndClosing(
  stated: StatedBalance[],
  lines: BankLineRecord[],
): { opening?: MoneyField; closing?: MoneyField } {
  const days = lines.map(({ date }) => date.value);
  const [first = '', last = ''] = [earliest(days), latest(days)];
  const newestFirst = (days[0] ?? '') > (days.at(-1) ?? '');
  const labels = stated.map(({ label, row }) => {
    const [written] = findDates(
      cellsOf(row)
        .map(({ text }) => text)
        .join('  '),
    );
    const day = written && readDate(written);
    if (label !== 'stated') return label;
    const [above, below] = [row.start < (lines[0]?.at.start ?? 0), row.start > (lines.at(-1)?.at.start ?? 0)];
    // Undated, a balance in the title may as well be today's, so only a row of the table goes by its place.
    if ((!day || first === last) && row.role === 'total' && above !== below)
      return above === newestFirst ? 'closing' : 'opening';
    if (!day) return label;
    return day >= last ? 'closing' : day <= first ? 'opening' : label;
  });
  // With a pair for each page or month, the outermost two count.
  const outer = (label: StatedBalance['label'], atTop: boolean): MoneyField | undefined =>
    stated[atTop ? labels.indexOf(label) : labels.lastIndexOf(label)]?.amount;
  return { opening: outer('opening', !newestFirst), closing: outer('closing', newestFirst) };
}

/**
 * In any language, a first row and a last one are the balances if the lines between them lead from one to the
 * other. The totals in and out may stand before the last. Takes such rows out of the lines.
 */
export function takeFramingRows(
  block: Block,
  lines: Map<BlockRow, BankLineRecord>,
): { opening: MoneyField; closing: MoneyField } | undefined {
  const rows = [...lines];
  const minors = rows.map(([, { amount }]) => amount.value.minor);
  const [first, last] = [rows[0], rows.at(-1)];
  for (const count of first && last ? [2, 0] : []) {
    const [between, totals] = [minors.slice(1, -1 - count), minors.slice(-1 - count, -1)];
    const sums = [sum(between.filter((minor) => minor > 0)), sum(between.filter((minor) => minor < 0))];
    // A few round sums could lead there by chance.
    const telling =
      count > 0 ? sums.every((total) => totals.includes(total)) : between.length >= 3 && sums.every(Boolean);
    if (
      !first ||
      !last ||
      !telling ||
      (minors[0] ?? 0) + sum(between) !== minors.at(-1) ||
      sum(between) === 0
    )
      continue;
    const framing = [first, ...rows.slice(-1 - count)];
    // A payment has as many cells as the others, and a balance has no party or reference.
    const usual = largest(rows.map(([row]) => row.cells.size));
    if (!framing.every(([row]) => row.cells.size < usual)) continue;
    for (const [row] of framing) {
      Object.assign(row, { role: 'total', date: undefined });
      lines.delete(row);
    }
    block.data = block.data.filter(({ role }) => role === 'data');
    return { opening: first[1].amount, closing: last[1].amount };
  }
  return undefined;
}
