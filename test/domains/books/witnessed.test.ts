import { describe, expect, test } from 'vitest';
import { addDays } from '../../../src/model/dates.js';
import { COMPANY, mine } from './payables/estate.js';

const invoice = (date: string, sums = 'Subtotal  100.00\nVAT 20%  20.00\nTotal  120.00') =>
  `Brindle Tools Ltd\nINVOICE\nInvoice No: BT-4417\nDate: ${date}\nBill to: ${COMPANY}\n${sums}\n`;
const registered = async (files) => (await mine('keep-register', files)).writes.map(({ values }) => values);

describe('a blank register', () => {
  const sums = { net: '100.00', tax: '20.00', total: '120.00' };

  test('does not ask for a value that only its own label states', async () => {
    expect(await registered({ 'a.txt': invoice('14 March 2021') })).toEqual([sums]);
  });

  test("asks for what the file's name confirms, and does not show the name", async () => {
    const { writes, seen } = await mine('keep-register', {
      '2021-03-14 BT-4417.txt': invoice('14 March 2021'),
    });
    expect(writes.map(({ values }) => values)).toEqual([{ number: 'BT-4417', date: '2021-03-14', ...sums }]);
    expect(seen.join()).not.toContain('2021-03-14');
  });

  test('does not ask which of several days is the date', async () => {
    expect(await registered({ '2021-03-14.txt': invoice('March 14, 15 2021') })).toEqual([sums]);
  });

  test('drops an invoice whose total has one reading', async () => {
    const { dropped } = await mine('keep-register', {
      '2021-03-14.txt': invoice('14 March 2021', 'Total  120.00'),
    });
    expect(dropped).toEqual({ 'its total rests on one reading': 1 });
  });

  test('hides a row that would give the total away', async () => {
    const cheques =
      'Date,Payee,Amount\n2021-03-01,Oakum Rope,9.50\n2021-03-12,Brindle Tools,120.00\n2021-03-13,Oakum Rope,4.00\n';
    const { seen } = await mine('keep-register', {
      'a.txt': invoice('14 March 2021'),
      'cheques.csv': cheques,
    });
    expect(seen).toHaveLength(1);
    expect(seen[0]).toContain('9.50');
    expect(seen[0]).not.toContain('2021-03-12');
  });
});

describe('lines to book', () => {
  const MEMBERS = ['quill', 'marlo', 'tansy', 'bexley', 'orrin', 'wren', 'fable', 'juniper', 'corvin'];
  const months = Array.from({ length: 6 }, (_, at) => `2021-0${at + 1}`);
  const cashBook = [
    'Date,Amount,Description,Category',
    ...months.flatMap((month) => [
      ...MEMBERS.map((name, at) => `${month}-0${at + 1},30.00,,dues:${name}`),
      `${month}-10,-400.00,,bills:rent`,
      `${month}-11,-25.00,,bills:phone`,
      `${month}-12,${Number(month.slice(5)) + 7}.00,,snacks`,
    ]),
  ].join('\n');

  test('give a payer who is named only in a tag, and go by the amount where nobody is named', async () => {
    const { writes, dropped } = await mine('book-entry', { 'cash.csv': cashBook });
    const kinds = new Set(writes.map(({ party, account }) => `${MEMBERS.includes(party)} ${account}`));
    expect(kinds).toEqual(new Set(['true dues', 'false bills:rent', 'false bills:phone']));
    expect(dropped['what was visible does not lead to one answer']).toBeGreaterThanOrEqual(6);
  });

  test('leave out a row that holds a line of each of two tables side by side', async () => {
    const rows = months.flatMap((month) =>
      MEMBERS.map((name, at) => [
        `${month}-0${at + 1},${name} Ltd,${at + 20}.50,${['Rent', 'Paint', 'Tools'][at % 3]}`,
        `${month}-0${at + 1},${name} Trust,${at + 70}.25,${['Grants', 'Sales', 'Dues'][at % 3]}`,
      ]),
    );
    const header = 'Date,Payee,Amount,Category';
    const booked = async (lines: string[]) =>
      (await mine('book-entry', { 'book.csv': lines.join('\n') })).writes;
    expect(await booked([header, ...rows.map(([left]) => left)])).not.toEqual([]);
    expect(await booked([`${header},,${header}`, ...rows.map((pair) => pair.join(',,'))])).toEqual([]);
  });

  test('include the main line of an entry that also has a fee', async () => {
    const journal = months.flatMap((month) =>
      MEMBERS.map(
        (name, at) =>
          `${month}-1${at} Gift from ${name}\n  income:gifts:${name}  -10.00 EUR\n  expenses:fees  0.40 EUR\n  assets:bank  9.60 EUR\n`,
      ),
    );
    const { writes } = await mine('book-entry', { 'main.journal': journal.join('\n') });
    // A giver is asked for only once two of their gifts stand in the book.
    expect(writes.length).toBeGreaterThanOrEqual(18);
    for (const { text, account } of writes) expect(account).toBe(`income:gifts:${text.split(' ').at(-1)}`);
  });

  test('never show a row whose year was mistyped, however early that year is', async () => {
    const rows = Array.from(
      { length: 40 },
      (_, at) => `${addDays('2021-01-04', at * 3)},Firm ${'ABCD'[at % 4]}x,${at + 1}.50,Kind ${at % 4}`,
    );
    const list = [
      'Date,Supplier,Amount,Category',
      ...rows.toSpliced(30, 0, '2012-04-03,Firm Ax,777.00,Kind 0'),
    ].join('\n');
    const { seen } = await mine('book-entry', { 'spend.csv': list });
    expect(seen.length).toBeGreaterThan(0);
    expect(seen.join()).not.toContain('777.00');
  });
});

test('a receipt is not called private where a claim has its total under other words', async () => {
  const days = Array.from({ length: 12 }, (_, at) => addDays('2021-03-01', at * 5));
  const shopOf = (at: number) => (at % 2 ? 'Oakum Stores' : 'Fennel Bakery');
  const receipt = (day: string, at: number) =>
    `${shopOf(at)}\nRECEIPT\nDate: ${day}\nSubtotal  ${at + 10}.00\nVAT  1.00\nTotal  ${at + 11}.00\n`;
  const claims = days.map((day, at) =>
    at % 2 ? `${addDays(day, 1)},Sundries,${at + 11}.00,Office` : `${day},Fennel Bakery,${at + 11}.00,Meals`,
  );
  const { writes } = await mine('claim-expenses', {
    ...Object.fromEntries(days.map((day, at) => [`receipts/${at}.txt`, receipt(day, at)])),
    'claims/spring.csv': ['Date,Payee,Amount,Category', ...claims].join('\n'),
  });
  expect(writes.filter(({ reason }) => reason)).toEqual([]);
  expect(writes.map(({ values }) => values.amount)).toContain('20.00');
});
