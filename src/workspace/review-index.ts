import { closeSync, existsSync, openSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { obtained } from '../model/collections.js';
import { REVIEW_FILE } from './review-store.js';

/** Every build writes the index afresh, so one of another version is not migrated: the page asks for a rebuild. */
const INDEX_VERSION = 1;
const INDEX_FILE = 'review-index.sqlite';
const DRAFT_FILE = 'review-index.draft';
/** Builds write these files and never read them. */
export const INDEX_FILES = [INDEX_FILE, DRAFT_FILE];

const TABLES = `
  CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL);
  CREATE TABLE documents (
    n INTEGER PRIMARY KEY, id TEXT UNIQUE, path TEXT NOT NULL, hash TEXT, kind TEXT, delivered_path TEXT,
    risk INTEGER NOT NULL DEFAULT 0, why TEXT, cause TEXT, reason TEXT);
  CREATE TABLE texts (document INTEGER PRIMARY KEY, delivered TEXT NOT NULL, origin TEXT NOT NULL, original TEXT NOT NULL, notes TEXT NOT NULL);
  CREATE TABLE terms (
    n INTEGER PRIMARY KEY, queue TEXT NOT NULL, key TEXT NOT NULL, score INTEGER NOT NULL, text TEXT NOT NULL,
    type TEXT NOT NULL, why TEXT NOT NULL, surrogate TEXT, places INTEGER NOT NULL, documents INTEGER NOT NULL,
    UNIQUE (queue, key));
  CREATE TABLE places (
    term INTEGER NOT NULL, context TEXT NOT NULL, score INTEGER NOT NULL, document INTEGER NOT NULL,
    start INTEGER, before TEXT NOT NULL, text TEXT NOT NULL, after TEXT NOT NULL,
    PRIMARY KEY (term, context)) WITHOUT ROWID;
  CREATE TABLE passages (id TEXT PRIMARY KEY, document INTEGER NOT NULL, start INTEGER NOT NULL, end INTEGER NOT NULL) WITHOUT ROWID;
  CREATE TABLE questions (
    n INTEGER PRIMARY KEY, queue TEXT NOT NULL, slot TEXT NOT NULL UNIQUE, document INTEGER NOT NULL,
    risk INTEGER NOT NULL, why TEXT NOT NULL, title TEXT NOT NULL, detail TEXT NOT NULL);
`;

const ORDERS = `
  CREATE INDEX documents_by_risk ON documents (cause, risk DESC, n);
  CREATE INDEX documents_by_hash ON documents (hash);
  CREATE INDEX terms_by_score ON terms (queue, score DESC, places DESC, n, key);
  CREATE INDEX questions_by_risk ON questions (queue, risk DESC, n, slot);
`;

/** The index that a build is writing. It holds originals. */
export class DraftIndex {
  readonly database: Database.Database;
  readonly #statements = new Map<string, Database.Statement>();

  constructor(directory: string) {
    const file = join(directory, DRAFT_FILE);
    closeSync(openSync(file, 'w', 0o600));
    this.database = new Database(file);
    this.database.exec(`PRAGMA journal_mode = MEMORY; PRAGMA cache_size = -8000; BEGIN; ${TABLES}`);
  }

  statement(sql: string): Database.Statement {
    return obtained(this.#statements, sql, () => this.database.prepare(sql));
  }

  finish(facts: Record<string, unknown>): void {
    for (const [name, value] of Object.entries(facts))
      this.statement('INSERT INTO facts VALUES (?, ?)').run(name, JSON.stringify(value));
    this.database.exec(`${ORDERS} PRAGMA user_version = ${INDEX_VERSION}; COMMIT`);
    this.database.close();
  }
}

/** Names the pack that the finished draft describes. This is the last step that needs space on the disk. */
export function stampDraftIndex(directory: string, digest: string): void {
  const database = new Database(join(directory, DRAFT_FILE));
  try {
    database.pragma('journal_mode = MEMORY');
    database.prepare("INSERT INTO facts VALUES ('digest', ?)").run(JSON.stringify(digest));
  } finally {
    database.close();
  }
}

export function publishDraftIndex(directory: string): void {
  renameSync(join(directory, DRAFT_FILE), join(directory, INDEX_FILE));
}

export function discardDraftIndex(directory: string): void {
  rmSync(join(directory, DRAFT_FILE), { force: true });
}

function openIfSound(directory: string, digest: string): Database.Database | undefined {
  const file = join(directory, INDEX_FILE);
  if (!existsSync(file)) return undefined;
  const database = new Database(file, { readonly: true });
  try {
    const version = database.pragma('user_version', { simple: true });
    if (version === INDEX_VERSION && factOf(database, 'digest') === digest) return database;
  } catch (error) {
    if (!(error instanceof Database.SqliteError)) throw error;
  }
  database.close();
  return undefined;
}

/**
 * Opens the index with the decisions attached as `review`. Gives nothing if there is no sound index of the pack with
 * this digest.
 */
export function openIndex(directory: string, digest: string): Database.Database | undefined {
  const database = openIfSound(directory, digest);
  database?.prepare('ATTACH ? AS review').run(join(directory, REVIEW_FILE));
  return database;
}

export function hasIndex(directory: string, digest: string): boolean {
  return openIfSound(directory, digest)?.close() !== undefined;
}

export function factOf(index: Database.Database, name: string): unknown {
  return JSON.parse(
    index.prepare<[string], string>('SELECT value FROM facts WHERE name = ?').pluck().get(name) ?? 'null',
  );
}

export function removeIndex(directory: string): void {
  for (const name of INDEX_FILES) rmSync(join(directory, name), { force: true });
}
