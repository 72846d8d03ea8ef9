/** An exact amount. `minor` is a safe integer: cents, pence, or whole yen. */
export interface Money {
  minor: number;
  /** ISO 4217, or `NO_CURRENCY` where the source names none. */
  currency: string;
}

/** ISO 4217's code for "no currency". It has two decimals and is comparable with any currency. */
export const NO_CURRENCY = 'XXX';

const NO_DECIMALS = new Set('BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX VND VUV XAF XOF XPF'.split(' '));
const THREE_DECIMALS = new Set('BHD IQD JOD KWD LYD OMR TND'.split(' '));

export function decimalsOf(currency: string): number {
  if (NO_DECIMALS.has(currency)) return 0;
  return THREE_DECIMALS.has(currency) ? 3 : 2;
}

/** Reads a plain decimal such as `-1234.5`. Gives nothing for any other form, or if it would have to round. */
export function moneyFromDecimal(decimal: string, currency: string): Money | undefined {
  const match = /^([+-]?)(\d+)(?:\.(\d+))?$/.exec(decimal);
  if (!match) return undefined;
  const decimals = decimalsOf(currency);
  const fraction = (match[3] ?? '').replace(/0+$/, '');
  if (fraction.length > decimals) return undefined;
  const size = Number(`${match[2]}${fraction.padEnd(decimals, '0')}`);
  if (!Number.isSafeInteger(size)) return undefined;
  return { minor: match[1] === '-' && size !== 0 ? -size : size, currency };
}

/** A plain decimal rounded to so many places, halves away from nought, as a spreadsheet shows it. */
export function roundDecimal(decimal: string, places: number): string {
  const options = { maximumFractionDigits: places, useGrouping: false, signDisplay: 'negative' } as const;
  return Number(decimal).toLocaleString('en-US', options);
}

/** The plain decimal, with all of the currency's places: `-1234.50`. */
export function formatMoney({ minor, currency }: Money): string {
  const decimals = decimalsOf(currency);
  const digits = String(Math.abs(minor)).padStart(decimals + 1, '0');
  const point = digits.length - decimals;
  return `${minor < 0 ? '-' : ''}${digits.slice(0, point)}${decimals ? '.' : ''}${digits.slice(point)}`;
}

export function comparableCurrencies(a: string, b: string): boolean {
  return a === b || a === NO_CURRENCY || b === NO_CURRENCY;
}

/** Changes a plain decimal by its minor units, keeping its number of places. */
export function mapMinor(decimal: string, change: (minor: bigint) => bigint): string {
  const places = decimal.split('.')[1]?.length ?? 0;
  const minor = change(BigInt(decimal.replace('.', '')));
  const digits = (minor < 0n ? -minor : minor).toString().padStart(places + 1, '0');
  const point = digits.length - places;
  return `${minor < 0n ? '-' : ''}${digits.slice(0, point)}${places ? '.' : ''}${digits.slice(point)}`;
}
