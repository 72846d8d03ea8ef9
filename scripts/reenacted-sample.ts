// Writes samples/reenacted again. Every firm, person and figure in it is invented.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type CellObject, utils, write } from '@e965/xlsx';

const ROOT = join(import.meta.dirname, '..', 'samples', 'reenacted');

type Row = (string | number | null | CellObject)[];

const formula = (f: string, value: number): CellObject => ({ t: 'n', f, v: Math.round(value * 100) / 100 });

function workbook(sheet: string, rows: Row[]): Buffer {
  const book = utils.book_new(utils.aoa_to_sheet(rows), sheet);
  return write(book, { type: 'buffer', bookType: 'xlsx', compression: true });
}

function priceList(products: [name: string, cost: number, price: number][], withMargin: boolean): Buffer {
  const rows = products.map(([name, cost, price], at): Row => {
    const margin = withMargin ? [formula(`C${at + 2}-B${at + 2}`, price - cost)] : [];
    return [name, cost, price, ...margin];
  });
  return workbook('Prices', [['Product', 'Cost', 'Price', ...(withMargin ? ['Margin'] : [])], ...rows]);
}

function stock(lines: [name: string, count: number, cost: number][]): Buffer {
  const rows = lines.map(([name, count, cost], at) => [
    name,
    count,
    cost,
    formula(`B${at + 2}*C${at + 2}`, count * cost),
  ]);
  const value = lines.reduce((total, [, count, cost]) => total + count * cost, 0);
  const total = ['Total', null, null, formula(`SUM(D2:D${lines.length + 1})`, value)];
  return workbook('Stock', [['Item', 'Count', 'Unit cost', 'Value'], ...rows, total]);
}

const CONSENT = `# Every firm, person and number in this folder is invented.
version: 1
source: reenacted-workflow
organisation: Thistlewick Candles Ltd
grantor: { name: Marigold Thistlewick, capacity: director }
granted: 2026-01-05
uses: [train, evaluate]
`;

const PRICE_MAIL = `From: Barnaby Fenwhistle <barnaby@fenwhistle-wax.example>
To: Marigold Thistlewick <marigold@thistlewick.example>
Date: Mon, 3 Feb 2025 09:12:00 +0000
Subject: Our prices from March
Message-ID: <prices@fenwhistle-wax.example>

Dear Marigold,

From March the beeswax pillar costs 4.60 and the dinner candle 1.35. The tea light stays as it is.
We can now also supply the storm lantern candle that you asked about, at 3.10.

Barnaby Fenwhistle
Fenwhistle Wax Ltd
`;

const COUNT = `Stock count, 31 March 2025
Counted by Perpetua Quince

Front shelves: 14 glass jars, 40 reels of wick, 6 tins of dye
Back room: 96 glass jars, 25 gift boxes, 3 tins of dye
Not on the list yet: 18 rolls of ribbon, bought at 2.40 each
`;

const paper = (title: string, firm: string, number: string, date: string, line: string): string =>
  `${firm}\n\n${title} ${number}\nDate: ${date}\nTo: Thistlewick Candles Ltd\n\n${line}\n`;
const [WAX, GLASS] = ['Fenwhistle Wax Ltd', 'Gloamridge Glass Ltd'];
const FILED: [folder: string, name: string, text: string][] = [
  ['Invoices/Fenwhistle', 'january.txt', paper('Invoice', WAX, 'FW-2041', '2025-01-09', 'Total 212.40')],
  ['Invoices/Gloamridge', 'january.txt', paper('Invoice', GLASS, 'GG-7715', '2025-01-14', 'Total 96.00')],
  ['Delivery notes', 'january.txt', paper('Delivery note', GLASS, 'DN-3302', '2025-01-13', '80 glass jars')],
  ['Quotes', 'january.txt', paper('Quotation', WAX, 'Q-5120', '2025-01-03', 'Total 340.00')],
];
const SCANNED: typeof FILED = [
  ['Invoices/Fenwhistle', 'scan 1.txt', paper('Invoice', WAX, 'FW-2088', '2025-02-11', 'Total 158.70')],
  ['Delivery notes', 'scan 2.txt', paper('Delivery note', WAX, 'DN-9154', '2025-02-10', '30 kg of beeswax')],
  ['Invoices/Gloamridge', 'scan 3.txt', paper('Invoice', GLASS, 'GG-7790', '2025-02-17', 'Total 144.00')],
  ['Quotes', 'scan 4.txt', paper('Quotation', GLASS, 'Q-6631', '2025-02-19', 'Total 410.00')],
  ['Invoices/Fenwhistle', 'scan 5.txt', paper('Invoice', WAX, 'FW-2102', '2025-02-24', 'Total 61.20')],
];

const FILES: Record<string, string | Buffer> = {
  'consent.yaml': CONSENT,
  'price list/brief.txt':
    'Barnaby Fenwhistle has sent his new costs. Please bring the price list up to date. Where a cost changes, and for anything new, we sell at twice the cost. Name a new product as he does. I also want a column headed Margin after the price, giving the price less the cost.\n',
  'price list/before/New costs.eml': PRICE_MAIL,
  'price list/before/Price list.xlsx': priceList(
    [
      ['Beeswax pillar', 4.2, 8.4],
      ['Dinner candle', 1.2, 2.4],
      ['Scented jar', 5.5, 12.5],
      ['Tea light', 0.15, 0.4],
    ],
    false,
  ),
  'price list/after/Price list.xlsx': priceList(
    [
      ['Beeswax pillar', 4.6, 9.2],
      ['Dinner candle', 1.35, 2.7],
      ['Scented jar', 5.5, 12.5],
      ['Storm lantern candle', 3.1, 6.2],
      ['Tea light', 0.15, 0.4],
    ],
    true,
  ),
  'stock count/brief.txt':
    'Perpetua counted the stock on Monday. Put her counts in the stock sheet, both rooms together. Add the ribbon as "Ribbon".\n',
  'stock count/before/Count.txt': COUNT,
  'stock count/before/Stock.xlsx': stock([
    ['Dye', 12, 3.75],
    ['Gift boxes', 25, 0.8],
    ['Glass jars', 150, 1.2],
    ['Wick', 52, 1.9],
  ]),
  'stock count/after/Stock.xlsx': stock([
    ['Dye', 9, 3.75],
    ['Gift boxes', 25, 0.8],
    ['Glass jars', 110, 1.2],
    ['Ribbon', 18, 2.4],
    ['Wick', 40, 1.9],
  ]),
  'filing/brief.txt': "Please file this month's scans where we keep such papers. January shows how.\n",
  ...Object.fromEntries([
    ...FILED.map(([folder, name, text]) => [`filing/before/${folder}/${name}`, text]),
    ...SCANNED.map(([, name, text]) => [`filing/before/Scans/${name}`, text]),
    ...[...FILED, ...SCANNED].map(([folder, name, text]) => [`filing/after/${folder}/${name}`, text]),
  ]),
};

rmSync(ROOT, { recursive: true, force: true });
for (const [path, content] of Object.entries(FILES)) {
  mkdirSync(dirname(join(ROOT, path)), { recursive: true });
  writeFileSync(join(ROOT, path), content);
}
