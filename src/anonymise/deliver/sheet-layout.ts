import { CURRENCY_PATTERN } from '../../text/currencies.js';

const LONGEST_FORMAT = 255;
/** Quoted text, a run of escaped characters, a bracket, a padding character, a keyword, or a run of other letters and digits. */
const PARTS = /"[^"]*"?|(?:\\.)+|\[[^\]]*\]?|[_*].|General|AM\/PM|A\/P|E[+-]|0+|[\p{L}\p{N}]+/giu;
const HARMLESS_TEXT = new RegExp(
  `^[^\\p{L}\\p{N}]*(?:(?:${CURRENCY_PATTERN}|[CD][Rr]|[kKmMx]|bn|kg|km|h|hrs?|hours|days)[^\\p{L}\\p{N}]*)?$`,
  'u',
);
/** A colour, a condition on a short number, or elapsed time. */
const HARMLESS_BRACKET =
  /^\[(?:Black|Blue|Cyan|Green|Magenta|Red|White|Yellow|Color ?\d\d?|[<>=]{1,2}-?(?:\d{1,2}|10+|9+)|h+|m+|s+)\]$/i;
/** Digit placeholders, or the codes of a date or a time. */
const CODES = /^(?:0+|(?:y{2,4}|m{1,5}|d{1,4}|h{1,2}|s{1,2})+|General|AM\/PM|A\/P|E[+-])$/i;

/**
 * A number format without the words and digits that someone typed into it, since `0.00" owed by Ann"` is a valid
 * one. Currencies and a few units stay. A format with a part that is not understood is left out whole.
 */
export function deliverFormat(format: string): string | undefined {
  let isUnderstood = format.length <= LONGEST_FORMAT;
  const kept = format.slice(0, LONGEST_FORMAT).replace(PARTS, (part) => {
    if (part.startsWith('"')) return HARMLESS_TEXT.test(part) ? part : '';
    if (part.startsWith('\\')) return HARMLESS_TEXT.test(part.replaceAll('\\', '')) ? part : '';
    if (/^[_*]/.test(part)) return /[\p{L}\p{N}]/u.test(part) ? `${part[0]} ` : part;
    const currency = /^\[\$([^\]-]*)(?:-[\dA-F]{1,6})?\]$/i.exec(part)?.[1];
    if (currency !== undefined) return HARMLESS_TEXT.test(currency) ? part : '';
    if (part.startsWith('[$')) return '';
    isUnderstood &&= HARMLESS_BRACKET.test(part) || CODES.test(part);
    return part;
  });
  return isUnderstood && /[0#?dmyhs]|General/i.test(kept) ? kept : undefined;
}

/** A column that was fitted to its text would give the exact length of a replaced name, so widths go up in steps. */
export function deliverWidths(widths: Record<number, number>): Record<number, number> {
  const stepped = (width: number): number => Math.min(255, 2 * Math.ceil(width / 2));
  return Object.fromEntries(Object.entries(widths).map(([column, width]) => [column, stepped(width)]));
}
