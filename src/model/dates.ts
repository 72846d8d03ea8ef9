import { remembering } from './collections.js';

/** A calendar date, `YYYY-MM-DD`: the same in every time zone, and ordered as a string. */
export type IsoDate = string;

const DAY_MS = 86_400_000;

/** Matching compares the same few days millions of times, and parsing is nearly all that it costs. */
const timeOf = remembering(Date.parse);

const DAYS_OF_MONTH = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
const twoDigits = (value: number): string => String(value).padStart(2, '0');

/** Gives nothing for a day that the calendar does not have. */
export function isoDate(year: number, month: number, day: number): IsoDate | undefined {
  if (year < 1000 || year > 9999) return undefined;
  const isLeap = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  const days = month === 2 && isLeap ? 29 : (DAYS_OF_MONTH[month - 1] ?? 0);
  const exists = Number.isInteger(year) && Number.isInteger(day) && day >= 1 && day <= days;
  return exists ? `${year}-${twoDigits(month)}-${twoDigits(day)}` : undefined;
}

export function isIsoDate(text: string): boolean {
  const match = /^(\d{4})-(\d{2})-(\d{2})$/.exec(text);
  return match !== null && isoDate(Number(match[1]), Number(match[2]), Number(match[3])) === text;
}

export function addDays(date: IsoDate, days: number): IsoDate {
  return new Date(timeOf(date) + days * DAY_MS).toISOString().slice(0, 10);
}

/** Negative when `to` is earlier. */
export function daysBetween(from: IsoDate, to: IsoDate): number {
  return Math.round((timeOf(to) - timeOf(from)) / DAY_MS);
}

export function earliest(dates: Iterable<IsoDate | undefined>): IsoDate | undefined {
  let found: IsoDate | undefined;
  for (const date of dates) if (date && (!found || date < found)) found = date;
  return found;
}

export function latest(dates: Iterable<IsoDate | undefined>): IsoDate | undefined {
  let found: IsoDate | undefined;
  for (const date of dates) if (date && (!found || date > found)) found = date;
  return found;
}

export function monthEnd(date: IsoDate): IsoDate {
  return new Date(Date.UTC(Number(date.slice(0, 4)), Number(date.slice(5, 7)), 0)).toISOString().slice(0, 10);
}

/** The same day of a later month, or that month's last if it is shorter. */
export function addMonths(date: IsoDate, months: number): IsoDate {
  const first = Date.UTC(Number(date.slice(0, 4)), Number(date.slice(5, 7)) - 1 + months);
  const moved = new Date(first).toISOString().slice(0, 8) + date.slice(8);
  return isIsoDate(moved) ? moved : monthEnd(moved);
}
