import { expect, test } from 'vitest';
import { found } from '../../../../extract/text-tables/support.js';

const HEAD = ['Quillby Bindery', 'INVOICE', 'Invoice no: 41', 'Date: 14 March 2025'];

test.each([
  [['Subtotal  Rs. 2,00,000/-', 'GST 18%  Rs. 36,000/-', 'Total  Rs. 2,36,000/-'], 23600000, 'INR'],
  [['Subtotal  $3,000,000.00', 'Tax  $1,000,000.00', 'Total  $4,000,000.00'], 400000000, 'USD'],
  [['Subtotal  ₩2,000,000', 'Tax  ₩200,000', 'Total  ₩2,200,000'], 2200000, 'KRW'],
  [['Subtotal   1,500.500', 'VAT 10%   150.050', 'Total BHD   1,650.550'], 1650550, 'BHD'],
  [['Total  2 500:- SEK'], 250000, 'SEK'],
  [['Total KD 12.750'], 12750, 'KWD'],
  [['Total  238,000 DT'], 238000, 'TND'],
  [["Total: Fr. 2'300.–"], 230000, 'CHF'],
  [['Total: US $140.10'], 14010, 'USD'],
  [['KD 20417', 'Total 90.00'], 9000, 'XXX'],
  [['Total: ~~£80.00~~ £64.00'], 6400, 'GBP'],
])('reads the total of a typed invoice that ends in %s', async (lines, minor, currency) => {
  const { extraction } = await found(...HEAD, ...lines);
  expect(extraction.records[0].total.value).toEqual({ minor, currency });
});
