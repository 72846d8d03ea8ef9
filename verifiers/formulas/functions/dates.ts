import { type Arguments, define, type SheetFunction } from '../arguments.js';
import { BAD_NUMBER, BAD_VALUE } from '../values.js';
import { numbersIn } from './aggregates.js';

const DAY = 86_400_000;
const EPOCH = Date.UTC(1899, 11, 30);

const dateOf = (serial: number): Date => new Date(EPOCH + Math.floor(serial) * DAY);
const serialOf = (year: number, month: number, day: number): number =>
  (Date.UTC(year, month, day) - EPOCH) / DAY;

export function endOfMonth(serial: number, months: number): number {
  const date = dateOf(serial);
  return serialOf(date.getUTCFullYear(), date.getUTCMonth() + Math.trunc(months) + 1, 0);
}

function partsOf(serial: number): { year: number; month: number; day: number } {
  const date = dateOf(serial);
  return { year: date.getUTCFullYear(), month: date.getUTCMonth() + 1, day: date.getUTCDate() };
}

function dayIn(args: Arguments, position: number): number {
  const serial = Math.floor(args.number(position));
  if (serial < 0) throw BAD_NUMBER;
  return serial;
}

const addMonths = (serial: number, months: number): number =>
  Math.min(endOfMonth(serial, months), endOfMonth(serial, months - 1) + partsOf(serial).day);

/** From 0 for Monday. */
const weekdayOf = (serial: number): number => (((serial + 5) % 7) + 7) % 7;

/** The day that starts the week, from 0 for Monday, by the type that WEEKDAY and WEEKNUM take. */
function weekStart(type: number): number {
  if (type >= 11 && type <= 17) return type - 11;
  if (type < 1 || type > 3) throw BAD_NUMBER;
  return type === 1 ? 6 : 0;
}

function isoWeek(serial: number): number {
  const thursday = serial - weekdayOf(serial) + 3;
  return Math.floor((thursday - serialOf(partsOf(thursday).year, 0, 1)) / 7) + 1;
}

function weekNumber(serial: number, type: number): number {
  if (type === 21) return isoWeek(serial);
  const first = serialOf(partsOf(serial).year, 0, 1);
  return Math.floor((serial - first + weekdayOf(first - weekStart(type))) / 7) + 1;
}

function dateDifference(from: number, to: number, unit: string): number {
  if (to < from) throw BAD_NUMBER;
  const [a, b] = [partsOf(from), partsOf(to)];
  const months = (b.year - a.year) * 12 + b.month - a.month - Number(b.day < a.day);
  const years = Math.floor(months / 12);
  const differences = new Map([
    ['D', to - from],
    ['M', months],
    ['Y', years],
    ['YM', months % 12],
    ['MD', to - serialOf(a.year, a.month - 1 + months, a.day)],
    ['YD', to - serialOf(a.year + years, a.month - 1, a.day)],
  ]);
  return differences.get(unit.toUpperCase()) ?? Number.NaN;
}

/** Days in months of 30. The American rules of DAYS360 and YEARFRAC differ at the end of February. */
function days360(from: number, to: number, rule: 'european' | 'DAYS360' | 'YEARFRAC'): number {
  const [a, b] = [partsOf(from), partsOf(to)];
  const endsFebruary = (serial: number): boolean =>
    partsOf(serial).month === 2 && serial === endOfMonth(serial, 0);
  const first = rule !== 'european' && endsFebruary(from) ? 30 : Math.min(a.day, 30);
  const isShortened = rule === 'european' || (rule === 'DAYS360' ? first : a.day) >= 30;
  const last = rule === 'YEARFRAC' && endsFebruary(from) && endsFebruary(to) ? 30 : b.day;
  return (
    (b.year - a.year) * 360 + (b.month - a.month) * 30 + (isShortened ? Math.min(last, 30) : last) - first
  );
}

/** The length of a year on the actual/actual basis. */
function yearLength(from: number, to: number): number {
  const [first, last] = [partsOf(from).year, partsOf(to).year];
  if (first === last || to > addMonths(from, 12))
    return (serialOf(last + 1, 0, 1) - serialOf(first, 0, 1)) / (last - first + 1);
  const leapDays = [first, last]
    .map((year) => serialOf(year, 1, 29))
    .filter((day) => partsOf(day).day === 29);
  return leapDays.some((day) => from <= day && day <= to) ? 366 : 365;
}

function yearFraction(args: Arguments): number {
  const [from, to] = [Math.min(dayIn(args, 0), dayIn(args, 1)), Math.max(dayIn(args, 0), dayIn(args, 1))];
  const basis = args.integer(2);
  if (basis === 0 || basis === 4) return days360(from, to, basis === 0 ? 'YEARFRAC' : 'european') / 360;
  return (to - from) / ([yearLength(from, to), 360, 365][basis - 1] ?? Number.NaN);
}

/** Whether a day is a weekday and none of the holidays in the third argument. */
function workdayTest(args: Arguments): (serial: number) => boolean {
  const holidays = new Set<number>();
  numbersIn(args.all(2))((serial) => holidays.add(Math.floor(serial)));
  return (serial) => {
    args.cells.spend(1);
    return weekdayOf(serial) < 5 && !holidays.has(serial);
  };
}

function networkDays(args: Arguments): number {
  const [from, to, isWorkday] = [dayIn(args, 0), dayIn(args, 1), workdayTest(args)];
  let count = 0;
  for (let day = Math.min(from, to); day <= Math.max(from, to); day++) if (isWorkday(day)) count++;
  return from > to ? -count : count;
}

function workday(args: Arguments): number {
  const [count, isWorkday] = [args.integer(1), workdayTest(args)];
  let day = dayIn(args, 0);
  for (let left = Math.abs(count); left > 0; left -= Number(isWorkday(day))) day += Math.sign(count);
  return day;
}

const clockPart = (seconds: number, cycle: number): SheetFunction =>
  define('v', (args) => Math.floor(Math.round(args.number(0) * 86_400) / seconds) % cycle);

function numberFromText(args: Arguments): number {
  if (typeof args.value(0) !== 'string') throw BAD_VALUE;
  return args.number(0);
}

/** These work on day numbers. The library's use the machine's time zone, which must not change a reward. */
export const DATES: Record<string, SheetFunction> = {
  DATE: define('vvv', (args) => {
    const year = args.integer(0);
    return serialOf(year < 1900 ? year + 1900 : year, args.integer(1) - 1, args.integer(2));
  }),
  YEAR: define('v', (args) => partsOf(dayIn(args, 0)).year),
  MONTH: define('v', (args) => partsOf(dayIn(args, 0)).month),
  DAY: define('v', (args) => partsOf(dayIn(args, 0)).day),
  EOMONTH: define('vv', (args) => endOfMonth(dayIn(args, 0), args.integer(1))),
  EDATE: define('vv', (args) => addMonths(dayIn(args, 0), args.integer(1))),
  DAYS: define('vv', (args) => dayIn(args, 0) - dayIn(args, 1)),
  DAYS360: define('vv|v', (args) =>
    days360(dayIn(args, 0), dayIn(args, 1), args.truth(2) ? 'european' : 'DAYS360'),
  ),
  DATEDIF: define('vvv', (args) => dateDifference(dayIn(args, 0), dayIn(args, 1), args.text(2))),
  YEARFRAC: define('vv|v', yearFraction),
  WEEKDAY: define('v|v', (args) => {
    const type = args.integer(1, 1);
    return weekdayOf(dayIn(args, 0) - weekStart(type)) + Number(type !== 3);
  }),
  WEEKNUM: define('v|v', (args) => weekNumber(dayIn(args, 0), args.integer(1, 1))),
  ISOWEEKNUM: define('v', (args) => isoWeek(dayIn(args, 0))),
  NETWORKDAYS: define('vv|r', networkDays),
  WORKDAY: define('vv|r', workday),
  DATEVALUE: define('v', (args) => Math.floor(numberFromText(args))),
  TIMEVALUE: define('v', (args) => numberFromText(args) % 1),
  TIME: define(
    'vvv',
    (args) => ((args.integer(0) * 3600 + args.integer(1) * 60 + args.integer(2)) / 86_400) % 1,
  ),
  HOUR: clockPart(3600, 24),
  MINUTE: clockPart(60, 60),
  SECOND: clockPart(1, 60),
};
