import type { Cell } from '../model/content.js';
import { addDays } from '../model/dates.js';

export interface CellValue extends Pick<Cell, 'type'> {
  text: string;
  /** A date's time of day. */
  suffix?: string;
}

const DAY_SECONDS = 86_400;
const LAST_SERIAL = 2_957_003;

/** A plain decimal with a spreadsheet's 15 digits, less the residue that binary subtraction leaves. */
export function plainDecimal(value: number, computed = false): string {
  const shortest = String(value);
  if (Number.isSafeInteger(value) || /^-?\d{1,9}\.\d{1,6}$/.test(shortest)) return shortest;
  const rounded = Number(value.toFixed(6));
  const isResidue = Math.abs(value - rounded) < 1e-9 && (rounded !== 0 || computed);
  const [digits = '', exponent] = String(Number((isResidue ? rounded : value).toPrecision(15))).split('e');
  if (exponent === undefined) return digits;
  const sign = digits.startsWith('-') ? '-' : '';
  const figures = digits.replace(/\D/g, '');
  const power = Number(exponent);
  return sign + (power < 0 ? `0.${'0'.repeat(-power - 1)}${figures}` : figures.padEnd(power + 1, '0'));
}

/** A day count as a date or a time, by arithmetic alone so that no time zone comes into it. */
export function serialValue(serial: number, numberFormat: string, is1904: boolean): CellValue | undefined {
  if (serial < 0 || serial > LAST_SERIAL) return undefined;
  const codes = numberFormat.replace(/"[^"]*"|\\.|\[(?![hms]+\])[^\]]*\]|AM\/PM/gi, '');
  const showsTime = /[hs]/i.test(codes);
  const seconds = Math.round(serial * DAY_SECONDS);
  if (showsTime && !/[dy]/i.test(codes))
    return { text: clock(codes.includes('[') ? seconds : seconds % DAY_SECONDS) };

  const days = Math.floor(seconds / DAY_SECONDS);
  if (days === 0 && !is1904) return undefined;
  // The 1900 system counts a 29 February 1900 that never was.
  const epoch = is1904 ? '1904-01-01' : days < 61 ? '1899-12-31' : '1899-12-30';
  const time = seconds % DAY_SECONDS;
  return {
    text: addDays(epoch, days),
    type: 'date',
    ...(showsTime && time > 0 && { suffix: ` ${clock(time)}` }),
  };
}

function clock(seconds: number): string {
  const parts = [
    Math.floor(seconds / 3600),
    Math.floor(seconds / 60) % 60,
    ...(seconds % 60 ? [seconds % 60] : []),
  ];
  return parts.map((part) => String(part).padStart(2, '0')).join(':');
}
