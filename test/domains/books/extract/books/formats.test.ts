import PDFDocument from 'pdfkit';
import { describe, expect, test } from 'vitest';
import { CAMT, CASH_BOOK, MT940, OFX, PRINTED } from './examples.js';
import { lines, read } from './support.js';

test('CAMT: booked entries with the other party, each with its whole element', async () => {
  const book = await read(CAMT);
  expect(book.show('bank_line', 'amount', 'party', 'text')).toEqual([
    '30.00 | Marrowgate | Invoice 17',
    '-5.00 | Quillby | Invoice 17',
  ]);
  expect(book.show('statement', 'account', 'ties')).toEqual(['778899 | true']);
  expect(book.warnings).toEqual([expect.stringContaining('not being booked')]);
  const { at } = book.of('bank_line')[0]!;
  expect(book.text.slice(at.start, at.end)).toMatch(/^<Ntry><Amt Ccy="EUR">30.00.*<\/Ntry>$/s);
});

test('CAMT that is cut short gives no lines and says why', async () => {
  expect(await read(CAMT.slice(0, -200))).toMatchObject({
    records: [],
    warnings: [expect.stringContaining('cut short')],
  });
});

test('MT940: a booking day over New Year, a reversal, and wrapped subfields', async () => {
  const book = await read(MT940);
  expect(book.show('bank_line', 'date', 'amount', 'party', 'reference')).toEqual([
    '2025-01-02 | 250.50 | Falkenried Holzbau GmbH | ',
    '2025-01-03 | -50.00 | Quillby | RET-9',
  ]);
  expect(book.show('bank_line', 'text')[0]).toBe('Holz und Leime, Rechnung 17');
  expect(book.show('statement', 'opening', 'ties')).toEqual(['-100.00 | true']);
});

test('OFX: closed and unclosed elements, and no claim to tie', async () => {
  const book = await read(OFX);
  expect(book.show('bank_line', 'date', 'amount', 'text')).toEqual([
    '2025-04-01 | -0.60 | Nib & Quill Ink',
    '2025-04-02 | 12.00 | Marrowgate',
  ]);
  expect(book.show('statement', 'account', 'closing', 'ties')).toEqual(['4455 | 382.34 | ']);
});

describe('a book of dated lines', () => {
  test('has its notes as text and its most telling coded word as category', async () => {
    const book = await read(CASH_BOOK);
    expect(book).toMatchObject({ kind: 'cash_book', date: '2025-03-08', warnings: [] });
    expect(book.show('bank_line', 'amount', 'text', 'category').slice(0, 4)).toEqual([
      '-12.50 | Keys cut | Hall',
      '40.00 | Two members | Subs',
      '-3.00 |  | Fees',
      '20.00 | One member, 5.00 owed | Subs',
    ]);
    const { at } = book.of('bank_line')[0]!;
    expect(book.text.slice(at.start, at.end)).toBe('2025/03/03 -12.5€ Card Hall X\n    Keys cut');
  });

  test('may have its narrative before the amount and its category after', async () => {
    const rows = [
      'Keys cut -12,50 Saal',
      'Zwei neue Mitglieder +40,00 Beitrag',
      'Miete für März -80,00 Saal',
      'Nachzahlung +20,00 Beitrag',
    ];
    const book = await read(lines(...rows.map((row, at) => `0${at + 1}.03.2025 ${row}`)));
    expect(book.show('bank_line', 'date', 'amount', 'text', 'category')[1]).toBe(
      '2025-03-02 | 40.00 | Zwei neue Mitglieder | Beitrag',
    );
  });

  test('is not a diary', async () => {
    expect(
      (
        await read(
          lines('2025-03-01 Rang the bank', '2025-03-02 Ordered 4 boards', '2025-03-03 Van in for -2 hours'),
        )
      ).kind,
    ).toBeUndefined();
  });
});

describe('a printed statement', () => {
  async function pdf(text: string) {
    const document = new PDFDocument({ size: 'A4' });
    for (const [row, line] of text.split('\n').entries()) {
      for (const { 0: words, index } of line.matchAll(/\S+(?: \S+)*/g)) {
        const left =
          index > 35 ? (index + words.length) * 7 - document.fontSize(9).widthOfString(words) : index * 7;
        document.fontSize(9).text(words, 20 + left, 40 + row * 12, { lineBreak: false });
      }
    }
    document.end();
    return Buffer.concat(await document.toArray());
  }

  test.each([
    ['text', (text: string) => text],
    ['PDF', pdf],
  ])('as %s: columns, missing years and dates, wrapped lines, an overdraft', async (_, save) => {
    const book = await read(await save(PRINTED));
    expect(book.show('bank_line', 'date', 'amount', 'text')).toEqual([
      '2024-12-30 | -20.00 | DD QUILLBY PAPER REF 4471',
      '2024-12-30 | 1500.00 | CR MARROWGATE INV 17',
      '2025-01-02 | -1600.00 | BP RENT JANUARY',
    ]);
    expect(book.show('statement', 'opening', 'closing', 'ties')).toEqual(['100.00 | -20.00 | true']);
  });

  test('with unsigned amounts under headings', async () => {
    const book = await read(
      await pdf(
        lines(
          'Business Checking',
          'March 1, 2025 through March 31, 2025',
          'Beginning Balance                                 $100.00',
          'Ending Balance                                    $130.00',
          'DEPOSITS AND ADDITIONS',
          'DATE      DESCRIPTION                              AMOUNT',
          '03/04     Marrowgate                               $50.00',
          'Total Deposits and Additions                       $50.00',
          'ELECTRONIC WITHDRAWALS',
          'DATE      DESCRIPTION                              AMOUNT',
          '03/05     Quillby                                  $20.00',
          'DAILY ENDING BALANCE',
          'DATE                                               AMOUNT',
          '03/04                                             $150.00',
        ),
      ),
    );
    expect(book.show('bank_line', 'date', 'amount')).toEqual(['2025-03-04 | 50.00', '2025-03-05 | -20.00']);
    expect(book.show('statement', 'ties')).toEqual(['true']);
  });

  test.each([
    [
      'German',
      lines(
        'Kontoauszug 3/2025 vom 31.03.2025',
        'Buchung     Vorgang                                Betrag EUR',
        '            Alter Kontostand                         100,00 H',
        '03.03.      Lastschrift                               20,00 S',
        '            Falkenried RE 17',
        '            Neuer Kontostand                          80,00 H',
      ),
    ],
    [
      'French',
      lines(
        'Relevé de compte du 01/03/2025 au 31/03/2025',
        'Date      Valeur    Libellé                 Débit      Crédit',
        '                    Solde au 28/02/2025                100,00',
        '03/03     04/03     Lastschrift             20,00',
        '                    Falkenried RE 17',
        '                    Solde au 31/03/2025                 80,00',
      ),
    ],
  ])('in %s', async (_, text) => {
    const book = await read(await pdf(text));
    expect(book.show('bank_line', 'date', 'amount', 'text')).toEqual([
      '2025-03-03 | -20.00 | Lastschrift Falkenried RE 17',
    ]);
    expect(book.show('statement', 'ties')).toEqual(['true']);
  });

  test("is not a supplier's statement of account", async () => {
    const book = await read(
      await pdf(
        lines(
          'Quillby Paper      Statement of account      31 March 2025',
          'Date          Details                   Debit      Credit     Balance',
          '13/03/2025    Invoice 17                50.00                   50.00',
          '14/03/2025    Payment                               20.00       30.00',
        ),
      ),
    );
    expect(book).toMatchObject({ kind: 'table', records: [] });
  });
});
