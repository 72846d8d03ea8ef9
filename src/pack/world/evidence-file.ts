import Database from 'better-sqlite3';
import { z } from 'zod';
import type { EvidenceData } from '../../tasks/evidence.js';

/** Stored as the file's `user_version`. */
const EVIDENCE_FORMAT = 1;

/** A table for each list of the evidence, with one JSON object a row. */
export function writeEvidence(file: string, evidence: EvidenceData): void {
  const database = new Database(file);
  try {
    database.pragma('journal_mode = MEMORY');
    database.pragma(`user_version = ${EVIDENCE_FORMAT}`);
    database.transaction(() => {
      for (const [table, rows] of Object.entries<readonly object[]>({ ...evidence })) {
        database.exec(`CREATE TABLE ${table} (position INTEGER PRIMARY KEY, data TEXT NOT NULL)`);
        const add = database.prepare(`INSERT INTO ${table} (data) VALUES (?)`);
        for (const row of rows) add.run(JSON.stringify(row, withoutPlaces));
      }
    })();
  } finally {
    database.close();
  }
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
  const database = new Database(file, { readonly: true, fileMustExist: true });
  try {
    const rows = database.prepare<[], string>('SELECT data FROM documents ORDER BY position').pluck().all();
    return rows.map((row) => listedSchema.parse(JSON.parse(row)));
  } finally {
    database.close();
  }
}

/** Offsets and boxes point into text that the world holds in other pieces, so they would mislead. */
function withoutPlaces(key: string, value: unknown): unknown {
  return key === 'at' || key === 'box' ? undefined : value;
}
