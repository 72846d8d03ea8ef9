import { overlaps, type TextRange } from '../model/content.js';
import type { SourceDocument } from '../model/private/document.js';
import { EditedText } from './edited-text.js';

const WITHHELD_MARK = '[withheld]';

/** Puts a mark in the place of each passage, and drops the rows, records and values that stood in one. */
export function withoutPassages(source: SourceDocument, passages: readonly TextRange[]): SourceDocument {
  const { document, extraction } = source;
  const isCut = (range: TextRange): boolean => passages.some((passage) => overlaps(passage, range));
  const edits = passages.map(({ start, end }) => ({
    start,
    end,
    text: WITHHELD_MARK + (/\n*$/.exec(document.text.slice(Math.max(start, end - 2), end))?.[0] ?? ''),
  }));
  const edited = new EditedText(document.text, edits);
  const tables = document.tables?.map((table) => ({
    ...table,
    name: table.name && !isCut(table.name) ? table.name : undefined,
    context: table.context?.filter((heading) => !isCut(heading)),
    rows: table.rows
      .filter((row) => !isCut(row))
      .map((row) => ({ ...row, cells: row.cells.filter((cell) => !isCut(cell)) })),
  }));
  const readings = extraction.tables.map((reading) => {
    const left = new Set(tables?.[reading.table]?.rows.map(({ index }) => index));
    return { ...reading, rows: reading.rows.filter(({ index }) => left.has(index)) };
  });
  const records = extraction.records.filter((record) => !placesOf(record).some(isCut));
  return {
    ...source,
    document: { ...document, text: edited.text, ...edited.moveLayout({ ...document, tables }) },
    extraction: { ...extraction, records: edited.moveFields(records), tables: readings },
  };
}

function placesOf(value: unknown): TextRange[] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, item]) => (key === 'at' && item ? [item] : placesOf(item)));
}
