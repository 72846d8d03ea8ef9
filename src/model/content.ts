import { UNESCAPE } from './cell-escapes.js';
import type { IsoDate } from './dates.js';

/** UTF-16 offsets into a content's `text`; `end` is exclusive. */
export interface TextRange {
  start: number;
  end: number;
}

/** In the page's own units, from its top left corner, after the page is turned upright. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Word extends TextRange {
  box: Box;
  /** From 0 to 1. Only on words that OCR read. */
  confidence?: number;
}

/** A page's text keeps its layout: a line per printed line, and two or more spaces between columns. */
export interface Page extends TextRange {
  width: number;
  height: number;
  source: 'text' | 'ocr';
  /** In the order of `text`. */
  words: Word[];
}

export interface Cell extends TextRange {
  /** From 0. Empty cells are left out. */
  column: number;
  /** Set where the file typed the cell. Its text is then a plain decimal, YYYY-MM-DD, TRUE or FALSE. */
  type?: 'number' | 'date' | 'boolean' | 'error';
  /** The range lies inside a delimited file's quotes, where `""` stands for `"`. */
  quoted?: true;
  /** The range holds escapes, as JSON or Markdown writes them with a backslash, or XML with an ampersand. */
  escapes?: 'json' | 'markdown' | 'xml';
  /** Without the leading `=`. */
  formula?: string;
  /** A workbook's number format, such as `#,##0.00`. */
  format?: string;
  /** How many columns a merged cell covers, if more than one. */
  columnSpan?: number;
}

export interface Row extends TextRange {
  /** From 0, as in the sheet or file. Empty rows are left out. */
  index: number;
  /** In the order of their columns. */
  cells: Cell[];
}

/**
 * A sheet, a delimited file, or a table inside a text document.
 *
 * In a table that was found in text, a cell may lie outside its row: a claim's claimant, or the date of the
 * meeting that agreed a payment. Where keys are the headings, the header row has an empty range and its cells
 * point at each key's first use.
 */
export interface Table extends TextRange {
  /** Where the sheet's name, or the heading right above the table, stands in `text`. */
  name?: TextRange;
  hidden?: true;
  /** Set on a table that was found in text, and not given by the file's format. */
  layout?: 'lines' | 'list' | 'markup' | 'records';
  /** Whether the first row is the header, where the layout shows it. */
  headed?: boolean;
  /** By column, Deskwork's own heading where the text has none and the layout shows what the column is. */
  labels?: Record<number, string>;
  /** The headings that stand over `name`, the outermost first. */
  context?: TextRange[];
  /** By column, a sheet's width in characters, where the workbook sets one. */
  widths?: Record<number, number>;
  /** A long table's are packed, and cannot be changed: see `packed.ts`. */
  rows: Row[];
}

export interface Mailbox {
  name?: TextRange;
  address?: TextRange;
}

/** A message's text is its From, To, Cc, Date and Subject lines, a blank line, and the body. */
export interface Mail {
  from?: Mailbox;
  to: Mailbox[];
  cc: Mailbox[];
  subject?: TextRange;
  /** The sender's own calendar day. */
  date?: IsoDate;
  body: TextRange;
  /** The parts of the body that quote or forward earlier messages. */
  quoted: TextRange[];
}

/**
 * What every format becomes. All words live in `text` and the structure only points into it, so that
 * replacing a name once replaces it in every page, cell and header. A cell's `formula` and `format` are the exceptions.
 */
export interface Content {
  text: string;
  pages?: Page[];
  tables?: Table[];
  mail?: Mail;
}

export function textAt(content: Pick<Content, 'text'>, range: TextRange): string {
  return content.text.slice(range.start, range.end);
}

export function cellText(content: Pick<Content, 'text'>, cell: Cell): string {
  const text = textAt(content, cell);
  if (cell.escapes) return UNESCAPE[cell.escapes](text);
  return cell.quoted ? text.replaceAll('""', '"') : text;
}

export function overlaps(a: TextRange, b: TextRange): boolean {
  return a.start < b.end && b.start < a.end;
}
