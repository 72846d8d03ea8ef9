import { describe, expect, test } from 'vitest';
import { openBefore } from '../../../../src/domains/books/derive/open-items.js';
import { excessesOf } from '../../../../src/domains/books/derive/order-match.js';
import { debitWords, discountOffered, ibansIn } from '../../../../src/domains/books/derive/small-print.js';
import { clausesIn, priceHours } from '../../../../src/domains/books/families/bill-customer/hours.js';
import { accountOn } from '../../../../src/domains/books/sources/bank-details.js';
import { sumsIn } from '../../../../src/text/amounts.js';

describe('small print', () => {
  test.each([
    ['Terms: 30 days. Deduct 2% if you pay within 10 days.', { percent: 2, days: 10 }],
    ['Bei Zahlung innerhalb von 14 Tagen gewähren wir 2,5 % Skonto.', { percent: 2.5, days: 14 }],
    ['Trade discount 10%\nTerms: 30 days.', undefined],
    ['Discount: 3% in 7 days, 2% in 14 days, net 30 days', undefined],
  ])('reads the discount in %j', (text, offer) => expect(discountOffered(text)).toEqual(offer));

  test('ends an IBAN where its check digits say, and leaves out a misread one', () => {
    expect(ibansIn('IBAN GB82 WEST 1234 5698 7654 32 BIC WESTGB2L')).toEqual(['GB82WEST12345698765432']);
    expect(ibansIn('IBAN GB82 WEST 1234 5698 7654 82')).toEqual([]);
  });

  test('finds amounts in any grouping, but not in dates or across columns', () => {
    expect(sumsIn('05.03.2025  20459  1,234.50  1.234,50  1 234,50  7.25')).toEqual([
      123450, 123450, 123450, 725,
    ]);
  });

  test('tells a direct debit from a debit note', () => {
    expect(['Collected by Direct Debit', 'SEPA-Lastschrift', 'Debit note 7'].map(debitWords)).toEqual([
      'Direct Debit',
      'Lastschrift',
      undefined,
    ]);
  });

  test('takes a new bank account only when two documents give it', () => {
    const seen = ['old', 'old', 'new', 'new'].map((iban, at) => ({
      iban,
      date: `2025-0${at + 1}-01`,
      document: '',
    }));
    const on = (day) => accountOn(seen, day)?.iban ?? accountOn(seen, day);
    expect(['2024-12-01', '2025-01-05', '2025-03-05', '2025-04-05'].map(on)).toEqual([
      undefined,
      'old',
      'unconfirmed',
      'new',
    ]);
  });
});

describe('following an account', () => {
  const charge = (id, minor, more = {}) => ({
    id,
    number: `F-10${id}`,
    date: '2025-01-10',
    knownAt: '2025-01-10',
    minor,
    ...more,
  });
  const paid = (date, shares, narrative = '') => ({
    date,
    narrative,
    links: Object.entries(shares).map(([to, minor]) => ({ to, amount: { minor } })),
  });
  const openOn = (charges, payments, day = '2025-12-31') => {
    const settlements = payments.flatMap(({ date, links }) => links.map((link) => ({ date, link })));
    const debts = charges.map((one) => ({
      ...one,
      amount: one,
      settlements: settlements.filter(({ link }) => link.to === one.id),
    }));
    const open = openBefore({ debts, payments }, day);
    return open && Object.fromEntries(open);
  };

  test('nets credits, keeps what is left of a part payment, and ignores later payments', () => {
    const charges = [charge('1', 500), charge('2', -70), charge('3', 900)];
    const receipts = [paid('2025-02-01', { 1: 500, 2: -70 }), paid('2025-03-01', { 3: 400 }, 'F-103')];
    expect(openOn(charges, receipts)).toEqual({ 3: 500 });
    expect(openOn(charges, receipts, '2025-03-01')).toEqual({ 3: 900 });
  });

  test('lets a discount settle an invoice only in time', () => {
    const charges = [charge('1', 1000, { discount: { percent: 2, days: 10 } })];
    expect(openOn(charges, [paid('2025-01-20', { 1: 980 })])).toEqual({});
    expect(openOn(charges, [paid('2025-01-21', { 1: 980 })])).toEqual({ 1: 20 });
  });

  test('gives no answer while either of two equal invoices may be the paid one', () => {
    const [twins, receipts] = [
      [charge('1', 300), charge('2', 300)],
      [paid('2025-02-01', { 1: 300 }), paid('2025-03-01', { 2: 300 })],
    ];
    expect(openOn(twins, receipts, '2025-02-15')).toBeUndefined();
    expect(openOn(twins, receipts)).toEqual({});
  });
});

describe('matching an invoice', () => {
  const paper = (...lines) => ({
    subtotal: {
      value: { minor: lines.reduce((net, [, quantity, price = 0]) => net + quantity * price * 100, 0) },
    },
    lines: lines.map(([text, quantity, price]) => ({
      description: { value: text },
      quantity: { value: String(quantity) },
      ...(price && {
        unitPrice: { value: price.toFixed(2) },
        amount: { value: { minor: quantity * price * 100, currency: 'GBP' } },
      }),
    })),
  });
  const excesses = (invoice, { order, deliveries, mail }) =>
    excessesOf(invoice, {
      order: { record: order },
      deliveries: deliveries.map((record) => ({ record })),
      mail,
    });
  const order = paper(['Glue', 2, 9], ['Oak board', 10, 5]);
  const whole = [paper(['Glue', 2], ['OAK BOARD', 10])];
  const dearer = paper(['Glue', 2, 9], ['Oak board', 10, 6]);
  const answered = (words) => [
    { text: 'Subject: Order\n\nOak board is now 6.00, as agreed.', fromSupplier: true },
    ...(words
      ? [{ text: `Subject: RE: Order\n\n${words}\n\n> We cannot hold the price.`, fromSupplier: false }]
      : []),
  ];
  const overpriced = [{ line: 2, reason: 'price', minor: 1000 }];

  test('adds up part deliveries', () => {
    const loads = (second) => [paper(['Glue', 2], ['Oak board', 6]), paper(['Oak board', second])];
    expect(excesses(order, { order, deliveries: loads(4), mail: [] })).toEqual([]);
    expect(excesses(order, { order, deliveries: loads(1), mail: [] })).toEqual([
      { line: 2, reason: 'quantity', minor: 1500 },
    ]);
  });

  test.each([
    ['no mail', [], overpriced],
    ['our consent', answered('Agreed.'), []],
    ['our consent in other words', answered('No problem, go ahead.'), []],
    ['our refusal', answered('We do not accept that.'), overpriced],
    ['an unclear reply', answered('Let me ask.'), undefined],
    ["only the supplier's word", answered(), undefined],
  ])('judges a higher price with %s', (_, mail, expected) => {
    expect(excesses(dearer, { order, deliveries: whole, mail })).toEqual(expected);
  });

  test('gives no answer if a delivered line may be misread, or a line is wrong in two ways', () => {
    expect(
      excesses(order, { order, deliveries: [paper(['Glue', 2], ['0ak board', 10])], mail: [] }),
    ).toBeUndefined();
    expect(
      excesses(dearer, { order, deliveries: [paper(['Glue', 2], ['Oak board', 7])], mail: [] }),
    ).toBeUndefined();
  });
});

describe('rates', () => {
  const contract = {
    id: 'contract',
    date: '2025-01-01',
    text: 'Repairs: £40.00 an hour. Surveys: £60.00 an hour.\nVAT is added at 20%. Payable within 14 days.',
  };
  const notice = (text, id = 'notice') => ({ id, date: '2025-02-01', text });
  const work = [
    ['2025-03-14', 'Repairs', 2000],
    ['2025-03-15', 'Repairs', 1500],
    ['2025-03-20', 'Surveys', 1000],
  ].map(([date, service, hours]) => ({ date, hours, texts: new Map([[0, service.toLowerCase()]]) }));
  const billed = (...notices) => {
    const clauses = clausesIn([contract, ...notices].map((one) => ({ knownAt: one.date, segments: [one] })));
    const charges = {};
    for (const { price, quantity } of priceHours(work, clauses))
      charges[price] = (charges[price] ?? 0) + quantity;
    return charges;
  };

  test.each(['15 March 2025', 'March 15th, 2025', '2025-03-15'])(
    'splits a month at a rise from %s, however often it is told',
    (day) => {
      const rise = `Our rates rise by 2.5% from ${day}.`;
      expect(billed(notice(rise), notice(rise, 'again'))).toEqual({ 4000: 2000, 4100: 1500, 6150: 1000 });
    },
  );

  test('takes a new rate for one service, and not before its day', () => {
    expect(
      billed(notice('Surveys will be £65.00 from 1 March 2025. Repairs will be £45.00 from 1 April 2025.')),
    ).toEqual({ 4000: 3500, 6500: 1000 });
  });

  test('gives no price where there are two rates from one day', () => {
    expect(billed(notice('Surveys cost £65.00.'), notice('Surveys cost £70.00.'))).toEqual({});
  });
});
