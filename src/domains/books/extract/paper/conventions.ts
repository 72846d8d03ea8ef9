import { daysBetween } from '../../../../model/dates.js';
import { NO_CURRENCY } from '../../../../model/money.js';
import {
  type DecimalMark,
  looksLikeMoney,
  settleDecimalMark,
  type WrittenAmount,
} from '../../../../text/amounts.js';
import { settleCurrency } from '../../../../text/currencies.js';
import { type DateOrder, settleDateOrder, type WrittenDate } from '../../../../text/dates.js';
import { ownCurrencySigns } from './currency-signs.js';
import type { PaperLine } from './layout/lines.js';
import { containing } from './layout/wording.js';

export interface Conventions {
  currency: string;
  decimalMark?: DecimalMark;
  dateOrder?: DateOrder;
  /** The order, where the paper's own dates prove it and no custom had to be assumed. */
  provenOrder?: DateOrder;
}

const STATES = `A[LKZR]|C[AOT]|D[EC]|FL|GA|HI|I[DLNA]|K[SY]|LA|M[EDAINSOT]|N[EVHJMYCD]|O[HKR]|PA|RI|S[CD]|T[NX]|UT|V[TA]|W[AVIY]`;
const US_ADDRESS = new RegExp(`[A-Za-z],? (?:${STATES}),? +\\d{5}(?:-\\d{4})?(?!\\d| \\p{Lu}\\p{L}{3})`, 'u');
const US_PHONE = /\(\d{3}\) ?\d{3}-\d{4}|\b[2-9]\d\d-\d{3}-\d{4}\b/;
const CANADIAN_POSTCODE = /\b[ABCEGHJ-NPRSTVXY]\d[A-Z] ?\d[A-Z]\d\b/;
const UK_POSTCODE = /\b[A-Z]{1,2}\d[A-Z\d]? \d[ABD-HJLNP-UW-Z]{2}\b/;
const CONTINENTAL =
  containing(`factures?, devis, tva, ttc, montant, livraison, commande, [a-z]*rechnung[a-z]*,
  mwst, ust, [a-z]*betrag, datum, lieferschein, summe, factuur[a-z]*, btw, totaal, factura, fecha, iva, fattura,
  importo, totale`);
/** Taxes, legal forms and countries that are met only where the day comes first. */
const DAY_FIRST_PLACES =
  containing(`vat, gst[a-z]*, sst, abn, iban, sort code, sdn, [a-z]*bhd, jalan[a-z]*, pty, pte, pvt, plc,
  gmbh, united kingdom, england, scotland, ireland, australia, new zealand, india, singapore, malaysia,
  south africa, hong kong`);
const MIXED_PLACES = containing('canada, hst, philippines');
const NOT_DAY_FIRST = new Set(['USD', 'CAD', 'PHP', 'JPY', 'CNY', 'KRW', 'TWD', 'HUF', 'SEK', NO_CURRENCY]);
/** A bare `$` on a paper from one of these places is not the US dollar. */
const OTHER_DOLLARS: [RegExp, string][] = [
  [containing('abn, australia'), 'AUD'],
  [containing('new zealand'), 'NZD'],
  [containing('singapore'), 'SGD'],
  [containing('canada, hst, tvq'), 'CAD'],
];

function currencyOf(signs: string[], text: string, folded: string): string {
  const currency = settleCurrency(signs);
  if (currency !== 'USD' || /\bUS(?:D|\$| Dollar)/i.test(text) || US_ADDRESS.test(text)) {
    return currency ?? NO_CURRENCY;
  }
  if (CANADIAN_POSTCODE.test(text)) return 'CAD';
  const local = OTHER_DOLLARS.find(([place]) => place.test(folded))?.[1];
  return local ?? (/\bgst\b/.test(folded) ? NO_CURRENCY : 'USD');
}

/** The numbers of days that a paper's terms state, as in "net 30" or "within 14 days". */
export function daysOfCredit(folded: string): Set<number> {
  const stated = folded.matchAll(
    /\bnet (\d{1,2})\b(?![.,]\d)|\b(\d{1,2}) (?:days|jours|tage|dagen|dias|giorni)/g,
  );
  return new Set([...stated].map((match) => Number(match[1] ?? match[2])).filter((days) => days > 1));
}

/** "30 days" picks the order under which two of the first dates lie 30 days apart. */
function orderFromTerms(dates: WrittenDate[], folded: string): DateOrder | undefined {
  const terms = daysOfCredit(folded);
  const first = dates.slice(0, 8);
  const fitting = (['dmy', 'mdy'] as const).filter((order) => {
    const days = first.flatMap(({ readings }) => readings[order] ?? []);
    return days.some((from) => days.some((to) => terms.has(daysBetween(from, to))));
  });
  return fitting.length === 1 ? fitting[0] : undefined;
}

function orderFromCustom(text: string, folded: string, currency: string): DateOrder | undefined {
  if (CANADIAN_POSTCODE.test(text) || MIXED_PLACES.test(folded)) return undefined;
  if (CONTINENTAL.test(folded))
    return US_ADDRESS.test(text) && NOT_DAY_FIRST.has(currency) ? undefined : 'dmy';
  const dayFirst = !NOT_DAY_FIRST.has(currency) || UK_POSTCODE.test(text) || DAY_FIRST_PLACES.test(folded);
  const monthFirst = US_ADDRESS.test(text) || (currency === 'USD' && US_PHONE.test(text));
  if (dayFirst === monthFirst) return undefined;
  return dayFirst ? 'dmy' : 'mdy';
}

/** A code that happens to read as a date seldom falls in the years of the paper's first date. */
function nearFirst(dates: WrittenDate[]): WrittenDate[] {
  const yearOf = ({ readings }: WrittenDate): number => Number((readings.dmy ?? readings.mdy)?.slice(0, 4));
  const first = dates.map(yearOf).find((year) => year) ?? 0;
  return dates.filter((date) => Math.abs(yearOf(date) - first) <= 2);
}

/** How one paper writes its money and dates: by its own values first, then by its language and country. */
export function settleConventions(
  lines: PaperLine[],
  amountsOn: (line: PaperLine) => WrittenAmount[],
  found: WrittenDate[],
): Conventions {
  const dates = nearFirst(found);
  const text = lines.map((line) => line.text).join('\n');
  const folded = lines.map((line) => line.folded).join('\n');
  const currency = currencyOf(ownCurrencySigns(lines, amountsOn), text, folded);
  const provenOrder = settleDateOrder(dates) ?? orderFromTerms(dates, folded);
  const contradictory = (['dmy', 'mdy'] as const).every((order) =>
    dates.some(({ readings }) => !readings[order]),
  );
  const pointed = ['USD', 'GBP', 'JPY', 'INR', 'AUD'].includes(currency);
  const customaryMark = CONTINENTAL.test(folded) ? currency === 'EUR' && ',' : pointed && '.';
  return {
    currency,
    decimalMark:
      settleDecimalMark(lines.flatMap(amountsOn).filter(looksLikeMoney)) ?? (customaryMark || undefined),
    dateOrder: provenOrder ?? (contradictory ? undefined : orderFromCustom(text, folded, currency)),
    provenOrder,
  };
}
