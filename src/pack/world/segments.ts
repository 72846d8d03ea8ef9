import { DOMAINS } from '../../domains/index.js';
import { compareText } from '../../model/collections.js';
import { type Content, type Table, type TextRange, textAt } from '../../model/content.js';
import { earliest, type IsoDate, latest } from '../../model/dates.js';
import type { DeliveredDocument } from '../../model/delivered.js';
import type { TableReading } from '../../model/extraction.js';
import { derivedId } from '../../model/ids.js';
import { RangeIndex } from '../../model/ranges.js';
import { type BusinessRecord, isMisdated } from '../../model/records.js';
import { rowText, type Segment, type SegmentLayout, type WorldTable } from '../../model/world.js';
import { gapReader } from './gaps.js';
import { layOut } from './page-layout.js';
import { onPages } from './page-parts.js';
import { cellsOf, describeTables } from './tables.js';

/** A segment with the stretch of the document's text that it was cut from. */
export interface PlacedSegment extends TextRange {
  segment: Segment & SegmentLayout;
}

export type Piece = TextRange & Omit<Segment, 'id' | 'document'> & SegmentLayout;

/**
 * Cuts a document into what became known on one day. A book grows row by row; whatever in it has no date of
 * its own (a title, a total, a closing balance) may tell of any line, so it is known only with the last,
 * and no earlier than the end of the period that the document is named for. An attachment is known no earlier than its message `arrived`.
 */
export function cutSegments(
  document: DeliveredDocument,
  arrived: IsoDate | undefined,
): { tables: WorldTable[]; segments: PlacedSegment[] } {
  const { content, extraction } = document;
  const tables = DOMAINS.kinds[extraction.kind]?.tabular ? (content.tables ?? []) : [];
  const readingOf = (table: number): TableReading | undefined =>
    extraction.tables.find((read) => read.table === table);
  const rowDates = extraction.tables.flatMap(({ rows }) => rows.map((row) => row.date));
  const { date, notBefore } = extraction;
  const finished = tables.length > 0 ? latest([date, notBefore, latest(rowDates)]) : (date ?? notBefore);

  const described = describeTables(content, tables, readingOf);

  const pieces = tables.length
    ? tables.flatMap((table, position) =>
        tablePieces(content, table, position, described[position], readingOf(position), finished),
      )
    : (content.pages?.map((page) => ({
        ...textPiece(content, page, finished),
        page: layOut(content.text, page),
      })) ?? entryPieces(content, extraction.records));
  const whole = withGaps(content, tables, pieces, finished);
  // The true day of a row with a stray date is unknown, and may be later than the book's last.
  const strays = new RangeIndex(extraction.records.filter(isMisdated).flatMap(({ at }) => at ?? []));
  const segments = (content.pages && tables.length > 0 ? onPages(content, whole) : whole).map(
    ({ start, end, ...piece }, position) => {
      const isStray = piece.line && strays.overlaps({ start, end });
      const knownAt = latest([isStray ? undefined : piece.knownAt, arrived]);
      const id = derivedId(piece.line ? 'row' : 'seg', document.id, position);
      const mail = start === 0 ? mailWithin(content, end) : undefined;
      return { start, end, segment: { ...piece, id, document: document.id, knownAt, ...(mail && { mail }) } };
    },
  );
  return { tables: described, segments };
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
    const type = DOMAINS.records[record.type];
    if (!record.at || !(type?.row || type?.part)) return [];
    const piece = textPiece(content, record.at, (record.edited ?? record.date)?.value);
    return { ...piece, text: piece.text.trimEnd(), line: true };
  });
}

function tablePieces(
  content: Content,
  table: Table,
  position: number,
  described: WorldTable | undefined,
  reading: TableReading | undefined,
  finished: IsoDate | undefined,
): Piece[] {
  const readings = new Map(reading?.rows.map((row) => [row.index, row]));
  const begun = earliest(reading?.rows.map((row) => row.date) ?? []) ?? finished;
  const late = new Set(reading?.columns.filter((column) => column.filledLater).map(({ column }) => column));
  const names = described?.columns.map(({ column, name }) => ({ column, text: name })) ?? [];
  const rows = table.rows.map((row): Piece => {
    const read = readings.get(row.index);
    const data = (read?.role ?? 'data') === 'data';
    const isKeys = table.layout && read?.role === 'header' && row.start === row.end;
    const cells = isKeys
      ? names
      : cellsOf(content, row, read).map((cell) =>
          data && late.has(cell.column) ? { ...cell, filledOn: read?.filledOn ?? finished } : cell,
        );
    const knownAt = read?.role === 'header' ? begun : ((data ? read?.date : undefined) ?? finished);
    const placed = { table: position, index: row.index, data, cells };
    return { start: row.start, end: row.end, text: rowText(cells), knownAt, line: data, row: placed };
  });
  const headings = [...(table.context ?? []), ...(table.name ? [table.name] : [])].map((range) =>
    textPiece(content, range, begun),
  );
  // A row shows only its cells, so the words that said what they are, such as `Cheque no`, head the columns.
  const unheaded = table.labels && !reading?.rows.some(({ role }) => role === 'header');
  const header = { start: table.start, end: table.start, text: rowText(names), knownAt: begun, line: false };
  return [...headings, ...(unheaded ? [header] : []), ...rows];
}

/** In text order, with the text between the pieces. A piece that overlaps an earlier one is part of it. */
function withGaps(
  content: Content,
  tables: readonly Table[],
  pieces: Piece[],
  knownAt: IsoDate | undefined,
): Piece[] {
  const all: Piece[] = [];
  const textOf = gapReader(content, tables);
  let reached = 0;
  const addGap = (end: number): void => {
    const text = textOf({ start: reached, end });
    if (text) all.push({ start: reached, end, text, knownAt, line: false });
  };
  // A heading over several tables is known with the earliest of them.
  const byDay = (a: Piece, b: Piece): number =>
    a.end === b.end && !a.row && !b.row ? compareText(a.knownAt ?? '~', b.knownAt ?? '~') : 0;
  for (const piece of pieces.toSorted((a, b) => a.start - b.start || byDay(a, b))) {
    if (piece.start < reached) continue;
    addGap(piece.start);
    if (piece.text.trim()) all.push(piece);
    reached = piece.end;
  }
  addGap(content.text.length);
  return all;
}
