import { type Firm, fullName, type Person } from '../../../samples/generator/business/cast.js';
import { deliveryNote, purchaseOrder } from '../../../samples/generator/firm/layouts/dockets.js';
import { linePrinter } from '../../../samples/generator/firm/layouts/line-printer.js';
import { formatAmount } from '../../../samples/generator/render/forms.js';
import type { Attachment } from '../../../samples/generator/render/mail.js';
import { renderPdf } from '../../../samples/generator/render/pdf.js';
import type { View } from '../../../samples/generator/render/view.js';

export type PaperFormat = 'txt' | 'xml' | 'pdf';

const TYPES = { txt: 'text/plain', xml: 'application/xml', pdf: 'application/pdf' };
const UBL = 'urn:oasis:names:specification:ubl:schema:xsd';

export function asText(view: View): string {
  const lines = linePrinter(view).marks.flatMap((mark) => (mark.shape === 'text' ? mark.text : []));
  return `${lines.join('\n')}\n`;
}

function asUbl({ paper, issuer, recipient, order }: View): string {
  const basic = (name: string, value: string | number): string => `<cbc:${name}>${value}</cbc:${name}>`;
  const group = (name: string, ...parts: string[]): string =>
    `<cac:${name}>\n${parts.join('\n')}\n</cac:${name}>`;
  const money = (name: string, minor: number): string =>
    `<cbc:${name} currencyID="GBP">${formatAmount(minor, '1234.56')}</cbc:${name}>`;
  const party = (role: string, { name, address: [street = '', town = ''] }: Firm): string =>
    group(
      role,
      group(
        'Party',
        group('PostalAddress', basic('StreetName', street), basic('CityName', town)),
        group('PartyLegalEntity', basic('RegistrationName', name)),
      ),
    );
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<Invoice xmlns="${UBL}:Invoice-2" xmlns:cac="${UBL}:CommonAggregateComponents-2" xmlns:cbc="${UBL}:CommonBasicComponents-2">`,
    basic('ID', paper.number),
    basic('IssueDate', paper.date),
    basic('DueDate', paper.due ?? paper.date),
    basic('DocumentCurrencyCode', 'GBP'),
    ...(order ? [group('OrderReference', basic('ID', order))] : []),
    party('AccountingSupplierParty', issuer),
    party('AccountingCustomerParty', recipient),
    group('TaxTotal', money('TaxAmount', paper.tax)),
    group(
      'LegalMonetaryTotal',
      money('TaxExclusiveAmount', paper.net),
      money('TaxInclusiveAmount', paper.total),
    ),
    ...paper.lines.map((line) =>
      group(
        'InvoiceLine',
        basic('InvoicedQuantity', line.quantity),
        money('LineExtensionAmount', line.amount),
        group('Item', basic('Name', line.description)),
        group('Price', money('PriceAmount', line.unitPrice)),
      ),
    ),
    '</Invoice>\n',
  ].join('\n');
}

function asPdf(view: View, clerk: Person): Promise<Buffer> {
  const { type, date } = view.paper;
  const draw =
    { order: purchaseOrder, delivery_note: deliveryNote }[type as string] ?? view.issuer.style.layout;
  return renderPdf(draw(view, clerk), { date, author: fullName(view.issuer.contact) });
}

/** Orders and delivery notes are always PDFs, and a credit note is never XML. */
export async function renderPaper(view: View, usual: PaperFormat, clerk: Person): Promise<Attachment> {
  const { type, number } = view.paper;
  const format = type === 'invoice' ? usual : type === 'credit_note' && usual !== 'pdf' ? 'txt' : 'pdf';
  const content = format === 'pdf' ? await asPdf(view, clerk) : format === 'xml' ? asUbl(view) : asText(view);
  return { name: `${number}.${format}`, type: TYPES[format], bytes: Buffer.from(content) };
}
