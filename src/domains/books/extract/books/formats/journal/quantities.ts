import { decimalsOf, type Money, NO_CURRENCY } from '../../../../../../model/money.js';
import { type DecimalMark, parseAmount, type WrittenAmount } from '../../../../../../text/amounts.js';
import { findCurrencies, readCurrency } from '../../../../../../text/currencies.js';

/** An exact amount of any commodity: money, shares or hours. */
export interface Quantity {
  /** In parts of `ONE`. */
  units: bigint;
  /** The ISO 4217 code for money, and otherwise as written. Empty for a bare number. */
  commodity: string;
  /** It comes from arithmetic, so it may be rounded to its currency. */
  computed?: boolean;
}

const PLACES = 18;
export const ONE = 10n ** BigInt(PLACES);
export const sizeOf = (units: bigint): bigint => (units < 0n ? -units : units);
export const totalOf = (all: Quantity[]): bigint => all.reduce((total, { units }) => total + units, 0n);

const ISO_CODES = new Set(Intl.supportedValuesOf('currency'));
const NUMBER = /(?:\d+(?:[.,'’]\d+|[ \u00a0\u202f]\d{3}(?!\d))*[.,]?|[.,]\d+)(?:[eE][-+]?\d\d?(?!\d))?/g;
const COMMODITY = /"[^"]*"|(?<=[\d)]\s+)[A-Z][A-Z\d._'-]*$|(?![eE][-+]?\d)[\p{L}\p{Sc}]+(?:\.(?!\d))?/gu;
const TOKEN = new RegExp(`${NUMBER.source}|\\S`, 'g');

export function commodityOf(written: string): string {
  const name = COMMODITY[Symbol.match](written)?.[0].replaceAll('"', '') ?? '';
  return readCurrency(name) ?? name;
}

/** Nothing for what is not money. A sign that several currencies share, such as `kr`, names none. */
export function currencyOf(commodity: string): string | undefined {
  if (ISO_CODES.has(commodity)) return commodity;
  const isSign = /^\p{Sc}?$/u.test(commodity) || findCurrencies(commodity)[0]?.written === commodity;
  return isSign ? NO_CURRENCY : undefined;
}

export function numbersIn(written: string): WrittenAmount[] {
  return (written.match(NUMBER) ?? []).flatMap((digits) => parseAmount(digits) ?? []);
}

function readNumber(token: string, mark: DecimalMark | undefined): bigint | undefined {
  const [digits = '', exponent = '0'] = token.split(/e/i);
  const { '.': point, ',': comma } = parseAmount(digits)?.readings ?? {};
  // With nothing else to go by, all three programs take a lone point as the decimal mark. They differ on a comma.
  const settled = mark ?? (digits.includes('.') ? '.' : undefined);
  const decimal =
    point && comma && point !== comma ? settled && (settled === '.' ? point : comma) : (point ?? comma);
  if (!decimal) return undefined;
  const [whole, fraction = ''] = decimal.split('.');
  const shift = PLACES + Number(exponent) - fraction.length;
  return shift < 0 ? undefined : BigInt(`${whole}${fraction}`) * 10n ** BigInt(shift);
}

/** Sums, products and brackets. It takes the tokens that it reads off the list. */
function evaluate(tokens: string[], mark: DecimalMark | undefined): bigint | undefined {
  const factor = (): bigint | undefined => {
    const token = tokens.shift() ?? '';
    if (token === '(') {
      const inner = evaluate(tokens, mark);
      return tokens.shift() === ')' ? inner : undefined;
    }
    if (!/^[-−–+]$/.test(token)) return readNumber(token, mark);
    const signed = factor();
    return signed && token !== '+' ? -signed : signed;
  };
  const product = (): bigint | undefined => {
    let value = factor();
    while (value !== undefined && (tokens[0] === '*' || tokens[0] === '/')) {
      const [divides, by] = [tokens.shift() === '/', factor()];
      if (by === undefined || (divides && by === 0n)) return undefined;
      value = divides ? (value * ONE) / by : (value * by) / ONE;
    }
    return value;
  };
  let value = product();
  while (value !== undefined && (tokens[0] === '+' || tokens[0] === '-')) {
    const [sign, next] = [tokens.shift() === '-' ? -1n : 1n, product()];
    value = next === undefined ? undefined : value + sign * next;
  }
  return value;
}

/** Reads `-$1`, `$-1`, `1.200,50 EUR`, `3 "green apples"` or `(30.00 / 3) EUR`. */
export function readQuantity(
  written: string,
  markOf: (commodity: string) => DecimalMark | undefined,
): Quantity | undefined {
  const text = written.trim();
  if (text.length > 200 || new Set(text.match(COMMODITY)).size > 1) return undefined;
  const commodity = commodityOf(text);
  const tokens = [...(text.replace(COMMODITY, '\t').match(TOKEN) ?? [])];
  const units = evaluate(tokens, markOf(commodity));
  if (units === undefined || tokens.length > 0) return undefined;
  return { units, commodity, computed: /[*/]/.test(text) };
}

/** Nothing for what is not money, or is written finer than its currency. */
export function moneyOf({ units, commodity, computed }: Quantity): Money | undefined {
  const currency = currencyOf(commodity);
  if (!currency) return undefined;
  const step = ONE / 10n ** BigInt(decimalsOf(currency));
  if (!computed && units % step !== 0n) return undefined;
  const size = (sizeOf(units) + step / 2n) / step;
  const minor = Number(units < 0n ? -size : size);
  return Number.isSafeInteger(minor) ? { minor, currency } : undefined;
}
