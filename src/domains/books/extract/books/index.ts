import type { Book } from '../../../../extract/fields.js';
import type { StatedFacts } from '../../../../extract/tables/stated.js';
import { withTextTables } from '../../../../extract/text-tables/index.js';
import { hasPipeTable } from '../../../../extract/text-tables/markdown.js';
import { writtenOn } from '../../../../extract/text-tables/own-date.js';
import { brokenJson } from '../../../../extract/text-tables/records/index.js';
import { sum } from '../../../../model/collections.js';
import type { Table } from '../../../../model/content.js';
import { type IsoDate, latest } from '../../../../model/dates.js';
import type { Extraction, TableReading } from '../../../../model/extraction.js';
import type { Document } from '../../../../model/private/document.js';
import type { BusinessRecord } from '../../../../model/records.js';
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
  let [ofLines, ofStatements]: (IsoDate | undefined)[] = [];
  for (const { type, date } of records) {
    if (type === 'statement') ofStatements = latest([ofStatements, date?.value]);
    else ofLines = latest([ofLines, date?.value]);
  }
  return ofLines ?? ofStatements;
}

type Sheets = Book & { tables: TableReading[] };

/** A text that was taken for a delimited file is cut afresh only up to this length. */
const LONGEST_RECUT = 2_000_000;
const HEAD_CHARACTERS = 1500;
/** The lines of such a paper are another firm's, or only proposed, even where too little of it is there to read it as one. */
const PAPER_TITLE =
  /(?:^[#* ]{0,8}| {2})(?:statement of account|(?:customer|supplier) statement|(?:tax |pro ?forma )?invoice|credit note|quot(?:e|ation)|estimate|purchase order|remittance advice|price list|facture|devis|rechnung|angebot|mahnung)(?:[*:]{0,3}$| {2}| ?(?:n[or°]\b|#|\d))/im;

/** Tabs or commas in a cash file, a form or a list make it look delimited. */
function mayBeMiscut({ format, text }: Document, sheets: Sheets | undefined): boolean {
  if (format !== 'csv' || text.length > LONGEST_RECUT) return false;
  return !isHeaded(sheets) || sheets?.kind === 'table' || hasPipeTable(text);
}

const isTagged = (tables: Table[]): boolean =>
  tables.some(({ labels = {} }) => Object.values(labels).includes('Tags'));

const isHeaded = (sheets: Sheets | undefined): boolean =>
  sheets?.tables[0]?.rows.some(({ role }) => role === 'header') === true;

export const lineCount = (book: Pick<Book, 'records'> | undefined): number =>
  book?.records.reduce((count, { type }) => count + Number(type !== 'statement'), 0) ?? 0;

/** A book with the tables to which its readings refer. */
interface Reading {
  book?: Book;
  tables: Table[];
  sheets?: Sheets;
}

function readTables(document: Document, tables: Table[], stated: StatedFacts): Reading {
  const sheets = tables.length > 0 ? readSheets({ ...document, tables }, stated) : undefined;
  return { book: sheets, tables, sheets };
}

/** By its format's own tables or its own reader. */
function readAsGiven(document: Document, stated: StatedFacts): Reading {
  // Commas or tabs may have made a journal look delimited.
  const journal = readJournal(document);
  if (journal) return { book: journal, tables: [] };
  const given = readTables(document, document.tables?.filter(({ layout }) => !layout) ?? [], stated);
  if (given.sheets && given.sheets.kind !== 'table') return given;
  let book: Book | undefined;
  for (const read of FORMATS) book ??= read(document);
  return { ...given, book: book ?? given.book };
}

/** By the tables in its text, where they give more than `given` does. */
function readFromText(document: Document, given: Reading, stated: StatedFacts): Reading | undefined {
  const isBook = (stated.kind ?? stated.columns) !== undefined && stated.kind !== 'table';
  const claimed = given.book !== given.sheets;
  if (claimed && !stated.columns) return undefined;
  const broken = brokenJson(document.text);
  if (broken) return { book: { kind: 'other', records: [], warnings: [broken] }, tables: [] };
  const recut = mayBeMiscut(document, given.sheets);
  const tables = withTextTables(document, recut ? [] : given.tables, isBook);
  const known = new Set(given.tables);
  if (tables.every((table) => known.has(table))) return undefined;
  // A header says more than the shape of the lines under it.
  if (recut && isHeaded(given.sheets) && tables.some(({ layout }) => layout === 'lines') && !isTagged(tables))
    return undefined;
  const isPaper =
    !isBook &&
    tables[0]?.layout !== 'records' &&
    PAPER_TITLE.test(document.text.slice(0, Math.min(tables[0]?.start ?? 0, HEAD_CHARACTERS)));
  const found = readTables(document, tables, isPaper ? { ...stated, kind: 'table' } : stated);
  const [lines, before] = [lineCount(found.book), lineCount(given.book)];
  if (claimed) return lines > 0 ? found : undefined;
  const drawn = sum(tables.map(({ layout, start, end }) => (layout === 'markup' ? end - start : 0)));
  const isPlainer = (isTagged(tables) && lines === before) || (lines > 0 && drawn > document.text.length / 2);
  return !recut || !given.sheets || lines > before || isPlainer ? found : undefined;
}

/**
 * Bank statements, ledgers, lists and charts of accounts. Any document with tables gets their readings.
 * Tables that are found in its text are set on the document, since the readings refer to them.
 */
export function extractBooks(document: Document, stated: StatedFacts = {}): Extraction | undefined {
  const given = readAsGiven(document, stated);
  const found = readFromText(document, given, stated);
  const { book, tables, sheets } = found ?? given;
  if (tables.length > 0) document.tables = tables;
  else delete document.tables;
  if (!book) return undefined;
  const { kind, records, warnings } = book;
  const last = lastDate(records);
  const date = found && last ? writtenOn(document.text, tables[0]?.start ?? 0, last) : last;
  return { kind, date, records, tables: sheets?.tables ?? [], warnings };
}
