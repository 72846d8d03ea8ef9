import { describe, expect, it } from 'vitest';
import { isTrade, type TradeRecord } from '../../../../../src/domains/books/records.js';
import type { AnyField } from '../../../../../src/model/records.js';
import { plain, printed, read, recordOf, sheet, values } from './build.js';
import { LAYOUTS } from './layouts.js';

describe.each([
  ['pages', printed],
  ['plain text', plain],
])('from %s', (_, build) => {
  it.each(LAYOUTS)('reads %s', (_name, text, expected) => {
    expect(recordOf(build(text))).toMatchObject(expected);
  });
});

const invoice = (body: string, head = 'Invoice No: A-17\nDate: 14 March 2024'): string =>
  `Pellow Print\nINVOICE\n${head}\n\n${body}`;
const trade = (text: string | string[]): TradeRecord => read(printed(text)).records[0] as TradeRecord;

describe('where values stand', () => {
  it('gives each its range, page and box', () => {
    const document = printed([invoice('Continued'), 'Net    100.00\nVAT    20.00\nTotal  £120.00']);
    const { number, date, total } = read(document).records[0] as TradeRecord;
    const at = (field?: AnyField): string => document.text.slice(field?.at?.start, field?.at?.end);
    expect([number, date, total].map(at)).toEqual(['A-17', '14 March 2024', '£120.00']);
    expect(total).toMatchObject({
      page: 2,
      box: { x: 42, y: 39, width: 42, height: 10 },
      value: { currency: 'GBP' },
    });
  });

  it('parts a run of invoices in one file', () => {
    const pages = ['A-1', 'A-2'].map((number, index) =>
      invoice(`Total  £${index + 1}0.00`, `Invoice No: ${number}`),
    );
    expect(values(read(printed(pages)).records)).toMatchObject([
      { number: 'A-1', total: '10.00' },
      { number: 'A-2', total: '20.00' },
    ]);
  });

  it('adds up rows across a page break', () => {
    const head = 'Description   Qty   Price   Amount\n';
    const record = trade([
      invoice(`${head}Paper           2   10.00    20.00\nCarried forward              20.00`),
      `Invoice No: A-17\n${head}Brought forward              20.00\nInk             1    5.00     5.00\nTotal                        25.00`,
    ]);
    expect(values(record)).toMatchObject({
      total: '25.00!',
      lines: [{ description: 'Paper' }, { description: 'Ink' }],
    });
    expect(record.number?.confirmedBy).toEqual(['repeated']);
  });
});

describe('doubt', () => {
  it('confirms nothing that stands once', () => {
    const { number, date, total } = trade(invoice('Total  £120.00'));
    expect([number, date, total].map((field) => field?.confirmedBy)).toEqual([[], [], []]);
  });

  it('reports sums that do not tie, and does not confirm a repeated total against them', () => {
    const extraction = read(
      printed(invoice('Subtotal  100.00\nVAT  20.00\nTotal  £130.00\nAmount due  £130.00')),
    );
    expect(values(extraction.records[0])).toMatchObject({ total: '130.00', tax: undefined });
    expect(extraction.warnings.join()).toContain('do not add up');
  });

  it('does not take the net amount for a total that is never printed', () => {
    const record = trade(invoice('Subtotal  100.00\nVAT  20.00\nLess deposit  50.00\nBalance due  £70.00'));
    expect(values(record)).toMatchObject({ subtotal: '100.00', total: undefined, payable: '70.00!' });
  });

  it('does not confirm a rate that is printed as a total on every page', () => {
    const head = 'Contract # 5521      Total: $400.00\nStation: WXYZ        Total CPM: $12.50\n';
    const rows = 'Program   Rate   Spots   Amount    CPM\nNews   $200.00     2    $400.00   $12.50\n';
    expect(values(trade([head + rows, `${head}Total   2   $400.00   $12.50`]))).toMatchObject({
      total: '400.00!',
    });
  });

  it('adds rows and tax up to a total where no net amount is printed', () => {
    const record = trade(
      invoice('Our fees  1,000.00\nCourt costs  120.00\nVAT @ 20%  200.00\nTotal now due  £1,320.00'),
    );
    expect(values(record)).toMatchObject({
      total: '1320.00!',
      lines: [{ amount: '1000.00!' }, { amount: '120.00!' }],
    });
  });

  it("takes a till's total after rounding, though OCR lost the rounding", () => {
    const slip = 'CORNER SHOP\nCashier 2  18:02\nTotal with GST   6.83\nROUNCING   0.0.\nTOTAL   6.85';
    expect(recordOf(printed(slip, 0.9))).toMatchObject({ total: '6.85' });
  });

  it('keeps the gross as the subtotal when tax follows the commission', () => {
    const totals =
      'Gross Total  $200.00\nAgency Commission  $30.00\nNet Amount  $170.00\nSales Tax 10%  $17.00\nAmount Due  $187.00';
    expect(trade(invoice(totals))).toMatchObject({
      subtotal: { value: { minor: 20000 } },
      tax: { value: { minor: 1700 } },
      total: { value: { minor: 18700 } },
    });
  });

  it('takes commission off a gross amount', () => {
    const record = trade(invoice('Gross Total  $200.00\nAgency Commission  $30.00\nNet Amount Due  $170.00'));
    expect(values(record)).toMatchObject({ subtotal: '200.00!', total: '170.00!' });
  });

  it('prefers a firm to the logo or the contact above it', () => {
    const head =
      'pellow\nPellow Print Ltd\n9 Mill Lane\nWX1 2AB\n\n\n\nTilda Marsh\nHarrowgate Ltd\n12 High Street\nFN2 4DD';
    expect(values(trade(`${head}\nInvoice No: A-17\nTotal  £120.00`))).toMatchObject({
      seller: 'Pellow Print Ltd',
      buyer: 'Harrowgate Ltd',
    });
  });

  it('leaves out a total that has a rival', () => {
    const extraction = read(printed(invoice('Total  £120.00\n\nTotal  £95.00')));
    expect(values(extraction.records[0])).toMatchObject({ total: undefined });
    expect(extraction.warnings.join()).toContain('120.00 or 95.00');
  });

  it('leaves out a date whose order nothing shows', () => {
    const extraction = read(printed(invoice('Total  120.00', 'Invoice No: A-17\nDate: 03/04/2024')));
    expect(extraction.date).toBeUndefined();
    expect(extraction.warnings.join()).toContain('day or the month first');
  });

  it.each([
    ['another date', 'Due date: 04/18/2024', '2024-03-04'],
    [
      'its language and currency, though the buyer is American',
      'Salem, OR 97301\nTotal TTC  5,00 €',
      '2024-04-03',
    ],
    ['its terms', 'Due date: 03/05/2024\nTerms: 30 days', '2024-04-03'],
    ['its currency, and not from a sort code', 'Total  £5.00\nSort code 04-20-24', '2024-04-03'],
  ])('settles the order from %s', (_, more, date) => {
    expect(trade(invoice(more, 'Invoice No: A-17\nDate: 03/04/2024')).date?.value).toBe(date);
  });

  it('leaves out an amount whose decimal mark nothing shows', () => {
    expect(trade(invoice('Total  CHF 1.250')).total).toBeUndefined();
  });

  it('does not take the bank in the footer for the seller', () => {
    const text = `Pellow Print Ltd\n9 Mill Lane\n${invoice('Work  10.00\n'.repeat(14))}Total  140.00\nTollow Bank plc, sort code 62-10-05, account 90259929`;
    expect(trade(text).seller?.value).toBe('Pellow Print Ltd');
  });

  it("mends OCR's slips in labels and amounts, and drops what it was unsure of", () => {
    const slip = 'CORNER SHOP\n14/03/201918:02\nTOTAI    12. 40\nCA5H    20.00\nCHANGF    7 60';
    expect(recordOf(printed(slip, 0.9))).toMatchObject({
      type: 'receipt',
      date: '2019-03-14',
      total: '12.40!',
    });
    expect(recordOf(printed(invoice('Total  £120.00'), 0.4))).toMatchObject({
      number: undefined,
      total: undefined,
    });
  });
});

describe('tables', () => {
  it('reads an invoice made in a spreadsheet', () => {
    const document = sheet([
      ['Pellow Print Limited', '', '', 'INVOICE'],
      ['9 Mill Lane', '', 'Invoice no', 1042],
      ['Wexbury WX1 2AB', '', 'Date', '2024-03-14'],
      ['Bill to:\nHarrowgate Bakers Ltd\n12 High Street'],
      ['Description', 'Qty', 'Price', 'Amount'],
      ['Menus', 3, 33.33, 99.99],
      ['', '', 'Subtotal', 99.99],
      ['', '', 'VAT', 19.998],
      ['', '', 'Total', 119.988],
    ]);
    expect(recordOf(document)).toMatchObject({
      type: 'invoice',
      number: '1042',
      buyer: 'Harrowgate Bakers Ltd',
      total: '119.99!',
    });
  });

  const heading = ['Invoice no', 'Date', 'Supplier', 'Net', 'VAT', 'Total'];
  const row = (number: string) => [number, '2024-03-14', 'Pellow Print Ltd', 100, 20, 120];
  it.each([
    ['a register', [heading, row('A-1'), row('77/B'), row('A-3')]],
    ['a register of one row', [heading, row('A-1')]],
    [
      'a list under a title',
      [['Invoice register'], heading, row('A-1'), row('A-2'), ['Total', '', '', 200, 40, 240]],
    ],
    [
      'a list on a sheet named for invoices',
      [['Invoice'], heading, row('A-1'), row('B7'), ['Total', '', '', 200, 40, 240]],
    ],
  ])('does not take %s for an invoice', (_, rows) => {
    expect(read(sheet(rows)).records.map(({ type }) => type)).not.toContain('invoice');
  });
});

it.each([
  [
    'a statement',
    'Pellow Print Ltd\nSTATEMENT\nDate: 30 April 2024\nInvoice No: A-17   120.00\nTotal due   £120.00',
  ],
  [
    'a reminder',
    'Tannwald GmbH\nZahlungserinnerung\nRechnung Nr. 2024-0311 vom 04.03.2024\nGesamtbetrag   1.619,50 €',
  ],
  [
    'a letter',
    'Dear Ms Marsh,\n\nThank you for your letter about invoice 1042, which we will look into as soon as we can.\nThe total was £120.00 according to the copy that we hold in our files at the office.',
  ],
])('does not take %s for an invoice', (_, text) => {
  expect(read(printed(text)).records.filter(isTrade)).toEqual([]);
});
