import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { halvesToDivide } from '../../src/pack/parts/whole-halves.js';
import { writeEvidence } from '../../src/pack/world/evidence-file.js';
import { HALF_FILES } from '../../src/runtime/half-files.js';
import { writeWorld } from '../../src/runtime/world/writer.js';

const folder = mkdtempSync(join(tmpdir(), 'deskwork-halves-'));
afterAll(() => rmSync(folder, { recursive: true }));

/** A half of books with 100 records each, which are given by their first and last day. */
function half(name: string, books: (string | undefined)[][], formula?: string): string {
  const directory = join(folder, name);
  mkdirSync(directory);
  const documents = books.map((days, at) => ({
    id: `doc_${at}`,
    path: `${at}.xlsx`,
    format: 'xlsx',
    tables: [{ name: 'Ledger' }],
    segments: days.map((knownAt, index) => ({
      id: `row_${at}_${index}`,
      knownAt,
      line: true,
      text: '12',
      row: { table: 0, index, cells: [{ column: 0, text: '12', formula }] },
    })),
  }));
  writeWorld(join(directory, HALF_FILES.world), documents as never, {});
  writeEvidence(join(directory, HALF_FILES.evidence), (addRecord) => {
    for (const { id } of documents) for (let row = 0; row < 100; row++) addRecord({ document: id } as never);
    return { documents: [], records: [], parties: [], links: [], duplicates: [], threads: [], cases: [] };
  });
  return directory;
}

const SINCE_2020 = ['2024-01-31', '2024-02-29', '2024-03-31', undefined].map((last) =>
  last ? ['2020-01-01', last] : [undefined],
);
const A_MONTH_EACH = ['01', '02', '03', '04'].map((month) => [`2024-${month}-01`, `2024-${month}-28`]);

it('divides a large half, unless workbooks with formulas would make a part as large', () => {
  const plain = half('plain', SINCE_2020);
  const overlapping = half('overlapping', SINCE_2020, 'A1+A2');
  const monthly = half('monthly', A_MONTH_EACH, 'A1+A2');
  expect(halvesToDivide([plain], 400)).toEqual([]);
  expect(halvesToDivide([plain], 150)).toEqual([plain]);
  expect(halvesToDivide([monthly], 150)).toEqual([monthly]);
  expect(halvesToDivide([overlapping], 50)).toEqual([]);
  // The other half takes as much memory anyway.
  expect(halvesToDivide([plain, overlapping], 150)).toEqual([]);
});
