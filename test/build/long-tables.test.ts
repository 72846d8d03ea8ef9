import { expect, test } from 'vitest';
import { fromStored, toStored } from '../../src/build/read/cache.js';
import { processFile } from '../../src/build/read/process-file.js';
import { reviseAlone } from '../../src/build/revise/revisions.js';
import { coverageOf } from '../../src/domains/books/money-lines/index.js';
import { mergePay } from '../../src/domains/books/payroll/index.js';
import { DOMAINS } from '../../src/domains/index.js';
import { addDays } from '../../src/model/dates.js';
import { isPacked, unpacked } from '../../src/model/packed.js';
import { cutSegments } from '../../src/pack/world/segments.js';
import { readDocuments } from '../../src/read/index.js';

const ROWS = 600;
const STAFF = ['Ada Reed', 'Tom Finch', 'Mary Holt', 'John Pike', 'Sara Lund'];
const MISTYPED = 300;

/** A bank export with a pay run in each two hundred rows, and one mistyped year. */
function statement() {
  let balance = 90_000_000;
  const rows = Array.from({ length: ROWS }, (_, at) => {
    const day = addDays('2024-01-01', Math.floor(at / 5));
    const paid = STAFF[at % 200];
    const amount = (paid || at % 2 ? -1 : 1) * (10_007 + 131 * at);
    balance += amount;
    const text = paid ? `SALARY ${paid}` : `Alder Timber Ltd INV${at}`;
    const date = at === MISTYPED ? day.replace('2024', '2042') : day;
    return [date, text, (amount / 100).toFixed(2), (balance / 100).toFixed(2)].join();
  });
  return Buffer.from(['Date,Description,Amount,Balance', ...rows].join('\n'));
}

const [read] = await processFile({ bytes: statement(), options: {} });
const stored = toStored(read);
const plain = (value) => JSON.parse(JSON.stringify(value));

test('a long table comes out of the cache packed, with every line recorded', () => {
  const { document, extraction } = fromStored(stored);
  const lists = [document.tables[0].rows, extraction.tables[0].rows, extraction.records];
  expect(lists.map(isPacked)).toEqual([true, true, true]);
  expect(coverageOf(document, extraction)).toMatchObject({ lines: ROWS, recorded: ROWS });
});

test('a revision of one row of a packed table holds, and reaches its segment', () => {
  const { document, extraction } = reviseAlone('Bank/export.csv', stored, DOMAINS.revisions);
  const strays = extraction.records.filter(({ date }) => date?.stray);
  expect(strays.map(({ text }) => text.value)).toEqual([`Alder Timber Ltd INV${MISTYPED}`]);
  const { segments } = cutSegments({ id: 'doc_1', content: document, extraction }, undefined);
  expect(segments).toHaveLength(ROWS + 1);
  const undated = segments.map(({ segment }) => segment).filter(({ knownAt }) => !knownAt);
  expect(undated.map(({ row }) => row.cells[1].text)).toEqual([`Alder Timber Ltd INV${MISTYPED}`]);
});

test('pay is merged in a packed table as in any other', () => {
  const source = { id: 'doc_1', ...fromStored(stored) };
  const merged = mergePay(source);
  expect(merged.document.text).not.toMatch(/Reed|Finch|Holt|Pike|Lund/);
  expect(merged.document.tables[0].rows).toHaveLength(1 + ROWS - 3 * (STAFF.length - 1));
  expect(plain(merged)).toEqual(plain(mergePay(unpacked(source))));
});

test("merging a long ledger's pay leaves its other postings whole", async () => {
  const rows = Array.from({ length: ROWS }, (_, n) => {
    const [head, amount, paid] = [`${n},${addDays('2024-01-01', n >> 3)}`, `${n + 1}.50`, STAFF[n % 200]];
    const [account, text] = paid ? ['Wages', `Salary ${paid}`] : ['Rent', `Unit ${n}`];
    return [`${head},${account},${text},${amount},`, `${head},Bank,${text},,${amount}`];
  });
  const bytes = Buffer.from(['Entry,Date,Account,Details,Debit,Credit', ...rows.flat()].join('\n'));
  const [source] = await processFile({ bytes, options: {} });
  const { document, extraction } = mergePay({ id: 'doc_1', ...source });
  expect(document.text).not.toMatch(/Reed|Finch|Holt|Pike|Lund/);
  const others = extraction.records.filter(({ text }) => text.value !== 'Payroll total');
  expect(others).toHaveLength(2 * (ROWS - 3 * STAFF.length));
  const fields = others.flatMap(({ account, text }) => [account, text]);
  expect(fields.filter(({ at, value }) => document.text.slice(at.start, at.end) !== value)).toEqual([]);
});

test('a table is read up to the limit on its rows, and refused past it', async () => {
  const readWith = async (tableRows) => (await readDocuments(statement(), { limits: { tableRows } }))[0];
  expect((await readWith(ROWS + 1)).tables[0].rows).toHaveLength(ROWS + 1);
  expect(await readWith(ROWS)).toMatchObject({
    status: 'unreadable',
    reason: 'It has more than 600 rows. Split it by period, or raise the tableRows limit.',
  });
});

test.each([
  [
    'one account a row',
    'Entry,Date,Account,Details,Debit,Credit',
    (n) => [`${n},D,Rent,Unit 4,A,`, `${n},D,Bank,Unit 4,,A`],
  ],
  ['two accounts a row', 'Date,Debit account,Credit account,Details,Amount', () => ['D,Rent,Bank,Unit 4,A']],
])(
  "a long ledger's postings with %s each keep their own places, entry and class",
  async (_, head, rowsOf) => {
    const rows = Array.from({ length: ROWS }, (_, n) =>
      rowsOf(n).map((row) => row.replace('D', addDays('2024-01-01', n >> 2)).replace('A', `${n + 1}.50`)),
    );
    const bytes = Buffer.from([head, ...rows.flat()].join('\n'));
    const [{ document, extraction }] = await processFile({ bytes, options: {} });
    const postings = [...extraction.records];
    expect(
      postings.map(({ entry, amount, accountClass }) => [entry, amount.value.minor, accountClass]),
    ).toEqual(
      rows.flatMap((_, n) => [
        [n, 100 * n + 150, 'expense'],
        [n, -100 * n - 150, 'bank'],
      ]),
    );
    const misplaced = postings.filter(({ at: row, date, account, text }) =>
      [date, account, text].some(
        ({ at, value }) =>
          at.start < row.start || at.end > row.end || document.text.slice(at.start, at.end) !== value,
      ),
    );
    expect(misplaced).toEqual([]);
  },
);
