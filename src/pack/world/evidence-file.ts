import Database from 'better-sqlite3';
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

/** Offsets and boxes point into text that the world holds in other pieces, so they would mislead. */
function withoutPlaces(key: string, value: unknown): unknown {
  return key === 'at' || key === 'box' ? undefined : value;
}
