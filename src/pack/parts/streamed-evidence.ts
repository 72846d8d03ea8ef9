import type Database from 'better-sqlite3';

const OUTLINE = [
  ...['documents', 'parties', 'links', 'duplicates', 'threads', 'cases'].map(
    (table) => `SELECT data FROM ${table}`,
  ),
  'SELECT json_array(id, document, case_id, row, type, day, is_distinct) FROM record_index',
  'SELECT rowid FROM mention_index WHERE is_first',
  ...['record_index', 'document_index'].map(
    (table) =>
      `SELECT json_array(id, part, history_of) FROM ${table} JOIN shares USING (case_id, owner) ORDER BY position`,
  ),
];

/** What a kept result may rest on in a divided half, read a row at a time, with the way in which it was divided. */
export function streamedEvidence(database: Database.Database) {
  const rows = (sql: string, ...values: string[]): IterableIterator<string> =>
    database
      .prepare<string[], string>(sql)
      .pluck()
      .iterate(...values);
  const records = 'SELECT data FROM record_index JOIN records USING (position)';
  return {
    get documents() {
      return Array.from(rows('SELECT id FROM document_index ORDER BY position'), (id) => ({ id }));
    },
    *outline() {
      for (const sql of OUTLINE) yield* rows(sql);
    },
    recordsIn: (document: string) => rows(`${records} WHERE document = ? ORDER BY position`, document),
    records: (type: string) => rows(`${records} WHERE type = ? AND is_distinct ORDER BY position`, type),
  };
}
