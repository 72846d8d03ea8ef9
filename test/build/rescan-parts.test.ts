import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, it } from 'vitest';
import { buildLexicon } from '../../src/anonymise/index.js';
import { decodedTexts } from '../../src/build/rescan/decode.js';
import { Rescan } from '../../src/build/rescan/index.js';
import { partsOf, rowsIn } from '../../src/build/rescan/parts.js';
import { sha256 } from '../../src/model/ids.js';
import { scratch } from './folders.js';

function partsOfText(name, text) {
  const file = join(scratch(), name);
  writeFileSync(file, text);
  return [...partsOf(file)];
}

it('decodes every row once', () => {
  // Long enough that lines and characters straddle the reader's chunks and the parts.
  const words = Array.from({ length: 230 }, (_, at) => `${at}${'é€'.repeat(1500)}`).sort();
  const file = join(scratch(), 'a.sqlite');
  const database = new Database(file);
  database.exec('CREATE TABLE t (word PRIMARY KEY, n) WITHOUT ROWID; CREATE TABLE empty (a); BEGIN');
  for (const word of words) database.prepare('INSERT INTO t VALUES (?, 1)').run(word);
  database.exec('COMMIT').close();
  for (const parts of [
    partsOfText('a.jsonl', words.map((word) => JSON.stringify([word])).join('\n')),
    partsOfText('a.json', JSON.stringify(words)),
    [...partsOf(file)],
  ]) {
    const stored = parts.flatMap(({ rows }) => (rows ? rowsIn(rows).flat() : []));
    expect(stored.flatMap(decodedTexts).sort()).toEqual(words);
  }
});

it('finds raw bytes that lie across the end of a part, or at the end of the file', () => {
  const names = ['Wrenfieldson', 'Sallowbyford', 'Thrupplewick', 'Marrowgately'];
  const bytes = Buffer.alloc(2 << 20);
  const step = 1 << 19;
  const places = [step - 5, 2 * step + 4096 - 5, 3 * step - 5, bytes.length - 12];
  for (const [at, name] of names.entries()) bytes.write(name, places[at]);
  const rescan = new Rescan(buildLexicon([], { organisation: [], alwaysReplace: names }));
  const parts = partsOfText('a.bin', bytes).filter((part) => part.bytes);
  expect(parts).toHaveLength(4);
  expect(new Set(parts.flatMap((part) => rescan.part(part)).map(({ text }) => text))).toEqual(new Set(names));
});

it('has the same parts as before, but for those near a change', () => {
  const lines = Array.from({ length: 20_000 }, (_, at) =>
    JSON.stringify([sha256(`${at}`), 'oak '.repeat(20)]),
  );
  const digests = () =>
    partsOfText('a.jsonl', lines.join('\n')).map(({ rows, bytes }) => sha256(rows ?? bytes));
  const before = new Set(digests());
  lines.splice(5000, 0, '["A new line."]');
  expect(before.size).toBeGreaterThan(30);
  expect(digests().filter((digest) => !before.has(digest)).length).toBeLessThanOrEqual(4);
});
