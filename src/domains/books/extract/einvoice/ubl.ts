import type { MoneyField, TextField } from '../../../../model/records.js';
import type { LineItem, RemittanceRecord, TradeRecord, TradeType } from '../../records.js';
import {
  addedUp,
  adjusted,
  typeByCode,
  unitPrice,
  xmlAmount,
  xmlDate,
  xmlDecimal,
  xmlText,
} from './fields.js';
import { find, findAll, textOf, type XmlElement } from './tree.js';

export const UBL_TYPES: ReadonlyMap<string, TradeType> = new Map([
  ['Invoice', 'invoice'],
  ['SelfBilledInvoice', 'invoice'],
  ['FreightInvoice', 'invoice'],
  ['DebitNote', 'invoice'],
  ['CreditNote', 'credit_note'],
  ['SelfBilledCreditNote', 'credit_note'],
  ['Order', 'order'],
  ['Quotation', 'quote'],
  ['DespatchAdvice', 'delivery_note'],
]);

const SELLER = ['AccountingSupplierParty', 'SellerSupplierParty', 'DespatchSupplierParty'];
const BUYER = [
  'AccountingCustomerParty',
  'BuyerCustomerParty',
  'DeliveryCustomerParty',
  'OriginatorCustomerParty',
];

function partyName(root: XmlElement, roles: string[]): TextField | undefined {
  const names = ['PartyLegalEntity/RegistrationName', 'PartyName/Name'];
  return xmlText(find(root, ...roles.flatMap((role) => names.map((name) => `${role}/Party/${name}`))));
}

function lineItem(outer: XmlElement, currency: string | undefined): LineItem {
  const line = find(outer, 'LineItem') ?? outer;
  return {
    description: xmlText(find(line, 'Item/Name', 'Item/Description')),
    code: xmlText(find(line, 'Item/SellersItemIdentification/ID', 'Item/StandardItemIdentification/ID')),
    quantity: xmlDecimal(
      find(line, 'InvoicedQuantity|CreditedQuantity|DebitedQuantity|DeliveredQuantity|Quantity'),
    ),
    unitPrice: unitPrice(find(line, 'Price/PriceAmount'), find(line, 'Price/BaseQuantity')),
    taxRate: xmlDecimal(
      find(line, 'Item/ClassifiedTaxCategory/Percent', 'TaxTotal/TaxSubtotal/TaxCategory/Percent'),
    ),
    amount: xmlAmount(find(line, 'LineExtensionAmount'), currency),
  };
}

export function readUbl(root: XmlElement): TradeRecord[] {
  const currency = textOf(root, 'DocumentCurrencyCode');
  const totals = find(
    root,
    'LegalMonetaryTotal|AnticipatedMonetaryTotal|QuotedMonetaryTotal|RequestedMonetaryTotal',
  );
  const amount = (...names: string[]): MoneyField | undefined => xmlAmount(find(totals, ...names), currency);
  // A second TaxTotal repeats the tax in the currency of the seller's tax return.
  const inCurrency = findAll(root, 'TaxTotal').filter(
    (total) => !currency || (find(total, 'TaxAmount')?.attributes.currencyID ?? currency) === currency,
  );
  // Where the two currencies are the same, the repeat is the one without a breakdown.
  const itemised = inCurrency.filter((total) => find(total, 'TaxSubtotal'));
  const taxTotals = itemised.length > 0 ? itemised : inCurrency;
  const [prepaid, rounding] = [amount('PrepaidAmount'), amount('PayableRoundingAmount')];
  const total =
    amount('TaxInclusiveAmount') ?? adjusted(amount('PayableAmount'), { plus: [prepaid], minus: [rounding] });
  const lines = findAll(
    root,
    'InvoiceLine|CreditNoteLine|DebitNoteLine|OrderLine|QuotationLine|DespatchLine',
  );
  return [
    {
      type: typeByCode(textOf(root, 'InvoiceTypeCode')) ?? UBL_TYPES.get(root.name) ?? 'invoice',
      number: xmlText(find(root, 'ID')),
      date: xmlDate(find(root, 'IssueDate')),
      due: xmlDate(find(root, 'DueDate', 'PaymentMeans|PaymentTerms/PaymentDueDate')),
      seller: partyName(root, SELLER),
      buyer: partyName(root, BUYER),
      subtotal:
        amount('TaxExclusiveAmount') ??
        adjusted(amount('LineExtensionAmount'), {
          plus: [amount('ChargeTotalAmount')],
          minus: [amount('AllowanceTotalAmount')],
        }),
      tax: addedUp(taxTotals.map((part) => xmlAmount(find(part, 'TaxAmount'), currency))),
      total,
      payable: amount('PayableAmount') ?? adjusted(total, { plus: [rounding], minus: [prepaid] }),
      orderNumber: xmlText(findAll(root, 'OrderReference/ID').find((id) => !/^n\/?a$/i.test(id.text.trim()))),
      deliveryNumber: xmlText(find(root, 'DespatchDocumentReference/ID')),
      invoiceNumber: xmlText(find(root, 'BillingReference/InvoiceDocumentReference/ID')),
      paymentReference: xmlText(find(root, 'PaymentMeans/PaymentID')),
      lines: lines.map((line) => lineItem(line, currency)),
      taxes: taxTotals
        .flatMap((total) => findAll(total, 'TaxSubtotal'))
        .map((tax) => ({
          rate: xmlDecimal(find(tax, 'TaxCategory/Percent', 'Percent')),
          base: xmlAmount(find(tax, 'TaxableAmount'), currency),
          amount: xmlAmount(find(tax, 'TaxAmount'), currency),
        })),
    },
  ];
}

function remittedAmount(line: XmlElement, currency: string | undefined): MoneyField | undefined {
  const debit = xmlAmount(find(line, 'DebitLineAmount'), currency);
  const credit = xmlAmount(find(line, 'CreditLineAmount'), currency);
  if (!credit?.value.minor) return debit ?? xmlAmount(find(line, 'BalanceAmount'), currency);
  const netted = { ...credit, value: { ...credit.value, minor: -Math.abs(credit.value.minor) } };
  return debit?.value.minor ? addedUp([debit, netted]) : netted;
}

export function readUblRemittance(root: XmlElement): RemittanceRecord[] {
  const currency = textOf(root, 'DocumentCurrencyCode');
  return [
    {
      type: 'remittance',
      number: xmlText(find(root, 'ID')),
      date: xmlDate(find(root, 'IssueDate')),
      payer: partyName(root, BUYER),
      payee: xmlText(find(root, 'PayeeParty/PartyName/Name')) ?? partyName(root, SELLER),
      total: xmlAmount(find(root, 'TotalPaymentAmount'), currency),
      lines: findAll(root, 'RemittanceAdviceLine').map((line) => ({
        number: xmlText(
          find(line, 'BillingReference/InvoiceDocumentReference|CreditNoteDocumentReference/ID'),
        ),
        amount: remittedAmount(line, currency),
      })),
    },
  ];
}
