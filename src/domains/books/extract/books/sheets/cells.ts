import { dateField, joined, leftOut, moneyField, negated, textField } from '../../../../../extract/fields.js';
import {
  type Block,
  type BlockRow,
  type Column,
  cellAt,
  columnsFor,
  nameOf,
  sideAt,
  valueAt,
} from '../../../../../extract/tables/block.js';
import { currencyReader, mayBeMinorUnits } from '../../../../../extract/tables/currency.js';
import { cellsOf, share } from '../../../../../extract/tables/grid.js';
import type { Side } from '../../../../../extract/tables/sides.js';
import { sum } from '../../../../../model/collections.js';
import type { ColumnRole } from '../../../../../model/extraction.js';
import { moneyFromDecimal } from '../../../../../model/money.js';
import type { DateField, MoneyField, TextField } from '../../../../../model/records.js';

export function setRole(role: ColumnRole, ...columns: (Column | undefined)[]): void {
  for (const column of columns) if (column) column.role = role;
}

export function textOf(row: BlockRow, column: Column | undefined): TextField | undefined {
  if (!column?.continued) {
    const cell = cellAt(row, column);
    return cell && textField(cell.text, cell);
  }
  const cells = [column, ...column.continued].map((part) => cellAt(row, part));
  return joined(cells.map((cell) => cell && textField(cell.text, cell)));
}

export function dateOf(row: BlockRow, column: Column | undefined): DateField | undefined {
  const value = valueAt(row, column);
  return value ? dateField(value, cellAt(row, column)) : undefined;
}

/** Reads the best narrative that a row has, with the numbered columns that continue it. */
export function narrativeReader(block: Block): (row: BlockRow) => TextField | undefined {
  const columns = columnsFor(block, 'text').filter(({ role }) => role === 'text');
  if (columns.length <= 1) return (row) => textOf(row, columns[0]);
  return (row) => {
    const best = columns.find((column) => cellAt(row, column));
    const parts = columns.filter(
      (column) => column === best || (column.rank === best?.rank && /\d$/.test(column.label)),
    );
    return joined(parts.map((column) => textOf(row, column)));
  };
}

/** A heading that says the figures are in hundredths or thousands of the currency. */
const OTHER_UNIT =
  /(?:\b(?:in|en) |[(_[])(?:cents?|centimes|pence|minor(?:[ _]units?|$)|micros|milli(?:units)?|thousands|millions|milliers|tausend|tsd)\b|\bt(?:eur|chf)\b|\b[kt]€|[£$€]k\b|[£$€'’(] ?000s?\b/i;

export type MoneyReader = (row: BlockRow) => MoneyField | undefined;

/** Reads a column's amounts with their written sign. One that is finer than its currency, or scaled, is reported. */
export function moneyReader(block: Block, column: Column | undefined): MoneyReader {
  const currencyOf = currencyReader(block, column);
  const { minorUnits } = block.stated;
  const scaled =
    minorUnits === undefined &&
    OTHER_UNIT.test(column?.label.replace(/^(?=minor|cent)|(?<=\p{Ll})(?=\p{Lu})/gu, '_') ?? '');
  const doubtful = minorUnits === undefined && mayBeMinorUnits(block);
  let reported = false;
  const refuse = (cause: string, fix: string): undefined => {
    if (column && !reported)
      column.warnings.push(`${nameOf(column)}: ${cause}, so no value was taken. ${fix}`);
    reported = true;
  };
  return (row) => {
    const [cell, decimal] = [cellAt(row, column), valueAt(row, column)];
    if (!column || !cell || decimal === undefined) return undefined;
    if (scaled)
      return refuse(
        `the heading says that amounts such as "${cell.text}" are not in whole units of the currency`,
        'If they are cents, state minorUnits: true under files in the recipe. Otherwise convert them in the file.',
      );
    if (doubtful)
      return refuse(
        `whole numbers such as "${cell.text}" may count cents or whole units of the currency`,
        'State minorUnits as true or false under files in the recipe.',
      );
    const currency = currencyOf(row);
    const counted = Number.isSafeInteger(Number(decimal)) ? { minor: Number(decimal), currency } : undefined;
    const money = minorUnits ? counted : moneyFromDecimal(decimal, currency);
    return money
      ? moneyField(money, cell)
      : refuse(
          `amounts such as "${cell.text}" have more decimals than their currency`,
          'Round them in the file.',
        );
  };
}

/** The side whose amounts carry a minus, where a column has signs of its own as well as marks. */
function negativeSide(block: Block, column: Column | undefined, indicator: Column): Side | undefined {
  const rows = block.data.filter((row) => sideAt(row, indicator) && /[1-9]/.test(valueAt(row, column) ?? ''));
  return (['debit', 'credit'] as const).find(
    (side) =>
      rows.some((row) => sideAt(row, indicator) === side) &&
      share(rows, (row) => valueAt(row, column)?.startsWith('-') === (sideAt(row, indicator) === side)) >=
        0.9,
  );
}

/**
 * Reads an amount that is positive for a credit, by its DR or CR mark or by an indicator column. A minus
 * among amounts that are otherwise unsigned is a reversal, so it turns the side.
 */
export function markedReader(block: Block, column: Column | undefined, indicator?: Column): MoneyReader {
  const read = moneyReader(block, column);
  const sides = new Set(column?.cells.map(({ amount }) => amount?.side));
  // Where only credits are marked, the plain amounts are the debits.
  const unmarked =
    sides.has('credit') && !sides.has('debit') && !column?.cells.some(({ amount }) => amount?.negative)
      ? 'debit'
      : undefined;
  const negative = indicator && negativeSide(block, column, indicator);
  return (row) => {
    const amount = read(row);
    if (!amount || amount.value.minor === 0) return amount;
    if (!indicator) {
      const side = cellAt(row, column)?.amount?.side ?? unmarked;
      return side === 'debit' && amount.value.minor > 0 ? negated(amount) : amount;
    }
    const side = sideAt(row, indicator);
    if (!side && !negative) return undefined;
    return (negative ? negative === 'credit' : side === 'debit') ? negated(amount) : amount;
  };
}

/** Reads `plus` less `minus`. A column whose amounts are mostly negative already carries its sign. */
export function pairReader(block: Block, plus: Column[], minus: Column[]): MoneyReader {
  const sides = [...plus, ...minus].map((column) => {
    const values = [...column.values.values()].filter((value) => /[1-9]/.test(value));
    const signed = values.filter((value) => value.startsWith('-')).length * 2 > values.length;
    return { column, read: moneyReader(block, column), flip: minus.includes(column) !== signed };
  });
  return (row) => {
    const amounts: MoneyField[] = [];
    let isUnread = false;
    for (const { column, read, flip } of sides) {
      if (!cellAt(row, column)) continue;
      const amount = read(row);
      if (amount) amounts.push(flip ? negated(amount) : amount);
      else isUnread = true;
    }
    if (isUnread) return undefined;
    const [first, second] = amounts.filter(({ value }) => value.minor !== 0);
    if (!first || !second) return first ?? amounts[0];
    return moneyField({ ...first.value, minor: sum(amounts.map(({ value }) => value.minor)) });
  };
}

/** The warning for data rows that gave no record. */
export function rowsLeftOut(rows: BlockRow[], lacking: string): string[] {
  const examples = rows
    .filter((row) => !row.shifted)
    .map((row) =>
      cellsOf(row)
        .map(({ text }) => text)
        .join(' | '),
    );
  return leftOut(examples, `for want of ${lacking}`, 'Complete or remove those rows.');
}
