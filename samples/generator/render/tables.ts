import * as XLSX from '@e965/xlsx';
import { daysBetween, type IsoDate } from '../../../src/model/dates.js';

const FIRST_CUSTOM_FORMAT = 60;

export type Cell = string | number | XLSX.CellObject | undefined;

export interface Sheet {
  name: string;
  rows: Cell[][];
  /** In characters. */
  widths: number[];
  hidden?: true;
}

/** A serial number, so that the time zone plays no part. */
export function dateCell(date: IsoDate | undefined, format = 'dd/mm/yyyy'): Cell {
  return date && { t: 'n', v: daysBetween('1899-12-30', date), z: format };
}

export function moneyCell(minor: number, formula?: string): Cell {
  return { t: 'n', v: minor / 100, z: '#,##0.00', ...(formula && { f: formula }) };
}

export function commentedCell(text: string, author: string, comment: string): Cell {
  return { t: 's', v: text, c: [{ a: author, t: comment }] };
}

export function renderWorkbook(format: 'xlsx' | 'xls', author: string, sheets: Sheet[]): Buffer {
  const book = XLSX.utils.book_new();
  for (const { name, rows, widths } of sheets) {
    const sheet = XLSX.utils.aoa_to_sheet(rows);
    sheet['!cols'] = widths.map((wch) => ({ wch }));
    XLSX.utils.book_append_sheet(book, sheet, name);
  }
  book.Props = { Author: author, LastAuthor: author };
  book.Workbook = { Sheets: sheets.map(({ hidden }) => ({ Hidden: hidden ? 1 : 0 })) };
  return XLSX.write(book, { type: 'buffer', bookType: format, bookSST: true, compression: true });
}

/** The library keeps every number format that it has met, and writes them all into each later workbook. */
export function forgetNumberFormats(): void {
  const formats: Record<number, string> = XLSX.SSF.get_table();
  for (const id of Object.keys(formats).map(Number)) if (id >= FIRST_CUSTOM_FORMAT) delete formats[id];
}

export function renderDelimited(rows: string[][], delimiter = ','): string {
  const quote = (cell: string): string =>
    cell.includes(delimiter) || /["\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
  return rows.map((row) => `${row.map(quote).join(delimiter)}\r\n`).join('');
}
