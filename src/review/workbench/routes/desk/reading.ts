import { z } from 'zod';
import { holds, parseArea } from '../../../../model/areas.js';
import { unique } from '../../../../model/collections.js';
import { columnLetters } from '../../../../model/world.js';
import { clipped } from '../../../../runtime/tools/paging.js';
import type { View } from '../../../../runtime/world/view.js';
import { foldText } from '../../../../text/folding.js';
import { notFound } from '../../server/requests.js';

const ROWS = 100;
const PASSAGES = 20;
const LONGEST_LABEL = 200;

export const placeSchema = z.object({
  document: z.string().max(100),
  table: z.int().min(0).optional(),
  offset: z.int().min(0).optional(),
  /** Opens the sheet and page that hold this row. */
  row: z.string().max(100).optional(),
  /** Opens the sheet with this name, at this range, and marks the range. */
  sheet: z.string().max(200).optional(),
  cells: z.string().max(100).optional(),
  filter: z.string().max(200).optional(),
});
export type ReadingPlace = z.infer<typeof placeSchema>;

export interface Reading {
  path: string;
  sheets: { table: number; name: string }[];
  table?: number;
  columns: { letter: string; name: string; isNumber: boolean }[];
  /** A row has an `id` if a tool can refer to it. */
  rows: { id?: string; number: number; cells: { text: string; formula?: string; isMarked?: boolean }[] }[];
  passages: { id?: string; text: string }[];
  offset: number;
  limit: number;
  total: number;
}

/** What `read_document` and `read_range` show of a document, laid out for a person. */
export function readingOf(view: View, place: ReadingPlace): Reading {
  const file = view.file(place.document);
  if (!file) throw notFound('This desk has no such document.');
  const segments = view.segmentsOf(file.id);
  const tables = unique(segments.flatMap(({ row }) => row?.table ?? []));
  const named = tables.find((position) => file.tables[position]?.name === place.sheet);
  const area = named === undefined ? undefined : parseArea(place.cells ?? '', named);
  const table = place.table ?? named ?? segments.find(({ id }) => id === place.row)?.row?.table ?? tables[0];
  const words = foldText(place.filter ?? '').split(' ');
  const own = segments.filter(({ row }) => row?.table === table);
  const found = own.filter(({ text }) => words.every((word) => !word || foldText(text).includes(word)));
  const limit = own.some(({ line, row }) => line || row) ? ROWS : PASSAGES;
  const at = Math.max(
    0,
    found.findIndex(({ id, row }) => (area && row ? row.index >= area.top : id === place.row)),
  );
  const offset = place.offset ?? at - (at % limit);
  const shown = found.slice(offset, offset + limit);
  const columns = file.tables[table ?? -1]?.columns ?? [];
  return {
    path: file.path,
    sheets: tables.map((position) => ({ table: position, name: file.tables[position]?.name ?? '' })),
    table,
    columns: columns.map(({ column, name, type }) => ({
      letter: columnLetters(column),
      name,
      isNumber: type === 'number',
    })),
    rows: shown.flatMap(({ id, line, row }) => {
      if (!row) return [];
      const cells = new Map(row.cells.map(({ column, text, formula }) => [column, { text, formula }]));
      return {
        id: line ? id : undefined,
        number: row.index + 1,
        cells: columns.map(({ column }) => ({
          text: '',
          ...cells.get(column),
          isMarked: area && holds(area, { table: row.table, row: row.index, column }),
        })),
      };
    }),
    passages: shown.flatMap(({ id, line, row, text }) => (row ? [] : { id: line ? id : undefined, text })),
    offset,
    limit,
    total: found.length,
  };
}

export interface Label {
  text: string;
  document: string;
  row?: string;
}

/** Words for an id, if the view shows what it names. */
export function labelOf(view: View, id: string): Label | undefined {
  const short = (text: string): string =>
    clipped(text.trim().replace(/\s*[\t\n]\s*| {2,}/g, ' · '), LONGEST_LABEL);
  const row = view.line(id);
  if (row) return { text: short(row.text), document: row.document, row: id };
  const name = view.file(id)?.path.split('/').at(-1);
  if (name === undefined) return undefined;
  // A document in the inbox has lost its name, so its first words stand for it.
  return {
    text: name === id ? short(view.segmentsOf(id)[0]?.text.slice(0, 400) ?? id).slice(0, 60) : name,
    document: id,
  };
}
