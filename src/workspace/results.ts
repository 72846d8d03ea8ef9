import { closeSync, existsSync, openSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { obtained } from '../model/collections.js';

export const RESULTS_FILE = 'results.sqlite';
/** This file holds the finished batches of a streamed file, and lasts only until every file has been read. */
export const BATCHES_FILE = 'streamed.sqlite';

const SCHEMA = `
  PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
  PRAGMA secure_delete = ON; PRAGMA cache_size = -2000;
  CREATE TABLE IF NOT EXISTS pieces (key TEXT NOT NULL, position INTEGER NOT NULL, bytes BLOB NOT NULL, UNIQUE (key, position));
`;
/** SQLite takes no value over a gigabyte, and copies the one that it is handed. */
const PIECE_BYTES = 2 ** 20;

/**
 * What jobs gave, by a digest of what they were given. It holds originals. Nothing in it is needed, so it is deleted
 * whole when it is damaged, or when anything must be forgotten.
 */
export class ResultStore {
  readonly #file: string;
  readonly #used = new Set<string>();
  readonly #statements = new Map<string, Database.Statement>();
  #database?: Database.Database;

  constructor(directory: string, name = RESULTS_FILE) {
    this.#file = join(directory, name);
  }

  exists(): boolean {
    return existsSync(this.#file);
  }

  /** The values that were put under the key, in order. There are none if it is unknown. */
  *get(key: string): Generator<Buffer> {
    this.#used.add(key);
    const select = this.#statement('SELECT bytes FROM pieces WHERE key = ? AND position = ?').pluck();
    let rest = Buffer.alloc(0);
    let position = 0;
    const take = (length: number): Buffer | undefined => {
      const pieces = [rest];
      for (let got = rest.length; got < length; ) {
        const piece = select.get(key, position++) as Buffer<ArrayBuffer> | undefined;
        if (!piece) return undefined;
        pieces.push(piece);
        got += piece.length;
      }
      const all = pieces.length > 1 ? Buffer.concat(pieces) : rest;
      rest = all.subarray(length);
      return all.subarray(0, length);
    };
    for (let size = take(4); size; size = take(4)) {
      const value = take(size.readUInt32LE());
      if (value) yield value;
    }
  }

  put(key: string, values: Iterable<Uint8Array>): void {
    const database = this.#open();
    const insert = this.#statement('INSERT INTO pieces VALUES (?, ?, ?)');
    this.#used.add(key);
    database.transaction(() => {
      this.#statement('DELETE FROM pieces WHERE key = ?').run(key);
      let [waiting, length, position]: [Uint8Array[], number, number] = [[], 0, 0];
      const flush = (): void => {
        if (length > 0) insert.run(key, position++, Buffer.concat(waiting));
        [waiting, length] = [[], 0];
      };
      const add = (bytes: Uint8Array): void => {
        waiting.push(bytes);
        length += bytes.length;
        if (length >= PIECE_BYTES) flush();
      };
      for (const value of values) {
        const size = Buffer.allocUnsafe(4);
        size.writeUInt32LE(value.length);
        add(size);
        for (let at = 0; at < value.length; at += PIECE_BYTES) add(value.subarray(at, at + PIECE_BYTES));
      }
      flush();
    })();
  }

  /** Call it when a build has ended, so that the store holds the results of one build and no more. */
  dropUnused(): void {
    const database = this.#open();
    const remove = this.#statement('DELETE FROM pieces WHERE key = ?');
    const keys = database.prepare<[], string>('SELECT DISTINCT key FROM pieces').pluck().all();
    database.transaction(() => {
      for (const key of keys) if (!this.#used.has(key)) remove.run(key);
    })();
  }

  /** Runs work on the store. If the store turns out to be damaged, it is deleted and the result is undefined. */
  unlessDamaged<Value>(work: () => Value): Value | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof Database.SqliteError && /^SQLITE_(CORRUPT|NOTADB)/.test(error.code)))
        throw error;
      this.clear();
      return undefined;
    }
  }

  clear(): void {
    this.close();
    for (const ending of ['-wal', '']) rmSync(this.#file + ending, { force: true });
  }

  close(): void {
    this.#database?.close();
    this.#database = undefined;
    this.#statements.clear();
  }

  #statement(sql: string): Database.Statement {
    return obtained(this.#statements, sql, () => this.#open().prepare(sql));
  }

  #open(): Database.Database {
    if (this.#database) return this.#database;
    closeSync(openSync(this.#file, 'a', 0o600));
    this.#database = new Database(this.#file);
    return this.#database.exec(SCHEMA);
  }
}
