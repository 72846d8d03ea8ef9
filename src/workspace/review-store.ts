import { closeSync, openSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import type { z } from 'zod';
import { InputError, messageOf } from '../model/errors.js';
import { type Decision, decisionSchema } from './review-decisions.js';
import { type Reviewer, reviewerSchema } from './reviewer.js';

export const REVIEW_FILE = 'review.sqlite';
const REVIEW_VERSION = 1;

const SCHEMA = `
  CREATE TABLE IF NOT EXISTS state (name TEXT PRIMARY KEY, value TEXT NOT NULL);
  CREATE TABLE IF NOT EXISTS decisions (
    id INTEGER PRIMARY KEY AUTOINCREMENT, slot TEXT NOT NULL, decision TEXT NOT NULL, reviewer TEXT NOT NULL);
  CREATE INDEX IF NOT EXISTS decisions_by_slot ON decisions (slot, id);
`;

export interface Decided {
  id: number;
  /** What it is about. Of a slot's decisions the latest holds, and undoing it brings back the one before. */
  slot: string;
  decision: Decision;
  reviewer: Reviewer;
}

type Row = Record<'slot' | 'decision' | 'reviewer', string> & { id: number };

const IN_FORCE = 'id IN (SELECT max(id) FROM decisions GROUP BY slot)';

/** What reviewers decided. It has a file of its own, since a build locks the workspace. */
export class ReviewStore {
  readonly #database: Database.Database;

  constructor(directory: string) {
    const file = join(directory, REVIEW_FILE);
    let database: Database.Database | undefined;
    try {
      closeSync(openSync(file, 'a', 0o600));
      database = new Database(file);
      const version = Number(database.pragma('user_version', { simple: true }));
      if (version > REVIEW_VERSION) {
        throw new InputError(
          `${file} has format version ${version}, and this Deskwork reads up to ${REVIEW_VERSION}. Upgrade Deskwork.`,
        );
      }
      // A decision is on the disk before the page is told, and one that is undone leaves no bytes behind.
      for (const setting of ['synchronous = FULL', 'secure_delete = ON']) database.pragma(setting);
      if (version === 0) database.exec(`BEGIN; ${SCHEMA} PRAGMA user_version = ${REVIEW_VERSION}; COMMIT`);
      this.#database = database;
    } catch (cause) {
      database?.close();
      if (cause instanceof InputError) throw cause;
      throw new InputError(`Cannot open ${file}: ${messageOf(cause)}. Restore it from a backup.`, { cause });
    }
  }

  reviewer(): Reviewer | undefined {
    const json = this.#database.prepare("SELECT value FROM state WHERE name = 'reviewer'").pluck().get();
    return typeof json === 'string' ? this.#parse(reviewerSchema, json) : undefined;
  }

  /** The present one, and all who have decided. */
  reviewers(): Reviewer[] {
    const sql = "SELECT reviewer FROM decisions UNION SELECT value FROM state WHERE name = 'reviewer'";
    const rows = this.#database.prepare<[], string>(sql).pluck().all();
    return rows.map((json) => this.#parse(reviewerSchema, json));
  }

  setReviewer(reviewer: Reviewer): void {
    this.#database
      .prepare("INSERT OR REPLACE INTO state VALUES ('reviewer', ?)")
      .run(JSON.stringify(reviewer));
  }

  add(slot: string, decision: Decision, reviewer: Reviewer): number {
    const insert = this.#database.prepare(
      'INSERT INTO decisions (slot, decision, reviewer) VALUES (?, ?, ?)',
    );
    return Number(insert.run(slot, JSON.stringify(decision), JSON.stringify(reviewer)).lastInsertRowid);
  }

  replace({ id, slot, decision, reviewer }: Decided): void {
    this.#database
      .prepare('UPDATE decisions SET slot = ?, decision = ?, reviewer = ? WHERE id = ?')
      .run(slot, JSON.stringify(decision), JSON.stringify(reviewer), id);
  }

  /** False if there was none. */
  remove(id: number): boolean {
    return this.#database.prepare('DELETE FROM decisions WHERE id = ?').run(id).changes > 0;
  }

  forgetReviewer(): void {
    this.#database.exec("DELETE FROM state WHERE name = 'reviewer'");
  }

  /** Oldest first, with those that were overruled. */
  all(): Decided[] {
    return this.#select('ORDER BY id');
  }

  inForce(): Decided[] {
    return this.#select(`WHERE ${IN_FORCE} ORDER BY id`);
  }

  idsInForce(): number[] {
    return this.#database.prepare<[], number>('SELECT max(id) FROM decisions GROUP BY slot').pluck().all();
  }

  /** Of those in force, newest first. */
  latest(limit: number, offset: number): Decided[] {
    return this.#select(`WHERE ${IN_FORCE} ORDER BY id DESC LIMIT ? OFFSET ?`, limit, offset);
  }

  at(slot: string): Decided | undefined {
    return this.#select('WHERE slot = ? ORDER BY id DESC LIMIT 1', slot)[0];
  }

  transaction(work: () => void): void {
    this.#database.transaction(work).immediate();
  }

  /** Rewrites the file, so that nothing that was removed is left in it. */
  scrub(): void {
    this.#database.exec('VACUUM');
  }

  close(): void {
    this.#database.close();
  }

  #select(clauses: string, ...parameters: (string | number)[]): Decided[] {
    const rows = this.#database
      .prepare<unknown[], Row>(`SELECT * FROM decisions ${clauses}`)
      .all(...parameters);
    return rows.map((row) => ({
      ...row,
      decision: this.#parse(decisionSchema, row.decision),
      reviewer: this.#parse(reviewerSchema, row.reviewer),
    }));
  }

  #parse<Value>(schema: z.ZodType<Value>, json: string): Value {
    try {
      return schema.parse(JSON.parse(json));
    } catch (cause) {
      throw new InputError(`${this.#database.name} is damaged. Restore it from a backup.`, { cause });
    }
  }
}
