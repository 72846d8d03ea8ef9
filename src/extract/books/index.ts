import { type IsoDate, latest } from '../../model/dates.js';
import type { Extraction } from '../../model/extraction.js';
import type { Document } from '../../model/private/document.js';
import type { BusinessRecord } from '../../model/records.js';
import type { Book } from './fields.js';
import { readCamt } from './formats/camt.js';
import { readCashBook } from './formats/cash-book.js';
import { readJournal } from './formats/journal.js';
import { readMt940 } from './formats/mt940.js';
import { readOfx } from './formats/ofx.js';
import { readSaft } from './formats/saft.js';
import { readPrintedStatement } from './printed/index.js';
import { readSheets } from './sheets/index.js';

/** Books that are not tables. The first that recognises a document decides what it is. */
const FORMATS: ((document: Document) => Book | undefined)[] = [
  readCamt,
  readMt940,
  readOfx,
  readSaft,
  readJournal,
  readPrintedStatement,
  readCashBook,
];

function lastDate(records: BusinessRecord[]): IsoDate | undefined {
  const datesOf = (wanted: BusinessRecord[]): IsoDate | undefined =>
    latest(wanted.map((record) => ('date' in record ? record.date?.value : undefined)));
  return datesOf(records.filter(({ type }) => type !== 'statement')) ?? datesOf(records);
}

/** Bank statements, ledgers, lists and charts of accounts. Any document with tables gets their readings. */
export function extractBooks(document: Document): Extraction | undefined {
  const sheets = document.tables?.length ? readSheets(document) : undefined;
  let book: Book | undefined = sheets?.kind === 'table' ? undefined : sheets;
  for (const read of FORMATS) book ??= read(document);
  book ??= sheets;
  if (!book) return undefined;
  const { kind, records, warnings } = book;
  return { kind, date: lastDate(records), records, tables: sheets?.tables ?? [], warnings };
}
