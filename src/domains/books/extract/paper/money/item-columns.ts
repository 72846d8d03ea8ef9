import type { LineSpan, PaperLine, Phrase } from '../layout/lines.js';
import { extentOf } from '../layout/spots.js';
import { containing, wordCount } from '../layout/wording.js';

export type Column = 'description' | 'code' | 'quantity' | 'price' | 'rate' | 'amount';

const COLUMNS: [Column, RegExp][] = [
  [
    'code',
    containing(
      'code, sku, part (?:no|number), item (?:no|number|#), art(?:ikel)? (?:nr|nummer), ref(?:erence)?, gtin, ean',
    ),
  ],
  [
    'quantity',
    containing(
      'qty, quantity, qte, quantite, menge, anzahl, aantal, cantidad, cant, quantita, qta, hours, hrs, units, delivered, shipped, geliefert',
    ),
  ],
  [
    'amount',
    containing('total net, net total, net amount, line total, total price, total h t, gesamt[a-z]*'),
  ],
  ['rate', containing('^(?:vat|tax|taxes|gst|tva|mwst|ust|btw|iva)(?: rate| %)?$, steuersatz, taux')],
  [
    'price',
    containing(
      'unit (?:price|cost), price, rate, each, u p, p u, prix, [a-z]*preis, prijs, precio, prezzo, tarif',
    ),
  ],
  [
    'amount',
    containing(
      'amount, amt, tota+le?, net, netto, value, montant, [a-z]*betrag, [a-z]*wert, summe, entgelt, bedrag, importe, importo',
    ),
  ],
  [
    'description',
    containing(`desc(?:ription)?, items?, details?, products?, services?, particulars, goods, designation, libelle,
    articles?, prestations?, [a-z]*bezeichnung, [a-z]*beschreibung, artikel, leistung, omschrijving, descripcion, concepto, descrizione`),
  ],
];

export type Header = Map<Phrase, Column | undefined>;

/** The line as the heading of a table of goods or services, if it is one. */
export function headerOn(line: PaperLine): Header | undefined {
  if (/\d[.,]\d\d/.test(line.text) || line.text.includes(':')) return undefined;
  const named = new Set(COLUMNS.flatMap(([column, pattern]) => (pattern.test(line.folded) ? column : [])));
  const listsGoods = named.has('description') || named.has('quantity');
  if (named.size < 2 || !listsGoods || line.phrases.some(({ text }) => wordCount(text) > (line.ocr ? 8 : 5)))
    return undefined;
  if (line.phrases.length < 2 && named.size < 3) return undefined;
  return new Map(
    line.phrases.map((phrase) => [phrase, COLUMNS.find(([, pattern]) => pattern.test(phrase.folded))?.[0]]),
  );
}

export function columnOf(header: Header | undefined, spot: LineSpan): Column | undefined {
  const { left, right } = extentOf(spot);
  const apart = (phrase: Phrase): number => Math.max(phrase.left - right, left - phrase.right);
  const nearest = [...(header?.keys() ?? [])].sort((a, b) => apart(a) - apart(b))[0];
  return nearest && header?.get(nearest);
}
