import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loadTruth } from '../../../../../samples/generator/truth.js';
import { groupBy } from '../../../../../src/model/collections.js';
import { read } from './support.js';

const samples = new URL('../../../../../samples/', import.meta.url);
const truth = loadTruth(new URL('truth.json', samples));
const open = (path: string) => read(readFileSync(new URL(`estate/${encodeURI(path)}`, samples)));
const values = (record, ...names: string[]) =>
  names.map((name) => record[name]?.value?.minor ?? record[name]?.value);

test('every bank line is right, and every statement ties', async () => {
  for (const [file, expected] of groupBy(truth.bankLines, (line) => line.file)) {
    const book = await open(file);
    expect(book.show('statement', 'ties')).toEqual(['true']);
    expect(book.of('bank_line').map((line) => values(line, 'date', 'amount', 'balance', 'text'))).toEqual(
      expected
        .toSorted((a, b) => a.row - b.row)
        .map(({ date, amount, balance, text }) => [date, amount, balance, text]),
    );
  }
});

test('every journal entry has its own lines', async () => {
  const book = await open(truth.journal[0]!.file);
  const entries = [...groupBy(book.of('posting'), ({ entry }) => entry).values()];
  expect(
    entries.map((entry) =>
      entry.map((line) => values(line, 'date', 'account', 'amount', 'clearing', 'clearedOn')),
    ),
  ).toEqual(
    truth.journal.map(({ date, lines }) =>
      lines.map((line) => [date, line.account, line.amount, line.clearing, line.clearedOn]),
    ),
  );
});

test('every register and card row is right', async () => {
  for (const [file, expected] of groupBy(truth.registerRows, (row) => row.file)) {
    const rows = (await open(file)).of('list_row').map((row) => values(row, 'date', 'party', 'paidOn'));
    expect(rows).toEqual(expected.map(({ logged, party, paidOn }) => [logged, party, paidOn]));
  }
  const card = (await open(truth.cardRows[0]!.file))
    .of('list_row')
    .map((row) => values(row, 'date', 'party', 'amount', 'category'));
  expect(card).toEqual(
    truth.cardRows.map(({ date, merchant, amount, category }) => [date, merchant, amount, category]),
  );
});
