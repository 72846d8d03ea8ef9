import type Database from 'better-sqlite3';
import { obtained } from '../model/collections.js';
import { viewJson } from '../model/packed.js';

/** The versions and options that a result was made with. Analysis can be redone without reading again. */
export interface Stamps {
  read: string;
  analysis: string;
}

const PARTS = ['outline', 'harvest', 'extraction', 'document'] as const;
type Part = (typeof PARTS)[number];

/** Each part of a document's result, as `toJson` wrote it. */
export type StoredResult = Record<Part, string>;

/**
 * Per-document results by the hash of their file. Each part loads alone, so a pass reads only what it needs.
 * Long lists stay packed.
 */
export class FileCache<Result extends Record<Part, unknown>> {
  readonly #database: Database.Database;
  readonly #statements = new Map<string, Database.Statement>();

  constructor(database: Database.Database) {
    this.#database = database;
  }

  stamps(file: string): Stamps | undefined {
    const sql = 'SELECT read_stamp AS read, analysis_stamp AS analysis FROM files WHERE hash = ?';
    return this.#statement(sql).get(file) as Stamps | undefined;
  }

  put(file: string, stamps: Stamps, results: Iterable<StoredResult>): void {
    this.#database.transaction(() => {
      this.remove(file);
      this.#statement('INSERT INTO files VALUES (?, ?, ?)').run(file, stamps.read, stamps.analysis);
      const insert = this.#statement('INSERT INTO documents VALUES (?, ?, ?, ?, ?, ?)');
      let position = 0;
      for (const result of results) insert.run(file, position++, ...PARTS.map((part) => result[part]));
    })();
  }

  get<P extends Part>(part: P, file: string, position: number): Result[P] {
    return viewJson(this.unparsed(part, file, position));
  }

  unparsed(part: Part, file: string, position: number): string {
    const sql = `SELECT ${part} FROM documents WHERE file = ? AND position = ?`;
    return this.#statement(sql).pluck().get(file, position) as string;
  }

  /** Gives every part but the outline, as unparsed JSON. */
  json(file: string, position: number): Record<Exclude<Part, 'outline'>, string> {
    const sql = 'SELECT harvest, extraction, document FROM documents WHERE file = ? AND position = ?';
    return this.#statement(sql).get(file, position) as Record<Exclude<Part, 'outline'>, string>;
  }

  /** One part of each of a file's documents, in the order that they were read. */
  all<P extends Part>(part: P, file: string): Result[P][] {
    const sql = `SELECT ${part} FROM documents WHERE file = ? ORDER BY position`;
    return (this.#statement(sql).pluck().all(file) as string[]).map((json) => viewJson(json));
  }

  /** How many documents a file gave. */
  count(file: string): number {
    return this.#statement('SELECT count(*) FROM documents WHERE file = ?').pluck().get(file) as number;
  }

  files(): string[] {
    return this.#statement('SELECT hash FROM files ORDER BY hash').pluck().all() as string[];
  }

  /** Its results stay until the file is next met, and it is then read again. */
  expire(file: string): void {
    this.#statement("UPDATE files SET read_stamp = '' WHERE hash = ?").run(file);
  }

  remove(file: string): void {
    this.#statement('DELETE FROM files WHERE hash = ?').run(file);
  }

  #statement(sql: string): Database.Statement {
    return obtained(this.#statements, sql, () => this.#database.prepare(sql));
  }
}
