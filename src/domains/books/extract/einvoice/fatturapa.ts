import type { MoneyField, TextField } from '../../../../model/records.js';
import type { LineItem, TaxLine, TradeRecord } from '../../records.js';
import { addedUp, adjusted, quotient, xmlAmount, xmlDate, xmlDecimal, xmlText } from './fields.js';
import { find, findAll, textOf, type XmlElement } from './tree.js';

const CREDIT_TYPES = new Set(['TD04', 'TD08']);
/** What a firm issues to itself to declare tax: on a reverse charge, a missing invoice or its own use of goods. */
const TAX_ONLY_TYPES = /^TD(?:1[6-9]|2[0-37-9])$/;

function partyName(root: XmlElement, role: string): TextField | undefined {
  const party = find(root, `FatturaElettronicaHeader/${role}`);
  const names = find(party, 'DatiAnagrafici/Anagrafica', 'AltriDatiIdentificativi') ?? party;
  const firm = xmlText(find(names, 'Denominazione'));
  const [given, family] = [xmlText(find(names, 'Nome')), xmlText(find(names, 'Cognome'))];
  if (firm || !given || !family) return firm ?? family;
  return { kind: 'text', value: `${given.value} ${family.value}`, confirmedBy: ['structure'] };
}

interface Goods {
  lines: LineItem[];
  taxes: TaxLine[];
  /** The sum of the lines of a simplified invoice, which include their tax. */
  gross?: MoneyField;
}

function ordinaryGoods(body: XmlElement, currency: string | undefined): Goods {
  return {
    lines: findAll(body, 'DatiBeniServizi/DettaglioLinee').map((line) => ({
      description: xmlText(find(line, 'Descrizione')),
      code: xmlText(find(line, 'CodiceArticolo/CodiceValore')),
      quantity: xmlDecimal(find(line, 'Quantita')),
      unitPrice: xmlDecimal(find(line, 'PrezzoUnitario')),
      taxRate: xmlDecimal(find(line, 'AliquotaIVA')),
      amount: xmlAmount(find(line, 'PrezzoTotale'), currency),
    })),
    taxes: findAll(body, 'DatiBeniServizi/DatiRiepilogo').map((tax) => ({
      rate: xmlDecimal(find(tax, 'AliquotaIVA')),
      base: xmlAmount(find(tax, 'ImponibileImporto'), currency),
      amount: xmlAmount(find(tax, 'Imposta'), currency),
    })),
  };
}

/** Each line gives its amount with tax, and either the tax or its rate. */
function simplifiedGoods(body: XmlElement, currency: string | undefined): Goods {
  const items = findAll(body, 'DatiBeniServizi').map((item) => {
    const [amount, rate] = [
      xmlAmount(find(item, 'Importo'), currency),
      xmlDecimal(find(item, 'DatiIVA/Aliquota')),
    ];
    const net =
      amount && rate && quotient(`${amount.value.minor}00`, (100 + Number(rate.value)).toFixed(2), 0);
    const byRate: MoneyField | undefined =
      amount && net
        ? {
            kind: 'money',
            value: { ...amount.value, minor: amount.value.minor - Number(net) },
            confirmedBy: [],
          }
        : undefined;
    const tax = xmlAmount(find(item, 'DatiIVA/Imposta'), currency) ?? byRate;
    return {
      line: { description: xmlText(find(item, 'Descrizione')), taxRate: rate, amount },
      tax: { rate, base: tax && adjusted(amount, { minus: [tax] }), amount: tax },
    };
  });
  const lines = items.map(({ line }) => line);
  return { lines, taxes: items.map(({ tax }) => tax), gross: addedUp(lines.map(({ amount }) => amount)) };
}

/** What the buyer pays to the state and not to the seller: tax withheld, and VAT under split payment. */
function keptBack(body: XmlElement, currency: string | undefined): (MoneyField | undefined)[] {
  const split = findAll(body, 'DatiBeniServizi/DatiRiepilogo').filter(
    (tax) => textOf(tax, 'EsigibilitaIVA') === 'S',
  );
  return [
    ...findAll(body, 'DatiGenerali/DatiGeneraliDocumento/DatiRitenuta/ImportoRitenuta'),
    ...split.map((tax) => find(tax, 'Imposta')),
  ].map((element) => xmlAmount(element, currency));
}

function readBody(root: XmlElement, body: XmlElement): TradeRecord {
  const general = find(body, 'DatiGenerali');
  const header = find(general, 'DatiGeneraliDocumento');
  const [currency, code = ''] = [textOf(header, 'Divisa'), textOf(header, 'TipoDocumento')];
  const { lines, taxes, gross } = (find(body, 'DatiBeniServizi/Importo') ? simplifiedGoods : ordinaryGoods)(
    body,
    currency,
  );
  const subtotal = addedUp(taxes.map(({ base }) => base));
  const tax = addedUp(taxes.map(({ amount }) => amount));
  const added = addedUp([subtotal, tax]);
  // The format makes the total optional.
  const total =
    xmlAmount(find(header, 'ImportoTotaleDocumento'), currency) ??
    (gross && { ...gross, at: undefined }) ??
    added;
  const minus = keptBack(body, currency);
  // Some programs state the total with these amounts already taken off.
  const isNet = adjusted(added, { minus })?.value.minor === total?.value.minor;
  const instalments = findAll(body, 'DatiPagamento/DettaglioPagamento');
  return {
    type: CREDIT_TYPES.has(code) ? 'credit_note' : 'invoice',
    ...(TAX_ONLY_TYPES.test(code) && { taxOnly: true }),
    number: xmlText(find(header, 'Numero')),
    date: xmlDate(find(header, 'Data')),
    due: xmlDate(find(instalments.at(-1), 'DataScadenzaPagamento')),
    seller: partyName(root, 'CedentePrestatore'),
    buyer: partyName(root, 'CessionarioCommittente'),
    subtotal,
    tax,
    total,
    payable:
      addedUp(instalments.map((part) => xmlAmount(find(part, 'ImportoPagamento'), currency))) ??
      (isNet ? undefined : adjusted(total, { minus })),
    orderNumber: xmlText(find(general, 'DatiOrdineAcquisto/IdDocumento')),
    deliveryNumber: xmlText(find(general, 'DatiDDT/NumeroDDT')),
    invoiceNumber: xmlText(
      find(general, 'DatiFattureCollegate/IdDocumento', 'DatiFatturaRettificata/NumeroFR'),
    ),
    paymentReference: xmlText(find(instalments[0], 'CodicePagamento')),
    lines,
    taxes,
  };
}

/** One file may hold a batch of invoices between the same two parties. */
export function readFatturaPa(root: XmlElement): TradeRecord[] {
  return findAll(root, 'FatturaElettronicaBody').map((body) => readBody(root, body));
}
