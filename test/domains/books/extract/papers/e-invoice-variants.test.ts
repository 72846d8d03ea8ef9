import { describe, expect, it } from 'vitest';
import { plain, recordOf } from './build.js';

const tag = (path: string, content: string) =>
  path.split('/').reduceRight((inner, name) => `<${name}>${inner}</${name}>`, content);
const tags = (fields: Record<string, string>) =>
  Object.entries(fields)
    .map(([path, content]) => tag(path, content))
    .join('');
const record = (root: string, content: string) => recordOf(plain(tag(root, content), 'xml'));

const ubl = (fields: Record<string, string>, more = '') =>
  record('Invoice', tags({ ID: 'Q-1', IssueDate: '2025-03-04', ...fields }) + more);
const cii = (code: string, transaction = '') =>
  record(
    'CrossIndustryInvoice',
    tag('ExchangedDocument', tags({ ID: 'Q-1', TypeCode: code, IssueDateTime: '20250304' })) +
      tag('SupplyChainTradeTransaction', transaction),
  );
const fattura = (header: Record<string, string>, body: string, root = 'FatturaElettronica') =>
  record(
    `${root}/FatturaElettronicaBody`,
    tag(
      'DatiGenerali/DatiGeneraliDocumento',
      tags({ Divisa: 'EUR', Data: '2025-03-04', Numero: '7', ...header }),
    ) + body,
  );

it.each([
  ['502', 'credit_note'],
  ['503', 'credit_note'],
  ['325', 'quote'],
  ['386', 'invoice'],
  ['501', 'invoice'],
])('type code %s is %s', (code, type) => {
  expect([ubl({ InvoiceTypeCode: code }).type, cii(code).type]).toEqual([type, type]);
});

it('a price for many units gives the price of one', () => {
  const price = tags({ PriceAmount: '30.00', BaseQuantity: '1000' });
  expect(ubl({ 'InvoiceLine/Price': price }).lines).toMatchObject([{ unitPrice: '0.03' }]);
  const line = tags({
    'SpecifiedTradeProduct/Name': 'Nibs',
    'SpecifiedLineTradeAgreement/NetPriceProductTradePrice': tags({
      ChargeAmount: '1200',
      BasisQuantity: '12',
    }),
  });
  expect(cii('380', tag('IncludedSupplyChainTradeLineItem', line)).lines).toMatchObject([
    { unitPrice: '100' },
  ]);
});

it('totals that UBL leaves out allow for allowances and prepayments, and repeated tax counts once', () => {
  const totals = {
    LineExtensionAmount: '60',
    AllowanceTotalAmount: '10',
    PrepaidAmount: '25',
    PayableAmount: '30',
  };
  const tax = tag('TaxAmount', '5');
  expect(
    ubl(
      { LegalMonetaryTotal: tags(totals) },
      tag('TaxTotal', tax) + tag('TaxTotal', tax + tag('TaxSubtotal', tax)),
    ),
  ).toMatchObject({ subtotal: '50.00!', tax: '5.00!', total: '55.00!', payable: '30.00!' });
});

describe('FatturaPA', () => {
  const goods = (more = {}) =>
    tag(
      'DatiBeniServizi',
      tag('DettaglioLinee/PrezzoTotale', '49.99500000') +
        tag('DatiRiepilogo', tags({ ImponibileImporto: '50.00', Imposta: '11.00', ...more })),
    );
  const withheld = { 'DatiRitenuta/ImportoRitenuta': '10.00' };

  it('takes withheld tax and split VAT off what is payable, but not twice', () => {
    expect(fattura(withheld, goods())).toMatchObject({ payable: '51.00!', lines: [{ amount: '50.00' }] });
    expect(fattura(withheld, goods({ EsigibilitaIVA: 'S' })).payable).toBe('40.00!');
    expect(fattura({ ...withheld, ImportoTotaleDocumento: '51.00' }, goods()).payable).toBeUndefined();
  });

  it('marks a self-invoice for tax, but not a deferred invoice', () => {
    const marks = ['TD18', 'TD27', 'TD24'].map((code) => fattura({ TipoDocumento: code }, goods()).taxOnly);
    expect(marks).toEqual([true, true, undefined]);
  });

  it('reads a simplified invoice, whose amounts include their tax', () => {
    const items = [
      { Importo: '61.00', 'DatiIVA/Aliquota': '22.00' },
      { Importo: '11.00', 'DatiIVA/Imposta': '1.00' },
    ];
    const body = items.map((item) => tag('DatiBeniServizi', tags(item))).join('');
    expect(fattura({ TipoDocumento: 'TD08' }, body, 'FatturaElettronicaSemplificata')).toMatchObject({
      type: 'credit_note',
      subtotal: '60.00',
      tax: '12.00',
      total: '72.00!',
    });
  });
});
