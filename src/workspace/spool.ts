import Database from 'better-sqlite3';

/** Values parked on disk between stages, by id. It has no name there and goes when it is closed. */
export class Spool<Value> {
  readonly #database = new Database('');
  readonly #insert: Database.Statement;
  readonly #select: Database.Statement;

  constructor() {
    this.#database.exec('CREATE TABLE spool (id TEXT PRIMARY KEY, value TEXT NOT NULL)');
    this.#insert = this.#database.prepare('INSERT INTO spool VALUES (?, ?)');
    this.#select = this.#database.prepare('SELECT value FROM spool WHERE id = ?').pluck();
  }

  put(id: string, value: Value): void {
    this.#insert.run(id, JSON.stringify(value));
  }

  get(id: string): Value {
    return JSON.parse(this.#select.get(id) as string);
  }

  close(): void {
    this.#database.close();
  }
}
