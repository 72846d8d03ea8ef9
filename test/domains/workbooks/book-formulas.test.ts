import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as XLSX from '@e965/xlsx';
import { expect, onTestFinished, test } from 'vitest';
import { build } from '../../../src/index.js';
import { readKeyedTasks } from '../../../src/runtime/half-files.js';

const SUPPLIERS = [
  ['Quillby Ltd', 'Paper'],
  ['Tarnwick Ltd', 'Timber'],
  ['Marrowgate Ltd', 'Rent'],
];
const ROWS = 48;

function spendList(): Buffer {
  const nets = Array.from({ length: ROWS }, (_, at) => (2000 + ((at * 3713) % 30000)) / 100);
  const rows = nets.map((net, at) => {
    const tax = Math.round(net * 20) / 100;
    const gross = { t: 'n', v: net + tax, f: `D${at + 2}+E${at + 2}` };
    return [new Date(Date.UTC(2024, 0, 2 + at * 7)), ...SUPPLIERS[at % 3], net, tax, gross];
  });
  const total = { t: 'n', v: nets.reduce((a, b) => a + b), f: `SUM(D2:D${ROWS + 1})` };
  const header = ['Date', 'Supplier', 'Category', 'Net', 'VAT', 'Gross'];
  const sheet = XLSX.utils.aoa_to_sheet([header, ...rows, [null, 'Total', null, total]], { UTC: true });
  return XLSX.write(XLSX.utils.book_new(sheet, 'Spend'), { type: 'buffer', bookType: 'xlsx' });
}

test("a book gives formula tasks too, and no held-out formula stands in the training half's rows", async () => {
  const scratch = mkdtempSync(join(tmpdir(), 'deskwork-book-'));
  onTestFinished(() => rmSync(scratch, { recursive: true }));
  const [estate, out, keyFile] = [join(scratch, 'estate'), join(scratch, 'out'), join(scratch, 'key')];
  mkdirSync(estate);
  writeFileSync(join(estate, 'spend.xlsx'), spendList());
  writeFileSync(keyFile, '61'.repeat(32));
  writeFileSync(
    join(estate, 'consent.yaml'),
    'version: 1\nsource: insolvency-estate\norganisation: Example Joinery Ltd\n' +
      'grantor: { name: A. Example, capacity: administrator }\ngranted: 2026-01-15\nuses: [train, evaluate]\n',
  );
  await build(estate, { out, keyFile, jobs: 1 });
  const tasksIn = (half: string) => readKeyedTasks(join(out, 'pack', half)).map(({ task }) => task);
  const cellsIn = (half: string) =>
    tasksIn(half).flatMap(({ family, items }) =>
      family === 'restore-formulas' ? items.map(({ facts }) => facts.cells) : [],
    );
  expect(cellsIn('train')).toEqual([expect.stringMatching(/^F2:F\d+$/)]);
  expect(cellsIn('heldout')).toEqual([`D${ROWS + 2}`]);
}, 120_000);
