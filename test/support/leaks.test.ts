import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import Database from 'better-sqlite3';
import { afterEach, beforeEach, expect, it } from 'vitest';
import type { Identifier } from '../../samples/generator/truth.js';
import { findLeaks } from './leaks.js';

const IDENTIFIERS: Identifier[] = [
  { type: 'person', value: 'Bill Grünwhistle', words: ['Grünwhistle'], variants: [] },
  { type: 'person', value: 'May Stone', words: [], variants: ['Stone May'] },
  { type: 'phone', value: '01632 960123', words: [], variants: [] },
  { type: 'account', value: '23-50-34', words: [], variants: [] },
];

let directory: string;
beforeEach(() => {
  directory = mkdtempSync(join(tmpdir(), 'deskwork-leaks-'));
});
afterEach(() => rmSync(directory, { recursive: true }));

const found = () => findLeaks(directory, IDENTIFIERS).map(({ identifier, where }) => [identifier, where]);

function inDatabase(fill: (database: Database.Database) => void): void {
  const database = new Database(join(directory, 'world.sqlite'));
  fill(database);
  database.close();
}

it.each([
  ['a.txt', 'paid to BILLGRUENWHISTLE', 'Bill Grünwhistle', 'text'],
  ['a.jsonl', '{"brief":"ask Gr\\u00fcn-\\nwhistle"}\n', 'Bill Grünwhistle', 'text'],
  ['a.html', '<p>Gr&uuml;n<b>whistle</b></p>', 'Bill Grünwhistle', 'text'],
  ['a.bin', Buffer.from('Grünwhistle', 'utf16le'), 'Bill Grünwhistle', 'bytes'],
  ['grunwhistle.txt', 'nothing', 'Bill Grünwhistle', 'path'],
  ['a.txt', 'STONE, May', 'May Stone', 'text'],
  ['a.txt', '+44 (0)1632 96 01 23', '01632 960123', 'text'],
  ['a.txt', 'sort code 23 50 34', '23-50-34', 'text'],
])('finds a leak in %s: %s', (name, content, identifier, where) => {
  writeFileSync(join(directory, name), content);
  expect(found()).toEqual([[identifier, where]]);
});

it('finds a name in a compressed blob', () => {
  inDatabase((database) => {
    database.exec('CREATE TABLE parts (content)');
    database.prepare('INSERT INTO parts VALUES (?)').run(gzipSync('{"text":"May Stone"}'));
  });
  expect(found()).toEqual([['May Stone', 'text']]);
});

it('finds a name that only a search index holds', () => {
  inDatabase((database) =>
    database.exec(
      "CREATE VIRTUAL TABLE words USING fts5(text, content='', columnsize=0); INSERT INTO words (rowid, text) VALUES (1, 'grunt Grünwhistle')",
    ),
  );
  expect(found()).toEqual([['Bill Grünwhistle', 'text']]);
});

it('finds a name in a deleted row', () => {
  inDatabase((database) =>
    database.exec(
      "CREATE TABLE parts (text); INSERT INTO parts VALUES ('ask Grünwhistle'), ('b'); DELETE FROM parts WHERE rowid = 1",
    ),
  );
  expect(found()).toEqual([['Bill Grünwhistle', 'bytes']]);
});

it('leaves ordinary words and amounts alone', () => {
  writeFileSync(join(directory, 'a.txt'), 'The bill for the stone is due in May: 2350.34');
  expect(found()).toEqual([]);
});

it('refuses to call an empty folder clean', () => {
  expect(found).toThrow('holds no file');
});
