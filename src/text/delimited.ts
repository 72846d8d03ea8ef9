import type { Cell, Row, Table } from '../model/content.js';
import { packList } from '../model/packed.js';

/** A quoted cell may hold line breaks, but one this long is a quote that was never closed. */
const LONGEST_QUOTED_CELL = 100_000;

export interface Dialect {
  separator: string;
  quote: string;
}

export interface ScannedRow extends Row {
  /** How many fields the row has, empty ones included. */
  width: number;
}

/**
 * Splits text into rows whose cells are ranges of that text, which is why no CSV library is used.
 * A quote that does not close at the end of a cell is taken as an ordinary character.
 */
export function* scanRows(text: string, dialect: Dialect, from = 0): Generator<ScannedRow> {
  let at = from;
  for (let index = 0; at < text.length; index++) {
    const start = at;
    const cells: Cell[] = [];
    let width = 0;
    do {
      const { cell, next } = quotedCell(text, at, width, dialect) ?? bareCell(text, at, width, dialect);
      if (cell.end > cell.start) cells.push(cell);
      width += 1;
      at = next + 1;
    } while (text[at - 1] === dialect.separator);
    if (cells.length > 0) yield { start, end: at - 1, index, cells, width };
  }
}

/** It stops one row past `mostRows`, which is enough to tell that the table is too long. */
export function delimitedTable(text: string, dialect: Dialect, from: number, mostRows: number): Table {
  function* rows(): Iterable<Row> {
    let count = 0;
    for (const { start, end, index, cells } of scanRows(text, dialect, from)) {
      yield { start, end, index, cells };
      if (++count > mostRows) return;
    }
  }
  return { start: from, end: text.length, rows: packList(rows()) };
}

interface Scanned {
  cell: Cell;
  /** Where the separator or line end after the cell stands. */
  next: number;
}

function bareCell(text: string, from: number, column: number, { separator }: Dialect): Scanned {
  let next = from;
  while (next < text.length && text[next] !== separator && text[next] !== '\n') next += 1;
  return { cell: trimmed(text, from, next, column), next };
}

function quotedCell(text: string, from: number, column: number, dialect: Dialect): Scanned | undefined {
  const { separator, quote } = dialect;
  let open = from;
  while (text[open] === ' ') open += 1;
  // Exports write ="007" to keep a spreadsheet from dropping the zeros.
  if (text[open] === '=') open += 1;
  if (text[open] !== quote) return undefined;
  let hasStrayQuote = false;
  let hasLineBreak = false;
  for (let at = open + 1; at < Math.min(text.length, open + LONGEST_QUOTED_CELL); at++) {
    if (text[at] === '\n') hasLineBreak = true;
    if (hasLineBreak && hasStrayQuote) return undefined;
    if (text[at] !== quote) continue;
    if (text[at + 1] === quote) {
      at += 1;
      continue;
    }
    let next = at + 1;
    while (text[next] === ' ') next += 1;
    if (next >= text.length || text[next] === separator || text[next] === '\n') {
      const { start, end } = trimmed(text, open + 1, at, column);
      return { cell: quote === '"' ? { start, end, column, quoted: true } : { start, end, column }, next };
    }
    if (text[at - 1] === separator) return undefined;
    hasStrayQuote = true;
  }
  return undefined;
}

function trimmed(text: string, start: number, end: number, column: number): Cell {
  const isBare = (at: number): boolean => text.charCodeAt(at) > 32 && text.charCodeAt(at) < 127;
  if (start === end || (isBare(start) && isBare(end - 1))) return { start, end, column };
  const raw = text.slice(start, end);
  const first = end - raw.trimStart().length;
  return { start: first, end: first + raw.trim().length, column };
}
