import { randomUUID } from 'node:crypto';
import { closeSync, existsSync, mkdirSync, openSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';

// All work is one transaction on an empty file, so the journal stays empty. No query sorts, so SQLite makes no other file.
const SETTINGS = `
  PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF;
  PRAGMA temp_store = MEMORY; PRAGMA cache_size = -24000; BEGIN`;
const LIST_PIECE = 500;

/** Tables that last for one run of linking. */
export class TemporaryDatabase {
  readonly #database: Database.Database;
  readonly #file?: string;
  #tables = 0;

  /** It holds originals, so only its owner can read its file. With no folder, it is in memory. */
  constructor(folder?: string) {
    if (folder) {
      // Its parents are never made, or an output folder that was deleted would come back unnoticed.
      if (!existsSync(folder)) mkdirSync(folder, { mode: 0o700 });
      this.#file = join(folder, `links-${randomUUID()}`);
      closeSync(openSync(this.#file, 'wx', 0o600));
    }
    this.#database = new Database(this.#file ?? ':memory:');
    this.#database.exec(SETTINGS);
  }

  /** Makes a table, and gives a function that prepares statements on it. They call it `$table`. */
  table(definition: string): (sql: string) => Database.Statement<unknown[]> {
    const name = `table${this.#tables++}`;
    this.#database.exec(`CREATE TABLE ${name} ${definition}`);
    return (sql) => this.#database.prepare(sql.replace('$table', name));
  }

  close(): void {
    this.#database.close();
    if (this.#file) rmSync(this.#file, { force: true });
  }
}

/** Stores plain values by number. Recently read values are cached and shared, so callers must not change them. */
export class StoredValues<Value> {
  readonly #insert: Database.Statement<unknown[]>;
  readonly #select: Database.Statement<unknown[]>;
  #recent = new Map<number, Value>();
  #older = new Map<number, Value>();

  constructor(
    database: TemporaryDatabase,
    private readonly mostRecent = 0,
  ) {
    const prepare = database.table('(n INTEGER PRIMARY KEY, json TEXT NOT NULL)');
    this.#insert = prepare('INSERT INTO $table VALUES (?, ?)');
    this.#select = prepare('SELECT json FROM $table WHERE n = ?').pluck();
  }

  put(n: number, value: Value): void {
    this.#insert.run(n, JSON.stringify(value));
  }

  read(n: number): Value {
    return JSON.parse(this.#select.get(n) as string);
  }

  cached(n: number): Value {
    const recent = this.#recent.get(n);
    if (recent) return recent;
    if (this.#recent.size >= this.mostRecent) [this.#older, this.#recent] = [this.#recent, new Map()];
    const value = this.#older.get(n) ?? this.read(n);
    this.#recent.set(n, value);
    return value;
  }
}

/** A list of plain values that is too long to hold. It can be walked any number of times. */
export class StoredList<Item> implements Iterable<Item> {
  #pieces?: StoredValues<Item[]>;
  #stored = 0;
  #last: Item[] = [];

  constructor(private readonly database: TemporaryDatabase) {}

  add(items: Iterable<Item>): void {
    for (const item of items) {
      if (this.#last.push(item) < LIST_PIECE) continue;
      this.#pieces ??= new StoredValues(this.database);
      this.#pieces.put(this.#stored++, this.#last);
      this.#last = [];
    }
  }

  *[Symbol.iterator](): Iterator<Item> {
    for (let piece = 0; piece < this.#stored; piece++) yield* this.#pieces?.read(piece) ?? [];
    yield* this.#last;
  }
}

export type Key = string | number;

/** Whole numbers, such as positions in a list, filed under keys. */
export class KeyIndex {
  readonly #insert: Database.Statement<unknown[]>;
  readonly #select: Database.Statement<unknown[]>;

  constructor(database: TemporaryDatabase) {
    const prepare = database.table('(key, n INTEGER, PRIMARY KEY (key, n)) WITHOUT ROWID');
    this.#insert = prepare('INSERT OR IGNORE INTO $table VALUES (?, ?)');
    // SQLite plans a query again for each value that is bound to a bare LIMIT.
    this.#select = prepare(
      'SELECT n FROM $table WHERE key = ? AND n >= ? AND n < ? ORDER BY n DESC LIMIT +?',
    ).pluck();
  }

  add(key: Key, n: number): void {
    this.#insert.run(key, n);
  }

  /** The `most` highest numbers under the key, from `start` and below `end`, in rising order. */
  last(key: Key, most: number, start = 0, end = Number.MAX_SAFE_INTEGER): number[] {
    return (this.#select.all(key, start, end, most) as number[]).reverse();
  }
}
