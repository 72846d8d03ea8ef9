import { earliest, type IsoDate, isoDate, latest } from '../../../../model/dates.js';
import { findDates, parseDate, type WrittenDate } from '../../../../text/dates.js';

/** The days that a file's or a folder's name gives, or the month or year that it narrows them to. */
export interface NamedPeriod {
  from: IsoDate;
  to: IsoDate;
  /** Under every order that fits. Empty for a month or a year. */
  days: IsoDate[];
}

const YEAR_AND_MONTH = /(?<!\d)((?:19|20)\d\d)(?:-(0[1-9]|1[0-2]))?(?!\d)/g;

/** Names part their words with marks that text does not. */
const spaced = (name: string): string => name.replace(/\.\p{L}[\p{L}\d]{1,4}$/u, '').replaceAll('_', '-');

function datesIn(name: string): WrittenDate[] {
  const compact = [...name.matchAll(/(?<!\d)\d{8}(?!\d)/g)].flatMap(({ 0: digits, index }) => {
    const date = parseDate(digits);
    return date ? { ...date, start: index, end: index + digits.length } : [];
  });
  return [...findDates(name), ...compact];
}

export const daysOf = ({ readings, since }: WrittenDate): IsoDate[] =>
  [...Object.values(readings), since].filter((day) => day !== undefined);

function periodIn(name: string): NamedPeriod | undefined {
  const days = datesIn(name).flatMap(daysOf);
  const bounds =
    days.length > 0
      ? days
      : [...name.matchAll(YEAR_AND_MONTH)].flatMap(([, year, month]) => [
          isoDate(Number(year), Number(month ?? 1), 1),
          isoDate(Number(year), Number(month ?? 12), 28),
        ]);
  const [from, to] = [earliest(bounds), latest(bounds)];
  return from && to ? { from, to, days } : undefined;
}

/** What the nearest name that speaks of time says. Folders such as `2024/03/14` count as one name. */
export function namedPeriod(path: string): NamedPeriod | undefined {
  const names = path.replace(/(?<=(?:^|\/)(?:19|20)\d\d(?:\/\d\d)?)\/(?=\d\d\/)/g, '-').split('/');
  for (const name of names.toReversed()) {
    const period = periodIn(spaced(name));
    if (period) return period;
  }
  return undefined;
}

/** A file's own name without its dates, whose digits could pass for a number. */
export function undatedName(path: string): string {
  const name = spaced(path.slice(path.lastIndexOf('/') + 1));
  return findDates(name).reduceRight(
    (rest, { start, end }) => `${rest.slice(0, start)} ${rest.slice(end)}`,
    name,
  );
}
