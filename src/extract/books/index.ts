import type { Table } from '../../model/content.js';
import { type IsoDate, latest } from '../../model/dates.js';
import type { Extraction, TableReading } from '../../model/extraction.js';
import type { Document } from '../../model/private/document.js';
import type { BusinessRecord } from '../../model/records.js';
import type { StatedFacts } from '../tables/stated.js';
import { withTextTables } from '../text-tables/index.js';
import { ownDate } from '../text-tables/own-date.js';
import { brokenJson } from '../text-tables/records/index.js';
import { readDate } from '../values/dates.js';
import type { Book } from './fields.js';
import { readCamt } from './formats/camt.js';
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
  readPrintedStatement,
];

function lastDate(records: BusinessRecord[]): IsoDate | undefined {
  const datesOf = (wanted: BusinessRecord[]): IsoDate | undefined =>
    latest(wanted.map((record) => ('date' in record ? record.date?.value : undefined)));
  return datesOf(records.filter(({ type }) => type !== 'statement')) ?? datesOf(records);
}

type Sheets = Book & { tables: TableReading[] };

/** A text that was taken for a delimited file is cut afresh only up to this length. */
const LONGEST_RECUT = 2_000_000;

function extractionOf({ kind, records, warnings }: Book, tables: TableReading[] = []): Extraction {
  return { kind, date: lastDate(records), records, tables, warnings };
}

/** Tabs or commas in a cash file or a list make it look delimited, though it has no header and its lines differ. */
function mayBeMiscut({ format, text }: Document, sheets: Sheets | undefined): boolean {
  const headed = sheets?.tables[0]?.rows.some(({ role }) => role === 'header');
  return format === 'csv' && text.length <= LONGEST_RECUT && !(headed && sheets?.records.length);
}

/** The prose around a table is known no earlier than the day that it gives for itself. */
function writtenOn({ text, tables }: Document): IsoDate | undefined {
  const date = ownDate(text, tables?.[0]?.start ?? 0);
  return date && readDate(date);
}

export const lineCount = (book: Pick<Book, 'records'> | undefined): number =>
  book?.records.filter(({ type }) => type !== 'statement').length ?? 0;

/**
 * Bank statements, ledgers, lists and charts of accounts. Any document with tables gets their readings.
 * Where no format claims the text, the tables in it are found and set on the document, to which the readings refer.
 */
export function extractBooks(document: Document, stated: StatedFacts = {}): Extraction | undefined {
  const read = (tables: Table[]): Sheets | undefined =>
    tables.length > 0 ? readSheets({ ...document, tables }, stated) : undefined;
  const use = (
    tables: Table[],
    sheets: Sheets | undefined,
    book: Book | undefined = sheets,
  ): Extraction | undefined => {
    if (tables.length > 0) document.tables = tables;
    else delete document.tables;
    return book && extractionOf(book, sheets?.tables);
  };
  // Commas or tabs may have made a journal look delimited.
  const journal = readJournal(document);
  if (journal) return use([], undefined, journal);
  const given = document.tables?.filter(({ layout }) => !layout) ?? [];
  const sheets = read(given);
  const isStated = (stated.kind ?? stated.columns) !== undefined;
  let book: Book | undefined;
  for (const format of sheets && sheets.kind !== 'table' ? [] : FORMATS) book ??= format(document);
  if (book && !(isStated && !book.records.length)) return use(given, sheets, book);

  const broken = brokenJson(document.text);
  if (broken) return use(given, undefined, { kind: 'other', records: [], warnings: [broken] });
  const recut = mayBeMiscut(document, sheets);
  const tables = withTextTables(document, recut ? [] : given, isStated && stated.kind !== 'table');
  if (!tables.some(({ layout }) => layout)) return use(given, sheets, book ?? sheets);
  const found = read(tables);
  const tagged = tables.some(({ labels = {} }) => Object.values(labels).includes('Tags'));
  const better = lineCount(found) > lineCount(sheets) || (tagged && lineCount(found) === lineCount(sheets));
  if (recut && sheets && !better) return use(given, sheets);
  const extraction = use(tables, found);
  return extraction?.date
    ? { ...extraction, date: latest([extraction.date, writtenOn(document)]) }
    : extraction;
}
