import { closeSync, openSync, readFileSync, readSync } from 'node:fs';
import { extname } from 'node:path';
import { crc32 } from 'node:zlib';
import Database from 'better-sqlite3';
import { linesIn } from '../../pack/lines.js';

// A pack's files are cut into parts by a hash of their content, and not at fixed offsets. So an inserted row changes
// only the parts around it, and a rebuild can reuse its verdicts on the rest.

/** Each file is scanned twice: as rows of stored texts, which may be JSON, and as raw bytes. */
export type Content = { rows: string; mayBeJson: boolean } | { bytes: Uint8Array };

/** The usual size of a part. */
const PART_BYTES = 1 << 17;
const LEAST_BYTES = PART_BYTES / 4;
const MOST_BYTES = 4 * PART_BYTES;
/** Raw bytes are scanned this far into the next part, so that no cut hides an original. */
const OVERLAP_BYTES = 4096;
/** The hash of this many bytes at the start of a row or line decides whether a part ends after it. */
const HEAD_BYTES = 64;
const NEWLINE = 0x0a;

/** The parts depend on the file alone, so that the hits come in one order however many threads scan them. */
export function* partsOf(file: string): Iterable<Content> {
  const mayBeJson = ['.sqlite', '.json', '.jsonl'].includes(extname(file));
  for (const rows of rowParts(storedRows(file))) yield { rows, mayBeJson };
  for (const bytes of byteParts(file)) yield { bytes };
}

/** Joins rows into one string: a line of the texts' lengths, then the texts. JSON would be slow, since most texts need escaping. */
export function partOfRows(rows: string[][]): string {
  const lengths = rows.map((row) => row.map(({ length }) => length));
  return `${JSON.stringify(lengths)}\n${rows.map((row) => row.join('')).join('')}`;
}

/** The inverse of `partOfRows`. */
export function rowsIn(part: string): string[][] {
  let end = part.indexOf('\n') + 1;
  const lengths: number[][] = JSON.parse(part.slice(0, end));
  return lengths.map((row) =>
    row.map((length) => {
      end += length;
      return part.slice(end - length, end);
    }),
  );
}

/** Whether a part of `size` ends after a row or line of length `stretch`. A hash of its `head` decides, with odds that grow with its length. */
function isCut(size: number, stretch: number, head: string | Uint8Array): boolean {
  if (size < LEAST_BYTES) return false;
  return size >= MOST_BYTES || crc32(head) / 2 ** 32 < stretch / (PART_BYTES - LEAST_BYTES);
}

function* rowParts(rows: Iterable<string[]>): Iterable<string> {
  let [part, size]: [string[][], number] = [[], 0];
  for (const row of rows) {
    const [first] = row;
    if (first === undefined) continue;
    const length = row.reduce((total, text) => total + text.length + 1, 0);
    part.push(row);
    size += length;
    if (!isCut(size, length, first.slice(0, HEAD_BYTES))) continue;
    yield partOfRows(part);
    [part, size] = [[], 0];
  }
  if (part.length > 0) yield partOfRows(part);
}

function* storedRows(file: string): Iterable<string[]> {
  if (extname(file) === '.sqlite') yield* sqliteRows(file);
  else if (extname(file) === '.json') yield [readFileSync(file, 'utf8')];
  else for (const line of linesIn(file)) yield [line];
}

function* sqliteRows(file: string): Iterable<string[]> {
  const database = new Database(file, { readonly: true });
  try {
    database.pragma('cache_size = -1000');
    // A virtual table's content is in its shadow tables, which are listed as tables of their own.
    const sql = "SELECT name FROM sqlite_schema WHERE type = 'table' AND rootpage > 0";
    for (const name of database.prepare<[], string>(sql).pluck().all()) {
      const rows = database.prepare<[], unknown[]>(`SELECT * FROM "${name.replaceAll('"', '""')}"`).raw();
      for (const row of rows.iterate()) yield row.filter((value) => typeof value === 'string');
    }
  } finally {
    database.close();
  }
}

function* byteParts(file: string): Iterable<Uint8Array> {
  const descriptor = openSync(file, 'r');
  try {
    const buffer = Buffer.allocUnsafe(MOST_BYTES + OVERLAP_BYTES);
    for (let offset = 0; ; ) {
      const bytes = buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, offset));
      if (bytes.length === 0) return;
      const cut = firstCutIn(bytes.subarray(0, MOST_BYTES));
      yield new Uint8Array(bytes.subarray(0, endOfOverlap(bytes, cut)));
      offset += cut;
    }
  } finally {
    closeSync(descriptor);
  }
}

function firstCutIn(bytes: Buffer): number {
  let start = bytes.lastIndexOf(NEWLINE, LEAST_BYTES) + 1;
  for (let end = bytes.indexOf(NEWLINE, start) + 1; end > 0; end = bytes.indexOf(NEWLINE, end) + 1) {
    if (isCut(end, end - start, bytes.subarray(start, start + HEAD_BYTES))) return end;
    start = end;
  }
  return bytes.length;
}

/** The overlap ends between two words where it can, since the first half of a word may spell an original by chance. */
function endOfOverlap(bytes: Buffer, cut: number): number {
  if (bytes.length < cut + OVERLAP_BYTES) return bytes.length;
  const space = bytes.lastIndexOf(' ', cut + OVERLAP_BYTES - 1);
  const quote = bytes.lastIndexOf('"', cut + OVERLAP_BYTES - 1);
  return [quote, space].find((at) => at > cut + OVERLAP_BYTES / 2) ?? cut + OVERLAP_BYTES;
}
