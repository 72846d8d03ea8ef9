import { addDays } from '../../model/dates.js';
import { decimalsOf, roundDecimal } from '../../model/money.js';
import { type DecimalMark, markByCurrency, readDecimal, settleDecimalMark } from '../../text/amounts.js';
import { type DateOrder, findDates, readDate, settleDateOrder } from '../../text/dates.js';
import { type Block, type Column, cellAt, columnFor, nameOf } from './block.js';
import { isSerialDay } from './columns.js';
import { currencyReader } from './currency.js';
import { orderOf } from './date-order.js';
import type { GridCell } from './grid.js';
import { MONEY_MEANINGS } from './vocabulary.js';

const SERIAL_DAY_ZERO = '1899-12-30';

function report(column: Column, cells: GridCell[], problem: string, fix: string): void {
  const example = cells[0]?.text.slice(0, 40);
  if (example === undefined) return;
  const count = cells.length === 1 ? '1 value' : `${cells.length} values`;
  column.warnings.push(`${nameOf(column)}: ${count}, such as "${example}", ${problem}. ${fix}`);
}

/** Drops the tail that binary arithmetic leaves: `543.999999999999` is `544`. */
function withoutNoise(decimal: string): string {
  const match = /^(-?)(\d+)\.(\d{4})(?:(0{5})|9{5})\d*$/.exec(decimal);
  if (!match) return decimal;
  const digits = String(BigInt(`${match[2]}${match[3]}`) + (match[4] ? 0n : 1n)).padStart(5, '0');
  const size = `${digits.slice(0, -4)}.${digits.slice(-4)}`.replace(/\.?0*$/, '');
  return size === '0' ? size : `${match[1]}${size}`;
}

/** Most of the headings are English, or most are in a language that writes the day first and a decimal comma. */
function headingStyle(block: Block): 'english' | 'continental' | undefined {
  if (block.columns.some(({ label }) => /[\p{sc=Han}\p{sc=Hangul}]/u.test(label))) return undefined;
  const languages = block.columns.flatMap(({ language }) => language ?? []);
  const foreign = languages.filter((language) => language !== 'en').length;
  // French shares Date, Debit, Credit and Reference with English, so two headings of its own are enough.
  if (foreign >= 2 || (foreign === 1 && languages.length <= 4)) return 'continental';
  return languages.length >= 2 && foreign === 0 ? 'english' : undefined;
}

/** `146,032` under English headings: the language says thousands, and money has no third decimal. */
function markFromWholeAmounts(block: Block, column: Column): DecimalMark | undefined {
  if (decimalsOf(block.currency) > 2) return undefined;
  const written = amountsIn(column.cells);
  const isMoney = column.meaning && MONEY_MEANINGS.includes(column.meaning);
  const grouped = written.filter(({ readings }) => readings['.'] !== readings[',']);
  const [mark, rival] = grouped[0]?.digits.includes(',') ? (['.', ','] as const) : ([',', '.'] as const);
  if (!grouped.every(({ digits }) => digits.includes(rival))) return undefined;
  if (grouped.every(({ currency = '' }) => /[$£¥]/.test(currency)) && mark === '.') return mark;
  // A number format that wrote 1,250 for one and a quarter would not write a bare 300 beside it.
  const bare = written.some(({ digits }) => /^[1-9]\d{0,2}$/.test(digits));
  if (bare && grouped.some(({ digits }) => digits.endsWith('0'))) return mark;
  // Where French is written, dinars have three decimals; a comma there never groups thousands.
  const tooFine = grouped.filter(({ digits }) => !digits.endsWith('0'));
  const continental = headingStyle(block) === 'continental';
  if (mark === ',') return isMoney && continental && tooFine.length >= 3 ? mark : undefined;
  const round = grouped.filter(({ digits }) => digits.endsWith('00')).length >= 2;
  return !continental && (round || (isMoney && headingStyle(block))) ? mark : undefined;
}

const amountsIn = (cells: GridCell[]) =>
  cells.map(({ amount }) => amount).filter((amount) => amount !== undefined);
const datesIn = (cells: GridCell[]) => cells.map(({ date }) => date).filter((date) => date !== undefined);

function readNumbers(block: Block, column: Column, tableMark: DecimalMark | undefined): void {
  const amounts = amountsIn(column.cells);
  const telling = amounts.some(({ readings }) => !readings['.'] || !readings[',']);
  const mark = telling ? settleDecimalMark(amounts) : (tableMark ?? markFromWholeAmounts(block, column));
  const currencyOf = currencyReader(block, column);
  for (const row of block.rows) {
    const cell =
      row.role === 'total' || (row.role === 'data' && !row.shifted) ? cellAt(row, column) : undefined;
    if (!cell?.amount) continue;
    const own = markByCurrency(cell.amount, currencyOf(row));
    const decimal = readDecimal(cell.amount, telling ? (mark ?? own) : (own ?? mark));
    if (decimal !== undefined) column.values.set(cell, withoutNoise(decimal));
  }
  const unread = column.cells.filter((cell) => !column.values.has(cell));
  report(
    column,
    unread.filter(({ amount }) => amount),
    'could have a decimal mark or a thousands mark, so no value was taken',
    'Save the amounts with two decimals.',
  );
  report(
    column,
    unread.filter(({ amount }) => !amount),
    'could not be read as an amount',
    'Put one plain number in each cell.',
  );
}

/** A spreadsheet in the wrong locale converts the dates that it can, swapped, and leaves the others as text. */
function swappedBySpreadsheet(cells: GridCell[]): GridCell[] {
  const [typed, left] = [
    cells.filter((cell) => cell.typed && cell.date),
    cells.filter((cell) => !cell.typed && cell.date),
  ];
  const couldSwap = (cell: GridCell): boolean => Number(cell.text.slice(8, 10)) <= 12;
  const oneWay = ({ date }: GridCell): boolean => !date?.readings.dmy || !date.readings.mdy;
  if (left.length < 2 || !left.every(oneWay) || !typed.every(couldSwap)) return [];
  return typed.filter(({ text }) => text.slice(5, 7) !== text.slice(8, 10));
}

function readDates(
  block: Block,
  column: Column,
  cells: GridCell[],
  wider: () => DateOrder | undefined,
): void {
  const order = block.stated.dateOrder ?? orderOf(datesIn(column.cells), wider);
  const swapped = new Set(swappedBySpreadsheet(column.cells));
  const serials =
    column.cells.length > 0 && column.cells.every((cell) => cell.shape === 'date' || isSerialDay(cell));
  for (const cell of cells) {
    const serial =
      serials && isSerialDay(cell) ? addDays(SERIAL_DAY_ZERO, Number(cell.text.slice(0, 5))) : undefined;
    const date = serial ?? (cell.date && readDate(cell.date, order));
    if (date && !swapped.has(cell)) column.values.set(cell, date);
  }
  const unread = column.cells.filter((cell) => !column.values.has(cell) && !swapped.has(cell));
  const fix = 'Save the dates as YYYY-MM-DD.';
  report(
    column,
    unread.filter(({ date }) => date),
    'could be day first or month first, so no date was taken',
    "State the file's dateOrder in the recipe or the workbench, or save the dates as YYYY-MM-DD.",
  );
  report(
    column,
    unread.filter(({ date }) => !date),
    'could not be read as a date',
    column.advice ?? fix,
  );
  report(
    column,
    [...swapped],
    'may have had day and month swapped by a spreadsheet, so no date was taken',
    'Use the file as it was exported.',
  );
  if (serials)
    report(
      column,
      column.cells.filter(isSerialDay),
      'had no date format and counted as days from 1900',
      `${fix} A workbook that counts from 1904 is read four years early.`,
    );
}

/**
 * A spreadsheet exports a computed amount with all its digits, and shows it rounded. Beside a balance that has
 * only the currency's own decimals, the finer digits are no part of the book.
 */
function roundAsShown(block: Block): void {
  const balance = columnFor(block, 'balance');
  const places = decimalsOf(block.currency);
  const isFine = (decimal: string): boolean =>
    (decimal.split('.')[1]?.replace(/0+$/, '').length ?? 0) > places;
  const balances = [...(balance?.values.values() ?? [])];
  if (balances.length < 2 || balances.some(isFine) || columnFor(block, 'currency')) return;
  for (const { values, meaning } of block.columns) {
    if (!meaning || !MONEY_MEANINGS.includes(meaning)) continue;
    // Three decimals may be a thousands mark that was misread, which must still be reported.
    for (const [cell, decimal] of values)
      if (isFine(decimal) && /[.,]\d{4}/.test(cell.text)) values.set(cell, roundDecimal(decimal, places));
  }
}

/** Fills `values`. The decimal mark and date order come from the column, or failing that from the table. */
export function readValues(block: Block): void {
  const ofType = (type: Column['type']): Column[] => block.columns.filter((column) => column.type === type);
  const tableMark = settleDecimalMark(ofType('number').flatMap(({ cells }) => amountsIn(cells)));
  const tableOrder = (): DateOrder | undefined => {
    const dates = [
      ...ofType('date').flatMap(({ cells }) => datesIn(cells)),
      ...findDates(block.titles.join('\n')),
    ];
    return settleDateOrder(dates) ?? (headingStyle(block) === 'continental' ? 'dmy' : undefined);
  };
  const totals = block.rows.filter(({ role }) => role === 'total');
  for (const column of block.columns) {
    const cells = [...column.cells, ...totals.flatMap((row) => row.cells.get(column.column) ?? [])];
    if (column.type === 'number') readNumbers(block, column, tableMark);
    if (column.type === 'date') readDates(block, column, cells, tableOrder);
  }
  roundAsShown(block);
}
