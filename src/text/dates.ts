import type { TextRange } from '../model/content.js';
import { daysBetween, earliest, type IsoDate, isoDate, latest } from '../model/dates.js';
import { mayOpenDate, monthNumber } from './months.js';
import { suitedTo } from './patterns.js';

export type DateOrder = 'dmy' | 'mdy' | 'ymd';

export interface WrittenDate extends TextRange {
  /** The day under each order that fits. A date that spells out its order has the same day under all three. */
  readings: Partial<Record<DateOrder, IsoDate>>;
  /** Written with points, as in `03.04.2024`, which no country writes month first. */
  dotted?: true;
  /** The first day, where several are given, as in `26-27 May 2016`. The readings are then the last. */
  since?: IsoDate;
}

type Readings = WrittenDate['readings'];

/** Two-digit years run from 1970 to 2069. */
export function fullYear(digits: string): number {
  const year = Number(digits);
  return digits.length > 2 ? year : year + (year < 70 ? 2000 : 1900);
}

function day(year = '', month: string | number = '', dayOfMonth = ''): IsoDate | undefined {
  const full = fullYear(year);
  return full >= 1900 && full < 2100 ? isoDate(full, Number(month), Number(dayOfMonth)) : undefined;
}

const certain = (date: IsoDate | undefined): Readings => ({ dmy: date, mdy: date, ymd: date });

function numeric(a = '', b = '', c = ''): Readings {
  const yearFirst = a.length === 2 && c.length === 2 ? day(a, b, c) : undefined;
  return { dmy: day(c, b, a), mdy: day(c, a, b), ymd: yearFirst };
}

function named(year = '', month = '', dayOfMonth = ''): Readings {
  const number = monthNumber(month);
  return number ? certain(day(year, number, dayOfMonth)) : {};
}

const NAME = '(\\p{L}[\\p{L}\\p{M}]{2,11})\\.?';
const ENDING = '(?:st|nd|rd|th|ST|ND|RD|TH|er|º|°|af|AF|il|IL|ydd|YDD|f?ed|F?ED|eg|EG|ain|AIN)';
/** A PDF puts a space before a raised ending. */
const ORDINAL = `(?:${ENDING}| ${ENDING}(?=[ ,]))?`;
const S = '[ \\u00a0]';
/** Two digits that go on as an amount, a time or a day are no year. */
const YEAR = "['’]?(\\d{4}|\\d{2}(?![.,:h]\\d| ?(?:%|[ap]\\.?m\\b|[AP]\\.?M\\b|Uhr\\b)|(?:st|nd|rd|th)\\b))";
const UNTIL = `(?:${S}?[-–—]${S}?|${S}(?:to|through|thru|till|until|bis|au|al|tot)${S})`;
const AND = `(?:${S}?[,&+/]${S}?|,?${S}(?:and|und|et|y|en)${S})`;
const DAY = `\\d{1,2}${ORDINAL}`;
const DAYS = `(${DAY}(?:\\.?(?:${UNTIL}|${AND})${DAY}){1,6})`;
/** Digits that end a code or follow a number sign are no day. */
const NO_CODE = '(?<![\\p{L}\\d][-/]?|[#°] ?|\\b(?:[Nn][or]|NO|[Pp]age)\\.?:? )';
const form = (source: string): RegExp => new RegExp(`(?<!\\d|\\d[./])(?:${source})(?!\\d)`, 'gu');

type Found = Pick<WrittenDate, 'readings' | 'since'>;

interface Form {
  pattern: RegExp;
  /** Empty readings mean that the text is no date. `undefined` leaves the text to the later forms. */
  read(match: RegExpExecArray): Found | undefined;
}

const fits = (readings: Readings): boolean => Boolean(readings.dmy ?? readings.mdy ?? readings.ymd);
const one = (readings: Readings): Found | undefined => (fits(readings) ? { readings } : undefined);

function span({ ymd: since }: Readings, readings: Readings): Found | undefined {
  return since && readings.ymd && since < readings.ymd ? { readings, since } : undefined;
}

/** The days of a list or a range, if they rise. */
function daysIn(list = ''): number[] {
  const days = (list.match(/\d+/g) ?? []).map(Number);
  return days.every((day, at) => day > (days[at - 1] ?? 0) && day <= 31) ? days : [];
}

function listed(year: string | undefined, month: string | undefined, days: number[]): Found | undefined {
  return span(named(year, month, String(days[0])), named(year, month, String(days.at(-1))));
}

/** Only the last day has its year, so a first one in December lies in the year before. */
function across(first: (string | undefined)[], last: (string | undefined)[], year = ''): Found | undefined {
  const end = named(year, ...last);
  return span(named(year, ...first), end) ?? span(named(String(fullYear(year) - 1), ...first), end);
}

const isDaily = (days: number[]): boolean => days.every((day, at) => day === (days[0] ?? 0) + at);

/** Lists and ranges of days. They come before the forms of one day, which would take a second day for the year. */
const SEVERAL_DAYS: Form[] = [
  {
    pattern: form(
      `(?<!\\p{L})${NAME}${S}?(\\d{1,2})${ORDINAL}${UNTIL}${NAME}${S}?(\\d{1,2})${ORDINAL},?${S}(\\d{4})`,
    ),
    read: (m) => across([m[1], m[2]], [m[3], m[4]], m[5]),
  },
  {
    pattern: form(
      `(\\d{1,2})${ORDINAL}\\.?${S}${NAME}(?:${UNTIL}|${AND})(\\d{1,2})${ORDINAL}\\.?${S}${NAME},?${S}${YEAR}`,
    ),
    read: (m) => across([m[2], m[1]], [m[4], m[3]], m[5]),
  },
  {
    pattern: form(`(?<!\\p{L})${NAME}${S}{0,2}${DAYS}(?:${S}?[,/]${S}?|${S})${YEAR}`),
    read(m) {
      // "May 26, 27, 28" has no year at all.
      const goesOn = m[3]?.length === 2 && daysIn(`${m[2]} ${m[3]}`).length > 0 && !/['’/]\d\d$/.test(m[0]);
      return goesOn && monthNumber(m[1] ?? '') ? { readings: {} } : listed(m[3], m[1], daysIn(m[2]));
    },
  },
  {
    pattern: form(`${NO_CODE}${DAYS}\\.?${S}?(?:(?:of|de)${S})?${NAME},?${S}(?:del?${S})?${YEAR}`),
    read(m) {
      // A comma also parts a quantity or a row's number from the date that follows it.
      const days = daysIn(m[1]);
      return /^[\d, ]+$/.test(m[1] ?? '') && !isDaily(days) ? undefined : listed(m[3], m[2], days);
    },
  },
  {
    pattern: form(`${NO_CODE}(\\d{1,2})(?:\\.${S}?[-–/+]${S}?|[-–])(\\d{1,2})([./])(\\d{1,2})\\3(\\d{4})`),
    read: (m) => span(certain(day(m[5], m[4], m[1])), certain(day(m[5], m[4], m[2]))),
  },
];

/** `May 26-27` is two days, though `May-26-27` is one. `May 26, 27` is a date only where nothing else may stand. */
function isTwoDays([written, , first, second]: RegExpExecArray, alone: boolean): boolean {
  const days = daysIn(`${first} ${second}`);
  if (second?.length !== 2 || days.length === 0 || /['’]/.test(written)) return false;
  return / \d+\p{L}*-/u.test(written) || (!alone && written.includes(',') && isDaily(days));
}

/** In `26 May, 27 June`, the second day only looks like the first one's year. */
function opensNextDate(match: RegExpExecArray): boolean {
  const rest = match.input.slice(match.index + match[0].length, match.index + match[0].length + 14);
  const [, name] = /^\.? (\p{L}{3,10})(?!\p{L})(?!\.? ?\d\d?(?!\d))/u.exec(rest) ?? [];
  const isPlain = /\p{L}\.?(?:, ?|-| - )\d\d$/u.test(match[0]) && !/^\d+-/.test(match[0]);
  return isPlain && name !== undefined && monthNumber(name) !== undefined;
}

/** Where two forms overlap, the earlier one here wins. `alone` is for text that holds one date and nothing else. */
const formsOf = (alone: boolean): Form[] => [
  {
    pattern: form('(\\d{4})([-/.])(\\d{1,2})\\2(\\d{1,2})'),
    read: (m) => one(certain(day(m[1], m[3], m[4]))),
  },
  { pattern: form('(\\d{4})年(\\d{1,2})月(\\d{1,2})日'), read: (m) => one(certain(day(m[1], m[2], m[3]))) },
  ...SEVERAL_DAYS,
  {
    pattern: form(
      `(\\d{1,2})(?<!\\d-\\d+(?=-))${S}?([-/.])${S}?(\\d{1,2})${S}?\\2${S}?(\\d{4}|\\d{2}(?!\\2\\d|,\\d\\d\\b))`,
    ),
    read: (m) => one(numeric(m[1], m[3], m[4])),
  },
  { pattern: form(`(\\d{4})[-/]${NAME}[-/](\\d{1,2})`), read: (m) => one(named(m[1], m[2], m[3])) },
  {
    pattern: form(
      `(?<!\\p{L})${NAME}[-/ \\u00a0]{0,2}(\\d{1,2})${ORDINAL}(?:[,.]${S}{0,2}|${S}?/${S}?|-|${S}{1,2})(\\d{4})`,
    ),
    read: (m) => one(named(m[3], m[1], m[2])),
  },
  {
    pattern: form(
      `(\\d{1,2})${ORDINAL}[-/.]?${S}{0,2}(?:(?:day of|of|OF|de|o|O)${S})?${NAME}[-/,]?${S}{0,2}(?:del?${S})?${YEAR}`,
    ),
    read: (m) => (opensNextDate(m) ? undefined : one(named(m[3], m[2], m[1]))),
  },
  {
    pattern: form(`(?<!\\p{L})${NAME}[-/ ]?(\\d{1,2})${ORDINAL}(?:,${S}?|[-/])${YEAR}`),
    read: (m) => (isTwoDays(m, alone) ? undefined : one(named(m[3], m[1], m[2]))),
  },
];
const [IN_TEXT, IN_CELL] = [formsOf(false), formsOf(true)];

function datesIn(text: string, forms: Form[]): WrittenDate[] {
  const found: WrittenDate[] = [];
  const taken = new Uint8Array(text.length);
  for (const { pattern, read } of forms) {
    const search = suitedTo(text, pattern);
    search.lastIndex = 0;
    for (let match = search.exec(text); match; match = search.exec(text)) {
      const [start, end] = [match.index, match.index + match[0].length];
      const [name] = /^[\p{L}\p{M}]+/u.exec(match[0]) ?? [];
      const date = name && !mayOpenDate(name) ? undefined : read(match);
      if (!date || taken.subarray(start, end).includes(1)) {
        // In `2 pizzas 11-Jan-24`, a date begins inside what only looked like one.
        search.lastIndex = start + ((text.codePointAt(start) ?? 0) > 0xffff ? 2 : 1);
        continue;
      }
      taken.fill(1, start, end);
      if (fits(date.readings)) found.push({ start, end, ...date, ...(match[2] === '.' && { dotted: true }) });
    }
  }
  return found.sort((a, b) => a.start - b.start);
}

/** Every full date in running text, in order. Bare runs of digits are left to `parseDate`. */
export function findDates(text: string): WrittenDate[] {
  return datesIn(text, IN_TEXT);
}

function compact(digits: string): Readings {
  if (digits.length === 6) return numeric(digits.slice(0, 2), digits.slice(2, 4), digits.slice(4));
  const yearFirst = day(digits.slice(0, 4), digits.slice(4, 6), digits.slice(6, 8));
  return yearFirst ? certain(yearFirst) : numeric(digits.slice(0, 2), digits.slice(2, 4), digits.slice(4, 8));
}

const WEEKDAY = /^(?:\p{L}{2,10}\.?,?\s+)?$/u;
/** As in `<2020-02-03 Mon>`, `03/02/2020 (Mon)` and `2020/02/03(月)`. */
const WEEKDAY_AFTER =
  /^ ?\(?(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b|[月火水木金土日])\)?/i;
const TIME =
  /^\.?(?:(?:T|,?\s+|\s+-\s+)\d{1,2}[:.h]\d\d(?:[:.]\d\d(?:[.,]\d+)?)?\s*(?:[AP]M)?\s*(?:[A-Z]{1,4})?)?\s*(?:Z|[+-]\d\d:?\d\d)?$/i;

/**
 * Reads a cell or field that holds one date, with or without a weekday and a time. It also takes
 * `20240131`, `31012024` and `310124`, so call it on those only where a date is expected.
 */
export function parseDate(text: string): WrittenDate | undefined {
  const trimmed = text.trim();
  if (trimmed.length < 6 || trimmed.length > 50) return undefined;
  const start = text.length - text.trimStart().length;
  const digits = /^(\d{8}|\d{6})(?:[T ]\d\d:?\d\d(?::?\d\d)?)?$/.exec(trimmed)?.[1];
  if (digits) {
    const readings = compact(digits);
    return fits(readings) ? { start, end: start + digits.length, readings } : undefined;
  }
  const [date] = datesIn(text, IN_CELL);
  const alone =
    date &&
    !date.since &&
    WEEKDAY.test(text.slice(start, date.start).replace(/^[<[]/, '')) &&
    TIME.test(
      text
        .slice(date.end)
        .trimEnd()
        .replace(WEEKDAY_AFTER, '')
        .replace(/[>\]]$/, ''),
    );
  return alone ? date : undefined;
}

/** How many days lie between the first and the last of these dates under one order. */
export function spanInDays(dates: WrittenDate[], order: DateOrder): number {
  const days = dates.map((date) => date.readings[order]);
  const [first, last] = [earliest(days), latest(days)];
  return first && last ? daysBetween(first, last) : 0;
}

/** `19-03-05, 19-03-08, 19-03-21` fits day first too, but only as one day in each of many years. */
function yearComesFirst(dates: WrittenDate[], rival: DateOrder): boolean {
  const short = dates.filter(({ readings }) => readings.dmy !== readings.ymd);
  if (!short.every(({ readings }) => readings.ymd)) return false;
  const years = new Set(short.map(({ readings }) => readings[rival]?.slice(0, 4)));
  return years.size >= 3 && spanInDays(short, 'ymd') * 4 < spanInDays(short, rival);
}

/**
 * The order that a column's or document's dates prove: by a day over 12, or by points as separators.
 * Gives nothing where they prove none, or where more than one in ten of the telling dates disagree.
 */
export function settleDateOrder(written: Iterable<WrittenDate>): DateOrder | undefined {
  const dates = [...written];
  const count = (test: (readings: Readings) => unknown): number =>
    dates.filter(({ readings }) => test(readings)).length;
  const dayFirst = count(({ dmy, mdy }) => dmy && !mdy);
  const monthFirst = count(({ dmy, mdy }) => mdy && !dmy);
  if (yearComesFirst(dates, monthFirst > dayFirst ? 'mdy' : 'dmy')) return 'ymd';
  if (dayFirst > 0 && dayFirst >= monthFirst * 9) return 'dmy';
  if (monthFirst > 0 && monthFirst >= dayFirst * 9) return 'mdy';
  if (dayFirst + monthFirst > 0) return undefined;
  if (count(({ dmy, ymd }) => ymd && !dmy) > 0) return 'ymd';
  const open = dates.filter(({ readings }) => readings.dmy !== readings.mdy);
  return open.length > 0 && open.every((date) => date.dotted) ? 'dmy' : undefined;
}

/** A date that can be read one way only is read so; `03/04/2024` needs `order`. */
export function readDate(date: WrittenDate, order?: DateOrder): IsoDate | undefined {
  const { dmy, mdy } = date.readings;
  const chosen = order && date.readings[order];
  if (chosen) return chosen;
  if (dmy && mdy && dmy !== mdy) return date.dotted && !order ? dmy : undefined;
  return dmy ?? mdy;
}

const CLOCK = /(?<!\d)\d\d?:\d\d(?::\d\d)?(?: [A-Z]{2,5}\b| [+-]\d{4})* ?/g;

/** The date of a mail's header, with no shift to any time zone. Some programs put the time before the year. */
export function headerDate(header: string): WrittenDate | undefined {
  return findDates(header.slice(0, 200).replace(/\s+/g, ' ').replace(CLOCK, ''))[0];
}
