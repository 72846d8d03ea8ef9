import { addMonths, daysBetween, earliest, type IsoDate, isoDate, latest, monthEnd } from '../model/dates.js';
import { findDates, readDate, settleDateOrder } from './dates.js';
import { monthNumber } from './months.js';

/** The first and the last day that a title speaks of. */
export interface Period {
  from: IsoDate;
  to: IsoDate;
}

const YEAR = '((?:19|20)\\d\\d)';
const NAMED_MONTH = new RegExp(`(\\p{L}{3,10})\\.?[\\s,_/-]{0,3}(?:del? )?${YEAR}(?!\\d)`, 'gu');
const YEAR_THEN_NAME = new RegExp(`(?<!\\d)${YEAR}[\\s_/-]{0,3}(\\p{L}{3,10})`, 'gu');
const YEAR_THEN_MONTH = new RegExp(`(?<!\\d)${YEAR}[-_/.年 ]?(0[1-9]|1[0-2])(?!\\d)`, 'gu');
const MONTH_THEN_YEAR = new RegExp(`(?<![\\d\\p{L}])(0?[1-9]|1[0-2])[-_/.]${YEAR}(?!\\d)`, 'gu');
const TWO_YEARS = new RegExp(`(?<!\\d)${YEAR}\\s?[-–/_]\\s?(?:19|20)?(\\d\\d)(?!\\d)`, 'u');
const ONE_YEAR = new RegExp(`(?<![\\d.,£$€])${YEAR}(?![.,]?\\d)`, 'gu');

export function monthPeriod(year: number, month: number): Period | undefined {
  const from = isoDate(year, month, 1);
  const to = [31, 30, 29, 28].map((day) => isoDate(year, month, day)).find(Boolean);
  return from && to ? { from, to } : undefined;
}

export const isOneMonth = ({ from, to }: Period): boolean => from < to && from.slice(0, 7) === to.slice(0, 7);

function spanning(periods: (Period | undefined)[]): Period | undefined {
  const [from, to] = [
    earliest(periods.map((period) => period?.from)),
    latest(periods.map((period) => period?.to)),
  ];
  return from && to ? { from, to } : undefined;
}

const yearPeriod = (year: number): Period => ({ from: `${year}-01-01`, to: `${year}-12-31` });

/** The months that a text names, with or without a year. */
export function monthsNamedIn(text: string): number[] {
  return (text.match(/\p{L}{3,10}/gu) ?? []).flatMap(
    // "Out" and "des" are short for months in Portuguese and Norwegian, but far more often words.
    (word) => (!/^(?:out|set|des|ago|gen|mag)$/i.test(word) && monthNumber(word)) || [],
  );
}

function daysIn(text: string): Period | undefined {
  const dates = findDates(text);
  const order = settleDateOrder(dates);
  const period = spanning(
    dates.map((date) => readDate(date, order)).map((day) => (day ? { from: day, to: day } : undefined)),
  );
  if (!period || period.from < period.to) return period;
  const [year, month] = [Number(period.to.slice(0, 4)), Number(period.to.slice(5, 7))];
  if (/\bmonth end/i.test(text)) return monthPeriod(year, month);
  if (!/\byear (?:end|to)/i.test(text)) return period;
  return spanning([month === 12 ? yearPeriod(year) : monthPeriod(year - 1, month + 1), period]);
}

function monthsIn(text: string): Period | undefined {
  const found = (pattern: RegExp, year: number, month: number): (Period | undefined)[] =>
    [...text.matchAll(pattern)].map((match) => {
      const written = match[month] ?? '';
      return monthPeriod(Number(match[year]), Number(written) || (monthsNamedIn(written)[0] ?? 0));
    });
  const period =
    spanning(found(NAMED_MONTH, 2, 1)) ??
    spanning(found(YEAR_THEN_NAME, 1, 2)) ??
    spanning([...found(YEAR_THEN_MONTH, 1, 2), ...found(MONTH_THEN_YEAR, 2, 1)]);
  const [first, second] = monthsNamedIn(text);
  if (!period || !first || !second || !isOneMonth(period)) return period;
  // In "November to February 2024" the year belongs to the second month.
  return spanning([period, monthPeriod(Number(period.to.slice(0, 4)) - Number(first > second), first)]);
}

/** The period that a title or a file's name gives: days, months, a year or a financial year. */
export function periodIn(title: string): Period | undefined {
  const text = title.slice(0, 300);
  const [, first = '', second = ''] = TWO_YEARS.exec(text) ?? [];
  const twoYears = first && (Number(first) + 1) % 100 === Number(second);
  return (
    daysIn(text) ??
    monthsIn(text) ??
    spanning(
      twoYears
        ? [yearPeriod(Number(first)), yearPeriod(Number(first) + 1)]
        : [...text.matchAll(ONE_YEAR)].map(([year]) => yearPeriod(Number(year))),
    )
  );
}

/** From titles that are listed nearest first. One may give the month, and one further out its year. */
export function periodOf(titles: string[]): Period | undefined {
  let month: number | undefined;
  let widest: Period | undefined;
  for (const title of titles) {
    const period = periodIn(title);
    const named = monthsNamedIn(title);
    if (!period && named.length === 1 && title.split(/\s+/).length <= 4) month ??= named[0];
    if (
      period &&
      isOneMonth(period) &&
      !widest &&
      (month ?? Number(period.from.slice(5, 7))) === Number(period.from.slice(5, 7))
    )
      return period;
    widest ??= period;
  }
  if (!widest || !month) return widest;
  const { from, to } = widest;
  const years = [...new Set([from, to].map((day) => Number(day.slice(0, 4))))];
  const [fitting, rival] = years
    .flatMap((year) => monthPeriod(year, month) ?? [])
    .filter((one) => one.to >= from && one.from <= to);
  return fitting && !rival ? fitting : widest;
}

export const lengthInMonths = ({ from, to }: Period): number => Math.round(daysBetween(from, to) / 30.4);

/** The period that a file's name, a title or a line's label gives. It may also be a quarter, such as `2024-Q3`. */
export function periodNamed(name: string): Period | undefined {
  const period = periodIn(name);
  const quarter = /(?<![a-z])q([1-4])(?!\d)/i.exec(name)?.[1];
  if (!period || !quarter || lengthInMonths(period) !== 12) return period;
  const from = addMonths(period.from, 3 * (Number(quarter) - 1));
  return { from, to: monthEnd(addMonths(from, 2)) };
}

/** A folder may give a file its month or year. A day in a folder's name only tells when the file came. */
export function periodOfFile(path: string): Period | undefined {
  const byFolder = periodNamed(path);
  return (
    periodNamed(path.slice(path.lastIndexOf('/') + 1)) ??
    (byFolder?.from === byFolder?.to ? undefined : byFolder)
  );
}
