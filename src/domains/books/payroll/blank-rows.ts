import { type Cell, cellText, overlaps, type TextRange } from '../../../model/content.js';
import type { ColumnRole, Extraction } from '../../../model/extraction.js';
import { mapList } from '../../../model/packed.js';
import type { Document } from '../../../model/private/document.js';
import { RangeIndex } from '../../../model/ranges.js';
import type { BusinessRecord } from '../../../model/records.js';
import type { BankLineRecord, ListRowRecord, PostingRecord } from '../records.js';
import { heldRecords } from './held.js';
import { mergePay } from './index.js';
import { findPayments } from './runs.js';

type BookLine = BankLineRecord | PostingRecord | ListRowRecord;

/** What a book needs in order to add up. */
const KEPT_ROLES: ReadonlySet<ColumnRole> = new Set<ColumnRole>([
  'date',
  'amount',
  'debit',
  'credit',
  'net',
  'tax',
  'balance',
  'currency',
  'journal',
  'entry',
  'account',
]);

/** In markup, blanking a line would break the file, and blanking less would leave the person's account in it. */
const PLAIN_FORMATS = new Set(['text', 'pdf']);

const BLANK = '***';
const STAND_IN = 'Q';

const isBookLine = (record: BusinessRecord): record is BookLine =>
  'at' in record && record.type !== 'account';

export const hasRows = ({ records }: Extraction): boolean => records.some(isBookLine);

/** How many lines a book has, as read and once its pay is merged. */
export function countLines(document: Document, extraction: Extraction): string {
  const merged = mergePay({ id: '', document, extraction });
  return `${extraction.records.length} ${'withhold' in merged ? 'withheld' : merged.extraction.records.length}`;
}

/** A document can print the same marks by itself. */
export function hasBlankMarks({ text }: Document): boolean {
  return text.includes(BLANK) || text.includes(STAND_IN.repeat(3));
}

/**
 * Takes the words out of the lines of a book that hold a mention, and leaves their dates and amounts, so that
 * balances still tie and every other line keeps its place. Gives nothing unless each mention is in such a line.
 */
export function blankRows(
  document: Document,
  extraction: Extraction,
  mentions: TextRange[],
): Document | undefined {
  const places = new RangeIndex(mentions);
  const mentioned = (range: TextRange): boolean => places.overlaps(range);
  const lines = heldRecords(extraction.records).filter(isBookLine);
  // A journal entry is one event, so the lines that do not name the person are still about them.
  const entries = new Set(
    lines.flatMap((line) => (line.type === 'posting' && mentioned(line.at) ? line.entry : [])),
  );
  // A blank pay line would no longer be merged, and would show their pay. It gets a stand-in for the name.
  const pay = new Set(findPayments(lines, Boolean(document.tables?.length)).flatMap(({ rows }) => rows));
  const payLines = new RangeIndex([...pay].map(({ at }) => at));
  const masks = mentions.filter((mention) => payLines.overlaps(mention));
  const theirs = lines.filter(
    (line) => !pay.has(line) && (mentioned(line.at) || (line.type === 'posting' && entries.has(line.entry))),
  );
  const blanks = document.tables?.length
    ? cellsToBlank(document, extraction, theirs, mentioned)
    : PLAIN_FORMATS.has(document.format)
      ? theirs.flatMap((line) => wordsToBlank(document.text, line))
      : [];
  const gone = new RangeIndex([...masks, ...blanks]);
  return mentions.every((mention) => gone.covers(mention))
    ? withBlanks(withStandIns(document, masks), blanks)
    : undefined;
}

function cellsToBlank(
  document: Document,
  extraction: Extraction,
  lines: BookLine[],
  mentioned: (range: TextRange) => boolean,
): TextRange[] {
  const places = new RangeIndex(lines.map(({ at }) => at));
  return extraction.tables.flatMap(({ table, columns }) => {
    const kept = new Set(columns.filter(({ role }) => KEPT_ROLES.has(role)).map(({ column }) => column));
    const isToBlank = (cell: Cell): unknown =>
      cellText(document, cell).trim() && (mentioned(cell) || !kept.has(cell.column));
    const rows = document.tables?.[table]?.rows ?? [];
    return rows.flatMap((row) => (places.overlaps(row) ? row.cells.filter(isToBlank) : []));
  });
}

/** All of a printed line but its date and amounts. */
function wordsToBlank(text: string, line: BookLine): TextRange[] {
  const fields = [line.date, line.amount, 'balance' in line ? line.balance : undefined];
  if (fields.some((field) => field && !field.at)) return [];
  const kept = fields.flatMap((field) => field?.at ?? []);
  const pieces = [...text.slice(line.at.start, line.at.end).matchAll(/\S+/g)];
  const words = pieces.map(({ index, 0: word }) => ({
    start: line.at.start + index,
    end: line.at.start + index + word.length,
  }));
  const runs: TextRange[] = [];
  for (const word of words.filter((candidate) => !kept.some((range) => overlaps(range, candidate)))) {
    const run = runs.at(-1);
    if (run && text.slice(run.end, word.start) === ' ') run.end = word.end;
    else runs.push(word);
  }
  return runs;
}

function withStandIns(document: Document, names: TextRange[]): Document {
  let text = '';
  for (const { start, end } of names.toSorted((a, b) => a.start - b.start))
    text = (text + document.text.slice(text.length, start)).padEnd(end, STAND_IN);
  text += document.text.slice(text.length);
  return { ...document, text };
}

/** Each blank keeps its length, so no offset moves. It is no word, or it would be learnt as a payee's name. */
function withBlanks(document: Document, blanks: TextRange[]): Document {
  const sorted = blanks.toSorted((a, b) => a.start - b.start);
  let text = '';
  for (const { start, end } of sorted) {
    if (start < text.length) continue;
    text += document.text.slice(text.length, start) + BLANK.padEnd(end - start).slice(0, end - start);
  }
  text += document.text.slice(text.length);
  const starts = new Set(sorted.map(({ start }) => start));
  const tables = document.tables?.map((table) => ({
    ...table,
    rows: mapList(table.rows, (row) => ({
      ...row,
      cells: row.cells.map((cell) =>
        starts.has(cell.start) ? { ...cell, type: undefined, formula: undefined } : cell,
      ),
    })),
  }));
  const pages = document.pages?.map((page) => ({
    ...page,
    words: page.words.filter(({ start, end }) => text.slice(start, end).trim()),
  }));
  return { ...document, text, tables, pages };
}
