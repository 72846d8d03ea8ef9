import { allMatches } from '../../text/patterns.js';
import type { Edit } from '../surrogates/edit.js';
import { isOrdinary } from '../words/dictionary.js';
import { listing } from '../words/gazetteer.js';

/** Each pattern, with what a reader sees in its place. */
const FORMS: [RegExp, (written: string) => string][] = [
  [/\u00ad(?=\n)|[\u2010-\u2012]|(?<=\d)[\u2013\u2212](?=\d)/g, () => '-'],
  [/\u00ad(?!\n)|[\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]/g, () => ''],
  [/[\u00a0\u2000-\u200a\u202f\u205f\u3000]/g, () => ' '],
  // Unicode counts these apostrophes and quotes as letters, so they would make a name part of a longer word.
  [/[\u02b9-\u02bd\u02ee\ua78c]/g, (written) => (/[\u02ba\u02ee]/.test(written) ? '”' : '’')],
  // Ligatures, full-width forms, and the bold and script letters that people paste into profiles.
  [/[\ufb00-\ufb06\uff01-\uff5e\u{1d400}-\u{1d7ff}]/gu, (written) => written.normalize('NFKC')],
  [/[A-Za-z][\u0300-\u036f]+/g, (written) => written.normalize('NFC')],
  [/[\u0660-\u0669\u06f0-\u06f9]/g, (written) => String(written.charCodeAt(0) % 16)],
];

/** Each pattern in `FORMS` needs one of these characters, so a new pattern must add its own. */
const ANY_FORM =
  /[\u00a0\u00ad\u02b9-\u02ee\ua78c\u0660-\u06f9\u2000-\u2013\u202a-\u2069\u2212\u3000\ud835\ufb00-\uff5e]|[\u0300-\u036f]/;

/** Characters that look like others, or like nothing. */
export function unusualForms(text: string): Edit[] {
  if (!ANY_FORM.test(text)) return [];
  return FORMS.flatMap(([pattern, read]) =>
    allMatches(text, pattern).map(({ 0: written, index }) => ({
      start: index,
      end: index + written.length,
      text: read(written),
    })),
  ).sort((a, b) => a.start - b.start);
}

const AT = String.raw` ?[([{](?:at|AT)[)\]}] ?| (?:at|AT) `;
const DOT = String.raw` ?[([{](?:dot|DOT)[)\]}] ?| (?:dot|DOT) `;
const SPELT_ADDRESS = new RegExp(
  String.raw`(?<![\w.@/-])([a-z][\w.+-]{0,60})(?:(?:${DOT})\w{1,30})?(${AT})(?:[a-z\d-]{2,40}(?:\.|${DOT})){1,4}(?:com|org|net|edu|gov|info|[a-z]{2})(?![\w/(-]|\.\w)`,
  'g',
);
const HOLDS_AT = /[ ([{](?:at|AT)[ )\]}]/;
const SPELT_SIGN = new RegExp(`(${AT})|${DOT}`, 'g');

/** Addresses as list archives write them, such as `ada at example.org`. A sentence may also point at a site. */
export function speltAddresses(text: string): Edit[] {
  return (HOLDS_AT.test(text) ? allMatches(text, SPELT_ADDRESS) : []).flatMap(
    ({ 0: address, 1: local = '', 2: at, index }) => {
      const isSigned = /^(?: wrote|>)/.test(text.slice(index + address.length, index + address.length + 6));
      const isSpelt = at !== ' at ' || /\bdot\b/i.test(address);
      if (!isSigned && !isSpelt && isOrdinary(local.toLowerCase(), []) && !listing(local).given) return [];
      return [...address.matchAll(SPELT_SIGN)].map((sign) => ({
        start: index + sign.index,
        end: index + sign.index + sign[0].length,
        text: sign[1] ? '@' : '.',
      }));
    },
  );
}

/** A line break before text that could match `NUMBER_ENDS` or `LABEL_ENDS`. Keep it in step with both. */
const BREAK = / ?\n[> ]{0,8}(?=\d\d(?![/:])|n[oaru]|code|id|of |birth|in )/gi;
const LABEL_BEGINS =
  /\b(?:account|acct|sort|customer|client|member(?:ship)?|policy|card|phone|telephone|mobile|fax|vat|tax|company|registration|insurance|security|passport|licen[cs]e|routing|reference|user|date|date of|ending)$/i;
const LABEL_ENDS = /^(?:n[or]\b|number\b(?! of)|code\b|id\b|name:|of birth|birth\b|in \d{4}\b)/i;
/** Words, and then groups of digits that are too few to be a whole number. */
const NUMBER_BEGINS =
  /[\p{L}:.] (?:[A-Z]{2}\d\d (?:[A-Z]{4} )?)?[+(]{0,2}\d{2,5}(?:[ )-]{1,2}\d{1,5}){0,3}[)-]?$/u;
const NUMBER_ENDS = /^\d{2,8}(?:[ -]\d{2,6}){0,4}(?:[.,;)]?(?:\n|$)|[.,;)]? \p{L})/u;
const NUMBER_LABEL =
  /\b(?:tel|phone|telephone|mobile|cell|fax|call|ring|reach|iban|account|card|code|number|no)\b[^\n]{0,30}$|[ :](?:\+\d|\(?0\d|\(\d{3}\))[\d ()-]*$/i;

/** Line breaks that fall inside a label or a number. */
export function wrappedLines(text: string): Edit[] {
  return allMatches(text, BREAK).flatMap(({ 0: written, index: start }): Edit[] => {
    const end = start + written.length;
    const after = text.slice(end, end + 40);
    const isLabel = LABEL_ENDS.test(after);
    if (!isLabel && !NUMBER_ENDS.test(after)) return [];
    const before = text.slice(Math.max(0, start - 60), start);
    if (isLabel) return LABEL_BEGINS.test(before) ? [{ start, end, text: ' ' }] : [];
    const begun = NUMBER_BEGINS.exec(before)?.[0];
    if (!begun || !NUMBER_LABEL.test(before)) return [];
    const digits = begun.replace(/\D/g, '').length;
    // An invoice's number is whole as it is, and so is a year.
    const isOpen =
      /[+(-]|\d \d|^.. 0/.test(begun) && (digits < 10 || /^.. (?:[A-Z]{2}|\d{4} \d{4} )/.test(begun));
    return isOpen && !/\d{4}-\d\d-\d\d$/.test(begun)
      ? [{ start, end, text: begun.endsWith('-') ? '' : ' ' }]
      : [];
  });
}
