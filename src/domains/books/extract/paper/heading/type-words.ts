import type { TradeType } from '../../../records.js';
import { anyOf } from '../layout/wording.js';

export type PaperType = TradeType | 'remittance';

/** What papers call themselves. Where one name holds another ("facture d'avoir"), the longer comes first. */
export const TYPE_WORDS: [PaperType, string][] = [
  [
    'credit_note',
    anyOf(`credit note, credit memo(?:randum)?, credit invoice, adjustment note, facture d avoir, avoir,
      note de credit, gutschrifts?(?! \\(selbst), rechnungs korrektur, korrektur rechnung, storno rechnung, credit nota,
      credit factuur, nota d[ei] (?:ac)?credito, factura rectificativa, kredit nota`),
  ],
  [
    'remittance',
    anyOf(`remittance(?: advice| note| notice)?, payment advice, payment notification, avis de paiement,
      avis de virement, avis de reglement, zahlungs avis(?:e|o)?, zahlungs mitteilung, betaal specificatie,
      betalings specificatie, aviso de pago, avviso di pagamento`),
  ],
  [
    'quote',
    anyOf(`pro forma(?: invoice| rechnung)?, facture pro forma, quotation, quote, estimate, devis, offre de prix,
      angebots?, kosten voranschlag, offerte, presupuesto, preventivo`),
  ],
  [
    'delivery_note',
    anyOf(`delivery (?:note|order|docket|advice), d[ie]spatch (?:note|advice), packing (?:slip|list|note),
      goods received note, bon de livraison, bordereau de livraison, liefer schein, liefer avis, pakbon,
      leveringsbon, albaran, documento di trasporto`),
  ],
  [
    'invoice',
    anyOf(`invoice, fee note, debit note, facture, note d honoraires,
      [a-z]{0,14}(?<!ab|be|ver|um)rechnungs?, gutschrift(?= \\(selbst), honorar note, factuur, factura, fattura, faktura, fatura`),
  ],
  [
    'receipt',
    anyOf(`receipt, cash (?:sales?|bill), recu, ticket de caisse, quittance, quittungs?, kassen bon, kassen beleg,
      kassa bon, kwitantie, recibo, ricevuta, scontrino`),
  ],
  [
    'order',
    anyOf(`(?:purchase|sales|work|insertion) order, order(?: confirmation| acknowledge?ment| form)?,
      (?:bon|confirmation) de commande, commande, bestell(?:ung)?, auftrags bestatigung, auftrags?, inkoop order,
      bestelling, pedido, ordine`),
  ],
];

/** The sign between a name and its number. */
export const NUMBER_MARK = `(?:${anyOf('number, nummer, numero, num, nbr, nr, no, n °, n0, id, reference, ref')}(?![a-z])\\.?|n\\.|#)`;
