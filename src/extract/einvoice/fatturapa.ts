import type { TextField, TradeRecord } from '../../model/records.js';
import { addedUp, xmlDate, xmlDecimal, xmlMoney, xmlText } from './fields.js';
import { find, findAll, textOf, type XmlElement } from './tree.js';

const CREDIT_TYPES = new Set(['TD04', 'TD08']);

function partyName(root: XmlElement, role: string): TextField | undefined {
  const party = find(root, `FatturaElettronicaHeader/${role}`);
  const names = find(party, 'DatiAnagrafici/Anagrafica', 'AltriDatiIdentificativi') ?? party;
  const firm = xmlText(find(names, 'Denominazione'));
  const [given, family] = [xmlText(find(names, 'Nome')), xmlText(find(names, 'Cognome'))];
  if (firm || !given || !family) return firm ?? family;
  return { kind: 'text', value: `${given.value} ${family.value}`, confirmedBy: ['structure'] };
}

function readBody(root: XmlElement, body: XmlElement): TradeRecord {
  const general = find(body, 'DatiGenerali');
  const header = find(general, 'DatiGeneraliDocumento');
  const currency = textOf(header, 'Divisa');
  const taxes = findAll(body, 'DatiBeniServizi/DatiRiepilogo').map((tax) => ({
    rate: xmlDecimal(find(tax, 'AliquotaIVA')),
    base: xmlMoney(find(tax, 'ImponibileImporto'), currency),
    amount: xmlMoney(find(tax, 'Imposta'), currency),
  }));
  const subtotal = addedUp(taxes.map(({ base }) => base));
  const tax = addedUp(taxes.map(({ amount }) => amount));
  const instalments = findAll(body, 'DatiPagamento/DettaglioPagamento');
  return {
    type: CREDIT_TYPES.has(textOf(header, 'TipoDocumento') ?? '') ? 'credit_note' : 'invoice',
    number: xmlText(find(header, 'Numero')),
    date: xmlDate(find(header, 'Data')),
    due: xmlDate(find(instalments.at(-1), 'DataScadenzaPagamento')),
    seller: partyName(root, 'CedentePrestatore'),
    buyer: partyName(root, 'CessionarioCommittente'),
    subtotal,
    tax,
    // The format makes the total optional.
    total: xmlMoney(find(header, 'ImportoTotaleDocumento'), currency) ?? addedUp([subtotal, tax]),
    payable: addedUp(instalments.map((part) => xmlMoney(find(part, 'ImportoPagamento'), currency))),
    orderNumber: xmlText(find(general, 'DatiOrdineAcquisto/IdDocumento')),
    deliveryNumber: xmlText(find(general, 'DatiDDT/NumeroDDT')),
    invoiceNumber: xmlText(find(general, 'DatiFattureCollegate/IdDocumento')),
    lines: findAll(body, 'DatiBeniServizi/DettaglioLinee').map((line) => ({
      description: xmlText(find(line, 'Descrizione')),
      code: xmlText(find(line, 'CodiceArticolo/CodiceValore')),
      quantity: xmlDecimal(find(line, 'Quantita')),
      unitPrice: xmlDecimal(find(line, 'PrezzoUnitario')),
      taxRate: xmlDecimal(find(line, 'AliquotaIVA')),
      amount: xmlMoney(find(line, 'PrezzoTotale'), currency),
    })),
    taxes,
  };
}

/** One file may hold a batch of invoices between the same two parties. */
export function readFatturaPa(root: XmlElement): TradeRecord[] {
  return findAll(root, 'FatturaElettronicaBody').map((body) => readBody(root, body));
}
