import { closeSync, existsSync, openSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import type { z } from 'zod';
import { InputError, messageOf } from '../model/errors.js';

export const DESK_FILE = 'desk.sqlite';
/** Stored as the file's `user_version`. */
const DESK_FORMAT = 1;

const SCHEMA = `CREATE TABLE IF NOT EXISTS entries (
  position INTEGER PRIMARY KEY AUTOINCREMENT, list TEXT NOT NULL, value TEXT NOT NULL)`;

/**
 * A list in the file that holds sign-offs and recordings. That file is opened for one step at a time and is
 * not the workspace, so people can work while a build runs. A change is on disk when its call returns.
 */
export class DeskList<Value> {
  readonly #file: string;

  constructor(
    directory: string,
    readonly name: string,
    readonly schema: z.ZodType<Value>,
  ) {
    this.#file = join(directory, DESK_FILE);
  }

  /** Oldest first. */
  all(): Value[] {
    return existsSync(this.#file) ? this.#open((database) => this.#read(database)) : [];
  }

  add(value: Value): void {
    this.#open((database) => this.#insert(database, [value]));
  }

  /** Reads and writes in one transaction. What goes is overwritten on disk. */
  update(change: (values: Value[]) => Value[]): void {
    this.#open((database) => {
      const rewrite = database.transaction(() => {
        const values = change(this.#read(database));
        database.prepare('DELETE FROM entries WHERE list = ?').run(this.name);
        this.#insert(database, values);
      });
      rewrite.immediate();
    });
  }

  /** Leaves no file behind where there is nothing to keep. */
  set(values: Value[]): void {
    if (values.length > 0 || existsSync(this.#file)) this.update(() => values);
  }

  #read(database: Database.Database): Value[] {
    const sql = 'SELECT value FROM entries WHERE list = ? ORDER BY position';
    const rows = database.prepare<[string], string>(sql).pluck().all(this.name);
    return rows.map((row) => {
      const parsed = this.schema.safeParse(JSON.parse(row));
      if (parsed.success) return parsed.data;
      throw new InputError(`The ${this.name} in ${this.#file} are damaged. Restore it from a backup.`);
    });
  }

  #insert(database: Database.Database, values: readonly Value[]): void {
    const insert = database.prepare('INSERT INTO entries (list, value) VALUES (?, ?)');
    for (const value of values) insert.run(this.name, JSON.stringify(this.schema.parse(value)));
  }

  #open<Result>(work: (database: Database.Database) => Result): Result {
    if (!existsSync(this.#file)) closeSync(openSync(this.#file, 'a', 0o600));
    const database = new Database(this.#file);
    try {
      const version = Number(database.pragma('user_version', { simple: true }));
      if (version > DESK_FORMAT) {
        throw new InputError(
          `${this.#file} has format version ${version}, and this Deskwork reads up to ${DESK_FORMAT}. Upgrade Deskwork.`,
        );
      }
      database.pragma('synchronous = EXTRA');
      database.pragma('secure_delete = ON');
      if (version === 0)
        database.exec(`BEGIN IMMEDIATE; ${SCHEMA}; PRAGMA user_version = ${DESK_FORMAT}; COMMIT`);
      return work(database);
    } catch (cause) {
      if (!(cause instanceof Database.SqliteError)) throw cause;
      const advice = 'Check the free space and its permissions, or restore it from a backup.';
      throw new InputError(`Cannot use ${this.#file}: ${messageOf(cause)}. ${advice}`, { cause });
    } finally {
      database.close();
    }
  }
}
