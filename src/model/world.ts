import type { Mail, TextRange } from './content.js';
import type { IsoDate } from './dates.js';

export interface WorldCell {
  column: number;
  text: string;
  /** The plain decimal or YYYY-MM-DD, in a number or date column. */
  value?: string;
  formula?: string;
  /** A workbook's number format. */
  format?: string;
  /** Set where the file typed the cell, as in `Cell`. */
  type?: 'number' | 'date' | 'boolean' | 'error';
  /** Set on a cell that was filled in after its row was written. */
  filledOn?: IsoDate;
}

export interface WorldRow {
  table: number;
  /** From 0, as in the sheet. */
  index: number;
  /** False for titles, headers, totals and notes. */
  data: boolean;
  cells: WorldCell[];
}

/** The unit that becomes known on one day: a row, a book's entry, a page, a message. */
export interface Segment {
  id: string;
  document: string;
  text: string;
  knownAt?: IsoDate;
  /** A row or an entry, which the tools name by its id. */
  line: boolean;
  row?: WorldRow;
}

export interface WorldColumn {
  column: number;
  /** Unique within its table. */
  name: string;
  type: 'text' | 'number' | 'date';
}

export interface WorldTable {
  name: string;
  columns: WorldColumn[];
  /** By column, a sheet's width in characters. */
  widths?: Record<number, number>;
}

export interface WorldFile {
  id: string;
  path: string;
  format: string;
  tables: WorldTable[];
}

/** Words that stand together on a line. Lengths are points from the top left, and `y` is the baseline. */
export interface Phrase extends TextRange {
  x: number;
  y: number;
  width: number;
  size: number;
}

export interface PageLayout {
  width: number;
  height: number;
  phrases: Phrase[];
  /** The page's number, where it is cut into several segments for the rows on it. */
  partOf?: number;
}

export type MailLayout = Omit<Mail, 'date' | 'quoted'>;

/** It holds no words: its ranges point into one segment's text, so it can show nothing that the segment does not. */
export interface SegmentLayout {
  page?: PageLayout;
  mail?: MailLayout;
}

export interface WorldDocument extends WorldFile {
  segments: Iterable<Segment & SegmentLayout>;
}

/** A row's text is always made from its cells, so one with hidden cells looks like any other. */
export function rowText(cells: readonly WorldCell[]): string {
  const texts = new Array<string>((cells.at(-1)?.column ?? -1) + 1).fill('');
  for (const cell of cells) texts[cell.column] = cell.text;
  return texts.join('\t');
}

/** A spreadsheet's name for a column: A, B, … Z, AA. */
export function columnLetters(column: number): string {
  const letter = String.fromCharCode(65 + (column % 26));
  return column < 26 ? letter : columnLetters(Math.floor(column / 26) - 1) + letter;
}

export function rowsIn(segments: readonly Segment[]): WorldRow[] {
  return segments.map(({ row }) => row).filter((row) => row !== undefined);
}
