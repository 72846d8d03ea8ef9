import { type Content, cellText, type Row, type Table, type TextRange, textAt } from '../../model/content.js';
import { earliest, type IsoDate, latest } from '../../model/dates.js';
import type { DeliveredDocument } from '../../model/delivered.js';
import { BOOK_KINDS, type DocumentKind, type RowReading, type TableReading } from '../../model/extraction.js';
import { foldText } from '../../model/folding.js';
import { derivedId } from '../../model/ids.js';
import type { BusinessRecord } from '../../model/records.js';
import {
  columnLetters,
  rowText,
  type Segment,
  type SegmentLayout,
  type WorldCell,
  type WorldColumn,
  type WorldTable,
} from '../../model/world.js';
import { layOut } from './page-layout.js';

/** A segment with the stretch of the document's text that it was cut from. */
export interface PlacedSegment extends TextRange {
  segment: Segment & SegmentLayout;
}

type Piece = TextRange & Omit<Segment, 'id' | 'document'> & SegmentLayout;

const CUT_BY_ROW: ReadonlySet<DocumentKind> = new Set([...BOOK_KINDS, 'table']);

/**
 * Cuts a document into what became known on one day. A book grows row by row; whatever in it has no date of
 * its own (a title, a total, a closing balance) may tell of any line, so it is known only with the last.
 * An attachment is known no earlier than its message `arrived`.
 */
export function cutSegments(
  document: DeliveredDocument,
  arrived: IsoDate | undefined,
): { tables: WorldTable[]; segments: PlacedSegment[] } {
  const { content, extraction } = document;
  const tables = CUT_BY_ROW.has(extraction.kind) && !content.pages ? (content.tables ?? []) : [];
  const readingOf = (table: number): TableReading | undefined =>
    extraction.tables.find((read) => read.table === table);
  const rowDates = extraction.tables.flatMap(({ rows }) => rows.map((row) => row.date));
  const finished = latest([extraction.date, tables.length > 0 ? latest(rowDates) : undefined]);

  const pieces = tables.length
    ? tables.flatMap((table, position) => rowPieces(content, table, position, readingOf(position), finished))
    : (content.pages?.map((page) => ({
        ...textPiece(content, page, finished),
        page: layOut(content.text, page),
      })) ?? entryPieces(content, extraction.records));
  const segments = withGaps(content, pieces, finished).map(({ start, end, ...piece }, position) => {
    const knownAt = latest([piece.knownAt, arrived]);
    const id = derivedId(piece.line ? 'row' : 'seg', document.id, position);
    const mail = start === 0 ? mailWithin(content, end) : undefined;
    return { start, end, segment: { ...piece, id, document: document.id, knownAt, ...(mail && { mail }) } };
  });
  return {
    tables: tables.map((table, position) => describe(content, table, position, readingOf(position))),
    segments,
  };
}

function textPiece(content: Content, { start, end }: TextRange, knownAt: IsoDate | undefined): Piece {
  return { start, end, text: textAt(content, { start, end }), knownAt, line: false };
}

/** A message's headers, if they all lie before `end`. */
function mailWithin({ mail }: Content, end: number): SegmentLayout['mail'] {
  if (!mail || mail.body.start > end) return undefined;
  const { from, to, cc, subject, body } = mail;
  return { from, to, cc, subject, body };
}

function entryPieces(content: Content, records: readonly BusinessRecord[]): Piece[] {
  return records.flatMap((record) => {
    if (record.type !== 'bank_line' && record.type !== 'posting') return [];
    const piece = textPiece(content, record.at, record.date.value);
    return { ...piece, text: piece.text.trimEnd(), line: true };
  });
}

function rowPieces(
  content: Content,
  table: Table,
  position: number,
  reading: TableReading | undefined,
  finished: IsoDate | undefined,
): Piece[] {
  const readings = new Map(reading?.rows.map((row) => [row.index, row]));
  const begun = earliest(reading?.rows.map((row) => row.date) ?? []) ?? finished;
  const late = new Set(reading?.columns.filter((column) => column.filledLater).map(({ column }) => column));
  const rows = table.rows.map((row): Piece => {
    const read = readings.get(row.index);
    const data = (read?.role ?? 'data') === 'data';
    const cells = cellsOf(content, row, read).map((cell) =>
      data && late.has(cell.column) ? { ...cell, filledOn: read?.filledOn ?? finished } : cell,
    );
    const knownAt = read?.role === 'header' ? begun : ((data ? read?.date : undefined) ?? finished);
    const placed = { table: position, index: row.index, data, cells };
    return { start: row.start, end: row.end, text: rowText(cells), knownAt, line: data, row: placed };
  });
  return table.name ? [textPiece(content, table.name, begun), ...rows] : rows;
}

function cellsOf(content: Content, row: Row, reading: RowReading | undefined): WorldCell[] {
  return row.cells.map((cell) => ({
    column: cell.column,
    text: cellText(content, cell).replace(/[\t\n]+/g, ' '),
    value: reading?.values?.[cell.column],
    formula: cell.formula,
    type: cell.type,
  }));
}

/** In text order, with the text between the pieces. A piece that overlaps an earlier one is part of it. */
function withGaps(content: Content, pieces: Piece[], knownAt: IsoDate | undefined): Piece[] {
  const all: Piece[] = [];
  let reached = 0;
  const addGap = (end: number): void => {
    const gap = textPiece(content, { start: reached, end }, knownAt);
    if (/[\p{L}\p{N}]/u.test(gap.text)) all.push({ ...gap, text: gap.text.replace(/^\n+/, '').trimEnd() });
  };
  for (const piece of pieces.toSorted((a, b) => a.start - b.start)) {
    if (piece.start < reached) continue;
    addGap(piece.start);
    if (piece.text.trim()) all.push(piece);
    reached = piece.end;
  }
  addGap(content.text.length);
  return all;
}

function describe(
  content: Content,
  table: Table,
  position: number,
  reading: TableReading | undefined,
): WorldTable {
  const headerRows = new Set(reading?.rows.filter((row) => row.role === 'header').map((row) => row.index));
  const headerCells = table.rows.filter((row) => headerRows.has(row.index)).flatMap((row) => row.cells);
  const used = new Set(table.rows.flatMap((row) => row.cells.map((cell) => cell.column)));
  const taken = new Set<string>();
  const columns = [...used]
    .sort((a, b) => a - b)
    .map((column): WorldColumn => {
      const labels = headerCells
        .filter((cell) => cell.column <= column && column < cell.column + (cell.columnSpan ?? 1))
        .map((cell) => cellText(content, cell).replace(/\s+/g, ' ').trim());
      const label = [...new Set(labels)].join(' ').slice(0, 100) || columnLetters(column);
      const name = taken.has(foldText(label)) ? `${label} (${columnLetters(column)})` : label;
      taken.add(foldText(name));
      return { column, name, type: reading?.columns.find((read) => read.column === column)?.type ?? 'text' };
    });
  return { name: table.name ? textAt(content, table.name) : `Table ${position + 1}`, columns };
}
