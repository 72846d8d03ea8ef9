import { looksLikeMoney, type WrittenAmount } from '../../../../text/amounts.js';
import { findCurrencies, readCurrency, settleCurrency } from '../../../../text/currencies.js';
import type { PaperLine } from './layout/lines.js';
import { containing } from './layout/wording.js';
import { meaningOf, SUMMING_ROLES } from './money/labels.js';

/** Codes that are also words, initials or legal forms, and so count only beside a price. */
const ALSO_A_WORD = /^(?:BHD|MAD|RON|TRY|COP|DEM|ATS|RUB|SAR|KES|PHP|TND|R[Ss]\.?|rs\.?)$/;
/** A till shortens "tendered" to the code of the Tunisian dinar. */
const TENDERED = containing('(?:cash|debit|credit|card|visa|amount|amt) tnd');
/** Such a line names a currency that the paper is not in. */
const CONVERSION = containing(`(?:exchange|conversion|fx) rate, (?:wechsel|umrechnungs)?kurs, taux de change,
  contre valeur, gegenwert, for (?:vat|tax|gst) purposes`);
/** Small print is in the seller's home currency, which is the paper's only if nothing says otherwise. */
const SMALL_PRINT = containing(`capital, [a-z]*kapital, late (?:payment|fee), penalt[a-z]+, penalite[a-z]*,
  indemnite, mahngebuhr[a-z]*, soit, equivalent, entspricht`);
const DECLARATION =
  /(?:^| {2})(?:invoice )?(?:currency|devise|monnaie|(?:rechnungs|beleg)?wahrung)[ :]*$|\b(?:amounts|prices|montants|prix|betrage|preise) (?:are |sont )?(?:in|en) $/;
/** This many prices in one currency are more than a remark. */
const MANY = 3;

type AmountsOn = (line: PaperLine) => WrittenAmount[];

const namedOn = (line: PaperLine) =>
  findCurrencies(line.text).filter(({ written }) => !ALSO_A_WORD.test(written));

function besidePrices(amounts: WrittenAmount[]): string[] {
  return amounts.flatMap(({ currency, digits }) =>
    currency && readCurrency(currency) && (/[.,]/.test(digits) || !ALSO_A_WORD.test(currency))
      ? currency
      : [],
  );
}

/** The currency beside a total, or in its label as in `Total CHF   12.00`. */
function ofTotal(line: PaperLine, amounts: WrittenAmount[]): string[] {
  const [first, named] = [amounts.find(looksLikeMoney) ?? amounts.at(-1), findCurrencies(line.text)];
  if (!first || named.length === 0) return [];
  const role = meaningOf(line.text.slice(0, first.start))?.role;
  return SUMMING_ROLES.has(role) ? named.map(({ written }) => written) : [];
}

function declaredOn(line: PaperLine): string[] {
  return findCurrencies(line.text).flatMap(({ start, written }) =>
    DECLARATION.test(line.folded.slice(0, start)) ? written : [],
  );
}

/** The signs and codes that show what a paper's own amounts are in. None, where they contradict each other. */
export function ownCurrencySigns(lines: PaperLine[], amountsOn: AmountsOn): string[] {
  const unconverted = lines.filter(({ folded }) => !CONVERSION.test(folded) && !TENDERED.test(folded));
  const body = unconverted.filter(({ folded }) => !SMALL_PRINT.test(folded));
  const pricedIn = (some: PaperLine[]): string[] => besidePrices(some.flatMap(amountsOn));
  const namedIn = (some: PaperLine[]): string[] => some.flatMap(namedOn).map(({ written }) => written);
  // A dollar that is named anywhere says what a bare `$` is.
  const dollars = namedIn(unconverted).filter((written) => /^[A-Z]{2}D$/.test(written));
  const withDollars = (signs: string[]): string[] => (signs.includes('$') ? [...signs, ...dollars] : signs);
  const settled = (signs: string[]): string | undefined => settleCurrency(withDollars(signs));

  const prices = pricedIn(body);
  const stated = [body.flatMap((line) => ofTotal(line, amountsOn(line))), body.flatMap(declaredOn)].find(
    settled,
  );
  if (!stated) {
    const signs = [prices, namedIn(body), pricedIn(unconverted), namedIn(unconverted)];
    return withDollars(signs.find((some) => some.some(readCurrency)) ?? []);
  }
  const rival = settled(prices);
  const disputed = rival && rival !== settled(stated);
  return disputed && prices.filter((sign) => settled([sign]) === rival).length >= MANY
    ? []
    : withDollars(stated);
}
