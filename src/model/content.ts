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
  /** Without the leading `=`. */
  formula?: string;
  /** How many columns a merged cell covers, if more than one. */
  columnSpan?: number;
}

export interface Row extends TextRange {
  /** From 0, as in the sheet or file. Empty rows are left out. */
  index: number;
  cells: Cell[];
}

/** A sheet, a delimited file, or a table inside a text document. */
export interface Table extends TextRange {
  /** Where the sheet's name stands in `text`. */
  name?: TextRange;
  hidden?: true;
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
 * replacing a name once replaces it in every page, cell and header. `Cell.formula` is the one exception.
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
  return cell.quoted ? text.replaceAll('""', '"') : text;
}

export function overlaps(a: TextRange, b: TextRange): boolean {
  return a.start < b.end && b.start < a.end;
}
