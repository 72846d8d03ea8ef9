import { expect, it } from 'vitest';
import { lines, read } from './support.js';

it.each([
  ['Date;Payee;Memo;Type;Amount', 'Withdrawal', 'Deposit'],
  ['Datum;Empfänger;Verwendungszweck;Art;Betrag', 'Ausgabe', 'Einnahme'],
  ['Date;Tiers;Libellé;Type;Montant', 'Dépense', 'Recette'],
])('signs amounts by the words in a type column: %s', async (header, out, into) => {
  const book = await read(
    lines(
      header,
      `2024-03-01;Landlord;Rent;${out};500.00`,
      `2024-03-05;Client;Sale;${into};900.00`,
      `2024-03-09;Yard;Timber;${out};100.00`,
    ),
  );
  expect(book.show('bank_line', 'amount')).toEqual(['-500.00', '900.00', '-100.00']);
});

it('does not take a list of deposits alone for money in', async () => {
  const book = await read(
    lines(
      'Date,Payee,Type,Amount',
      '2024-03-01,Landlord,Deposit,500.00',
      '2024-03-05,Van Hire,Deposit,900.00',
      '2024-03-09,Yard,Deposit,100.00',
    ),
  );
  expect(book.kind).toBe('spend_list');
});

it('reads a balance marked OD as overdrawn', async () => {
  const book = await read(
    lines(
      'Date,Description,Amount,Balance',
      '01 Mar 2024,Rent,-500.00,200.00 OD',
      '05 Mar 2024,Client,900.00,700.00',
      '09 Mar 2024,Timber,-100.00,600.00',
    ),
  );
  expect(book.show('bank_line', 'balance')).toEqual(['-200.00', '700.00', '600.00']);
  expect(book.warnings).toEqual([]);
});

it.each(['Montant (centimes)', 'Amount in pence', 'amount_cents', 'Amount (£000)', 'Betrag TEUR'])(
  'takes no amount from a column headed %s, and says why',
  async (heading) => {
    const book = await read(
      lines(
        `Date;Description;${heading}`,
        '2024-03-13;Rent;-50000',
        '2024-03-14;Client;90000',
        '2024-03-15;Fee;-350',
      ),
    );
    expect(book.of('bank_line')).toEqual([]);
    expect(book.warnings?.join()).toContain('not in whole units of the currency');
  },
);
