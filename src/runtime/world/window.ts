import type Database from 'better-sqlite3';
import type { TimeWindow } from '../../model/task.js';
import type { Segment } from '../../model/world.js';

/** The first and last day on which a part of a document became known. */
interface Span {
  format: string;
  first?: string | null;
  last?: string | null;
}

const WORKBOOK = /^(xls[xmb]?|ods)$/;
/** The prefix of the ids of a book's rows. Its headings and totals have another. */
const ROW = 'row_';

export function liesIn({ from, until, keeps }: TimeWindow, { format, first, last }: Span): boolean {
  if (!first || !last || keeps === 'all' || (!keeps && WORKBOOK.test(format))) return true;
  return (!from || last >= from) && (!until || first < until);
}

/** Whether a segment is shown, given that its document lies in the window. A cut book keeps its earlier headings. */
export function showsSegment(
  { from = '', until = '~', books }: TimeWindow,
  { id, document, knownAt }: Pick<Segment, 'id' | 'document' | 'knownAt'>,
): boolean {
  return (
    !knownAt || !books?.includes(document) || (knownAt < until && (knownAt >= from || !id.startsWith(ROW)))
  );
}

/** A window, with the documents that lie in it unless it keeps all. */
export interface Narrowing {
  window: TimeWindow;
  documents?: readonly string[];
}

/** From now on this connection to a world finds only what the window shows. The file does not change. */
export function narrowTo({ window, documents }: Narrowing, database: Database.Database): void {
  database.exec(`PRAGMA temp_store = MEMORY;
    CREATE TEMP TABLE inside (id TEXT PRIMARY KEY) WITHOUT ROWID;
    CREATE TEMP TABLE books (id TEXT PRIMARY KEY, opens TEXT, until TEXT) WITHOUT ROWID`);
  database.prepare('INSERT INTO inside SELECT value FROM json_each(?)').run(JSON.stringify(documents ?? []));
  database
    .prepare('INSERT INTO books SELECT value, ?, ? FROM json_each(?)')
    .run(window.from ?? '', window.until ?? '~', JSON.stringify(window.books ?? []));
  // Temporary views take the tables' names. The plus stops SQLite from starting a query at the list of ids.
  const isInside = (column: string): string => (documents ? `+${column} IN inside` : 'true');
  database.exec(`CREATE TEMP VIEW files AS SELECT * FROM main.files WHERE ${isInside('id')};
    CREATE TEMP VIEW segments AS SELECT * FROM main.segments AS own WHERE ${isInside('document')} AND NOT EXISTS (
      SELECT 1 FROM books WHERE books.id = document AND (known_at >= until OR (known_at < opens AND own.id GLOB '${ROW}*')))`);
}
