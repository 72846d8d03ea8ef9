import type { MoneyField } from '../../../../model/records.js';
import type { LineItem, TradeRecord } from '../../records.js';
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

// Each pair is the name in CII D16B (Factur-X, ZUGFeRD 2, XRechnung), then the name in ZUGFeRD 1.
const HEADER = 'ExchangedDocument|HeaderExchangedDocument';
const TRANSACTION = 'SupplyChainTradeTransaction|SpecifiedSupplyChainTradeTransaction';
const TOTALS = 'SpecifiedTradeSettlementHeaderMonetarySummation|SpecifiedTradeSettlementMonetarySummation';
const LINE_TOTALS = 'SpecifiedTradeSettlementLineMonetarySummation|SpecifiedTradeSettlementMonetarySummation';
const RATE = 'RateApplicablePercent|ApplicablePercent';
const REFERENCE = 'IssuerAssignedID|ID';
const ofHeader = (part: string): string => `ApplicableHeaderTrade${part}|ApplicableSupplyChainTrade${part}`;
const ofLine = (part: string): string => `SpecifiedLineTrade${part}|SpecifiedSupplyChainTrade${part}`;

function lineItem(line: XmlElement, currency: string | undefined): LineItem {
  const settlement = find(line, ofLine('Settlement'));
  const price = find(line, `${ofLine('Agreement')}/NetPriceProductTradePrice`);
  return {
    description: xmlText(find(line, 'SpecifiedTradeProduct/Name')),
    code: xmlText(find(line, 'SpecifiedTradeProduct/SellerAssignedID', 'SpecifiedTradeProduct/GlobalID')),
    quantity: xmlDecimal(find(line, `${ofLine('Delivery')}/BilledQuantity`)),
    unitPrice: unitPrice(find(price, 'ChargeAmount'), find(price, 'BasisQuantity')),
    taxRate: xmlDecimal(find(settlement, `ApplicableTradeTax/${RATE}`)),
    amount: xmlAmount(find(settlement, `${LINE_TOTALS}/LineTotalAmount`), currency),
  };
}

export function readCii(root: XmlElement): TradeRecord[] {
  const header = find(root, HEADER);
  const transaction = find(root, TRANSACTION);
  const agreement = find(transaction, ofHeader('Agreement'));
  const delivery = find(transaction, ofHeader('Delivery'));
  const settlement = find(transaction, ofHeader('Settlement'));
  const currency = textOf(settlement, 'InvoiceCurrencyCode');
  // Totals may be repeated in the currency of the seller's tax return.
  const amounts = (name: string): (MoneyField | undefined)[] =>
    findAll(settlement, `${TOTALS}/${name}`)
      .filter(({ attributes }) => !currency || (attributes.currencyID ?? currency) === currency)
      .map((element) => xmlAmount(element, currency));
  const amount = (name: string): MoneyField | undefined => amounts(name)[0];
  const repeatsTax = currency !== undefined && textOf(settlement, 'TaxCurrencyCode') === currency;
  return [
    {
      type: typeByCode(textOf(header, 'TypeCode')) ?? 'invoice',
      number: xmlText(find(header, 'ID')),
      date: xmlDate(find(header, 'IssueDateTime/DateTimeString', 'IssueDateTime')),
      due: xmlDate(findAll(settlement, 'SpecifiedTradePaymentTerms/DueDateDateTime/DateTimeString').at(-1)),
      seller: xmlText(find(agreement, 'SellerTradeParty/Name')),
      buyer: xmlText(find(agreement, 'BuyerTradeParty/Name')),
      subtotal:
        amount('TaxBasisTotalAmount') ??
        adjusted(amount('LineTotalAmount'), {
          plus: [amount('ChargeTotalAmount')],
          minus: [amount('AllowanceTotalAmount')],
        }),
      tax: repeatsTax ? amount('TaxTotalAmount') : addedUp(amounts('TaxTotalAmount')),
      total: amount('GrandTotalAmount'),
      payable:
        amount('DuePayableAmount') ??
        adjusted(amount('GrandTotalAmount'), { minus: [amount('TotalPrepaidAmount')] }),
      orderNumber: xmlText(find(agreement, `BuyerOrderReferencedDocument/${REFERENCE}`)),
      deliveryNumber: xmlText(
        find(delivery, `DeliveryNoteReferencedDocument|DespatchAdviceReferencedDocument/${REFERENCE}`),
      ),
      invoiceNumber: xmlText(find(settlement, `InvoiceReferencedDocument/${REFERENCE}`)),
      paymentReference: xmlText(find(settlement, 'PaymentReference')),
      lines: findAll(transaction, 'IncludedSupplyChainTradeLineItem')
        // A group's line repeats the sum of the lines in it.
        .filter(
          (line) =>
            !/^(?:GROUP|INFORMATION)$/.test(
              textOf(line, 'AssociatedDocumentLineDocument/LineStatusReasonCode') ?? '',
            ),
        )
        .map((line) => lineItem(line, currency))
        .filter((line) => line.description ?? line.amount),
      taxes: findAll(settlement, 'ApplicableTradeTax').map((tax) => ({
        rate: xmlDecimal(find(tax, RATE)),
        base: xmlAmount(find(tax, 'BasisAmount'), currency),
        amount: xmlAmount(find(tax, 'CalculatedAmount'), currency),
      })),
    },
  ];
}
