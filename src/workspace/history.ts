import type Database from 'better-sqlite3';
import type { Split } from '../model/linkage.js';

export interface DeliveredFile {
  path: string;
  hash: string;
}

/** A document in one half of a batch, and the tasks there that rest on it. */
export interface Appearance {
  document: string;
  split: Split;
  tasks: string[];
}

/** What each batch delivered, so that a withdrawal can be followed to the lab. */
export class History {
  readonly #database: Database.Database;

  constructor(database: Database.Database) {
    this.#database = database;
  }

  nextBatch(): number {
    return this.#database.prepare('SELECT coalesce(max(number), 0) + 1 FROM batches').pluck().get() as number;
  }

  addBatch(batch: { number: number; digest: string; files: DeliveredFile[]; lineage: Appearance[] }): void {
    this.#database.prepare('INSERT INTO batches VALUES (?, ?)').run(batch.number, batch.digest);
    const addFile = this.#database.prepare('INSERT OR IGNORE INTO delivered_files VALUES (?, ?)');
    for (const { path, hash } of batch.files) addFile.run(path, hash);
    const addAppearance = this.#database.prepare('INSERT INTO lineage VALUES (?, ?, ?, ?)');
    for (const { document, split, tasks } of batch.lineage) {
      addAppearance.run(document, batch.number, split, JSON.stringify(tasks));
    }
  }

  /** Every file that any batch drew on, also those that have since left the folder. */
  deliveredFiles(): DeliveredFile[] {
    const sql = 'SELECT path, hash FROM delivered_files ORDER BY path, hash';
    return this.#database.prepare(sql).all() as DeliveredFile[];
  }

  forgetFile({ path, hash }: DeliveredFile): void {
    this.#database.prepare('DELETE FROM delivered_files WHERE path = ? AND hash = ?').run(path, hash);
  }

  appearances(documents: Iterable<string>): (Appearance & { batch: number; digest: string })[] {
    const select = this.#database.prepare<
      [string],
      { document: string; batch: number; digest: string; split: Split; tasks: string }
    >(
      'SELECT document, batch, digest, split, tasks FROM lineage JOIN batches ON number = batch WHERE document = ?',
    );
    return [...documents]
      .flatMap((id) => select.all(id))
      .map((row) => ({ ...row, tasks: JSON.parse(row.tasks) }));
  }
}
