import { obtained, remembering } from '../../model/collections.js';
import {
  type Cell,
  type Content,
  cellText,
  type Table,
  type TextRange,
  textAt,
} from '../../model/content.js';
import { looksLikeMoney, parseAmount, type WrittenAmount } from '../../text/amounts.js';
import { parseDate, type WrittenDate } from '../../text/dates.js';

interface Parsed {
  /** A run of digits that could be a date is a `number` here, and has both readings. */
  shape: 'text' | 'number' | 'date';
  amount?: WrittenAmount;
  date?: WrittenDate;
}

/** What a cell holds. Cells that are written alike share one. */
interface Held extends Parsed {
  text: string;
  typed: boolean;
  span: number;
  /** Where the value stands in the cell's own text. */
  offset: number;
  length: number;
}

/** A cell that holds something, without the space around it. A long table has millions, so each is kept small. */
export class GridCell implements TextRange {
  constructor(
    readonly start: number,
    readonly column: number,
    private held: Held,
  ) {}

  get end(): number {
    return this.start + this.held.length;
  }
  get text(): string {
    return this.held.text;
  }
  get typed(): boolean {
    return this.held.typed;
  }
  get span(): number {
    return this.held.span;
  }
  get shape(): Parsed['shape'] {
    return this.held.shape;
  }
  get amount(): WrittenAmount | undefined {
    return this.held.amount;
  }
  get date(): WrittenDate | undefined {
    return this.held.date;
  }

  /** Gives this one cell the reading that its column or its neighbours show. */
  readAs(parsed: Partial<Parsed>): void {
    this.held = { ...this.held, ...parsed };
  }
}

export interface GridRow extends TextRange {
  index: number;
  cells: RowCells;
}

/** A row's cells by their columns. A `Map` for each row would take five times the memory. */
export class RowCells {
  /** `list` is in the order of the columns. */
  constructor(readonly list: readonly GridCell[]) {}

  get size(): number {
    return this.list.length;
  }

  get(column: number): GridCell | undefined {
    // Empty cells are left out, so a cell stands no further on than its column.
    let [low, high] = [0, Math.min(column, this.list.length - 1)];
    for (let middle = high; low <= high; middle = (low + high) >> 1) {
      const cell = this.list[middle] as GridCell;
      if (cell.column === column) return cell;
      if (cell.column < column) low = middle + 1;
      else high = middle - 1;
    }
    return undefined;
  }

  has(column: number): boolean {
    return this.get(column) !== undefined;
  }
}

const TEXT: Parsed = { shape: 'text' };
const PLAIN_DECIMAL = /^-?\d+(?:\.\d+)?$/;
/** What people and reports put where there is no value. */
const PLACEHOLDER = /^(?:[£$€]?\s*[-–—]+\s*[£$€]?|n\/a|null)$|^NA$/i;

const EMPHASIS = /^(\*\*|__)([^*_]+)\1$/;
const FOOTNOTE = / ?(?:(?:\\?\*){1,3}|[†‡¹²³⁴⁵⁶⁷⁸⁹]{1,2}|\[\^?\w{1,2}\])$/;
/** A worked sum starts with a figure and has an operator. Otherwise "Rent = 500" would be an amount. */
const SUM = /^[^\p{L}=]*(?:[A-Z]{3} ?)?\d[^=]*[-+*/x×@][^=]*= *([^=]+)$/u;

/** A footnote, a sum or a remark has one of these. */
const SAYS_MORE = /[*†‡¹²³⁴⁵⁶⁷⁸⁹\]=)]/;

function parseTyped(text: string): Parsed {
  const digits = text.replace('-', '');
  const amount = { start: 0, end: text.length, digits, negative: digits !== text };
  const readings = { '.': digits, ',': digits };
  return {
    shape: 'number',
    amount: { ...amount, readings },
    date: /^\d{8}$/.test(text) ? parseDate(text) : undefined,
  };
}

/** `1.2050E+02` is 120.50. Where the digits stop short of the cents, a spreadsheet has dropped some. */
function withoutExponent(text: string): string {
  const [, sign, whole, fraction = '', exponent] = /^(-?)(\d)[.,](\d+)E([+-]\d\d?)$/i.exec(text) ?? [];
  const places = fraction.length - Number(exponent);
  if (!whole || places < 2) return text;
  const digits = `${whole}${fraction}`.padStart(places + 1, '0');
  return `${sign}${digits.slice(0, -places)}.${digits.slice(-places)}${places === 3 ? '0' : ''}`;
}

const SPAN_START =
  /^(?:\d\d?(?:st|nd|rd|th|\.)?(?: ?\p{L}{3,9}\.?)?) *(?:[-–—]|to|bis|au) *(?=\d\d?\D{1,12}\d{4}$)/u;

/** A span of days, as in `29 Nov – 2 Dec 2016`, is over on its last. */
function lastDayOf(text: string): WrittenDate | undefined {
  const start = SPAN_START.exec(text)?.[0];
  return start ? parseDate(text.slice(start.length)) : undefined;
}

function parseWritten(written: string): Parsed {
  if (written.length > 60 || !/[\d０-９]/.test(written)) return TEXT;
  const text = withoutExponent(/[０-９]/.test(written) ? written.normalize('NFKC') : written);
  const amount = parseAmount(text);
  if (amount) return { shape: 'number', amount, date: /^\d+$/.test(text) ? parseDate(text) : undefined };
  const date = parseDate(text) ?? lastDayOf(text);
  return date ? { shape: 'date', date } : TEXT;
}

/** The value in a cell that says more: the result of a sum, or what stands before a footnote mark or a remark. */
function valueWithin(text: string): string | undefined {
  if (text.length > 80 || !SAYS_MORE.test(text) || !/\d/.test(text)) return undefined;
  const unmarked = text.replace(FOOTNOTE, '');
  const result = SUM.exec(unmarked)?.[1];
  const remarked = /^([^(]+\S) +\(\p{L}[^()]*\)$/u.exec(unmarked)?.[1];
  const amount = parseAmount(result ?? remarked ?? '');
  if (amount && (result || looksLikeMoney(amount))) return result ?? remarked;
  if (unmarked === text) return undefined;
  return parseWritten(unmarked).shape !== 'text' || /^\d\d?[-/. ]\S{1,9}$/.test(unmarked)
    ? unmarked
    : undefined;
}

function heldIn(raw: string, { type, quoted, escapes, columnSpan: span = 1 }: Cell): Held | undefined {
  // Exports wrap codes as ="0012" to keep a spreadsheet from dropping the zeros.
  const inner = (/^="+([^"]*)"+$/.exec(raw)?.[1] ?? raw).trim();
  const plain = EMPHASIS.exec(inner)?.[2] ?? inner;
  if (!plain || PLACEHOLDER.test(plain)) return undefined;
  const value = type ? undefined : valueWithin(plain);
  const start = raw.indexOf(plain) + (value && plain.includes('=') ? plain.lastIndexOf(value) : 0);
  const end = start + (value ?? plain).length;
  const text = cellText({ text: raw }, { start, end, column: 0, quoted, escapes });
  const { shape, amount, date } =
    type === 'number' && PLAIN_DECIMAL.test(text) ? parseTyped(text) : parseWritten(text);
  return { text, typed: type !== undefined, span, offset: start, length: end - start, shape, amount, date };
}

/** Reads each distinct text once for each way in which a cell can be written. */
function cellReader(content: Content): (cell: Cell) => GridCell | undefined {
  const readers = new Map<string, (raw: string) => Held | undefined>();
  return (cell) => {
    const { start, column, type = '', quoted, escapes, columnSpan = '' } = cell;
    const way = type + (escapes ?? (quoted ? 'quoted' : '')) + columnSpan;
    const read = obtained(readers, way, () => remembering((raw) => heldIn(raw, cell)));
    const held = read(textAt(content, cell));
    return held && new GridCell(start + held.offset, column, held);
  };
}

/** One for each of the table's rows, also for those that hold only spaces. */
export function toGrid(content: Content, table: Table): GridRow[] {
  const read = cellReader(content);
  return Array.from(table.rows, ({ start, end, index, cells }) => {
    // `filter` leaves room for more, which `slice` does not.
    const list = cells
      .map(read)
      .filter((cell) => cell !== undefined)
      .slice();
    return { start, end, index, cells: new RowCells(list) };
  });
}

export function cellsOf(row: GridRow): readonly GridCell[] {
  return row.cells.list;
}

/** The share of the items that pass, and 0 where there are none. */
export function share<T>(items: readonly T[], test: (item: T, position: number) => unknown): number {
  let passed = 0;
  for (let position = 0; position < items.length; position++)
    if (test(items[position] as T, position)) passed++;
  return items.length === 0 ? 0 : passed / items.length;
}
