import { overlaps, type TextRange } from '../model/content.js';
import { addDays, daysBetween, type IsoDate, isoDate } from '../model/dates.js';
import { findDates } from './dates.js';
import { MONTH_PATTERN, monthNumber } from './months.js';

/** A day or a time of day, as a message gives it. */
export interface When extends TextRange {
  kind: 'date' | 'time';
  /** YYYY-MM-DD, or HH:MM on the 24-hour clock. */
  value: string;
  /** It names a day only from the day of writing, as "tomorrow" does. */
  relative?: true;
  /** It is one end of a run of days, or could be read in another way. */
  unsure?: true;
}

const WEEKDAYS = ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat'];
const WEEKDAY = '(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?';
const WEEKDAY_BEFORE = new RegExp(`\\b(${WEEKDAY})\\.?,?\\s{1,3}(?:the )?$`, 'i');
const DAY = '(\\d{1,2})(?:st|nd|rd|th)?';
const UNTIL = '\\s?(?:[-–&]|to|and|through|thru)\\s?';
const NO_MORE = '(?![\\p{L}\\d%]|[:.,/]\\d)';
const MONTH_FIRST = new RegExp(
  `\\b(${MONTH_PATTERN})\\.?\\s{1,2}${DAY}(?:${UNTIL}${DAY}(?! ?[ap]\\.?m\\b))?${NO_MORE}`,
  'giu',
);
const DAY_FIRST = new RegExp(
  `(?<![\\p{L}\\d:.#/-])(?:${DAY}${UNTIL})?${DAY} (?:of )?(${MONTH_PATTERN})\\b`,
  'giu',
);
const IN_DIGITS = /(?<![\p{L}\d/.$-])(\d{1,2})\/(\d{1,2})(?![\p{L}\d/%]|[.,]\d)/gu;
const RELATIVE =
  /\b(?:(today|tonight)|(tomorrow)|(yesterday)|(?:(last|next) )?(mon|tues|wednes|thurs|fri|satur|sun)day)\b/gi;
const HALF = '\\s?([ap])\\.?m\\b';
const CLOCK = new RegExp(
  `(?<![\\p{L}\\d:.$/+]|(?:GMT|UTC) ?-)(\\d{1,2})(?:(?::([0-5]\\d))?${HALF}|:([0-5]\\d)(?!\\d|:\\d))`,
  'giu',
);
const RANGE_END = new RegExp(`^${UNTIL}(\\d{1,2})(?::\\d\\d)?${HALF}`, 'i');

/** Digits that could be read either way mean the reading within so many days of the message, if only one is. */
const NEAR_DAYS = 45;
/** A date without a year that lies further off than this could as well mean another year. */
const SURE_DAYS = 120;

const weekdayOf = (day: IsoDate): number => new Date(day).getUTCDay();
const weekdayNamed = (name: string): number => WEEKDAYS.indexOf(name.slice(0, 3).toLowerCase());
const rangeOf = ({ index, 0: text }: RegExpExecArray): TextRange => ({
  start: index,
  end: index + text.length,
});

/** Every day and time in a message that was written on a given day, in order. A date includes its weekday. */
export function findWhen(text: string, written: IsoDate): When[] {
  const found: When[] = [];
  const away = (day: IsoDate): number => Math.abs(daysBetween(written, day));
  const nearest = (month = 0, day = 0): IsoDate | undefined =>
    [-1, 0, 1]
      .flatMap((years) => isoDate(Number(written.slice(0, 4)) + years, month, day) ?? [])
      .sort((a, b) => away(a) - away(b))[0];
  const isFree = (range: TextRange): boolean => !found.some((other) => overlaps(other, range));
  const addDate = (range: TextRange, readings: (IsoDate | undefined)[], isSure: boolean): void => {
    if (!isFree(range)) return;
    const [before = '', weekday] =
      WEEKDAY_BEFORE.exec(text.slice(Math.max(0, range.start - 20), range.start)) ?? [];
    const days = [...new Set(readings)].filter((day) => day !== undefined);
    for (const value of days) {
      const isSole = isSure && days.length === 1 && (!weekday || weekdayNamed(weekday) === weekdayOf(value));
      const start = range.start - before.length;
      found.push({ kind: 'date', start, end: range.end, value, ...(!isSole && { unsure: true }) });
    }
  };
  const either = (...readings: (IsoDate | undefined)[]): (IsoDate | undefined)[] => {
    const near = readings.filter((day) => day && away(day) <= NEAR_DAYS);
    return near.length > 0 ? near : readings;
  };
  const addYearless = (match: RegExpExecArray, month = '', ...days: (string | undefined)[]): void => {
    // In lower case, "may" and "march" are more often verbs.
    if (/^(may|march|mar)$/.test(month)) return;
    const readings = days.flatMap((day) => (day && nearest(monthNumber(month), Number(day))) || []);
    addDate(
      rangeOf(match),
      readings,
      readings.every((day) => away(day) <= SURE_DAYS),
    );
  };

  for (const { readings, since, dotted, start, end } of findDates(text)) {
    const days = dotted ? [readings.dmy] : either(readings.dmy, readings.mdy);
    addDate({ start, end }, [since, ...days], true);
  }
  for (const match of text.matchAll(MONTH_FIRST)) addYearless(match, match[1], match[2], match[3]);
  for (const match of text.matchAll(DAY_FIRST)) addYearless(match, match[3], match[1], match[2]);
  for (const match of text.matchAll(IN_DIGITS)) {
    const [a, b] = [Number(match[1]), Number(match[2])];
    // Far from the day of writing, and as small as 1/2 or 3/4, it is more likely a fraction or a score.
    const near = [nearest(a, b), nearest(b, a)].filter((day) => day && away(day) <= NEAR_DAYS);
    addDate(rangeOf(match), near, Math.max(a, b) > 4);
  }
  for (const match of text.matchAll(RELATIVE)) {
    const [, today, tomorrow, yesterday, which = '', weekday = ''] = match;
    const ahead = (weekdayNamed(weekday) - weekdayOf(written) + 7) % 7;
    const days = today ? 0 : tomorrow ? 1 : yesterday ? -1 : /last/i.test(which) ? ahead - 7 : ahead;
    // A weekday alone may lie behind or ahead, and people differ on which Friday is "next Friday".
    const doubt = weekday ? ({ unsure: true } as const) : {};
    if (isFree(rangeOf(match)))
      found.push({
        kind: 'date',
        ...rangeOf(match),
        value: addDays(written, days),
        relative: true,
        ...doubt,
      });
  }
  for (const match of text.matchAll(CLOCK)) {
    const time = timeOf(match);
    if (time && isFree(time)) found.push(time);
  }
  return found.sort((a, b) => a.start - b.start);
}

function timeOf(match: RegExpExecArray): When | undefined {
  const [, digits = '', marked, half, plain] = match;
  const range = rangeOf(match);
  const hour = Number(digits);
  if (hour > (half ? 12 : 23)) return undefined;
  const isShort = !half && hour < 12 && !digits.startsWith('0');
  // Nobody meets at 3:30 in the night, and "8:00-9:00 pm" names its half of the day only once.
  const [, until = '', closing] = RANGE_END.exec(match.input.slice(range.end, range.end + 20)) ?? [];
  const isEvening = closing?.toLowerCase() === 'p' && hour <= Number(until) % 12;
  const isAfternoon = half ? half.toLowerCase() === 'p' : isShort && (hour < 7 || isEvening);
  const hours = half || isShort ? (hour % 12) + (isAfternoon ? 12 : 0) : hour;
  const value = `${String(hours).padStart(2, '0')}:${marked ?? plain ?? '00'}`;
  return {
    kind: 'time',
    ...range,
    value,
    ...(isShort && (hour === 7 || hour === 8 || isEvening) && { unsure: true }),
  };
}
