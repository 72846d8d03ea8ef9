import { readFileSync } from 'node:fs';
import { extname } from 'node:path';
import Database from 'better-sqlite3';
import type { DeliveredDocument } from '../../model/delivered.js';

/** Each row of a pack's file, as the texts that a reader of it would see. */
export function* decodedRows(file: string): Iterable<string[]> {
  const extension = extname(file);
  if (extension === '.sqlite') return yield* sqliteRows(file);
  const content = readFileSync(file, 'utf8');
  if (extension === '.json') return yield [...textsIn(JSON.parse(content))];
  for (const line of content.split('\n')) if (line) yield extension === '.jsonl' ? decode(line) : [line];
}

/** Every place in a delivered document where an original's words could stand. */
export function* wordsOf({ path, content, extraction }: DeliveredDocument): Iterable<string> {
  yield path;
  yield content.text;
  for (const row of (content.tables ?? []).flatMap((table) => table.rows)) {
    for (const { formula } of row.cells) if (formula) yield formula;
  }
  yield* textFields(extraction.records);
}

function* sqliteRows(file: string): Iterable<string[]> {
  const database = new Database(file, { readonly: true });
  try {
    // A virtual table's content is in its shadow tables, which are listed as tables of their own.
    const sql = "SELECT name FROM sqlite_schema WHERE type = 'table' AND rootpage > 0";
    for (const name of database.prepare<[], string>(sql).pluck().all()) {
      const rows = database.prepare<[], unknown[]>(`SELECT * FROM "${name.replaceAll('"', '""')}"`).raw();
      for (const row of rows.iterate())
        yield row.filter((value) => typeof value === 'string').flatMap(decode);
    }
  } finally {
    database.close();
  }
}

function decode(value: string): string[] {
  if (!/^[[{]/.test(value)) return [value];
  try {
    return [...textsIn(JSON.parse(value))];
  } catch {
    return [value];
  }
}

function* textsIn(value: unknown): Iterable<string> {
  if (typeof value === 'string') yield value;
  if (typeof value !== 'object' || value === null) return;
  if (!Array.isArray(value)) yield* Object.keys(value);
  for (const inner of Object.values(value)) yield* textsIn(inner);
}

function* textFields(value: unknown): Iterable<string> {
  if (typeof value !== 'object' || value === null) return;
  if (!('kind' in value && 'value' in value))
    for (const inner of Object.values(value)) yield* textFields(inner);
  else if (value.kind === 'text') yield String(value.value);
}
