import { describe, expect, it } from 'vitest';
import type { TradeRecord } from '../../../../../src/domains/books/records.js';
import { DOMAINS } from '../../../../../src/domains/index.js';
import { extract } from '../../../../../src/extract/index.js';
import { textAt } from '../../../../../src/model/content.js';
import { plain, printed, read, recordOf, values } from './build.js';
import { CII, FATTURA, UBL, UBL_REMITTANCE, ZUGFERD_1 } from './e-invoices.js';

const xml = (text: string) => plain(text, 'xml');

describe('e-invoices', () => {
  it('reads UBL, with the tax in the currency of the invoice', () => {
    expect(recordOf(xml(UBL))).toMatchObject({
      type: 'invoice',
      number: 'A-17',
      date: '2024-03-14',
      seller: 'Pellow & Sons Ltd',
      buyer: 'Harrowgate Ltd',
      orderNumber: 'PO-9',
      tax: '20.00!',
      total: '120.00!',
      payable: '70.00!',
      lines: [{ description: 'Menus', quantity: '4', amount: '100.00!' }],
      taxes: [{ rate: '20', base: '100.00!' }],
    });
  });

  it('points at each value as it is written', () => {
    const { number, seller, lines } = read(xml(UBL)).records[0] as TradeRecord;
    const written = [number, seller, lines[0]?.description].map((field) => textAt({ text: UBL }, field!.at!));
    expect(written).toEqual(['A-17', 'Pellow &amp; Sons Ltd', 'Menus']);
  });

  it.each([
    ['CreditNote', 'credit_note'],
    ['Order', 'order'],
    ['Quotation', 'quote'],
    ['DespatchAdvice', 'delivery_note'],
  ])('knows a UBL %s', (root, kind) => {
    expect(read(xml(UBL.replace(/(<\/?)Invoice\b/g, `$1${root}`))).kind).toBe(kind);
  });

  it('opens a Peppol envelope', () => {
    const inner = UBL.slice(UBL.indexOf('<Invoice'));
    expect(read(xml(`<StandardBusinessDocument><Header/>${inner}</StandardBusinessDocument>`)).kind).toBe(
      'invoice',
    );
  });

  it('nets a credit note off a remittance', () => {
    expect(recordOf(xml(UBL_REMITTANCE))).toMatchObject({
      payer: 'Harrowgate Ltd',
      total: '100.00!',
      lines: [
        { number: 'A-17', amount: '120.00!' },
        { number: 'CN-3', amount: '-20.00!' },
      ],
    });
  });

  it.each([
    ['CII', CII],
    ['ZUGFeRD 1', ZUGFERD_1],
  ])('reads %s', (_, text) => {
    expect(recordOf(xml(text))).toMatchObject({
      number: 'A-17',
      date: '2024-03-14',
      seller: 'Pellow Print Ltd',
      total: '120.00!',
    });
    expect(read(xml(text.replace('>380<', '>381<'))).kind).toBe('credit_note');
  });

  it('reads each invoice of a FatturaPA batch, and adds up a total that is not given', () => {
    expect(values(read(xml(FATTURA)).records)).toMatchObject([
      { type: 'invoice', number: '45', seller: 'Belmonte Srl', total: '244.00!' },
      { type: 'credit_note', number: '46' },
    ]);
  });

  it('reports sums that do not tie', () => {
    expect(read(xml(CII.replace('120.00', '125.00'))).warnings.join()).toContain('do not add up');
  });

  it('takes nothing from a file that is cut short', () => {
    expect(read(xml(UBL.slice(0, -300)))).toMatchObject({
      kind: 'other',
      records: [],
      warnings: [expect.stringContaining('cut short')],
    });
  });
});

describe('a PDF with an e-invoice inside', () => {
  const pdf = (total: string, embeddedXml = true) => {
    const page = printed(
      `Pellow Print Ltd\nINVOICE\nInvoice No: A-17\nDate: 14 March 2024\nTotal  £${total}\nAmount due  £${total}`,
    );
    const [extraction] = extract(
      [page, { ...xml(CII), path: 'factur-x.xml', parent: '' }],
      embeddedXml ? DOMAINS : { ...DOMAINS, crossChecks: [] },
    );
    return { ...(extraction!.records[0] as TradeRecord), warnings: extraction!.warnings };
  };

  it('confirms what both say, and borrows the rest unconfirmed', () => {
    const { number, total, buyer, warnings } = pdf('120.00');
    expect([number?.confirmedBy, total?.confirmedBy, warnings]).toEqual([
      ['embedded_xml'],
      ['repeated', 'embedded_xml'],
      [],
    ]);
    expect(buyer).toMatchObject({ value: 'Harrowgate Ltd', at: undefined, confirmedBy: [] });
  });

  it("reports a disagreement, and keeps the page's value unconfirmed", () => {
    const { total, warnings } = pdf('210.00');
    expect(values(total)).toBe('210.00');
    expect(warnings).toEqual(['The page gives the total as 210.00 GBP, but the embedded XML as 120.00 GBP.']);
  });

  it('can be read from its pages alone', () => {
    expect(pdf('120.00', false)).toMatchObject({ buyer: undefined, number: { confirmedBy: [] } });
  });
});
