import { Fraction } from '../../src/model/fraction.js';
import { folded } from './conditions.js';

export function isDecimal(text: string): boolean {
  return /^-?\d+(\.\d+)?$/.test(text);
}

/** A number in the one form that rows and derivations use, or nothing if the text is no number. */
export function plainDecimal(text: string): string | undefined {
  if (/^(0|-?[1-9]\d*(\.\d{0,9}[1-9])?)$/.test(text)) return text;
  // A workbook saves very small and very large numbers with an exponent.
  const written = /^-?[\d.]+e[+-]?\d+$/i.test(text) ? Number(text).toFixed(10) : text;
  return Fraction.parse(written)?.toString();
}

export function negated(decimal: string): string {
  if (decimal === '0') return decimal;
  return decimal.startsWith('-') ? decimal.slice(1) : `-${decimal}`;
}

export function sameValue(a: string, b: string): boolean {
  if (a === b) return true;
  return isDecimal(a) && isDecimal(b) ? plainDecimal(a) === plainDecimal(b) : folded(a) === folded(b);
}
