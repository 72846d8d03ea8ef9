import { readFileSync } from 'node:fs';
import { brotliDecompressSync, inflateRawSync, unzipSync } from 'node:zlib';
import Database from 'better-sqlite3';
import { Parser } from 'htmlparser2';

/** The strings in a value, also those inside JSON that is stored as text or in a compressed blob. */
function collect(value: unknown, into: Set<string>): void {
  if (Buffer.isBuffer(value)) collect(expanded(value).toString(), into);
  else if (typeof value === 'number') into.add(String(value));
  else if (typeof value === 'string') {
    const parsed = parsedJson(value);
    if (parsed === undefined) into.add(value);
    else collect(parsed, into);
  } else if (value && typeof value === 'object') {
    for (const part of Array.isArray(value) ? value : Object.entries(value).flat()) collect(part, into);
  }
}

function parsedJson(text: string): unknown {
  try {
    return /^\s*[[{"]/.test(text) ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

function expanded(blob: Buffer): Buffer {
  for (const expand of [unzipSync, inflateRawSync, brotliDecompressSync]) {
    try {
      const bytes = expand(blob);
      if (bytes.length > 0) return bytes;
    } catch {
      // Not this compression: try the next.
    }
  }
  return blob;
}

function collectDatabase(path: string, into: Set<string>): void {
  const database = new Database(path, { readonly: true });
  try {
    const tables = database
      .prepare("SELECT name, sql FROM sqlite_schema WHERE type IN ('table', 'view')")
      .raw();
    const all = tables.all() as [name: string, sql: string][];
    const indexes = all.filter(([, sql]) => /USING fts5\s*\(/i.test(sql)).map(([name]) => name);
    // A search index stores its terms with shared prefixes cut off, so they are read through its vocabulary.
    for (const index of indexes) {
      database.exec(`CREATE VIRTUAL TABLE temp."terms of ${index}" USING fts5vocab(main, "${index}", row)`);
      collect(database.prepare(`SELECT term FROM temp."terms of ${index}"`).pluck().all(), into);
    }
    // Any text that an index keeps is in its `_content` table, which is read like the rest.
    const unscannable = indexes.flatMap((index) => [
      index,
      `${index}_data`,
      `${index}_idx`,
      `${index}_docsize`,
    ]);
    for (const [name] of all) {
      if (!unscannable.includes(name)) {
        for (const row of database.prepare(`SELECT * FROM "${name}"`).raw().iterate()) collect(row, into);
      }
    }
  } finally {
    database.close();
  }
}

function collectHtml(html: string, into: Set<string>): void {
  let text = '';
  new Parser({
    ontext: (part) => {
      text += part;
    },
    onattribute: (_, value) => into.add(value),
  }).end(html);
  into.add(text);
}

/** Every distinct string that a reader of the file could get out of it. */
export function decodedStrings(path: string): string[] {
  const bytes = readFileSync(path);
  const strings = new Set<string>();
  if (bytes.subarray(0, 15).toString() === 'SQLite format 3') collectDatabase(path, strings);
  else if (path.endsWith('.html')) collectHtml(bytes.toString(), strings);
  else if (path.endsWith('.jsonl')) collect(bytes.toString().split('\n'), strings);
  else collect(path.endsWith('.gz') ? bytes : bytes.toString(), strings);
  return [...strings];
}
