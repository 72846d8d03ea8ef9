import type Database from 'better-sqlite3';
import type { TimeWindow } from '../../model/task.js';

/** The first and last day on which a part of a document became known. */
interface Span {
  format: string;
  first?: string | null;
  last?: string | null;
}

/** Versions and copies of a workbook are compared across the whole half, so every window has all of them. */
const WORKBOOK = /^(xls[xmb]?|ods)$/;

/** A document is in a window whole or not at all, so that no book loses its opening balance. */
export function liesIn({ from, until }: TimeWindow, { format, first, last }: Span): boolean {
  if (!first || !last || WORKBOOK.test(format)) return true;
  return (!from || last >= from) && (!until || first < until);
}

const SPAN_COLUMNS = `format,
  (SELECT min(known_at) FROM segments WHERE document = files.id) AS first,
  (SELECT max(known_at) FROM segments WHERE document = files.id) AS last`;

/** From now on this connection to a world finds only the window's documents. The file does not change. */
export function narrowTo(window: TimeWindow, database: Database.Database): void {
  const spans = database.prepare<[], Span & { id: string }>(`SELECT id, ${SPAN_COLUMNS} FROM files`);
  const ids: string[] = [];
  for (const span of spans.iterate()) if (liesIn(window, span)) ids.push(span.id);
  database.exec('PRAGMA temp_store = MEMORY; CREATE TEMP TABLE inside (id TEXT PRIMARY KEY) WITHOUT ROWID');
  database.prepare('INSERT INTO inside SELECT value FROM json_each(?)').run(JSON.stringify(ids));
  // Temporary views take the tables' names. The plus stops SQLite from starting a query at the list of ids.
  database.exec(`CREATE TEMP VIEW files AS SELECT * FROM main.files WHERE +id IN inside;
    CREATE TEMP VIEW segments AS SELECT * FROM main.segments WHERE +document IN inside`);
}
