import { type Book, leftOut } from '../../../../../extract/fields.js';
import {
  type Block,
  columnFor,
  columnReadings,
  columnsFor,
  rowReadings,
} from '../../../../../extract/tables/block.js';
import { cellsOf } from '../../../../../extract/tables/grid.js';
import { readBlocks } from '../../../../../extract/tables/index.js';
import { columnNamed, type StatedFacts } from '../../../../../extract/tables/stated.js';
import { isPlan } from '../../../../../extract/tables/titles.js';
import { DATE_MEANINGS, type Meaning, MONEY_MEANINGS } from '../../../../../extract/tables/vocabulary.js';
import { groupBy, sum, unique } from '../../../../../model/collections.js';
import { textAt } from '../../../../../model/content.js';
import { latest } from '../../../../../model/dates.js';
import type { ColumnRole, DocumentKind, RowReading, TableReading } from '../../../../../model/extraction.js';
import { packList } from '../../../../../model/packed.js';
import type { Document } from '../../../../../model/private/document.js';
import type { BusinessRecord } from '../../../../../model/records.js';
import { readBank } from './bank.js';
import { setRole } from './cells.js';
import { readChart } from './chart.js';
import { readDatev } from './datev.js';
import { extractsAmong } from './extracts.js';
import { readLedger } from './ledger.js';
import { readList } from './list.js';
import { rivalReadings } from './rivals.js';
import { readTimesheet } from './timesheet.js';

/** The first that recognises a table decides what it is. */
const READERS: ((block: Block) => Book | undefined)[] = [
  readDatev,
  readLedger,
  readBank,
  readTimesheet,
  readList,
  readChart,
];

const READER_OF_KIND: Partial<Record<DocumentKind, typeof READERS>> = {
  bank_statement: [readBank],
  cash_book: [readBank],
  ledger: [readDatev, readLedger],
  spend_list: [readList],
  register: [readList],
  chart_of_accounts: [readChart],
  table: [],
};

/** These mean the same in every kind of book. The readers set the other roles. */
const PLAIN_ROLES = [
  'due',
  'net',
  'tax',
  'balance',
  'currency',
  'party',
  'party_code',
  'journal',
  'entry',
  'tax_code',
  'cost_centre',
  'clearing',
  'status',
] as const satisfies (Meaning & ColumnRole)[];

const NEEDS: Partial<Record<DocumentKind, string>> = {
  ledger: 'date, account and amount',
  chart_of_accounts: 'account and account_name',
};

const PAPER_TITLE =
  /^(?:(?:tax |pro ?forma )?invoice|credit note|quot(?:e|ation)|purchase order|facture|avoir|devis|rechnung|angebot)(?:\W*$|\W*(?:n[or°]|num|#|\d))/i;

function warningsOf(block: Block, book: Book | undefined): string[] {
  // In a model, a cell that is not a number is no fault. It is one in a table of dated amounts.
  if (!book && !(columnFor(block, ...DATE_MEANINGS) && columnFor(block, ...MONEY_MEANINGS))) return [];
  const used = block.columns.filter(({ role, meaning, inferred }) =>
    book ? role !== 'other' : meaning && meaning !== 'other' && !inferred,
  );
  const shifted = block.data
    .filter((row) => row.shifted)
    .map((row) =>
      cellsOf(row)
        .map(({ text }) => text)
        .join(' | '),
    );
  return [
    ...used.flatMap(({ warnings }) => warnings),
    ...leftOut(
      shifted,
      'for having more cells than the header',
      'Put quotes around values that hold the separator.',
    ),
    ...(book?.warnings ?? []),
  ];
}

/** An invoice or order kept as a workbook lists its own lines, with no other party or number on them. */
function isOnePaper(block: Block): boolean {
  const others = columnsFor(block, 'party', 'document_number').some(({ distinct }) => distinct > 1);
  return (
    !others &&
    block.rows.some((row) => row.role === 'title' && cellsOf(row).some(({ text }) => PAPER_TITLE.test(text)))
  );
}

function readBlock(block: Block): Book | undefined {
  const { kind } = block.stated;
  if (!kind && isOnePaper(block)) return undefined;
  for (const role of PLAIN_ROLES) setRole(role, columnFor(block, role));
  setRole('text', ...columnsFor(block, 'text'));
  for (const read of (kind && READER_OF_KIND[kind]) ?? READERS) {
    const book = read(block);
    if (book) return { ...book, kind: kind ?? book.kind };
  }
  for (const column of block.columns) column.role = 'other';
  return undefined;
}

/** Tables side by side share their rows. Such a row is known once all of it is. */
function joinRows(rows: RowReading[]): RowReading[] {
  const join = (same: RowReading[]): RowReading[] => {
    const data = same.filter(({ role }) => role === 'data');
    const [first] = [...data, ...same];
    if (!first || same.length === 1) return same;
    const totalled = same.some(({ role }) => role === 'total');
    const date = totalled ? undefined : latest(data.map((row) => row.date));
    const filledOn = latest(data.map((row) => row.filledOn));
    const values = Object.fromEntries(same.flatMap((row) => Object.entries(row.values ?? {})));
    return [{ ...first, date, filledOn, values }];
  };
  return [...groupBy(rows, ({ index }) => index).values()].flatMap(join).sort((a, b) => a.index - b.index);
}

/** A sheet has one set of columns: those of its main table and any beside it. Its other tables keep their rows' dates. */
function readingOfSheet(
  blocks: Block[],
  books: Map<Block, Book | undefined>,
  extracts: Set<Book>,
): TableReading {
  const weight = (block: Block): number => (books.get(block)?.records.length ?? 0) * 1000 + block.data.length;
  const main = blocks.reduce((best, block) => (weight(block) > weight(best) ? block : best));
  const headerOf = ({ rows }: Block): number | undefined => rows.find(({ role }) => role === 'header')?.index;
  const isMain = (block: Block): boolean => block === main || (headerOf(block) ?? -1) === headerOf(main);
  const columns = blocks.filter(isMain).flatMap(columnReadings);
  const types = new Map(columns.map(({ column, type }) => [column, type]));
  const rowsOf = (block: Block): RowReading[] => {
    if (isMain(block)) return [...rowReadings(block.rows, block.columns)];
    const alike = block.columns.filter(({ column, type }) => types.get(column) === type);
    return Array.from(rowReadings(block.rows, alike), (row) =>
      row.role === 'header' ? { ...row, role: 'note' as const } : row,
    );
  };
  const isInOrder = main.rows.every((row, at) => at === 0 || row.index > (main.rows[at - 1]?.index ?? 0));
  const rows =
    blocks.length === 1 && isInOrder
      ? rowReadings(main.rows, main.columns)
      : joinRows(blocks.flatMap(rowsOf));
  const { table, shortDates } = main;
  const own = blocks.flatMap((block) => books.get(block) ?? []);
  const unproven = rivalReadings(main).length > 0;
  return {
    table,
    columns,
    rows: packList(rows),
    ...(shortDates && { shortDates }),
    ...(unproven && { unproven }),
    ...(own.length > 0 && own.every((book) => extracts.has(book)) && { extract: true }),
  };
}

/** In a letter, a report or minutes, a table is a book of its own only if it lists more than a few dated sums. */
function standingAlone({ text, tables = [] }: Document): (block: Block) => boolean {
  const mostlyTables = sum(tables.map(({ start, end }) => end - start)) >= text.length * 0.7;
  return (block) => {
    if (mostlyTables || block.layout || (block.stated.kind ?? block.stated.columns)) return true;
    const dated = columnFor(block, ...DATE_MEANINGS)?.values.size ?? 0;
    const titled = block.data.some(({ direction }) => direction);
    return (
      dated >= (titled ? 1 : 3) && !block.titles.some((title) => isPlan(title) || PAPER_TITLE.test(title))
    );
  };
}

function unmetFacts(blocks: Block[], { kind, columns = {} }: StatedFacts, books: Book[]): string[] {
  const unknown = Object.keys(columns).filter(
    (name) => !blocks.some((block) => columnNamed(block.columns, name)),
  );
  const headings = unique(
    blocks.flatMap((block) => block.columns.map(({ label, column }) => label || column + 1)),
  );
  const warnings = unknown.map(
    (name) =>
      `It has no column "${name}". Name one by its heading or number: ${headings.slice(0, 40).join(', ')}.`,
  );
  if (kind && kind !== 'table' && !books.some(({ records }) => records.length > 0))
    warnings.push(
      `It could not be read as a ${kind.replaceAll('_', ' ')}. State which columns hold its ${NEEDS[kind] ?? 'date and amount'}.`,
    );
  return warnings;
}

/** Each book numbers its entries from nought, so a later one's follow on from the earlier ones'. */
function* recordsOf(books: readonly Book[]): Iterable<BusinessRecord> {
  let entries = 0;
  for (const { records } of books) {
    const offset = entries;
    for (const record of records) {
      yield record.type === 'posting' ? { ...record, entry: record.entry + offset } : record;
      if (record.type === 'posting') entries = Math.max(entries, record.entry + offset + 1);
    }
  }
}

export function readSheets(document: Document, stated: StatedFacts = {}): Book & { tables: TableReading[] } {
  const blocks = readBlocks(document, stated);
  const alone = blocks.filter(standingAlone(document));
  const books = new Map(alone.map((block) => [block, readBlock(block)]));
  const found = [...books.values()].filter((book) => book !== undefined);
  const warnings = ['Its lines all stand in a fuller table of the file, and are counted there.'];
  const extracts = extractsAmong(found);
  for (const extract of extracts) Object.assign(extract, { records: [], warnings });
  const size = (book: Book): number => (book.kind === 'chart_of_accounts' ? 0 : book.records.length);
  const sheetOf = (block: Block): string => {
    const name = (document.tables?.length ?? 0) > 1 && document.tables?.[block.table]?.name;
    return name ? `${block.layout ? 'Table' : 'Sheet'} "${textAt(document, name)}": ` : '';
  };
  return {
    kind: found.toSorted((a, b) => size(b) - size(a))[0]?.kind ?? 'table',
    records: found.length === 1 && found[0] ? found[0].records : packList(recordsOf(found)),
    tables: [...groupBy(blocks, ({ table }) => table).values()].map((sheet) =>
      readingOfSheet(sheet, books, extracts),
    ),
    warnings: [
      ...unmetFacts(blocks, stated, found),
      ...alone.flatMap((block) =>
        warningsOf(block, books.get(block)).map((warning) => sheetOf(block) + warning),
      ),
    ],
  };
}
