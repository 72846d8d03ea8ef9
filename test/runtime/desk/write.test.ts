import { appendFileSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as XLSX from '@e965/xlsx';
import { expect, it } from 'vitest';
import { filesIn, hashesIn } from '../../../src/pack/manifest.js';
import { readDocuments } from '../../../src/read/index.js';
import { FileCache } from '../../../src/runtime/desk/cache.js';
import { distinctPaths } from '../../../src/runtime/desk/paths.js';
import { writeDesk } from '../../../src/runtime/desk/write/index.js';
import { scratch } from '../../build/folders.js';
import { documents, smallJobs } from '../../support/small-jobs.js';

const { world, jobs } = smallJobs();

async function written(view = {}, from = world, cache = scratch()) {
  const folder = scratch();
  const { task } = jobs.workbook;
  await writeDesk(from, { ...task, view: { ...task.view, ...view } }, folder, {
    cache: new FileCache(cache),
  });
  return folder;
}
const sheetsIn = (folder) =>
  XLSX.read(readFileSync(join(folder, 'Books/cash.xlsx')), { cellNF: true, cellStyles: true }).Sheets;

it('writes each document as a real file, inside the folder and with one time', async () => {
  const folder = await written();
  const read = await Promise.all(
    filesIn(folder).map(async (path) => [
      path,
      (await readDocuments(readFileSync(join(folder, path))))[0].format,
    ]),
  );
  expect(Object.fromEntries(read)).toEqual({
    'BRIEF.md': 'text',
    'Books/cash.xlsx': 'xlsx',
    'Books/copy.xls.xlsx': 'xlsx',
    'Books/log.csv': 'csv',
    'Books/main.journal': 'text',
    'Books/old log.csv': 'csv',
    'Mail/1.eml': 'eml',
    'Mail/1 attachments/bill.jpg.pdf': 'pdf',
    '_/Notes/what_ next_.docx.txt': 'text',
  });
  const entries = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  expect(new Set(entries.map((path) => statSync(join(folder, path)).mtimeMs)).size).toBe(1);
});

it('gives the same bytes whatever happened after the morning', async () => {
  const other = [
    ['2025-04-01', 'A Much Longer Name Fictions', '99999', 'Y'],
    ['2025-03-01', 'Third Fictions', '1', 'Z'],
  ];
  const hashes = hashesIn(await written());
  expect(hashesIn(await written({}, smallJobs(documents(other)).world))).toEqual(hashes);
  expect(hashesIn(await written({ before: '2025-03-15' }))).not.toEqual(hashes);
});

it('keeps formulas, formats and widths, closes gaps, and works results out again', async () => {
  const { Cash, Totals } = sheetsIn(await written());
  expect(Cash['!ref']).toBe('A1:E4');
  expect(Cash['!cols'][1].width).toBe(32);
  expect([Cash.A2.w, Cash.C4.w, Cash.E2.f]).toEqual(['20/02/2025', '£1,200.10', 'C2*2']);
  expect(Totals.B2).toMatchObject({ f: 'SUM(Cash!C2:C4)', v: 1500.5, w: '£1,500.50' });
});

it('keeps text as text', async () => {
  const folder = await written();
  const { Cash } = sheetsIn(folder);
  expect([Cash.B3, Cash.D4].map(({ t, v, f }) => [t, v, f])).toEqual([
    ['s', '=Bramble Fictions', undefined],
    ['s', '12', undefined],
  ]);
  expect(readFileSync(join(folder, 'Books/log.csv'), 'utf8').split('\n').slice(1, 3)).toEqual([
    '13/01/2025,"Zoë ""Z"", Fictions","1,200.10",0042',
    "03/02/2025,'@home,-0.50,None",
  ]);
});

it('does not show which cell a view changed', async () => {
  const cells = [{ column: 2, text: '2100.1', type: 'number' }];
  const changed = await written({ edits: [{ op: 'change', document: 'cash', id: 'cash_0_4', cells }] });
  const asIfWritten = JSON.stringify(documents())
    .replaceAll('"1200.1"', '"2100.1"')
    .replaceAll('"2400.2"', '"4200.2"');
  const honest = await written({}, smallJobs(JSON.parse(asIfWritten)).world);
  expect(sheetsIn(changed).Totals.B2.v).toBe(2400.5);
  expect(hashesIn(changed)['Books/cash.xlsx']).toBe(hashesIn(honest)['Books/cash.xlsx']);
});

it('drops a saved result that rests on hidden rows and cannot be worked out', async () => {
  const all = JSON.parse(JSON.stringify(documents()).replaceAll('SUM(Cash', 'NO.SUCH(Cash'));
  const folder = await written({}, smallJobs(all).world);
  expect((await readDocuments(readFileSync(join(folder, 'Books/cash.xlsx'))))[0].text).toMatch(/All\t\n/);
});

it('is not spoiled by an edited desk or a damaged cache', async () => {
  const cache = scratch();
  const first = await written({}, world, cache);
  const hashes = hashesIn(first);
  for (const path of filesIn(first)) appendFileSync(join(first, path), 'edited');
  expect(readdirSync(cache)).toHaveLength(3);
  expect(hashesIn(await written({}, world, cache))).toEqual(hashes);
  for (const name of readdirSync(cache)) writeFileSync(join(cache, name), 'damaged');
  expect(hashesIn(await written({}, world, cache))).toEqual(hashes);
  expect(hashesIn(await written({}, world, join(first, 'BRIEF.md', 'no folder')))).toEqual(hashes);
});

it('gives every file a path of its own', () => {
  expect(distinctPaths(['a.txt', 'A.txt', 'b', 'b/c', 'brief.md'], ['BRIEF.md'])).toEqual([
    'a.txt',
    'A (2).txt',
    'b (2)',
    'b/c',
    'brief (2).md',
  ]);
});
