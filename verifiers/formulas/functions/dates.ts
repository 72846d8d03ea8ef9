import type { SheetFunction } from '../values.js';
import { ofNumbers } from './maths.js';

const DAY = 86_400_000;
const EPOCH = Date.UTC(1899, 11, 30);

const dateOf = (serial: number): Date => new Date(EPOCH + Math.floor(serial) * DAY);
const serialOf = (year: number, month: number, day: number): number =>
  (Date.UTC(year, month, day) - EPOCH) / DAY;

export function endOfMonth(serial: number, months: number): number {
  const date = dateOf(serial);
  return serialOf(date.getUTCFullYear(), date.getUTCMonth() + Math.trunc(months) + 1, 0);
}

export const DATES: Record<string, SheetFunction> = {
  DATE: ofNumbers((year, month, day) => serialOf(year, month - 1, day)),
  YEAR: ofNumbers((serial) => dateOf(serial).getUTCFullYear()),
  MONTH: ofNumbers((serial) => dateOf(serial).getUTCMonth() + 1),
  DAY: ofNumbers((serial) => dateOf(serial).getUTCDate()),
  EOMONTH: ofNumbers(endOfMonth),
  EDATE: ofNumbers((serial, months) =>
    Math.min(endOfMonth(serial, months), endOfMonth(serial, months - 1) + dateOf(serial).getUTCDate()),
  ),
};
