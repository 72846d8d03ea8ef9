import { readFileSync } from 'node:fs';
import { extname } from 'node:path';
import Database from 'better-sqlite3';
import type { DeliveredDocument } from '../../model/delivered.js';
import { linesIn } from '../../pack/lines.js';

/** One of `parts` shares of a file, from 0. Together they cover it. */
export interface Share {
  part: number;
  parts: number;
}

/** Each row of a share of a pack's file, as the texts that a reader of it would see. */
export function* decodedRows(file: string, share: Share): Iterable<string[]> {
  const extension = extname(file);
  if (extension === '.sqlite') return yield* sqliteRows(file, share);
  if (extension === '.json') {
    if (share.part === 0) yield textsIn(JSON.parse(readFileSync(file, 'utf8')), []);
    return;
  }
  let position = 0;
  for (const line of linesIn(file))
    if (position++ % share.parts === share.part) yield extension === '.jsonl' ? decode(line) : [line];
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

function* sqliteRows(file: string, { part, parts }: Share): Iterable<string[]> {
  const database = new Database(file, { readonly: true });
  try {
    database.pragma('cache_size = -1000');
    // A virtual table's content is in its shadow tables, which are listed as tables of their own.
    const sql = "SELECT name FROM sqlite_schema WHERE type = 'table' AND rootpage > 0";
    for (const name of database.prepare<[], string>(sql).pluck().all()) {
      const table = `"${name.replaceAll('"', '""')}"`;
      const count = Number(database.prepare(`SELECT count(*) FROM ${table}`).pluck().get());
      const size = Math.ceil(count / parts);
      const rows = database
        .prepare<[number, number], unknown[]>(`SELECT * FROM ${table} LIMIT ? OFFSET ?`)
        .raw();
      for (const row of rows.iterate(size, part * size)) {
        const texts: string[] = [];
        for (const value of row) if (typeof value === 'string') decode(value, texts);
        yield texts;
      }
    }
  } finally {
    database.close();
  }
}

function decode(value: string, texts: string[] = []): string[] {
  try {
    return textsIn(/^[[{]/.test(value) ? JSON.parse(value) : value, texts);
  } catch {
    return textsIn(value, texts);
  }
}

function textsIn(value: unknown, texts: string[]): string[] {
  if (typeof value === 'string') texts.push(value);
  else if (Array.isArray(value)) for (const inner of value) textsIn(inner, texts);
  else if (typeof value === 'object' && value !== null) {
    for (const name of Object.keys(value)) {
      texts.push(name);
      textsIn((value as Record<string, unknown>)[name], texts);
    }
  }
  return texts;
}

function* textFields(value: unknown): Iterable<string> {
  if (typeof value !== 'object' || value === null) return;
  if (!('kind' in value && 'value' in value))
    for (const inner of Object.values(value)) yield* textFields(inner);
  else if (value.kind === 'text') yield String(value.value);
}
