import { groupBy } from '../../../../../model/collections.js';
import { daysBetween, type IsoDate, isoDate } from '../../../../../model/dates.js';
import {
  type DateOrder,
  findDates,
  readDate,
  settleDateOrder,
  type WrittenDate,
} from '../../../../../text/dates.js';
import { monthNumber } from '../../../../../text/months.js';

/** Without a period, the lines may end this long after the date that the statement prints most. */
const DAYS_AFTER = 65;
const DAYS_AFTER_PERIOD = 10;

export interface Calendar {
  /** The statement's own date, or its period's last day. */
  anchor?: IsoDate;
  daysAfter: number;
  /** Every full date in the text. */
  dates: WrittenDate[];
}

export function readCalendar(text: string): Calendar {
  const dates = findDates(text);
  const order = settleDateOrder(dates);
  const periodEnd = dates.find((date, at) => {
    const before = dates[at - 1];
    return (
      before &&
      date.start - before.end < 12 &&
      /^ +(?:-|–|to|through|thru|until|au|bis) +$/i.test(text.slice(before.end, date.start))
    );
  });
  const days = [...groupBy(dates, (date) => readDate(date, order))].sort(
    ([, a], [, b]) => b.length - a.length,
  );
  const end = periodEnd && readDate(periodEnd, order);
  return { anchor: end ?? days[0]?.[0], daysAfter: end ? DAYS_AFTER_PERIOD : DAYS_AFTER, dates };
}

function inYear(
  { anchor, daysAfter }: Calendar,
  month: number | undefined,
  day: number,
): IsoDate | undefined {
  if (!anchor || !month) return undefined;
  const year = Number(anchor.slice(0, 4));
  return [year + 1, year, year - 1]
    .map((one) => isoDate(one, month, day))
    .find((date) => date && daysBetween(anchor, date) <= daysAfter);
}

/** The one order that puts every line within two months of the statement's date. */
export function orderNearAnchor({ anchor }: Calendar, dates: WrittenDate[]): DateOrder | undefined {
  const [near, rival] = (['dmy', 'mdy'] as const).filter((order) =>
    dates.every(({ readings }) => {
      const day = readings[order];
      return anchor && day && daysBetween(day, anchor) >= 0 && daysBetween(day, anchor) <= 62;
    }),
  );
  return rival ? undefined : near;
}

/** The date that a text starts with. Statements leave out the year: `7/14`, `14.07.`, `14 Jul`, `Jul 14`. */
export function leadingDate(text: string, calendar: Calendar): WrittenDate | undefined {
  const [full] = findDates(text.slice(0, 24));
  // In "3 Feb 24 HOUR FITNESS" and "3 Feb 10 High Street" the number is no year.
  const year = Number((full?.readings.dmy ?? full?.readings.mdy)?.slice(0, 4));
  const plausible =
    !calendar.anchor ||
    Math.abs(year - Number(calendar.anchor.slice(0, 4))) <= 1 ||
    !/\p{L}.* \d\d$/u.test(text.slice(0, full?.end));
  if (full?.start === 0 && plausible) return full;
  const numeric = /^(\d\d?)([./-])(\d\d?)\.?(?= |$)/.exec(text);
  if (numeric) {
    const [a, b] = [Number(numeric[1]), Number(numeric[3])];
    const readings = {
      dmy: inYear(calendar, b, a),
      mdy: numeric[2] === '.' ? undefined : inYear(calendar, a, b),
    };
    return readings.dmy || readings.mdy ? { start: 0, end: numeric[0].length, readings } : undefined;
  }
  const named =
    /^(?<day>\d\d?)(?:st|nd|rd|th)?[ .-]{0,2}(?<month>\p{L}{3,9})\.?(?= |$)/u.exec(text) ??
    /^(?<month>\p{L}{3,9})\.? ?(?<day>\d\d?)(?= |$)/u.exec(text);
  const date = named && inYear(calendar, monthNumber(named.groups?.month ?? ''), Number(named.groups?.day));
  return date ? { start: 0, end: named[0].length, readings: { dmy: date, mdy: date } } : undefined;
}
