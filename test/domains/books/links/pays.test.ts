import { describe, expect, it } from 'vitest';
import {
  bank,
  date,
  ledger,
  linked,
  money,
  paper,
  register,
  source,
  text,
  US,
} from '../../../link/builders.js';

const NORTH = 'Northwind Trading Ltd';
const first = paper('INV-2024-0041', NORTH, '2024-01-05', 120.5);
const second = paper('INV-2024-0042', NORTH, '2024-01-10', 120.5);
const third = paper('INV-2024-0043', NORTH, '2024-01-12', 1000);
const pays = (lines, ...more) => linked([first, second, third, bank(lines), ...more]).sure('pays');

describe('a bank line and the papers that it pays', () => {
  it.each([
    'NORTHWIND TRAD INV-2024-0042',
    'NORTHWIND INV20240042',
    'NORTHWIND TRAD 42/24',
    'BACS INV 2024 42',
  ])('reads the number in "%s"', (words) => {
    expect(pays([['2024-02-01', 120.5, words]])).toEqual(['bank#0 > INV-2024-0042 120.5 reference']);
  });

  it('is unsure between equal invoices', () => {
    const { links } = linked([first, second, bank([['2024-02-01', 120.5, 'NORTHWIND TRAD']])]);
    expect(links.map(({ sure }) => sure)).toEqual([false, false]);
  });

  it('tells equal invoices apart when one was paid before the next was issued', () => {
    expect(
      pays([
        ['2024-01-06', 120.5, 'NORTHWIND'],
        ['2024-02-01', 120.5, 'NORTHWIND'],
      ]),
    ).toEqual(['bank#0 > INV-2024-0041 120.5 matcher', 'bank#1 > INV-2024-0042 120.5 matcher']);
  });

  it.each([
    ['a discount', 980],
    ['a fee', 987.5],
  ])('allows for %s', (_, amount) => {
    expect(pays([['2024-02-01', amount, 'NORTHWIND TRAD']])).toEqual([
      `bank#0 > INV-2024-0043 ${amount} matcher`,
    ]);
  });

  it('splits a batch, netting a credit note', () => {
    const credit = paper('CN-7', NORTH, '2024-01-20', 30, { type: 'credit_note' });
    expect(pays([['2024-02-01', 1211, 'NORTHWIND TRAD']], credit)).toEqual([
      'bank#0 > CN-7 -30 matcher',
      'bank#0 > INV-2024-0041 120.5 matcher',
      'bank#0 > INV-2024-0042 120.5 matcher',
      'bank#0 > INV-2024-0043 1000 matcher',
    ]);
  });

  it('joins instalments that add up', () => {
    expect(
      pays([
        ['2024-02-01', 400, 'NORTHWIND'],
        ['2024-03-01', 600, 'NORTHWIND'],
      ]),
    ).toEqual(['bank#0 > INV-2024-0043 400 matcher', 'bank#1 > INV-2024-0043 600 matcher']);
  });

  it('takes a part payment only on the word of a reference', () => {
    expect(pays([['2024-02-01', 400, 'NORTHWIND INV-2024-0043']])).toEqual([
      'bank#0 > INV-2024-0043 400 reference',
    ]);
    expect(pays([['2024-02-01', 400, 'NORTHWIND']])).toEqual([]);
  });

  it('is unsure when an invoice seems paid twice', () => {
    expect(
      pays([
        ['2024-02-01', 1000, 'NORTHWIND'],
        ['2024-02-09', 1000, 'NORTHWIND'],
      ]),
    ).toEqual([]);
  });

  it.each([
    ['money that goes the wrong way', -1000, 'NORTHWIND'],
    ['another firm with the same first word', 1000, 'NORTHWIND CATERING'],
    ['a round amount that names nobody', 1000, 'CHEQUE 100234'],
  ])('leaves %s alone', (_, amount, words) => {
    expect(pays([['2024-02-01', amount, words]])).toEqual([]);
  });

  it('passes over a quote, and an invoice that was credited and reissued', () => {
    const papers = [
      paper('Q-9', NORTH, '2024-01-02', 1000, { type: 'quote' }),
      paper('CN-7', NORTH, '2024-01-13', 1000, {
        type: 'credit_note',
        cites: { invoiceNumber: 'INV-2024-0043' },
      }),
      paper('INV-2024-0044', NORTH, '2024-01-14', 1000),
    ];
    expect(pays([['2024-02-01', 1000, 'NORTHWIND']], ...papers)).toEqual([
      'bank#0 > INV-2024-0044 1000 matcher',
    ]);
  });

  it('links one copy of a line that two statements share', () => {
    const again = bank([['2024-02-01', 1000, 'Transfer from Northwind Trading']], 'overlap');
    expect(pays([['2024-02-01', 1000, 'NORTHWIND TRAD']], again)).toHaveLength(1);
  });
});

describe('what people wrote down', () => {
  const line = [['2024-02-01', 120.5, 'NORTHWIND TRAD']];
  const advice = (...numbers) =>
    source('advice', 'remittance', [
      {
        type: 'remittance',
        date: date('2024-01-30'),
        payer: text(NORTH),
        payee: text(US),
        total: money(120.5),
        lines: numbers.map((number) => ({ number: text(number), amount: money(120.5 / numbers.length) })),
      },
    ]);
  const log = register([['2024-01-10', 'Northwind', '2024-0042', 120.5, '2024-02-01']]);
  const books = ledger([
    ['2024-01-05', NORTH, 'INV-2024-0041', 120.5, 'income'],
    ['2024-01-10', NORTH, 'INV-2024-0042', 120.5, 'income', 'A'],
    ['2024-02-01', NORTH, 'BK1', -120.5, 'bank', 'A'],
  ]);

  it.each([
    ['remittance', advice('INV-2024-0042')],
    ['clearing', books],
    ['register', log],
  ])('settles a tie by %s', (basis, witness) => {
    expect(pays(line, witness)).toEqual([`bank#0 > INV-2024-0042 120.5 ${basis}`]);
  });

  it('gives the strongest basis, and every record that shows the answer', () => {
    const { links, name, sure } = linked([first, second, bank(line), advice('INV-2024-0042'), books, log]);
    const [found, ...others] = links.filter(({ type }) => type === 'pays');
    expect([found.basis, others]).toEqual(['remittance', []]);
    expect(found.shownBy.map(name).sort()).toEqual([
      'advice',
      'ledger#2',
      'ledger#4',
      'ledger#5',
      'register#0',
    ]);
    expect(sure('announces')).toEqual(['advice > bank#0']);
    expect(sure('registers')).toEqual(['register#0 > INV-2024-0042']);
    expect(sure('books')).toEqual([
      'ledger#0 > INV-2024-0041',
      'ledger#1 > INV-2024-0041',
      'ledger#2 > INV-2024-0042',
      'ledger#3 > INV-2024-0042',
      'ledger#4 > bank#0',
      'ledger#5 > bank#0',
    ]);
  });

  it('is unsure when two witnesses disagree', () => {
    expect(pays(line, advice('INV-2024-0041'), books)).toEqual([]);
  });

  it('gives no half answer when a remittance lists a paper that is missing', () => {
    expect(pays(line, advice('INV-2024-0042', 'INV-2023-0999'))).toEqual([]);
  });
});

describe('a ledger with no papers', () => {
  const lettered = (...amounts) =>
    linked([
      ledger(
        amounts.map((amount, day) => [
          `2024-01-1${day}`,
          NORTH,
          '',
          amount,
          amount > 0 ? 'income' : 'bank',
          'A',
        ]),
      ),
    ]).sure('pays');

  it('reads one payment against several items', () => {
    expect(lettered(10, 25, -35)).toEqual([
      'ledger#4 > ledger#0 10 clearing',
      'ledger#4 > ledger#2 25 clearing',
    ]);
  });

  it('reads several payments where they come apart one way', () => {
    expect(lettered(10, 25, 7, -17, -25)).toEqual([
      'ledger#6 > ledger#0 10 clearing',
      'ledger#6 > ledger#4 7 clearing',
      'ledger#8 > ledger#2 25 clearing',
    ]);
  });

  it('gives nothing for a group that does not net to zero, or comes apart two ways', () => {
    expect(lettered(10, 25, -30)).toEqual([]);
    expect(lettered(10, 10, 5, -15, -10)).toEqual([]);
  });
});

it('follows an order through delivery, invoice and credit', () => {
  const bought = { purchase: true };
  const { sure, cases } = linked([
    paper('PO-100', NORTH, '2024-01-02', 50, { ...bought, type: 'order' }),
    paper('DN-55', NORTH, '2024-01-04', undefined, {
      ...bought,
      type: 'delivery_note',
      cites: { orderNumber: 'PO 100' },
    }),
    paper('A-17', NORTH, '2024-01-06', 50, { ...bought, cites: { orderNumber: '100' } }),
    paper('C-2', NORTH, '2024-01-09', 5, { ...bought, type: 'credit_note', cites: { invoiceNumber: 'A17' } }),
  ]);
  expect([...sure('delivers'), ...sure('bills'), ...sure('credits')]).toEqual([
    'DN-55 > PO-100',
    'A-17 > DN-55',
    'A-17 > PO-100',
    'C-2 > A-17',
  ]);
  expect(cases).toMatchObject([{ start: '2024-01-02', end: '2024-01-09' }]);
});
