import { closeSync, openSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import type { z } from 'zod';
import { InputError, messageOf } from '../model/errors.js';
import { type Reviewer, reviewerSchema } from './reviewer.js';

export const REVIEW_FILE = 'review.sqlite';
const REVIEW_VERSION = 1;

const SCHEMA = `
  CREATE TABLE IF NOT EXISTS state (name TEXT PRIMARY KEY, value TEXT NOT NULL);
  CREATE TABLE IF NOT EXISTS decisions (
    id INTEGER PRIMARY KEY AUTOINCREMENT, slot TEXT NOT NULL, decision TEXT NOT NULL, reviewer TEXT NOT NULL);
  CREATE INDEX IF NOT EXISTS decisions_by_slot ON decisions (slot, id);
`;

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

  setReviewer(reviewer: Reviewer): void {
    this.#database
      .prepare("INSERT OR REPLACE INTO state VALUES ('reviewer', ?)")
      .run(JSON.stringify(reviewer));
  }

  close(): void {
    this.#database.close();
  }

  #parse<Value>(schema: z.ZodType<Value>, json: string): Value {
    try {
      return schema.parse(JSON.parse(json));
    } catch (cause) {
      throw new InputError(`${this.#database.name} is damaged. Restore it from a backup.`, { cause });
    }
  }
}
