import type Database from 'better-sqlite3';
import type { Split } from '../model/linkage.js';
import type { CachedFile } from '../model/private/entry.js';

/** A document in one half of a batch, and the tasks there that rest on it. */
export interface Appearance {
  document: string;
  split: Split;
  tasks: string[];
}

export type BatchAppearance = Appearance & { batch: number; digest: string };

/** What each batch delivered, so that a withdrawal can be followed to the lab. */
export class History {
  readonly #database: Database.Database;

  constructor(database: Database.Database) {
    this.#database = database;
  }

  nextBatch(): number {
    return this.#database.prepare('SELECT coalesce(max(number), 0) + 1 FROM batches').pluck().get() as number;
  }

  addBatch(batch: {
    number: number;
    digest: string;
    files: (CachedFile & { delivered: boolean })[];
    lineage: Iterable<Appearance>;
  }): void {
    this.#database.prepare('INSERT INTO batches VALUES (?, ?)').run(batch.number, batch.digest);
    this.#database.exec('DELETE FROM places WHERE NOT delivered');
    const addFile = this.#database.prepare('INSERT OR IGNORE INTO places VALUES (?, ?, ?)');
    for (const { path, hash, delivered } of batch.files) addFile.run(path, hash, Number(delivered));
    const addAppearance = this.#database.prepare('INSERT INTO lineage VALUES (?, ?, ?, ?)');
    for (const { document, split, tasks } of batch.lineage) {
      addAppearance.run(document, batch.number, split, JSON.stringify(tasks));
    }
  }

  /** Records a batch that delivers just what an earlier one did. */
  repeatBatch(earlier: number, number: number): void {
    for (const sql of [
      'INSERT INTO batches SELECT ?, digest FROM batches WHERE number = ?',
      'INSERT INTO lineage SELECT document, ?, split, tasks FROM lineage WHERE batch = ?',
    ]) {
      this.#database.prepare(sql).run(number, earlier);
    }
  }

  /** The last batch's files, and every file that any batch delivered from, even if it has left the folder. */
  files(): CachedFile[] {
    const sql = 'SELECT path, hash FROM places ORDER BY path, hash';
    return this.#database.prepare(sql).all() as CachedFile[];
  }

  forgetFile({ path, hash }: CachedFile): void {
    this.#database.prepare('DELETE FROM places WHERE path = ? AND hash = ?').run(path, hash);
  }

  wasDelivered({ path, hash }: CachedFile): boolean {
    const sql = 'SELECT delivered FROM places WHERE path = ? AND hash = ?';
    return this.#database.prepare(sql).pluck().get(path, hash) === 1;
  }

  /** Where these documents were delivered. */
  appearances(documents: Iterable<string>): BatchAppearance[] {
    return this.#appearances('document', documents);
  }

  /** All that these halves delivered. */
  appearancesIn(splits: readonly Split[]): BatchAppearance[] {
    return this.#appearances('split', splits);
  }

  #appearances(column: 'document' | 'split', values: Iterable<string>): BatchAppearance[] {
    const select = this.#database.prepare<[string], Omit<BatchAppearance, 'tasks'> & { tasks: string }>(
      `SELECT document, batch, digest, split, tasks FROM lineage JOIN batches ON number = batch WHERE ${column} = ?`,
    );
    return [...values]
      .flatMap((value) => select.all(value))
      .map((row) => ({ ...row, tasks: JSON.parse(row.tasks) }));
  }
}
