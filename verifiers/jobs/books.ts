import { perObject } from '../../src/model/collections.js';
import { type Deliverable, type Edit, JOURNAL_COLUMNS } from '../../src/model/job.js';
import type { Segment, WorldCell, WorldColumn, WorldFile } from '../../src/model/world.js';
import { entriesOf, journalLines } from './journal.js';

/** The documents of a desk, as a view shows them. */
export interface Documents {
  file(id: string): WorldFile | undefined;
  segmentsOf(document: string): readonly Segment[];
  segmentsAmong(document: string, ids: ReadonlySet<string>): readonly Segment[];
}

/** The desk before and after the work, and the edits that lead from one to the other. */
export interface Work {
  start: Documents;
  end: Documents;
  edits: readonly Edit[];
}

export interface BookRow {
  id: string;
  table: number;
  /** In a journal: the lines of one entry share this. */
  entry?: number;
  cells: readonly WorldCell[];
}

/** The table to which loose text in a table's file is counted, so that it can be neither lost nor added for free. */
const LOOSE_TEXT = -1;

export function columnsOf(
  { kind, document }: Deliverable,
  table: number,
  desk: Documents,
): readonly WorldColumn[] {
  return kind === 'journal' ? JOURNAL_COLUMNS : (desk.file(document)?.tables[table]?.columns ?? []);
}

/**
 * The rows of a deliverable that are in play, before and after the work: those that were touched or that facts are
 * about. The rest, which may be years of entries, are equal on both sides and are never read.
 */
export function rowsInPlay(
  { kind, document }: Deliverable,
  desks: Work,
  touched: ReadonlySet<string>,
): { start: BookRow[]; end: BookRow[] } {
  if (kind === 'table') {
    const rows = (desk: Documents): BookRow[] => desk.segmentsAmong(document, touched).map(tableRow);
    return { start: rows(desks.start), end: rows(desks.end) };
  }
  const near = nearEntries(document, desks, touched);
  const [start, end] = [desks.start.segmentsAmong(document, near), desks.end.segmentsAmong(document, near)];
  // An edit can join two entries or part them, so an entry is in play if it is touched on either side.
  const sides = [entriesOf(start), entriesOf(end)];
  const ids = new Set(touched);
  const inPlay = (entries: Segment[][]): Segment[] =>
    entries.filter((entry) => entry.some(({ id }) => ids.has(id))).flat();
  for (let known = 0; known < ids.size; ) {
    known = ids.size;
    for (const { id } of sides.flatMap(inPlay)) ids.add(id);
  }
  const [before = [], after = []] = sides.map((entries) =>
    journalLines(inPlay(entries)).map((line) => ({ ...line, table: 0 })),
  );
  return { start: before, end: after };
}

/** All plays of a job start from one list, so a long journal is cut into its entries once. */
const entriesIn = perObject((segments: readonly Segment[]) => {
  const entries = entriesOf(segments);
  const places = new Map<string, number>();
  for (const [place, entry] of entries.entries()) for (const { id } of entry) places.set(id, place);
  return { entries, places };
});

/**
 * The touched segments of a journal, and all of each entry that they can become part of: their own, the one above it,
 * the one to which they were added, and the last.
 */
function nearEntries(document: string, { start, edits }: Work, touched: ReadonlySet<string>): Set<string> {
  const { entries, places } = entriesIn(start.segmentsOf(document));
  const anchors = edits.flatMap((edit) => (edit.op === 'add' && edit.after) || []);
  const own = [...touched, ...anchors].map((id) => places.get(id) ?? entries.length);
  const near = new Set(touched);
  for (const place of new Set([...own, ...own.map((place) => place - 1), entries.length - 1]))
    for (const { id } of entries[place] ?? []) near.add(id);
  return near;
}

const isFilled = ({ text, formula }: WorldCell): boolean => !!formula || text.trim() !== '';

function tableRow({ id, row, text }: Segment): BookRow {
  const cells: readonly WorldCell[] = row?.cells ?? [{ column: 0, text }];
  return {
    id,
    table: row?.table ?? LOOSE_TEXT,
    cells: cells.every(isFilled) ? cells : cells.filter(isFilled),
  };
}
