import type Database from 'better-sqlite3';
import type { Split } from '../model/linkage.js';

interface PlacedFile {
  path: string;
  hash: string;
}

/** A document in one half of a batch, and the tasks there that rest on it. */
interface Appearance {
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

  addBatch(batch: {
    number: number;
    digest: string;
    files: (PlacedFile & { delivered: boolean })[];
    lineage: Appearance[];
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

  /** The last batch's files, and every file that any batch delivered from, even if it has left the folder. */
  files(): PlacedFile[] {
    const sql = 'SELECT path, hash FROM places ORDER BY path, hash';
    return this.#database.prepare(sql).all() as PlacedFile[];
  }

  forgetFile({ path, hash }: PlacedFile): void {
    this.#database.prepare('DELETE FROM places WHERE path = ? AND hash = ?').run(path, hash);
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
