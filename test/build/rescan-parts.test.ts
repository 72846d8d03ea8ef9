import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, it } from 'vitest';
import { buildLexicon } from '../../src/anonymise/index.js';
import { decodedRows } from '../../src/build/rescan/decode.js';
import { partsOfPack, Rescan } from '../../src/build/rescan/index.js';
import { scratch } from './folders.js';

const rowsInParts = (file, parts) =>
  Array.from({ length: parts }, (_, part) => [...decodedRows(file, { part, parts })])
    .flat(2)
    .sort();

it('decodes every row once, however many parts there are', () => {
  const home = scratch();
  // Long enough that lines and characters straddle the reader's chunks.
  const words = Array.from({ length: 23 }, (_, at) => `${at}${'é€'.repeat(1500)}`).sort();
  writeFileSync(join(home, 'a.jsonl'), words.map((word) => JSON.stringify([word])).join('\n'));
  writeFileSync(join(home, 'a.json'), JSON.stringify(words));
  const database = new Database(join(home, 'a.sqlite'));
  database.exec('CREATE TABLE t (word PRIMARY KEY) WITHOUT ROWID; CREATE TABLE empty (a)');
  for (const word of words) database.prepare('INSERT INTO t VALUES (?)').run(word);
  database.close();
  for (const name of ['a.jsonl', 'a.json', 'a.sqlite'])
    for (const parts of [1, 2, 5, 16]) expect(rowsInParts(join(home, name), parts)).toEqual(words);
});

it('finds raw bytes that lie across the end of any chunk, or at the end of the file', () => {
  const names = ['Wrenfieldson', 'Sallowbyford', 'Thrupplewick', 'Marrowgately', 'Ottershaweby'];
  const bytes = Buffer.alloc(5 << 20);
  const step = (1 << 20) - 4096;
  const places = [(1 << 20) - 5, 2 * step - 5, 2 * step + (1 << 20) - 5, 4 * step - 5, bytes.length - 13];
  for (const [at, name] of names.entries()) bytes.write(name, places[at]);
  const pack = scratch();
  const database = new Database(join(pack, 'a.sqlite'));
  database.exec('CREATE TABLE t (a)');
  bytes.set(database.serialize());
  database.close();
  writeFileSync(join(pack, 'a.sqlite'), bytes);
  const rescan = new Rescan(buildLexicon([], { organisation: [], alwaysReplace: names }));
  const parts = partsOfPack(pack);
  expect(parts).toHaveLength(3);
  expect(new Set(parts.flatMap((part) => rescan.part(part)).map(({ text }) => text))).toEqual(new Set(names));
});
