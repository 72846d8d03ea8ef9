import { chmodSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type Database from 'better-sqlite3';
import type { z } from 'zod';
import { InputError } from '../model/errors.js';
import { openDatabase, openNamelessDatabase } from './database.js';
import { History } from './history.js';

export { FileCache, type Stamps } from './cache.js';
export { WorkspaceBusy } from './database.js';
export { flushNames, flushTree } from './durable.js';
export { readKeyFile, settleKey } from './key.js';
export { ResultStore } from './results.js';
export { Spool } from './spool.js';

export const WORKSPACE_FILE = 'workspace.sqlite';

/** The private store of one estate. It holds originals, and only one process has it open. */
export class Workspace {
  readonly history: History;

  private constructor(readonly database: Database.Database) {
    this.history = new History(database);
  }

  static open(directory: string): Workspace {
    mkdirSync(directory, { recursive: true, mode: 0o700 });
    chmodSync(directory, 0o700);
    return new Workspace(openDatabase(join(directory, WORKSPACE_FILE)));
  }

  static temporary(): Workspace {
    return new Workspace(openNamelessDatabase());
  }

  state<Value>(name: string, schema: z.ZodType<Value>): Value | undefined {
    const json = this.database.prepare('SELECT value FROM state WHERE name = ?').pluck().get(name);
    if (typeof json !== 'string') return undefined;
    const parsed = schema.safeParse(JSON.parse(json));
    if (parsed.success) return parsed.data;
    throw new InputError(`The stored ${name} in ${this.database.name} is damaged. Restore it from a backup.`);
  }

  setState(name: string, value: unknown): void {
    // The row keeps its place, so that storing the same value again leaves the workspace's digest as it was.
    const sql = 'INSERT INTO state VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET value = excluded.value';
    this.database.prepare(sql).run(name, JSON.stringify(value));
  }

  /** Returns whether the state existed. */
  deleteState(name: string): boolean {
    return this.database.prepare('DELETE FROM state WHERE name = ?').run(name).changes > 0;
  }

  surrogates(): Map<string, string> {
    const sql = 'SELECT original, surrogate FROM surrogates ORDER BY rowid';
    return new Map(this.database.prepare<[], [string, string]>(sql).raw().all());
  }

  setSurrogates(surrogates: Iterable<[string, string]>): void {
    this.transaction(() => {
      this.database.exec('DELETE FROM surrogates');
      const insert = this.database.prepare('INSERT INTO surrogates VALUES (?, ?)');
      for (const [original, surrogate] of surrogates) insert.run(original, surrogate);
    });
  }

  transaction<Result>(work: () => Result): Result {
    return this.database.transaction(work)();
  }

  /** A transaction that also survives a power cut. Others may be lost to one, which costs only their work. */
  durably(work: () => void): void {
    this.database.pragma('synchronous = FULL');
    try {
      this.transaction(work);
    } finally {
      this.database.pragma('synchronous = NORMAL');
    }
  }

  /** Rewrites the file and empties its log, so that no deleted row is left in either. */
  scrub(): void {
    this.database.exec('VACUUM');
    this.database.pragma('wal_checkpoint(TRUNCATE)');
  }

  close(): void {
    this.database.close();
  }
}
