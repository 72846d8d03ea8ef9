import { posix } from 'node:path';
import { type Content, overlaps, type TextRange, textAt } from '../../../model/content.js';
import type { Extraction } from '../../../model/extraction.js';
import type { BusinessRecord, MoneyField } from '../../../model/records.js';
import { isTrade } from '../records.js';
import { arrayRows, rowsOf } from './rows.js';
import { PLAN_PATH } from './shapes.js';
import { structuredLines } from './structured.js';
import { type MoneyLine, writtenLines } from './written.js';

/** What became of one document's money lines. */
export interface Coverage {
  lines: number;
  recorded: number;
  /** Of `recorded`, the lines that count only because their invoice or receipt was read, with its date and total. */
  inPapers: number;
  /** It has enough such lines to be a book, or a record of one. */
  isBook: boolean;
  /** The first line that gave no record. It is an original. */
  example?: { line: number; text: string };
}

const SHEET_TITLE_LINES = 4;
const FEWEST_IN_BOOK = 3;
const EXAMPLE_LENGTH = 200;

/**
 * The lines and structured records that hold an amount and are dated by themselves, their entry or a heading.
 * Nothing that a reader recognised is used: only the text, the file's name, and where a workbook's sheets begin.
 */
export function moneyLines(content: Content, path = ''): MoneyLine[] {
  const { text } = content;
  if (!/\d/.test(text)) return [];
  const structured = structuredLines(text);
  if (structured) return structured.map(({ start, end }) => ({ start, end, datedBy: 'itself' }));
  const arrays = arrayRows(text);
  if (arrays) return writtenLines(arrays, posix.basename(path));
  const sheets = content.tables?.filter(({ name, layout }) => name && !layout) ?? [];
  if (sheets.length === 0) {
    const lines = writtenLines(rowsOf(text, { start: 0, end: text.length }), posix.basename(path));
    // A message's own date says nothing of when the figures in it were paid.
    return content.mail ? lines.filter(({ datedBy }) => datedBy !== 'heading') : lines;
  }
  // A workbook's name can say that it is a report, but a date in it is not that of every sheet.
  const name = posix.basename(path).replace(/\d/g, '');
  return sheets.flatMap((sheet) => {
    const rows = rowsOf(text, sheet);
    const top = rows.slice(0, SHEET_TITLE_LINES).map((row) => row.text);
    return writtenLines(rows, [name, sheet.name ? textAt(content, sheet.name) : '', ...top].join('\n'));
  });
}

/**
 * A forecast's lines never happened. Those of a statement of account count in its invoices, and those of an
 * extract in the fuller table that they come from.
 */
function linesToRecord(
  document: Content & { path?: string },
  { kind, records, tables }: Extraction,
): MoneyLine[] {
  if (kind === 'account_statement') return [];
  // A figure in a chat or a ticket is no line of a book, though every message has a date.
  if (records.some((record) => 'people' in record)) return [];
  if (records.length === 0 && PLAN_PATH.test(document.path ?? '')) return [];
  const extracts = tables.flatMap(({ table, extract }) => (extract && document.tables?.[table]) || []);
  return moneyLines(document, document.path).filter((line) => !extracts.some((one) => overlaps(one, line)));
}

/** Where a dated record's amounts stand. An amount with no place of its own stands in its row. */
function placesOf(record: BusinessRecord): TextRange[] {
  if (!record.date) return [];
  if (record.at) return record.amount ? [record.amount.at ?? record.at] : [];
  const amounts: (MoneyField | undefined)[] =
    'lines' in record ? [record.total, ...record.lines.map(({ amount }) => amount)] : [];
  return amounts.flatMap((amount) => amount?.at ?? []);
}

export function coverageOf(document: Content & { path?: string }, extraction: Extraction): Coverage {
  const { records } = extraction;
  const lines = linesToRecord(document, extraction);
  const places = lines.length === 0 ? [] : records.flatMap(placesOf).sort((a, b) => a.start - b.start);
  let next = 0;
  const missed = lines.filter(({ start, end }) => {
    while ((places[next]?.end ?? Infinity) <= start) next++;
    // A record accounts for one line, however far its range reaches.
    const isRecorded = (places[next]?.start ?? Infinity) < end;
    if (isRecorded) next++;
    return !isRecorded;
  });
  // A till prints the date again beside its total, but a book that was mistaken for a paper has many dated lines.
  const dated = lines.filter(({ datedBy }) => datedBy !== 'heading').length;
  const papers = dated < FEWEST_IN_BOOK ? records.filter(isTrade) : [];
  const lost = papers.some(({ date, total }) => date && total) ? [] : missed;
  const isSlip = papers.length > 0 || (document.pages?.length === 1 && document.pages[0]?.source === 'ocr');
  const isBook =
    dated >= FEWEST_IN_BOOK || (!isSlip && !document.mail && (dated > 0 || lines.length >= FEWEST_IN_BOOK));
  const [first] = lost;
  const example = first && {
    line: document.text.slice(0, first.start).split('\n').length,
    text: textAt(document, first)
      .slice(0, 4 * EXAMPLE_LENGTH)
      .replace(/\s+/g, ' ')
      .trim()
      .slice(0, EXAMPLE_LENGTH),
  };
  return {
    lines: lines.length,
    recorded: lines.length - lost.length,
    inPapers: missed.length - lost.length,
    isBook,
    example,
  };
}
