import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { addDays } from '../../../src/model/dates.js';
import { rowText } from '../../../src/model/world.js';
import { openWorld } from '../../../src/pack/world/open.js';
import { writeWorld } from '../../../src/runtime/world/writer.js';
import { Evidence } from '../../../src/tasks/evidence.js';
import { seeded } from '../../../src/tasks/seeded.js';

export const CUT = '2025-08-01';

/** `columns` are [heading, type, role], and a row is known on its first date. */
export const table = (id, path, columns, rows) => ({ id, path, columns, rows });

/** A fictional firm's sales, deliveries, expenses and monthly bank statements. */
export function books() {
  const random = seeded('books');
  const names = 'Acorn Bramble Clover Damson Elder Fennel Gorse Hazel Iris Juniper'.split(' ');
  const money = () => ((1000 + random(900_000)) / 100).toFixed(2);
  const day = () => addDays('2025-01-01', random(330));
  const sales = Array.from({ length: 120 }, (_, n) => [
    day(),
    `F-${1000 + n}`,
    `${names[random(10)]} Fictions`,
    money(),
  ]);
  const date = ['Date', 'date', 'date'];
  const receipts = sales.map(([sold, , , total]) => [addDays(sold, random(20)), total]);
  const months = [...new Set(receipts.map(([paid]) => paid.slice(0, 7)))];
  return [
    table(
      'sales',
      'Books/Sales.csv',
      [date, ['Invoice', 'text', 'reference'], ['Customer', 'text', 'party'], ['Total', 'number', 'amount']],
      sales,
    ),
    table(
      'runs',
      'Books/Deliveries.csv',
      [date, ['Order', 'text', 'reference'], ['Van', 'text', 'other'], ['Carriage', 'number', 'net']],
      sales.map(([sold, invoice]) => [addDays(sold, random(9)), invoice, `Van ${random(6)}`, money()]),
    ),
    table(
      'costs',
      'Books/Expenses.csv',
      [date, ['Client', 'text', 'party'], ['Kind', 'text', 'category'], ['Cost', 'number', 'amount']],
      Array.from({ length: 120 }, () => [
        day(),
        `${names[random(10)]} Fictions`,
        `Kind ${random(5)}`,
        money(),
      ]),
    ),
    ...months.map((month) =>
      table(
        `bank${month.slice(5)}`,
        `Bank/Current ${month}.csv`,
        [date, ['Paid in', 'number', 'credit']],
        receipts.filter(([paid]) => paid.startsWith(month)),
      ),
    ),
  ];
}

function segmentsOf({ id, columns, rows }) {
  return rows.map((texts, index) => {
    const cells = texts.flatMap((text, column) =>
      text === ''
        ? []
        : [
            {
              column,
              text,
              value: columns[column][1] !== 'text' && /^[-\d.]+$/.test(text) ? text : undefined,
            },
          ],
    );
    const knownAt = texts[columns.findIndex(([, type]) => type === 'date')];
    const row = { table: 0, index, data: true, cells };
    return { id: `row_${id}_${index}`, document: id, knownAt, line: true, text: rowText(cells), row };
  });
}

const opened = [];
afterAll(() => {
  for (const { world, directory } of opened) {
    world.close();
    rmSync(directory, { recursive: true });
  }
});

/** Each row is a case of its own, on the side where its day falls. Every twentieth spans the cut. */
export function halfOf(tables = books()) {
  const directory = mkdtempSync(join(tmpdir(), 'deskwork-generate-'));
  const documents = tables.map((one) => ({
    id: one.id,
    path: one.path,
    format: 'csv',
    tables: [
      { name: 'Table 1', columns: one.columns.map(([name, type], column) => ({ column, name, type })) },
    ],
    segments: segmentsOf(one),
  }));
  writeWorld(join(directory, 'world.sqlite'), documents, { split: 'train' });
  const rows = documents.flatMap(({ segments }) => segments);
  const data = {
    documents: tables.map(({ id, path, columns }) => ({
      ...{ id, path, format: 'csv', kind: 'register' },
      columns: [{ table: 0, columns: columns.map(([, type, role], column) => ({ column, type, role })) }],
    })),
    records: rows.map(({ id, document, knownAt }) => ({
      ...{ id: `rec_${id}`, document, row: id, knownAt, case: id },
      record: { type: 'list_row', at: { start: 0, end: 0 } },
    })),
    ...{ parties: [], links: [], duplicates: [], threads: [] },
    cases: rows.map(({ id, knownAt }, n) => ({
      id,
      side: n % 20 === 19 ? 'straddler' : knownAt >= CUT ? 'heldout' : 'train',
    })),
  };
  const [world, evidence] = [openWorld(join(directory, 'world.sqlite')), new Evidence(data)];
  opened.push({ world, directory });
  return { directory, world, evidence, data, isAskable: (subject) => evidence.sideOf(subject) === 'train' };
}
