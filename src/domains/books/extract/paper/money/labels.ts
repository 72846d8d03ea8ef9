import { CURRENCY_PATTERN } from '../../../../../text/currencies.js';
import { foldInPlace } from '../../../../../text/folding.js';
import { anyOf, containing } from '../layout/wording.js';

import { respell } from './respell.js';

export type Role =
  | 'total' // says that it is the whole, with tax
  | 'sum' // says only "total"
  | 'payable'
  | 'net'
  | 'tax'
  | 'adjustment' // changes the price: a discount, carriage, commission
  | 'rounding'
  | 'settled' // changes what is owed and not the price: a deposit, an earlier balance
  | 'tendered'
  | 'change'
  | 'aside'; // looks like a total and is none: a count, a saving, a page's carry

export interface Meaning {
  role: Role;
  /** The label holds no words but those of its kind. "Total care plan" is not plain. */
  plain: boolean;
}

const TAX =
  anyOf(`v a t, t v a, g s t, [cs]gst, igst, hst, pst, qst, sst, tps, tvq, tax(?:es?)?, mw st, u st, iva, btw,
  moms, (?:umsatz|mehrwert)? steuer, impuestos?, imposta`);
const SUM =
  anyOf(`tota+le?s?, totaux, [a-z]*summe, gesamt[a-z]*, [a-z]*betrag, amount, amt, montant, somme, [a-z]*bedrag,
  importe, importo, jumlah`);
const WITH = anyOf(
  'inc, incl, inclusive, including, inclusief, inkl, inklusive, with, after, mit, con, avec',
);
const WITHOUT = anyOf(
  'ex, exc, excl, exclusive, excluding, exclusief, exkl, before, pre, without, ohne, hors, sin, vor',
);

/** The first that matches decides. */
const ROLES: [Role, RegExp][] = [
  [
    'aside',
    containing(`qty, quantity, quantite, menge, savings?, saved, points?, pts, weight, gewicht, poids, hours, capital,
      (?:carried|brought) (?:forward|over)(?<!balance brought forward), ubertrag, a reporter, report, page total,
      total (?:this )?page, limit, skonto, if paid, penalt[a-z]+, indemnite, late, year to date, ytd, unit, unitaire,
      einzel[a-z]*, (?:netto|brutto)preis, average, (?:total|no of) items?(?! total), suggested, reg no`),
  ],
  [
    'change',
    containing(
      'change, chang, ruckgeld, zuruck, wechselgeld, rendu, monnaie, wisselgeld, cambio, resto, baki',
    ),
  ],
  [
    'total',
    containing(
      `(?:rounded|final|grand) total, total (?:amount |amt )?(?:rounded|after (?:round|adj|rnd)[a-z]*), g total`,
    ),
  ],
  [
    'rounding',
    containing('round(?:ing|ed)?(?: adj[a-z]*| off)?, rnd, arrondi, rundung[a-z]*, afronding, redondeo'),
  ],
  [
    'net',
    containing(`${WITHOUT} (?:of )?${TAX}, h t, htva, sub tota+le?, sous total, zwischen (?:summe|total), taxable,
      (?:base )?impon?ibi?le, base, [a-z]*basis[a-z]*, positions summe, waren wert, netto[a-z]*, [a-z]+netto`),
  ],
  [
    'payable',
    containing(`(?:amount|amt|balance|total|payment|now|net) (?:now )?(?:due|payable|owing|outstanding), due payable, to pay,
      please pay, pay this amount, a payer, a regler, (?:reste|solde|montant|total) du, zahl betrag, zu zahlen[a-z]*,
      zahlungs betrag, rest betrag, (?:offener|falliger) betrag, te (?:betalen|voldoen), a pagar, da pagare, a pagare`),
  ],
  [
    'total',
    containing(`${SUM}[a-z (]{0,12}${WITH} (?:of )?(?:[\\d.,]+ ?% )?${TAX}, total (?:sales |amount )?\\(?${WITH}, (?:amount|amt) \\(?incl[a-z]*, [a-z]{4,12} \\(?incl(?:usive of)? ${TAX}\\)?$, t t c, tvac,
      total[a-z (]{0,9}${TAX} (?:incl[a-z]*|comprise), toutes taxes, brutto[a-z]*, [a-z]+brutto`),
  ],
  ['aside', containing(`^(?:[a-z]+ )?${WITHOUT} (?:discount|remise|rabatt)`)],
  [
    'settled',
    containing(`deposit, prepa[a-z]+, advance, (?:amount|already|total|less) paid, paid(?: to date)?, payments? (?:received|made|applied),
      less payments?, payments, credits? applied, (?:previous|prior|opening|past due) balance, balance (?:brought )?forward,
      retention, withh[eo]ld[a-z]*, acomptes?, deja (?:regle|paye), [a-z]*anzahlung[a-z]*, bereits [a-z]+, bezahlt,
      provisions? (?:deja )?(?:recue|versee|reglee)s?, arrhes, abschlags (?:zahlung|rechnung)[a-z]*,
      aanbetaling, reeds betaald, anticipo, acconto, irpf, ritenuta`),
  ],
  [
    'adjustment',
    containing(`disc(?:ount)?s?, rebate, commission, agency comm, coupon, voucher, shipping, delivery, freight, carriage, postage, handling,
      packing, surcharge, (?:service|serv|svc) (?:charge|chg|chrg), tip, gratuity, remise, rabais, escompte, port,
      livraison, eco [a-z]+, [a-z]*rabatt[a-z]*, nachlass, [a-z]*(?:ab|zu)schlage?, versand[a-z]*, fracht[a-z]*, porto,
      verpackung, korting, verzend[a-z]*, descuento, envio, sconto, spedizione, bollo,
      (?:not subject to|exempt from|outside the scope of|non soumise?s? a(?: la)?|exoneree?s? de) ${TAX}`),
  ],
  ['tax', containing(`${TAX}(?:[ -]?(?:betrag|bedrag))?`)],
  ['net', containing('nett?, goods(?: total| value)?, items? total, merchandise')],
  [
    'tendered',
    containing(`cash, tender[a-z]*, card, visa, master(?:card)?, amex, maestro, debit, ^credit$, eftpos, payment, received, especes, cb,
      carte, bar, gegeben, ec, girocard, karte[a-z]*, contant, pin, efectivo, tarjeta, contanti, tunai`),
  ],
  [
    'total',
    containing(`(?:invoice|order|credit(?: note)?|quote|quotation|contract|bill|document) (?:total|amount|value),
      total (?:for |of )?(?:this )?(?:invoice|order|credit(?:ed)?|bill), amount credited, (?:current|new) charges,
      total (?:general|facture|factura|fattura|documento|avoir), totale (?:fattura|documento), gesamt (?:betrag|summe),
      (?:rechnungs|gutschrifts?|end|auftrags) (?:betrag|summe), factuur (?:bedrag|totaal), totaal bedrag, importe total`),
  ],
  ['sum', containing(`tota+le?s?, totaux, summe, gesamt[a-z]*, gross, jumlah`)],
  ['payable', containing('^balance$, ^due$, ^solde$')],
];

const FILLER = new RegExp(
  `(?<![a-z])(?:${SUM}|${TAX}|${WITH}|${WITHOUT}|${anyOf(`the, for, this, your, our, invoice, order, credit, note, sales?, value,
    price, cost, charges?, nett?, gross, due, less, plus, add, agency, rate, standard, reduced, zero, rated, and, des, der, sur,
    euros?, dollars?, general, facture, avoir, zzgl, davon, enthalten[a-z]*, dont, auf, aus, von, included, includes, all,
    now, adj[a-z]*, rechnungs?, payable, items?, goods, rounded, grand, sub, bill, ttc, htva, page, next, from`)})(?![a-z])`,
  'g',
);
const CURRENCY = new RegExp(CURRENCY_PATTERN, 'gu');

export const withoutCurrencies = (text: string): string => text.replace(CURRENCY, ' ');

/** What the words beside or above an amount say that it is. */
export function meaningOf(written: string, ocr = false): Meaning | undefined {
  const folded = foldInPlace(withoutCurrencies(written)).replace(
    /\b([a-z])\.([a-z])(?:\.([a-z]))?\b/g,
    '$1$2$3',
  );
  const label = (ocr ? respell(folded) : folded).replace(/[\s:*=_]+/g, ' ').trim();
  if (label.length > 90 || !/[a-z]{2}/.test(label)) return undefined;
  for (const [role, pattern] of ROLES) {
    const match = pattern.exec(label);
    if (!match) continue;
    const rest = label.replace(match[0], ' ').replace(FILLER, ' ');
    return { role, plain: !/[a-z]{3}/.test(rest) };
  }
  return undefined;
}

export const SUMMING_ROLES: ReadonlySet<Role | undefined> = new Set<Role>(['total', 'sum', 'payable', 'net']);
