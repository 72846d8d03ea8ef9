import { DOMAINS } from '../../domains/index.js';
import { compareText } from '../../model/collections.js';
import { type Content, cellText, type Row, type Table, type TextRange, textAt } from '../../model/content.js';
import { earliest, type IsoDate, latest } from '../../model/dates.js';
import type { DeliveredDocument } from '../../model/delivered.js';
import type { RowReading, TableReading } from '../../model/extraction.js';
import { derivedId } from '../../model/ids.js';
import { unpacked } from '../../model/packed.js';
import { RangeIndex } from '../../model/ranges.js';
import { type BusinessRecord, isMisdated } from '../../model/records.js';
import {
  rowText,
  type Segment,
  type SegmentLayout,
  type WorldCell,
  type WorldTable,
} from '../../model/world.js';
import { gapReader } from './gaps.js';
import { layOut } from './page-layout.js';
import { onPages } from './page-parts.js';
import { cellsOf, describeTables } from './tables.js';

export type Piece = TextRange & Omit<Segment, 'id' | 'document'> & SegmentLayout;

/** A row of a table. Its cells and text are made only when they are wanted, so that a long table's are never all held. */
interface RowPiece extends TextRange, Pick<Piece, 'knownAt' | 'line'> {
  position: number;
  isBlank: boolean;
  pieceAt(position: number): Piece;
}

type Outline = Piece | RowPiece;

const isRow = (outline: Outline): outline is RowPiece => 'pieceAt' in outline;
const pieceOf = (outline: Outline): Piece => (isRow(outline) ? outline.pieceAt(outline.position) : outline);

/** A segment with the stretch of the document's text that it was cut from. */
export class PlacedSegment implements TextRange {
  readonly start: number;
  readonly end: number;
  readonly line: boolean;
  #id?: string;

  constructor(
    private readonly document: DeliveredDocument,
    private readonly outline: Outline,
    readonly position: number,
    readonly knownAt: IsoDate | undefined,
  ) {
    this.start = outline.start;
    this.end = outline.end;
    this.line = outline.line;
  }

  get id(): string {
    this.#id ??= derivedId(this.line ? 'row' : 'seg', this.document.id, this.position);
    return this.#id;
  }

  /** It is made anew each time. */
  get segment(): Segment & SegmentLayout {
    const { id, knownAt, line, document } = this;
    const { text, row, page } = pieceOf(this.outline);
    const segment: Segment & SegmentLayout = { id, document: document.id, text, knownAt, line };
    const mail = this.start === 0 ? mailWithin(document.content, this.end) : undefined;
    if (row) segment.row = row;
    if (page) segment.page = page;
    if (mail) segment.mail = mail;
    return segment;
  }
}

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
  // Readings are small, and are looked up by row.
  const readings = unpacked(extraction.tables);
  const tables = DOMAINS.kinds[extraction.kind]?.tabular ? (content.tables ?? []) : [];
  const readingOf = (table: number): TableReading | undefined =>
    readings.find((read) => read.table === table);
  const rowDates = readings.map(({ rows }) => latest(rows.map((row) => row.date)));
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
  const outlines = content.pages && tables.length > 0 ? onPages(content, whole.map(pieceOf)) : whole;
  const segments = outlines.map((outline, position) => {
    const isStray = outline.line && strays.overlaps(outline);
    return new PlacedSegment(
      document,
      outline,
      position,
      latest([isStray ? undefined : outline.knownAt, arrived]),
    );
  });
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
): Outline[] {
  const readings = new Map(reading?.rows.map((row) => [row.index, row]));
  const begun = earliest(reading?.rows.map((row) => row.date) ?? []) ?? finished;
  const late = new Set(reading?.columns.filter((column) => column.filledLater).map(({ column }) => column));
  const names = described?.columns.map(({ column, name }) => ({ column, text: name })) ?? [];
  const isKeys = (row: Row, read?: RowReading): boolean =>
    table.layout !== undefined && read?.role === 'header' && row.start === row.end;
  const isData = (read?: RowReading): boolean => (read?.role ?? 'data') === 'data';
  const knownAt = (read?: RowReading): IsoDate | undefined =>
    read?.role === 'header' ? begun : ((isData(read) ? read?.date : undefined) ?? finished);
  const pieceAt = (at: number): Piece => {
    const row = table.rows[at] as Row;
    const read = readings.get(row.index);
    const data = isData(read);
    const cells: WorldCell[] = isKeys(row, read) ? names : cellsOf(content, row, read);
    for (const cell of data ? cells : [])
      if (late.has(cell.column)) cell.filledOn = read?.filledOn ?? finished;
    const placed = { table: position, index: row.index, data, cells };
    return {
      start: row.start,
      end: row.end,
      text: rowText(cells),
      knownAt: knownAt(read),
      line: data,
      row: placed,
    };
  };
  const rows = Array.from(table.rows, (row, at): RowPiece => {
    const read = readings.get(row.index);
    const isBlank = isKeys(row, read)
      ? !rowText(names).trim()
      : !row.cells.some((cell) => cellText(content, cell).trim());
    const { start, end } = row;
    return { start, end, knownAt: knownAt(read), line: isData(read), position: at, isBlank, pieceAt };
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
  pieces: Outline[],
  knownAt: IsoDate | undefined,
): Outline[] {
  const all: Outline[] = [];
  const textOf = gapReader(content, tables);
  let reached = 0;
  const addGap = (end: number): void => {
    const text = textOf({ start: reached, end });
    if (text) all.push({ start: reached, end, text, knownAt, line: false });
  };
  // A heading over several tables is known with the earliest of them.
  const byDay = (a: Outline, b: Outline): number =>
    a.end === b.end && !isRow(a) && !isRow(b) ? compareText(a.knownAt ?? '~', b.knownAt ?? '~') : 0;
  for (const piece of pieces.toSorted((a, b) => a.start - b.start || byDay(a, b))) {
    if (piece.start < reached) continue;
    addGap(piece.start);
    if (isRow(piece) ? !piece.isBlank : piece.text.trim()) all.push(piece);
    reached = piece.end;
  }
  addGap(content.text.length);
  return all;
}
