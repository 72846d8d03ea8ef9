import { type Cell, type Content, type Table, type TextRange, textAt } from '../../model/content.js';
import { parseAmount, type WrittenAmount } from '../values/amounts.js';
import { parseDate, type WrittenDate } from '../values/dates.js';

interface Parsed {
  /** A run of digits that could be a date is a `number` here, and has both readings. */
  shape: 'text' | 'number' | 'date';
  amount?: WrittenAmount;
  date?: WrittenDate;
}

/** A cell that holds something, without the space around it. */
export interface GridCell extends TextRange, Parsed {
  text: string;
  typed: boolean;
  span: number;
}

export interface GridRow extends TextRange {
  index: number;
  cells: Map<number, GridCell>;
}

const TEXT: Parsed = { shape: 'text' };
const PLAIN_DECIMAL = /^-?\d+(?:\.\d+)?$/;
/** What people and reports put where there is no value. */
const PLACEHOLDER = /^(?:[£$€]?\s*[-–—]+\s*[£$€]?|n\/a|null)$/i;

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

function parseWritten(written: string): Parsed {
  if (written.length > 60 || !/[\d０-９]/.test(written)) return TEXT;
  const text = withoutExponent(/[０-９]/.test(written) ? written.normalize('NFKC') : written);
  const amount = parseAmount(text);
  if (amount) return { shape: 'number', amount, date: /^\d+$/.test(text) ? parseDate(text) : undefined };
  const date = parseDate(text);
  return date ? { shape: 'date', date } : TEXT;
}

function toGridCell(content: Content, cell: Cell, seen: Map<string, Parsed>): GridCell | undefined {
  const raw = textAt(content, cell);
  // Exports wrap codes as ="0012" to keep a spreadsheet from dropping the zeros.
  const inner = /^="+([^"]*)"+$/.exec(raw)?.[1] ?? raw;
  const trimmed = inner.trim();
  if (!trimmed || PLACEHOLDER.test(trimmed)) return undefined;
  const start = cell.start + raw.indexOf(trimmed);
  const text = cell.quoted ? trimmed.replaceAll('""', '"') : trimmed;
  let parsed = cell.type === 'number' && PLAIN_DECIMAL.test(text) ? parseTyped(text) : seen.get(text);
  if (!parsed) {
    parsed = parseWritten(text);
    seen.set(text, parsed);
  }
  const { shape, amount, date } = parsed;
  const typed = cell.type !== undefined;
  return { start, end: start + trimmed.length, text, typed, span: cell.columnSpan ?? 1, shape, amount, date };
}

/** One for each of the table's rows, also for those that hold only spaces. */
export function toGrid(content: Content, table: Table): GridRow[] {
  const seen = new Map<string, Parsed>();
  return table.rows.map(({ start, end, index, cells }) => {
    const row: GridRow = { start, end, index, cells: new Map() };
    for (const cell of cells) {
      const filled = toGridCell(content, cell, seen);
      if (filled) row.cells.set(cell.column, filled);
    }
    return row;
  });
}

export function cellsOf(row: GridRow): GridCell[] {
  return [...row.cells.values()];
}

/** The share of the items that pass, and 0 where there are none. */
export function share<T>(items: readonly T[], test: (item: T, position: number) => unknown): number {
  return items.length === 0 ? 0 : items.filter(test).length / items.length;
}
