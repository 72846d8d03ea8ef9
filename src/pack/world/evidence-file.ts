import Database from 'better-sqlite3';
import { z } from 'zod';
import { compactor } from '../../model/compact.js';
import type { EvidenceData, EvidenceRecord } from '../../tasks/evidence.js';

/** Stored as the file's `user_version`. */
export const EVIDENCE_FORMAT = 1;

/** In KB. Rows are written and read in order, so no page is wanted twice. */
const SMALL_CACHE = 'cache_size = -1000';

export const LIST_COLUMNS = '(position INTEGER PRIMARY KEY, data TEXT NOT NULL)';

export const TABLES = ['documents', 'records', 'parties', 'links', 'duplicates', 'threads', 'cases'] as const;

export type StreamedEvidence = { [Table in (typeof TABLES)[number]]: Iterable<EvidenceData[Table][number]> };

/**
 * A table for each list of the evidence, with one JSON object a row. Records are too many to hold, so `gather` hands
 * them over one by one, and then gives the rest.
 */
export function writeEvidence(
  file: string,
  gather: (addRecord: (record: EvidenceRecord) => void) => StreamedEvidence,
): void {
  const database = new Database(file);
  const adderTo = (table: string): ((row: object) => void) => {
    const insert = database.prepare(`INSERT INTO ${table} (data) VALUES (?)`);
    return (row) => insert.run(JSON.stringify(withoutPlaces(row)));
  };
  try {
    database.pragma('journal_mode = MEMORY');
    database.pragma(SMALL_CACHE);
    database.pragma(`user_version = ${EVIDENCE_FORMAT}`);
    database.transaction(() => {
      for (const table of TABLES) database.exec(`CREATE TABLE ${table} ${LIST_COLUMNS}`);
      const rest = gather(adderTo('records'));
      for (const table of TABLES) {
        const add = adderTo(table);
        for (const row of rest[table]) add(row);
      }
    })();
  } finally {
    database.close();
  }
}

/** Of a file that this process wrote, unchecked and compact. */
export function loadOwnEvidence(file: string): EvidenceData {
  const compact = compactor();
  const all = <Row>(table: (typeof TABLES)[number]): Row[] =>
    Array.from(storedRows<[string]>(file, `SELECT data FROM ${table} ORDER BY position`), ([data]) =>
      compact(JSON.parse(data)),
    );
  return {
    documents: all('documents'),
    records: all('records'),
    parties: all('parties'),
    links: all('links'),
    duplicates: all('duplicates'),
    threads: all('threads'),
    cases: all('cases'),
  };
}

const listedSchema = z.object({
  // It becomes a file's name.
  id: z.string().regex(/^\w+$/),
  path: z.string(),
  format: z.string(),
  parent: z.string().optional(),
  kind: z.string(),
  knownAt: z.string().optional(),
});
export type ListedDocument = z.infer<typeof listedSchema>;

/** A half's documents, each message before its attachments. */
export function readDocumentList(file: string): ListedDocument[] {
  const rows = storedRows<[string]>(file, 'SELECT data FROM documents ORDER BY position');
  return Array.from(rows, ([data]) => listedSchema.parse(JSON.parse(data)));
}

/** The rows of one query on a world or an evidence file, which is open only while they are read. */
export function* storedRows<Row>(file: string, sql: string): Iterable<Row> {
  const database = new Database(file, { readonly: true, fileMustExist: true });
  try {
    database.pragma(SMALL_CACHE);
    yield* database.prepare<[], Row>(sql).raw().iterate();
  } finally {
    database.close();
  }
}

/** Offsets and boxes point into text that the world holds in other pieces, so they would mislead. */
function withoutPlaces(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(withoutPlaces);
  const kept: Record<string, unknown> = {};
  for (const key in value) {
    const member = value[key as keyof typeof value];
    if (member !== undefined && key !== 'at' && key !== 'box') kept[key] = withoutPlaces(member);
  }
  return kept;
}
