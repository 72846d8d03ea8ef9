import type { ColumnRoles, DocumentKinds } from './catalogue.js';
import type { IsoDate } from './dates.js';
import { derivedId } from './ids.js';
import type { BusinessRecord } from './records.js';

export type DocumentKind = keyof DocumentKinds;
export type ColumnRole = keyof ColumnRoles;

export interface ColumnReading {
  column: number;
  role: ColumnRole;
  /** `number` is for quantities and amounts. A code made of digits is `text`. */
  type: 'text' | 'number' | 'date';
  /** People fill it in after the row is first written: a paid date, a status, a clearing code. */
  filledLater?: true;
}

export interface RowReading {
  /** The `index` of the row that it describes. */
  index: number;
  role: 'title' | 'header' | 'data' | 'total' | 'note';
  /** When the row was written. */
  date?: IsoDate;
  /** When its `filledLater` cells were, if the row says so. */
  filledOn?: IsoDate;
  /** By column, the plain decimal or YYYY-MM-DD of each `number` and `date` cell that could be read. */
  values?: Record<number, string>;
}

/** What a table's rows and columns mean. It holds no words: column names are the header rows' cells. */
export interface TableReading {
  /** Its position in the content's `tables`. */
  table: number;
  columns: ColumnReading[];
  rows: RowReading[];
  /** Its dates lack their year or month. A title has `completed` them, or they are still `open`. */
  shortDates?: 'completed' | 'open';
  /** Nothing in the table proves its amounts, signs or date order, and another book might. */
  unproven?: true;
  /** Its lines all stand in a fuller table of the document, so it gives no records. */
  extract?: true;
}

export interface Extraction {
  kind: DocumentKind;
  /** When the document as a whole existed: an invoice's date, or the last line of a book. */
  date?: IsoDate;
  /** What has no date of its own in it was known no earlier, to judge by the period that its path or title names. */
  notBefore?: IsoDate;
  records: BusinessRecord[];
  tables: TableReading[];
  /** For the operator: what could not be settled, or did not tie. May quote the document. */
  warnings: string[];
  /** The order of day and month that a paper's own dates prove. It helps with its seller's other papers. */
  dateOrder?: 'dmy' | 'mdy' | 'ymd';
  /** The order that its language and country suggested, where its dates prove none. */
  assumedDateOrder?: 'dmy' | 'mdy' | 'ymd';
}

/** Records are named by their place in `Extraction.records`, which the anonymiser keeps. */
export function recordId(documentId: string, position: number): string {
  return derivedId('rec', documentId, position);
}
