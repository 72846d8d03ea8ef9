import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import PDFDocument from 'pdfkit';
import { afterAll, expect, test } from 'vitest';
import { DOMAINS } from '../../src/domains/index.js';
import { extract } from '../../src/extract/index.js';
import { openWorld } from '../../src/pack/world/open.js';
import { cutSegments } from '../../src/pack/world/segments.js';
import { readDocuments } from '../../src/read/index.js';
import { queryTable } from '../../src/runtime/tools/query-table.js';
import { readDocument } from '../../src/runtime/tools/read-document.js';
import { View } from '../../src/runtime/world/view.js';
import type { World } from '../../src/runtime/world/world.js';
import { writeWorld } from '../../src/runtime/world/writer.js';

const directory = mkdtempSync(join(tmpdir(), 'deskwork-text-tables-'));
const worlds: World[] = [];
afterAll(() => {
  for (const world of worlds) world.close();
  rmSync(directory, { recursive: true });
});

/** A desk with one document on it, for any day and with any column hidden. */
async function deskOf(bytes: string | Buffer) {
  const [content] = await readDocuments(Buffer.from(bytes));
  const file = { id: 'doc', path: 'doc', format: content.format };
  const { tables, segments } = cutSegments(
    { ...file, content, extraction: extract([content], DOMAINS)[0] },
    undefined,
  );
  const path = join(directory, `${worlds.length}.sqlite`);
  writeWorld(path, [{ ...file, tables, segments: segments.map(({ segment }) => segment) }], {});
  const world = openWorld(path);
  worlds.push(world);
  return (before?: string, hidden?: string) => {
    const column = tables[0].columns.find(({ name }) => name === hidden)?.column;
    const blank = hidden
      ? [{ document: 'doc', table: 0, top: 0, bottom: 99, left: column, right: column }]
      : [];
    const view = new View(world, { before, hide: [], show: [], inbox: [], blank });
    const run = (tool, args = {}) => tool.call({ document: 'doc', ...args }, { view });
    return {
      view,
      text: run(readDocument).text.replace(/\[row_\w+\] /g, ''),
      query: (args) => run(queryTable, args),
    };
  };
}

const CASH = [
  '#balance 100',
  '70 2025-03-01 Ada #subs',
  '-25 2025-03-04 Paint #hall',
  '-5.50 2025-03-09 Keys #hall',
  '#balance 139.50',
].join('\n');

test('a cash file ends on its day, without its closing balance', async () => {
  const on = await deskOf(CASH);
  expect(on('2025-03-09').text).toMatch(
    /^Amount\tDate\tDescription\tTags\n(?:100.*\n)?70\t2025-03-01\tAda\t#subs\n-25\t2025-03-04\tPaint\t#hall$/,
  );
  expect(on('2025-03-10').text).toContain('139.50');
  expect(
    on('2025-03-10').query({ where: [{ column: 'Tags', op: 'contains', value: 'hall' }], sum: ['Amount'] })
      .groups[0].sums,
  ).toEqual({ Amount: '-30.5' });
  expect(on('2025-03-10', 'Tags').text).not.toMatch(/subs|hall/);
});

test('records keep their headings when the first is not the earliest, and their envelope comes last', async () => {
  const items = [
    { date: '2025-03-09', description: 'Keys', amount: 5.5 },
    { date: '2025-03-01', description: 'Paint', amount: 25 },
  ];
  const on = await deskOf(JSON.stringify({ employee: 'Ada Quillby', total: 30.5, items }, null, 1));
  expect(on('2025-03-02').text).toBe(
    'items\ndate\tdescription\tamount\temployee\n2025-03-01\tPaint\t25\tAda Quillby',
  );
  expect(on('2025-03-10').text).toContain('30.5');
  expect(on('2025-03-10', 'employee').text).not.toContain('Quillby');
});

test('the prose of a report is known on its own day, after its rows', async () => {
  const on = await deskOf(
    'Report of 20 March 2025\n\nWe are over budget.\n\n## Paid\n\n| Date | Payee | Amount |\n|--|--|--|\n| 2025-03-01 | Nib | 4.00 |\n| 2025-03-05 | Quill | 6.00 |\n',
  );
  expect(on('2025-03-20').text).toBe(
    'Paid\nDate\tPayee\tAmount\n2025-03-01\tNib\t4.00\n2025-03-05\tQuill\t6.00',
  );
  expect(on('2025-03-21').text).toContain('over budget');
});

test('printed minutes keep their pages, and a hidden column is missing from them too', async () => {
  const pdf = new PDFDocument();
  pdf
    .text('Minutes of 12 March 2025')
    .text('Payments agreed:')
    .text('i) Quillby Hall, hire, cheque no 1150 - £37.50');
  pdf
    .addPage()
    .text('ii) Nib and Sons, ink, cheque no 1151 - £4.00')
    .text('The meeting closed at nine.')
    .end();
  const on = await deskOf(Buffer.concat(await pdf.toArray()));
  const printed = (hidden?) =>
    on('2025-03-13', hidden)
      .view.pagesOf('doc')
      .map(({ text, phrases }) => phrases.map(({ start, end }) => text.slice(start, end)).join('|'));
  expect(printed()).toEqual([
    'Minutes of 12 March 2025|Payments agreed:|Quillby Hall|hire|1150|£37.50',
    'Nib and Sons|ink|1151|£4.00|The meeting closed at nine.',
  ]);
  expect(printed('Payee').join()).not.toMatch(/Quillby|Nib/);
  expect(on('2025-03-13').query({ sum: ['Amount'] }).groups[0].sums).toEqual({ Amount: '41.5' });
});

test("a report on a month keeps its closing figures until the month's end", async () => {
  const on = await deskOf(
    '# April 2025\n\nWe ended with $90.00.\n\n## Expenses\n\n| Date | Event | Amount |\n|--|--|--|\n| 3 | Ink | $4.00 |\n| 9 | Tea | $6.00 |\n',
  );
  expect(on('2025-04-30').text).toBe(
    'April 2025\nExpenses\nDate\tEvent\tAmount\n3\tInk\t$4.00\n9\tTea\t$6.00',
  );
  expect(on('2025-05-01').text).toContain('$90.00');
});
