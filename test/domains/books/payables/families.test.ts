import { describe, expect, test } from 'vitest';
import { COMPANY, mine } from './estate.js';

const FIRMS = ['Acornwick', 'Bramblent', 'Cindervane', 'Dapplethorn', 'Emberlow', 'Fennigate'];

/** Each supplier sends three invoices. The first two are paid together in April, and the third in June. */
function ledger(firstPayment = (total) => total) {
  const rows = [
    [
      'Entry',
      'Date',
      'Account',
      'Account name',
      'Party',
      'Reference',
      'Debit',
      'Credit',
      'Clearing',
      'Cleared on',
    ],
  ];
  let entry = 0;
  for (const [at, firm] of FIRMS.entries()) {
    const post = (date, reference, amount, other, code, cleared) => {
      const sides = amount > 0 ? [amount.toFixed(2), ''] : ['', (-amount).toFixed(2)];
      entry++;
      rows.push([
        `J${entry}`,
        date,
        '2100',
        'Trade creditors',
        `${firm} Ltd`,
        reference,
        ...sides,
        code + firm[0],
        cleared,
      ]);
      rows.push([`J${entry}`, date, ...other, '', reference, ...sides.toReversed(), '', '']);
    };
    const [goods, bank] = [
      ['5000', 'Purchases'],
      ['1200', 'Bank'],
    ];
    const amounts = [101 + at, 230 + 7 * at, 570 + 11 * at];
    post('2025-01-10', `${firm[0]}-101`, -amounts[0], goods, 'A', '2025-04-10');
    post('2025-02-10', `${firm[0]}-102`, -amounts[1], goods, 'A', '2025-04-10');
    post('2025-04-03', `${firm[0]}-103`, -amounts[2], goods, 'B', '2025-06-20');
    post(
      '2025-04-10',
      'Transfer',
      at === 0 ? firstPayment(amounts[0] + amounts[1]) : amounts[0] + amounts[1],
      bank,
      'A',
      '2025-04-10',
    );
    post('2025-06-20', 'Transfer', amounts[2], bank, 'B', '2025-06-20');
  }
  return { 'ledger.csv': rows.map((row) => row.join(',')).join('\n') };
}

describe('from a ledger with clearing codes alone', () => {
  test('a payment run covers the invoices up to a month end, and plain runs are left out', async () => {
    const { writes, dropped } = await mine('prepare-payment', ledger());
    expect(writes).toHaveLength(6);
    const first = writes.find(({ payee }) => payee === 'Acornwick Ltd');
    expect(first).toMatchObject({
      amount: '331.00',
      pay_on: '2025-04-10',
      invoices_dated_up_to: '2025-03-31',
    });
    expect(first.invoices).toHaveLength(2);
    expect(dropped).toEqual({ "copying an invoice's total would do for its whole run": 6 });
  });

  test('a payment run shows no clearing code, even of an invoice that was cleared long before', async () => {
    const earlier = [
      '2100,Trade creditors,Acornwick Ltd,A-99,,9.00,ZZ,2025-01-05',
      '5000,Purchases,,A-99,9.00,,,',
    ].map((row) => `J98,2025-01-02,${row}`);
    const paid = [
      '2100,Trade creditors,Acornwick Ltd,Transfer,9.00,,ZZ,2025-01-05',
      '1200,Bank,,Transfer,,9.00,,',
    ].map((row) => `J99,2025-01-05,${row}`);
    const { seen } = await mine('prepare-payment', {
      'ledger.csv': [ledger()['ledger.csv'], ...earlier, ...paid].join('\n'),
    });
    expect(seen.join()).toContain('A-99');
    expect(seen.join()).not.toContain('ZZ');
  });

  test('what is open at a month end is what was cleared after it', async () => {
    const { writes } = await mine('who-owes-what', ledger());
    const open = writes.map(({ open_items }) => open_items.map(({ amount }) => amount).join());
    expect(open.sort()).toEqual(['570.00', '581.00', '592.00', '603.00', '614.00', '625.00']);
  });

  test('an account with a payment that fits nothing is not asked about', async () => {
    const { writes } = await mine(
      'who-owes-what',
      ledger((total) => total - 17),
    );
    expect(writes.map(({ supplier }) => supplier).sort()).toEqual(
      FIRMS.slice(1).map((firm) => `${firm} Ltd`),
    );
  });
});

function paper(title, facts, [seller, buyer], lines, priced = true) {
  const net = lines.reduce((total, [, quantity, price]) => total + quantity * price, 0);
  const row = (text, ...cells) => text.padEnd(24) + cells.map((cell) => String(cell).padStart(14)).join('');
  const table = priced
    ? [
        row('Description', 'Quantity', 'Price', 'Amount'),
        ...lines.map(([text, quantity, price]) =>
          row(text, quantity, price.toFixed(2), (quantity * price).toFixed(2)),
        ),
        '',
        ...[
          ['Net', 1],
          ['VAT', 0.2],
          ['Total', 1.2],
        ].map(([label, share]) => row('', '', label, `£${(net * share).toFixed(2)}`)),
      ]
    : [row('Description', 'Quantity'), ...lines.map(([text, quantity]) => row(text, quantity))];
  return [title, '', `Supplier: ${seller}`, `Customer: ${buyer}`, ...facts, '', ...table].join('\n');
}

test('a customer is billed for what was delivered, on the terms of its last invoice', async () => {
  const files = {};
  for (const [at, firm] of FIRMS.entries()) {
    const parties = [COMPANY, `${firm} Ltd`];
    const goods = (posters) => [
      ['Posters', posters, 4],
      ['Banners', 2 + at, 35],
    ];
    const order = `Order number: PO-${700 + at}`;
    const invoice = (number, date, due, lines, ...more) =>
      paper(
        'INVOICE',
        [`Invoice No: ${number}`, `Invoice date: ${date}`, `Due date: ${due}`, ...more],
        parties,
        lines,
      );
    files[`${firm}-old.txt`] = invoice(`S-${100 + at}`, '5 January 2024', '19 January 2024', [
      ['Leaflets', 10 + at, 3],
    ]);
    files[`${firm}-order.txt`] = paper('PURCHASE ORDER', [order, 'Date: 3 March 2025'], parties, goods(50));
    files[`${firm}-note.txt`] = paper(
      'DELIVERY NOTE',
      [`Delivery note no: D-${300 + at}`, 'Date: 10 March 2025', order],
      parties,
      goods(40),
      false,
    );
    // The last customer was charged for the whole order, which nothing visible explains.
    files[`${firm}-new.txt`] = invoice(
      `S-${200 + at}`,
      '14 March 2025',
      '28 March 2025',
      goods(at === 5 ? 50 : 40),
      order,
    );
  }
  const { writes, dropped } = await mine('bill-customer', files);
  expect(dropped).toEqual({ 'its derivation and the records disagree': 1 });
  expect(writes.find(({ customer }) => customer === 'Acornwick Ltd')).toMatchObject({
    lines: [
      { quantity: '40', price: '4.00' },
      { quantity: '2', price: '35.00' },
    ],
    tax: '46.00',
    due: '2025-03-28',
  });
});
