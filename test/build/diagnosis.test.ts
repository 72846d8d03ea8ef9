import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { batchSummary } from '../../src/cli/batch-summary.js';
import { sha256 } from '../../src/model/ids.js';
import { ReviewStore } from '../../src/workspace/review-store.js';
import { built, estate, holding, spendList } from './estates.js';
import { unreadableBook } from './lost-books.js';

it('leads with the books that were not understood, and quotes them only in private', async () => {
  const place = estate({
    'a.txt': unreadableBook(),
    'b.txt': unreadableBook('Ondine Couriers'),
    'copy.txt': unreadableBook(),
  });
  const result = await built(place);
  const summary = batchSummary(result);
  expect(summary.split('\n').slice(0, 2)).toEqual([
    'Not ready to deliver: no task could be made',
    '  2 files look like books and gave no record (6 money lines).',
  ]);
  expect(summary).toContain('Next: Describe the 2 books with lines that were not understood');
  expect(summary.split('\n').length).toBeLessThan(20);
  const [own, lab] = [result.operatorReport, join(result.pack, 'report.html')].map((file) =>
    readFileSync(file, 'utf8'),
  );
  expect(own).toContain('Line 1: 3 Frimaire 2021 Wrenfold Mill 10.50');
  for (const text of [summary, lab]) expect(text).not.toMatch(/Wrenfold|10\.50|a\.txt/);
  expect(holding(join(place.out, 'batches'), 'Frimaire')).toEqual([]);
  for (const text of [summary, own, lab, JSON.stringify(result.report)])
    expect(text).not.toContain('needs a ledger');
});

it('shows lost books beside the tasks that were made', async () => {
  const spend = spendList(['3 Frimaire 2024,Zennor Stationers Ltd,Stationery,12.50']);
  const result = await built(
    estate({ 'spend.csv': spend, 'cash.txt': unreadableBook(), 'old.xlsx': 'PK\x03\x04\0\0broken' }),
  );
  const summary = batchSummary(result);
  expect(result.report.verdict).toBe('proven');
  expect(summary).toContain('1 file looks like a book and gave no record (3 money lines).');
  expect(summary).toContain('1 book was only partly read: 1 money line gave no record.');
  expect(summary).toContain('1 file that may hold a book could not be opened.');
  expect(summary).toContain('Money lines that became records: 72 of 76');
  expect(JSON.stringify(result.report)).not.toContain('needs a ledger');
});

it('names withholding as the cause when it took the books', async () => {
  const place = estate({ 'spend.csv': spendList() });
  await built(place);
  const store = new ReviewStore(join(place.out, 'private'));
  const hash = sha256(spendList());
  store.add(
    `withhold:${hash}`,
    { kind: 'withhold', hash },
    { name: 'Test script', role: 'tester', kind: 'model' },
  );
  store.close();
  const result = await built(place);
  const summary = batchSummary(result);
  expect(summary).toContain('1 book is not delivered (72 money lines): withheld by a reviewer.');
  expect(summary).toContain('Next: Recover 1 document with 72 money lines (withheld by a reviewer).');
  expect(result.report.intake.money.delivered).toBe(0);
});
