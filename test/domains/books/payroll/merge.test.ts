import { buffer } from 'node:stream/consumers';
import * as XLSX from '@e965/xlsx';
import fc from 'fast-check';
import PDFDocument from 'pdfkit';
import { describe, expect, it } from 'vitest';
import { mergePay } from '../../../../src/domains/books/payroll/index.js';
import { DOMAINS } from '../../../../src/domains/index.js';
import { extract } from '../../../../src/extract/index.js';
import { cellText, textAt } from '../../../../src/model/content.js';
import { readDocuments } from '../../../../src/read/index.js';

const STAFF = ['A REED', 'B VOGT', 'C OKAFOR', 'D LINDQVIST', 'E MARCHETTI', 'F NAKAMURA'];
const PAYEES = /REED|VOGT|OKAFOR|LINDQVIST|MARCHETTI|NAKAMURA/i;

async function read(text) {
  const documents = await readDocuments(Buffer.from(text));
  return { id: 'a', document: documents[0], extraction: extract(documents, DOMAINS)[0] };
}

const rowsOf = ({ extraction }) => extraction.records.filter(({ amount }) => amount);
const figures = (source) =>
  rowsOf(source).map(({ date, amount, balance }) => [date.value, amount.value.minor, balance?.value.minor]);

/** Merges, and checks that the new text, read afresh, says what the rewritten records say. */
async function merged(text) {
  const result = mergePay(await read(text));
  expect(result.withhold).toBeUndefined();
  const afresh = await read(result.document.text);
  expect(figures(afresh)).toEqual(figures(result));
  expect(JSON.stringify([result.document.text, result.extraction.records])).not.toMatch(PAYEES);
  const cells = ({ document }) =>
    document.tables?.flatMap(({ rows }) =>
      rows.map((row) => row.cells.map((cell) => cellText(document, cell))),
    );
  expect(cells(result)).toEqual(cells(afresh));
  for (const { amount } of rowsOf(result).filter((row) => row.amount.at)) {
    expect(Number(textAt(result.document, amount.at).replace(/\D/g, ''))).toBe(Math.abs(amount.value.minor));
  }
  return result;
}

function statement(lines, newestFirst = false) {
  let balance = 5000;
  const rows = lines.map(([day, words, amount]) => {
    balance += amount;
    return `2024-01-${day},${words},${amount.toFixed(2)},${balance.toFixed(2)}`;
  });
  return ['Date,Description,Amount,Balance', ...(newestFirst ? rows.reverse() : rows), ''].join('\n');
}

const run = (count) => STAFF.slice(0, count).map((name, n) => [25, `${name} SALARY`, -1001.25 - n]);
const others = [
  [13, 'ACME LTD', 40],
  [14, 'ZENITH LTD', -15],
];

describe('a statement', () => {
  it.each([false, true])('gets one total and new balances (newest first: %s)', async (newestFirst) => {
    const pay = run(5);
    const result = await merged(
      statement([...others, ...pay.slice(0, 2), [25, 'ACME LTD', 10], ...pay.slice(2)], newestFirst),
    );
    const expected = [
      ['2024-01-25', 1000, 503500],
      ['2024-01-25', -501625, 1875],
    ];
    expect((newestFirst ? figures(result).reverse() : figures(result)).slice(2)).toEqual(expected);
    expect(result.document.text).toContain('Payroll total');
    expect(JSON.stringify(result.extraction.tables)).not.toMatch(/100[1-5]\.25/);
  });

  it('pools a small run with other lines to the same people, and does not call it pay', async () => {
    const result = await merged(statement([...others, [15, 'A REED', -200], ...run(2)]));
    expect(
      rowsOf(result)
        .map(({ text, amount }) => [text.value, amount.value.minor])
        .slice(2),
    ).toEqual([['Withheld lines', -220350]]);
  });

  it('joins a lone pay line to the nearest other payment, or withholds it if there is none', async () => {
    const result = await merged(statement([...others, ...run(1), [26, 'ACME LTD', 10]]));
    expect(rowsOf(result).map(({ text, amount }) => [text.value, amount.value.minor])).toEqual([
      ['ACME LTD', 4000],
      ['Withheld lines', -101625],
      ['ACME LTD', 1000],
    ]);
    expect(mergePay(await read(statement(run(1)))).withhold).toContain('no other line');
  });

  it('is left alone where it names no payee of pay', async () => {
    const source = await read(
      statement([...others, [25, 'SALARIES JAN', -900], [26, 'BRIGHTWELL PAYROLL SERVICES LTD', -60]]),
    );
    expect(mergePay(source)).toBe(source);
  });

  it('keeps its sum and its chain of balances, however lines are mixed', async () => {
    const line = fc.tuple(
      fc.integer({ min: 15, max: 28 }),
      fc.constantFrom('ACME LTD', ...STAFF.map((name) => `${name} WAGES`)),
      fc.integer({ min: -2000, max: -1 }),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(line, { minLength: 2, maxLength: 14 }), async (random) => {
        const lines = [...others, ...random.sort((a, b) => a[0] - b[0])];
        let balance = 500000;
        for (const [, amount, shown] of figures(await merged(statement(lines)))) {
          balance += amount;
          expect(shown).toBe(balance);
        }
        expect(balance).toBe(lines.reduce((total, [, , amount]) => total + amount * 100, 500000));
      }),
      { seed: 1, numRuns: 30 },
    );
  });

  it('keeps decimal commas', async () => {
    const rows = STAFF.map((name) => `25.01.2024;Gehalt ${name};-1.200,50;EUR`);
    const result = await merged(
      [
        'Buchungstag;Verwendungszweck;Betrag;Währung',
        '13.01.2024;Miete;-500,00;EUR',
        '14.01.2024;Acme;20,00;EUR',
        ...rows,
      ].join('\n'),
    );
    expect(result.document.text).toContain('25.01.2024;Payroll total;-7.203,00;EUR');
  });

  it('is withheld where a subtotal leaves one person alone', async () => {
    const rows = statement([...others, ...run(5)]).split('\n');
    rows.splice(-2, 0, ',Balance carried forward,,1014.00');
    expect(mergePay(await read(rows.join('\n'))).withhold).toMatch(/divides a pay run/);
  });

  it('is rewritten as a workbook, but withheld if another sheet repeats the amounts', async () => {
    const rows = statement([...others, ...run(5)])
      .trim()
      .split('\n')
      .map((row) => row.split(',').map((cell) => Number(cell) || cell));
    const book = XLSX.utils.book_new(XLSX.utils.aoa_to_sheet(rows), 'Bank');
    const saved = () => read(XLSX.write(book, { type: 'buffer', bookType: 'xlsx' }));
    expect(figures(mergePay(await saved())).at(-1)).toEqual(['2024-01-25', -501625, 875]);
    XLSX.utils.book_append_sheet(book, XLSX.utils.aoa_to_sheet(run(5).map((line) => line.slice(1))), 'Notes');
    expect(mergePay(await saved()).withhold).toMatch(/stand elsewhere/);
  });

  it('is rewritten as a PDF, with its words where the text now has them', async () => {
    const pdf = new PDFDocument()
      .fontSize(9)
      .text('Bank statement', 50, 50)
      .text('Opening balance', 130, 70)
      .text('5000.00', 450, 70);
    const pay = run(5);
    const rows = statement([...others, ...pay.slice(0, 2), [25, 'ACME LTD', 10], ...pay.slice(2)])
      .trim()
      .split('\n');
    for (const [line, row] of rows.entries()) {
      for (const [column, cell] of row.split(',').entries())
        pdf.text(cell, [50, 130, 350, 450][column], 100 + line * 16);
    }
    pdf.end();
    const result = mergePay(await read(await buffer(pdf)));
    expect(figures(result).slice(2)).toEqual([
      ['2024-01-25', 1000, 503500],
      ['2024-01-25', -501625, 1875],
    ]);
    expect(result.document.text).not.toMatch(PAYEES);
    expect(rowsOf(result).map(({ balance }) => textAt(result.document, balance.at))).toEqual([
      '5040.00',
      '5025.00',
      '5035.00',
      '18.75',
    ]);
    for (const word of result.document.pages[0].words) expect(textAt(result.document, word)).toMatch(/^\S+$/);
  });

  it('is rewritten as MT940', async () => {
    const entries = STAFF.map((name) => `:61:2401250125D100,50NTRFNONREF\n:86:SALARY ${name}\n`).join('');
    const result = await merged(
      `:20:1\n:25:12345678\n:28C:1\n:60F:C240101EUR1000,00\n${entries}:62F:C240131EUR397,00\n`,
    );
    expect(figures(result)).toEqual([['2024-01-25', -60300, undefined]]);
  });

  it('is rewritten as OFX', async () => {
    const entries = STAFF.map(
      (name, n) =>
        `<STMTTRN><TRNTYPE>DEBIT<DTPOSTED>20240125<TRNAMT>-100.50<FITID>${n}<NAME>${name}<MEMO>Salary</STMTTRN>\n`,
    );
    const result = await merged(
      `OFXHEADER:100\n\n<OFX><STMTRS><CURDEF>USD<BANKTRANLIST>\n${entries.join('')}</BANKTRANLIST></STMTRS></OFX>`,
    );
    expect(figures(result)).toEqual([['2024-01-25', -60300, undefined]]);
  });
});

describe('a ledger', () => {
  const header = 'Entry,Date,Account,Account name,Description,Debit,Credit';
  const totals = (source) => {
    const byAccount = {};
    for (const { account, amount } of rowsOf(source))
      byAccount[account.value] = (byAccount[account.value] ?? 0) + amount.value.minor;
    return byAccount;
  };

  it("merges entries and keeps each account's total", async () => {
    const rows = STAFF.flatMap((name, n) => [
      `${n},2024-01-25,7000,Wages,${name},100.50,`,
      `${n},2024-01-25,1200,Bank,${name},,100.50`,
    ]);
    const result = await merged(
      [
        header,
        '9,2024-01-13,7100,Rent,Acme Ltd,50.00,',
        '9,2024-01-13,1200,Bank,Acme Ltd,,50.00',
        ...rows,
      ].join('\n'),
    );
    expect([totals(result), rowsOf(result).length]).toEqual([{ 7000: 60300, 7100: 5000, 1200: -65300 }, 4]);
  });

  it('leaves the other business of an entry as it is', async () => {
    const rows = STAFF.map((name) => `1,2024-01-25,7000,Wages,${name},100.50,`);
    const rest = [
      '1,2024-01-25,7100,Rent,Acme Ltd,50.00,',
      '1,2024-01-25,7100,Rent,Zenith Ltd,7.00,',
      '1,2024-01-25,1200,Bank,January,,660.00',
    ];
    const result = await merged([header, ...rows, ...rest].join('\n'));
    expect(result.document.text).toBe(
      [header, '1,2024-01-25,7000,Wages,Payroll total,603.00,', ...rest].join('\n'),
    );
  });

  it('merges a plain-text journal, comments and all', async () => {
    const entries = STAFF.map(
      (name) => `2024/01/25 ${name}\n    Expenses:Salary  $100.50\n    Assets:Bank\n    ; paid to ${name}\n`,
    );
    const result = await merged(
      ['2024/01/13 Acme\n    Expenses:Rent  $50.00\n    Assets:Bank\n', ...entries].join('\n'),
    );
    expect(totals(result)).toEqual({
      'Expenses:Rent': 5000,
      'Expenses:Salary': 60300,
      'Assets:Bank': -65300,
    });
  });
});
