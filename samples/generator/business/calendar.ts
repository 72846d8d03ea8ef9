import { compareText } from '../../../src/model/collections.js';
import { addDays, type IsoDate } from '../../../src/model/dates.js';

export const YEAR = 2025;
export const FIRST_DAY = `${YEAR}-01-01`;
export const LAST_DAY = `${YEAR}-12-31`;
export const MONTHS = Array.from({ length: 12 }, (_, index) => index + 1);

export function pad(number: number, width = 2): string {
  return String(number).padStart(width, '0');
}

export function dayOf(month: number, day: number): IsoDate {
  return `${YEAR}-${pad(month)}-${pad(day)}`;
}

export function monthOf(date: IsoDate): number {
  return Number(date.slice(5, 7));
}

export function quarterOf(date: IsoDate): number {
  return Math.ceil(monthOf(date) / 3);
}

/** The first working day at least `days` after the date. */
export function workday(date: IsoDate, days = 0): IsoDate {
  const day = addDays(date, days);
  const closed = new Date(day).getUTCDay() % 6 === 0 || /-(01-01|12-25|12-26)$/.test(day);
  return closed ? workday(day, 1) : day;
}

export function byDate(a: { date: IsoDate }, b: { date: IsoDate }): number {
  return compareText(a.date, b.date);
}
