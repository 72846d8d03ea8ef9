import { tokenize } from '@borgar/fx';
import { obtained, unique } from '../../../model/collections.js';
import type { WorldCell } from '../../../model/world.js';
import { type DecimalMark, parseAmount, readDecimal, settleDecimalMark } from '../../../text/amounts.js';
import { serialValue } from '../../../text/cell-values.js';
import { type DateOrder, parseDate, readDate, settleDateOrder } from '../../../text/dates.js';
import { foldText } from '../../../text/folding.js';
import type { SavedRow } from '../read/saved.js';

const PLAIN_NUMBER = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d{1,3})?$/i;
const SHORTENED = /^-?\d\.(\d+)E\+\d\d$/;
const CLOCK = /^(\d{1,3}):(\d\d?)(?::(\d\d))? ?(?:([ap])m)?$/i;
/** A date from 1954 to 2064 whose cell has lost its format. */
const DAY_NUMBER = /^[2-5]\d{4}(?:\.\d+)?$/;
const DIGITS = /^\d+$/;
/** What a data frame reads as a missing value, and writes back as an empty cell. */
const MISSING = /^(?:#?N\/A|n\/a|#?NA|<NA>|-?NaN|-?nan|NULL|null|None|#[A-Z/\d]+[!?])$/;
/** How many cells from each end of a column show its way of writing. */
export const PRECEDENTS = 150;

/** Reads the cells of one table, each in the way that its column writes numbers and dates. */
class CellReader {
  readonly #rows: readonly SavedRow[];
  readonly #dateColumns: ReadonlySet<number>;
  readonly #fallback?: CellReader;
  readonly #orders = new Map<number, DateOrder | undefined>();
  readonly #marks = new Map<number, DecimalMark | undefined>();
  /** By column and then by text, since a book repeats its dates and codes. */
  readonly #values = new Map<number, Map<string, string | undefined>>();

  constructor(rows: readonly SavedRow[], dateColumns: ReadonlySet<number>, fallback?: CellReader) {
    this.#dateColumns = dateColumns;
    this.#rows = rows;
    this.#fallback = fallback;
  }

  /** The plain decimal, the YYYY-MM-DD or the time of day that a cell stands for, if any. */
  plainValue(cell: WorldCell): string | undefined {
    if (cell.type) return this.#read(cell);
    const values = obtained(this.#values, cell.column, () => new Map());
    return obtained(values, cell.text, () => this.#read(cell));
  }

  #read({ text, type, column }: WorldCell): string | undefined {
    if (this.#dateColumns.has(column) && DAY_NUMBER.test(text))
      return serialValue(Number(text), 'yyyy', false)?.text;
    if (type === 'number' || type === 'date') return text;
    if (/^(?:true|false)$/i.test(text)) return text.length === 4 ? '1' : '0';
    if (!/\d/.test(text)) return undefined;
    const isPercent = text.endsWith('%');
    const amount = parseAmount(isPercent ? text.slice(0, -1) : text);
    const decimal =
      amount && !amount.side && (readDecimal(amount) ?? readDecimal(amount, this.#mark(column) ?? '.'));
    if (decimal) return isPercent ? String(Number(`${decimal}e-2`)) : decimal;
    if (PLAIN_NUMBER.test(text)) return text;
    const [, hours, minutes, seconds = 0, half] = CLOCK.exec(text) ?? [];
    if (hours) {
      const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : hours;
      return [hour, minutes, seconds].map(Number).join(':');
    }
    const date = parseDate(text);
    return date && readDate(date, this.#order(column));
  }

  /** Which order of day and month a column uses in a date such as `03/04/2024`. */
  #order(column: number): DateOrder | undefined {
    return obtained(this.#orders, column, () => {
      const own =
        settleDateOrder(this.#precedents(column, parseDate)) ?? orderAsRead(firstUntyped(this.#rows, column));
      return own ?? (this.#fallback ? this.#fallback.#order(column) : undefined);
    });
  }

  /** Which decimal mark a column uses in a number such as `1,234`. */
  #mark(column: number): DecimalMark | undefined {
    return obtained(this.#marks, column, () => {
      const own = settleDecimalMark(this.#precedents(column, parseAmount));
      return own ?? (this.#fallback ? this.#fallback.#mark(column) : undefined);
    });
  }

  #precedents<Parsed>(column: number, parse: (text: string) => Parsed | undefined): Parsed[] {
    const ends = [
      ...firstUntyped(this.#rows, column),
      ...firstUntyped(this.#rows.toReversed(), column).reverse(),
    ];
    const parsed = new Map<string, Parsed | undefined>();
    return unique(ends)
      .map(({ text }) => obtained(parsed, text, parse))
      .filter((found) => found !== undefined);
  }
}

/** Whether a cell's text alone says what it holds. */
export const showsNotation = ({ formula, type }: WorldCell): boolean => !formula && !type;

function firstUntyped(rows: readonly SavedRow[], column: number): WorldCell[] {
  const found: WorldCell[] = [];
  for (const { cells } of rows) {
    const cell = cells.find((other) => other.column === column);
    if (cell && showsNotation(cell) && found.push(cell) === PRECEDENTS) break;
  }
  return found;
}

/** The order in which the build read a column's dates, which it may have learnt from other documents. */
function orderAsRead(cells: readonly WorldCell[]): DateOrder | undefined {
  for (const { text, value } of cells) {
    const { dmy, mdy } = (value && parseDate(text)?.readings) || {};
    if (dmy !== mdy && (value === dmy || value === mdy)) return value === dmy ? 'dmy' : 'mdy';
  }
  return undefined;
}

/** Compares the cells of a table on the desk with those that were saved, across what saving does to them. */
export class CellComparer {
  readonly desk: CellReader;
  readonly saved: CellReader;

  constructor(
    deskRows: readonly SavedRow[],
    savedRows: readonly SavedRow[],
    dateColumns = new Set<number>(),
  ) {
    this.desk = new CellReader(deskRows, dateColumns);
    this.saved = new CellReader(savedRows, dateColumns, this.desk);
  }

  /** A formula that reads other rows than before still counts as the same, since rows may have moved. */
  same(was: WorldCell | undefined, is: WorldCell | undefined): boolean {
    if (was?.formula && is?.formula && sameFormula(was.formula, is.formula, shapeOf)) return true;
    return this.sameValue(was, is);
  }

  sameValue(was: WorldCell | undefined, is: WorldCell | undefined): boolean {
    if (!was?.text || !is?.text) return !is?.text && (!was?.text || MISSING.test(was.text));
    if (was.text === is.text || foldText(was.text) === foldText(is.text)) return true;
    const [a, b] = [this.desk.plainValue(was), this.saved.plainValue(is)];
    if (a === undefined || b === undefined) {
      // Where nothing shows the order, a date is the same if its day and month stand where they stood.
      const [x, y] = [was, is].map(({ text }) => parseDate(text)?.readings);
      return a === b && x?.dmy !== undefined && x.dmy === y?.dmy;
    }
    // A spreadsheet saves a long code in a delimited file as it shows it, with a few digits and an exponent.
    const shown = SHORTENED.exec(is.text)?.[1];
    if (shown && shown.length < 20) return Number(Number(a).toExponential(shown.length)) === Number(b);
    // Two long codes can differ in digits that a number does not hold.
    if (DIGITS.test(a) && DIGITS.test(b) && !is.type && !/[.e]/i.test(is.text))
      return BigInt(a) === BigInt(b);
    return a === b || Math.abs(Number(a) - Number(b)) <= 1e-9 + 1e-14 * Math.abs(Number(a));
  }

  /** Cells that are the same nearly always have the same key, by which rows that may match are found. */
  keyOf(cell: WorldCell, side: 'desk' | 'saved'): string {
    const value = this[side].plainValue(cell);
    const key =
      value === undefined
        ? foldText(cell.text)
        : Number.isNaN(Number(value))
          ? value
          : Number(value).toPrecision(10);
    return `${cell.column} ${key}`;
  }
}

export function sameFormula(a: string, b: string, form: (formula: string) => string = spellingOf): boolean {
  return a === b || form(a) === form(b);
}

/** A formula without what programs write in different ways. */
function spellingOf(formula: string): string {
  const pieces = tokenize(formula).map(({ type, value }) => {
    if (type === 'string') return value;
    return type === 'number' ? String(Number(value)) : value.toUpperCase().replace(/_XL[A-Z]+\.|[\s'$]/g, '');
  });
  return pieces.join('').replace(/(TRUE|FALSE)\(\)/g, '$1');
}

/** A formula without the numbers of the rows that it reads. */
export function shapeOf(formula: string): string {
  return spellingOf(formula).replace(/(?<=[A-Z])\d+/g, '');
}
