import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { grid, join, read } from './builders.js';

describe('plain text keeps its text exactly and is no table', () => {
  it.each([
    [
      'prose',
      'Dear Zoë,\n\nThank you, as ever, for the order.\nWe paid, at last, on Monday.\n\nRegards,\nAda  \n\n',
    ],
    ['prose with no-break spaces', 'Yes,\u00a0we did,\u00a0twice.\nNo,\u00a0they did not,\u00a0sadly.\n'],
    ['a numbered list', 'Minutes\n\n1.\tWe met.\n2.\tAda orders.\n3.\tBen calls.\n'],
    ['an address', 'Example Joinery, Unit 4\nMill Lane, Exampleton\n'],
    [
      'a memo',
      'From: Ada Example\nTo: Ben Sample\nDate: 1 March 2024\nSubject: Planks\n\nPlease order more.\n',
    ],
    ['a typed mail', 'From: ada@example.com\nTo: ben@example.org\nSubject: Planks\n\nPlease order more.'],
    ['a line that opens with From', 'From Monday at 9:30 we open early.\nNote: bring keys\n'],
    ['whole amounts with a dash', 'Netto   10.000,--\nUSt   2.000,--\nBrutto   12.000,-\nOffen   6.000,-\n'],
    ['a cash book', '2024-03-01 +500,00 Grant\n2024-03-02 -12,50 Glue\n2024-03-09 -7,20 Nails\n'],
    [
      'a ledger',
      '2024/03/01 Timber\n\tExpenses:Wood  $1,200.00\n\tAssets:Bank\n\n2024/03/02 Glue\n\tExpenses:Glue  $1,100.00\n\tAssets:Bank\n',
    ],
    ['JSON', '[\n{"a":1,"b":2,"c":3},\n{"a":4,"b":5,"c":6},\n{"a":7,"b":8,"c":9}\n]\n'],
    ['a note that opens with a tag', '<b>Urgent</b> call Ada &amp; Ben\n'],
    ['a note about file types', 'BMW invoices start with %PDF-1.4, and PK is a ZIP.\n'],
    ['other scripts', 'Счёт оплачен 🙂 請求書\fpage two'],
  ])('%s', async (_, text) => {
    const document = await read(text);
    expect(document).toMatchObject({ format: 'text', status: 'read', text });
    expect(document.tables).toBeUndefined();
  });
});

describe('encodings', () => {
  const western = 'Société Müller à Genève: règlement reçu, £20\n';
  it.each([
    ['utf-8', true, western],
    ['utf-16le', true, western],
    ['utf-16le', false, western],
    ['utf-16be', true, western],
    ['utf-16be', false, western],
    ['utf-32le', true, western],
    ['windows-1252', false, `${western}l’œuvre – 5 €`],
    ['windows-1252', false, 'Spend over £500'],
    ['windows-1252', false, 'SOCIÉTÉ GÉNÉRALE, Straße'],
    ['windows-1252', false, 'Date,Payee,Amount\n2024-01-03,Åsa Ibáñez,£4.00\n'],
    ['shift_jis', false, '請求書の金額をお支払いください。よろしくお願いします。'],
    ['windows-1250', false, 'Částka připsána na účet, děkujeme'],
    ['windows-1251', false, 'Счёт оплачен полностью'],
  ])('%s, mark %s: %s', async (encoding, addBOM, text) => {
    expect((await read(iconv.encode(text, encoding, { addBOM }))).text).toBe(text);
  });

  it('keeps UTF-8 that was cut short inside a character', async () => {
    expect((await read(join(western, Buffer.of(0xc3)))).text).toBe(`${western}\ufffd`);
  });

  it('follows the encoding that XML declares', async () => {
    const xml = '<?xml version="1.0" encoding="ISO-8859-7"?><a>Τιμολόγιο</a>';
    expect(await read(iconv.encode(xml, 'iso-8859-7'))).toMatchObject({ format: 'xml', text: xml });
  });
});

describe('delimited files', () => {
  const rows = [
    ['Date', 'Payee', 'Amount'],
    ['01.03.2024', 'Oak & Ash', '1.234,50'],
    ['02.03.2024', 'Glue, Inc', '-4,00'],
  ];
  const write = (separator, end = '\n', quote = '') =>
    rows.map((row) => row.map((cell) => quote + cell + quote).join(separator) + end).join('');

  it.each([
    ['semicolons with decimal commas', write(';')],
    ['tabs', write('\t')],
    ['pipes', write('|')],
    ['padded pipes', write(' | ')],
    ['quoted commas', write(',', '\r\n', '"')],
    ['spaced commas', write(', ', '\n', '"')],
    ['single quotes', write(',', '\n', "'")],
    ['bare CR', write(';', '\r')],
    ['a sep= line', `sep=#\r\n${write('#')}`],
    ['a DOS end mark', `${write(';')}\x1a`],
  ])('%s', async (_, text) => {
    const document = await read(text);
    expect(grid(document)).toEqual(rows);
    expect(document.text).not.toContain('\r');
  });

  it('keeps title rows, ragged rows and their places', async () => {
    const document = await read(
      'Payments, March\nExample Joinery\n\nDate;Payee;Note;Amount\n1;Oak;;5\n2;Ash\n3;Elm;x;6;extra\n4;Yew;y;7\n',
    );
    const table = document.tables![0]!;
    expect(table.rows.map(({ index }) => index)).toEqual([0, 1, 3, 4, 5, 6, 7]);
    expect(table.rows[3]!.cells.map(({ column }) => column)).toEqual([0, 1, 3]);
  });

  it('reads quotes as spreadsheets do, and an unclosed one costs no row', async () => {
    const document = await read('a,b,c\n"say ""hi""","two\nlines",="007"\n6" nail,"open,2\n"x",y,3\n');
    expect(grid(document).slice(1)).toEqual([
      ['say "hi"', 'two\nlines', '007'],
      ['6" nail', '"open', '2'],
      ['x', 'y', '3'],
    ]);
  });

  it.each([
    [
      'a bank’s preamble',
      'Account:;1;\nFrom:;March;\nTo:;April;\nBalance:;5,00;\n\nDay;Text;Note;Amount;\n1.3.;Oak;x, y;5,00;\n2.3.;Ash;z;6,00;\n',
      ['2.3.', 'Ash', 'z', '6,00'],
    ],
    [
      'titles over two columns',
      'Example Council\nPayments\nMarch\nDraft\n\nPayee,Amount\nOak,500\nAsh,600\n',
      ['Ash', '600'],
    ],
    [
      'section headings',
      'Payee,Day,Amount\nTimber\nOak,1,5\nTools\nSaw,2,6\nGlue\nPVA,3,7\n',
      ['PVA', '3', '7'],
    ],
    ['semicolons inside cells', 'Day,Text,Amount\n1,a;b;c;d,5\n2,a;b;c;d,6\n', ['2', 'a;b;c;d', '6']],
    [
      'numbers on both sides of a comma',
      'Text,Amount\nInvoice 17,120\nInvoice 18,250\n',
      ['Invoice 18', '250'],
    ],
  ])('finds the table despite %s', async (_, text, last) => {
    expect(grid(await read(text)).at(-1)).toEqual(last);
  });

  it('reads two columns', async () => {
    expect(grid(await read('Account,Name\n401,Suppliers\n411,Customers\n'))).toHaveLength(3);
  });
});
