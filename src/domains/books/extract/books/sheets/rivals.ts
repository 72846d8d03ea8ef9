import { type Block, type Column, columnFor } from '../../../../../extract/tables/block.js';
import { mayBeMinorUnits } from '../../../../../extract/tables/currency.js';
import { share } from '../../../../../extract/tables/grid.js';
import { exclusivePairs, markColumns, moneyColumns } from '../../../../../extract/tables/money-columns.js';
import { twoMarksOf } from '../../../../../extract/tables/sides.js';
import type { StatedFacts, StatedRole } from '../../../../../extract/tables/stated.js';
import { DATE_MEANINGS } from '../../../../../extract/tables/vocabulary.js';

const MOST_MONEY_COLUMNS = 6;
const FEWEST_ROWS = 3;

const saying = (...parts: [Column, StatedRole][]): StatedFacts => ({
  columns: Object.fromEntries(parts.map(([{ column }, role]) => [column + 1, role])),
});

function rivalMovements(block: Block): StatedFacts[] {
  const money = moneyColumns(block).filter(({ meaning }) => meaning !== 'balance' && meaning !== 'tax');
  if (
    block.proof ||
    money.length > MOST_MONEY_COLUMNS ||
    columnFor(block, 'debit', 'credit', 'money_in', 'money_out')
  )
    return [];
  const amount = columnFor(block, 'amount', 'net');
  const others = money.filter(
    (column) => column !== amount && column.cells.length >= block.data.length * 0.9,
  );
  const pairs = exclusivePairs(block.data, money).flatMap(([a, b]) => [
    saying([a, 'money_in'], [b, 'money_out']),
    saying([b, 'money_in'], [a, 'money_out']),
  ]);
  const signed = amount?.cells.some((cell) => cell.amount?.negative);
  const marks = markColumns(block).flatMap((column) =>
    (amount && !signed && !columnFor(block, 'side')?.sides ? (twoMarksOf(column.cells) ?? []) : []).map(
      (outMark) => ({
        ...saying([column, 'side']),
        outMark,
      }),
    ),
  );
  // An account has more payments than receipts, so only a table that seems not to is in doubt.
  const open =
    share(amount?.cells ?? [], (cell) => cell.amount?.negative) <= 0.5 &&
    signed &&
    !columnFor(block, 'side', 'party') &&
    !block.data.some(({ direction }) => direction);
  const turned = open ? (['in', 'out'] as const).map((positive) => ({ positive })) : [];
  return [...others.map((column) => saying([column, 'amount'])), ...pairs, ...marks, ...turned];
}

/** The other readings that a dated table's own values leave open. */
export function rivalReadings(block: Block): StatedFacts[] {
  const date = columnFor(block, 'date', ...DATE_MEANINGS);
  if (
    !date ||
    block.data.length < FEWEST_ROWS ||
    !columnFor(block, 'text', 'party', 'category', 'reference', 'type')
  )
    return [];
  const undated = date.cells.some((cell) => cell.date && !date.values.has(cell));
  const units = mayBeMinorUnits(block) ? [{ minorUnits: true }, { minorUnits: false }] : [];
  const orders = undated && date.values.size < date.cells.length / 2 ? (['dmy', 'mdy'] as const) : [];
  return [...orders.map((dateOrder) => ({ dateOrder })), ...units, ...rivalMovements(block)];
}
