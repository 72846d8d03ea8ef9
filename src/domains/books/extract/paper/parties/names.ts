import { findDates } from '../../../../../text/dates.js';
import { PRINTED_LEGAL_FORMS } from '../../../../../text/legal-forms.js';
import { TYPE_WORDS } from '../heading/type-words.js';
import type { LineSpan, Phrase } from '../layout/lines.js';
import { confidenceOf, foldedOf, textOf } from '../layout/spots.js';
import { anyOf, containing, exactly, squeeze, wordCount } from '../layout/wording.js';

export const LEGAL_FORM = anyOf(PRINTED_LEGAL_FORMS);
const HAS_LEGAL_FORM = new RegExp(`[a-z)&.][ ,.]+${LEGAL_FORM}(?![a-z])|^(?:sarl|sas|eurl|sci|association) `);
const LEGAL_FORM_ALONE = new RegExp(
  `^\\(?(?:m\\) |co\\.? )?${LEGAL_FORM}(?:[ .]+${LEGAL_FORM})?\\.?(?: ?\\(.*)?$`,
);
const LEGAL_ENDING = new RegExp(`(?:[ ,.]+${LEGAL_FORM})+\\.?$`);

const STREET =
  containing(`street, st, road, rd, lane, avenue, ave, av, drive, dr, way, close, court, place, square, terrace, row,
  boulevard, blvd, bd, highway, park, estate, suite, floor, unit, p o box, rue, chemin, allee, impasse, route, quai, cours, bp,
  [a-z]*(?:strase|strasse|str|weg|platz|gasse|allee|ring|damm|straat|laan|plein|gracht|kade), postfach, postbus, via, viale,
  piazza, calle, avenida, plaza, jalan, jln, lot, taman`);
const POSTCODE =
  /^(?:[A-Z]{1,2}[- ])?(?:\d{4,5}|\d\d \d{3})(?: ?[A-Z]{2})?,? \p{Lu}\p{L}|\b[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}\b|\p{L},? \d{5}(?:-\d{4})?(?:$|,)|, \d{4,5} \p{Lu}|\b[A-Z]\d[A-Z] \d[A-Z]\d\b|\b[A-Z]{2,3} \d{4}$/u;
export const CONTACT =
  containing(`tel, telephone, telefon, phone, ph, fax, mobile, e mail, www, https?, vat, gst, tva, ust, btw, kvk,
  siret, siren, rcs, iban, bic, swift, hrb, abn, reg, registered, steuer(?:nr|nummer), company (?:no|number), gln`);
const FORM_WORDS =
  exactly(`page, seite, copy, copie, kopie, duplicate?a?, original, paid, draft, overdue, date, datum, description,
  designation, name, nom, address, adresse, anschrift, details?, summary, terms, notes?, total, amount, cash, welcome[a-z ]*,
  thank[a-z ,]*, merci[a-z ]*, vielen dank[a-z ]*, dear [a-z .]*, sehr geehrte[a-z .]*, reference, currency, quantity, qty, items?, products?, services?, particulars,
  france, germany, deutschland, united (?:kingdom|states), uk, usa, england, nederland, belgi(?:um|que), sheet\\d*, feuille?\\d*,
  tabelle\\d*, same, none, salesperson, property, contract, account, (?:your |our )?(?:ref|order), customer copy, sub total, remittance, and`);
const TYPE_WORD = new RegExp(`(?<![a-z])(?:${TYPE_WORDS.map(([, words]) => words).join('|')})(?![a-z])`);
const CARE_OF = /^(?:chez|c\/o|z\.? ?hd|attn?|attention|fao|a l'attention|t\.a\.v)\b/;
const TOWN_AND_STATE = /^[^,]+, [A-Z]{2}(?: +\d{5}|$)/;
const SUMS = containing('total, amount, balance, due');
const SEPARATOR = / [-–—·•●|*] (?![^(]*\))|, (?=\d|[^,]*\d)/;

export const hasLegalForm = (spot: LineSpan): boolean => HAS_LEGAL_FORM.test(foldedOf(spot));
export const isLegalFormAlone = (phrase: Phrase): boolean => LEGAL_FORM_ALONE.test(phrase.folded);

export function isAddress(spot: LineSpan): boolean {
  // A letterhead may run on from its address into telephone and tax numbers.
  const [folded = ''] = foldedOf(spot).split(CONTACT);
  const text = textOf(spot)
    .slice(0, folded.length)
    .replace(/ \p{L}:.*/u, '')
    .trim();
  if (/\d[.,]\d\d\b|:/.test(text) || wordCount(text) > 14) return false;
  return (
    POSTCODE.test(text) ||
    (/\d/.test(text) && STREET.test(folded)) ||
    /^\d{1,5}[a-z]?,? \p{Lu}\p{Ll}+ \p{Lu}/u.test(text)
  );
}

/** Equal for two spellings of one firm's name. */
export function nameKey(name: string): string {
  return squeeze(name.toLowerCase().replace(LEGAL_ENDING, ''));
}

export function sameName(a: string, b: string): boolean {
  const [short = '', long = ''] = [nameKey(a), nameKey(b)].sort((x, y) => x.length - y.length);
  return short === long || (short.length >= 5 && long.startsWith(short));
}

/** The name that a stretch of text begins with, without the address or registration that follows it. */
export function nameIn(spot: LineSpan): LineSpan | undefined {
  const whole = textOf(spot);
  const lead = /^[^\p{L}\d[(]*/u.exec(whole)?.[0].length ?? 0;
  const text = (whole.slice(lead).split(SEPARATOR)[0] ?? '')
    .replace(/ ?\([^()]*\d{3}.*$| \d{5,}-\w$|,? (?:is )?(?:registered|trading as|au capital)\b.*$/i, '')
    .replace(/[\s,;*~=_·•●-]+$/, '');
  const name = { line: spot.line, from: spot.from + lead, to: spot.from + lead + text.length };
  const folded = foldedOf(name);
  const [letters, digits] = [text.match(/\p{L}/gu)?.length ?? 0, text.match(/\d/g)?.length ?? 0];
  if (
    letters < 2 ||
    text.length > 70 ||
    wordCount(text) > 8 ||
    digits > 4 ||
    /[:@#%€$£=]|\d[.,]\d\d/.test(text)
  )
    return undefined;
  if (
    FORM_WORDS.test(folded) ||
    LEGAL_FORM_ALONE.test(folded) ||
    CARE_OF.test(folded) ||
    /^page \d|^seite \d|^www\./.test(folded)
  )
    return undefined;
  if (hasLegalForm(name) && !/^\d+,? /.test(text) && (text.match(/(?<!\S)\p{Ll}{3}/gu)?.length ?? 0) < 3) {
    return TYPE_WORD.test(folded) ? undefined : name;
  }
  const sentence = (text.match(/(?<!\S)\p{Ll}{3}/gu)?.length ?? 0) >= 3 || /\p{Ll}{4}[.!?]$/u.test(text);
  if (
    sentence ||
    TOWN_AND_STATE.test(whole) ||
    SUMS.test(folded) ||
    isAddress(name) ||
    CONTACT.test(folded) ||
    TYPE_WORD.test(folded) ||
    findDates(text).length > 0
  )
    return undefined;
  return spot.line.ocr && (letters < 4 || confidenceOf(name) < 0.45) ? undefined : name;
}
