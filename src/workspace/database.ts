import { chmodSync } from 'node:fs';
import Database from 'better-sqlite3';
import { InputError, messageOf } from '../model/errors.js';

/** Version 2 may hold packed lists in its documents. All that version 1 holds is valid in it. */
const WORKSPACE_VERSION = 2;

export class WorkspaceBusy extends InputError {
  // Callers of the library know it by this name.
  override name = 'InputError';
}

const SCHEMA = `
  CREATE TABLE files (hash TEXT PRIMARY KEY, read_stamp TEXT NOT NULL, analysis_stamp TEXT NOT NULL);
  CREATE TABLE documents (
    file TEXT NOT NULL REFERENCES files ON DELETE CASCADE, position INTEGER NOT NULL,
    outline TEXT NOT NULL, harvest TEXT NOT NULL, extraction TEXT NOT NULL, document TEXT NOT NULL,
    PRIMARY KEY (file, position));
  CREATE TABLE surrogates (original TEXT PRIMARY KEY, surrogate TEXT NOT NULL);
  CREATE TABLE state (name TEXT PRIMARY KEY, value TEXT NOT NULL);
  CREATE TABLE batches (number INTEGER PRIMARY KEY, digest TEXT NOT NULL);
  CREATE TABLE places (path TEXT NOT NULL, hash TEXT NOT NULL, delivered INTEGER NOT NULL, PRIMARY KEY (path, hash));
  CREATE TABLE lineage (
    document TEXT NOT NULL, batch INTEGER NOT NULL, split TEXT NOT NULL, tasks TEXT NOT NULL,
    PRIMARY KEY (document, batch, split));
`;

/**
 * Opens the store and holds it until it is closed. The lock is SQLite's own, so the system frees it
 * when a build is killed.
 */
export function openDatabase(file: string): Database.Database {
  let database: Database.Database | undefined;
  try {
    database = new Database(file, { timeout: 0 });
    chmodSync(file, 0o600);
    database.pragma('locking_mode = EXCLUSIVE');
    database.exec('BEGIN EXCLUSIVE; COMMIT');
    prepare(database, file);
    return database;
  } catch (cause) {
    database?.close();
    throw explain(cause, file);
  }
}

/** SQLite unlinks a nameless database as it opens it, so nothing outlives the process. */
export function openNamelessDatabase(): Database.Database {
  const database = new Database('');
  prepare(database, 'the temporary workspace');
  return database;
}

function prepare(database: Database.Database, file: string): void {
  const version = Number(database.pragma('user_version', { simple: true }));
  if (version > WORKSPACE_VERSION) {
    throw new InputError(
      `${file} has format version ${version}, and this Deskwork reads up to ${WORKSPACE_VERSION}. Upgrade Deskwork.`,
    );
  }
  for (const setting of [
    'journal_mode = WAL',
    'synchronous = NORMAL',
    'secure_delete = ON',
    'cache_size = -4000',
  ]) {
    database.pragma(setting);
  }
  if (version === 0) database.exec(`BEGIN; ${SCHEMA} PRAGMA user_version = ${WORKSPACE_VERSION}; COMMIT`);
  else if (version < WORKSPACE_VERSION) database.pragma(`user_version = ${WORKSPACE_VERSION}`);
}

function explain(cause: unknown, file: string): unknown {
  const code = cause instanceof Database.SqliteError ? cause.code : '';
  // A full or failing disk says nothing against the workspace, so nobody should be told to restore it.
  if (cause instanceof InputError || /^SQLITE_(FULL|IOERR|CANTOPEN|READONLY)/.test(code)) return cause;
  if (code.startsWith('SQLITE_BUSY'))
    return new WorkspaceBusy(`Another build is using ${file}. Wait for it to end, or choose another --out.`, {
      cause,
    });
  const advice = 'Restore it from a backup, or choose another --out.';
  return new InputError(`Cannot open ${file}: ${messageOf(cause)}. ${advice}`, { cause });
}
