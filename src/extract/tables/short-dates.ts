import { compareText, groupBy, sum, unique } from '../../model/collections.js';
import { daysBetween, earliest, type IsoDate, isoDate, latest } from '../../model/dates.js';
import { parseDate, type WrittenDate } from '../../text/dates.js';
import { fold } from '../../text/folding.js';
import { monthNumber } from '../../text/months.js';
import {
  isOneMonth,
  monthPeriod,
  monthsNamedIn,
  type Period,
  periodIn,
  periodOf,
} from '../../text/periods.js';
import { type Block, type BlockRow, type Column, cellAt } from './block.js';
import { cellsOf, type GridCell, share } from './grid.js';
import { candidatesFor, KEYWORD_RANK } from './labels.js';
import { DATE_MEANINGS } from './vocabulary.js';

const BARE_DAY = /^(0?[1-9]|[12]\d|3[01])(?:st|nd|rd|th|er|\.)?$/i;
const DAY_AND_MONTH =
  /^(?:\p{L}{2,9}\.?,? )?(?:\d\d?([-/.])\d\d?\.?|\d\d?(?:st|nd|rd|th|er|\.)?[- ]?(?:of |de )?\p{L}{3,10}\.?|\p{L}{3,10}\.?[- ]?\d\d?(?:st|nd|rd|th)?)$/iu;
const LEAP_YEAR = 2024;
const ORDERS = ['dmy', 'mdy'] as const;
/** How far from its title's period a row may lie, as a payment that was made a little before it. */
const MOST_DAYS_OUTSIDE = 120;

/** Read in a leap year, so that every day of a year is one. */
function dayAndMonth(text: string): WrittenDate | undefined {
  const match = text.length <= 24 ? DAY_AND_MONTH.exec(text) : null;
  return match ? parseDate(`${text.replace(/\.$/, '')}${match[1] ?? ' '}${LEAP_YEAR}`) : undefined;
}

const inYear = (day: IsoDate, year: number): IsoDate | undefined =>
  isoDate(year, Number(day.slice(5, 7)), Number(day.slice(8)));
const yearOf = (day: IsoDate): number => Number(day.slice(0, 4));

/** The one year that puts a day in the period, or else nearest to it. */
function nearest(day: IsoDate, { from, to }: Period): IsoDate | undefined {
  const distance = (date: IsoDate): number => Math.max(0, daysBetween(date, from), daysBetween(to, date));
  const [best, next] = unique([yearOf(from) - 1, yearOf(from), yearOf(to), yearOf(to) + 1])
    .flatMap((year) => inYear(day, year) ?? [])
    .sort((a, b) => distance(a) - distance(b));
  return best && distance(best) <= MOST_DAYS_OUTSIDE && (!next || distance(next) > 0) ? best : undefined;
}

/** Under a title of whole years, the place where the rows pass New Year shows which year each is in. */
function acrossYears(days: (IsoDate | undefined)[], { from, to }: Period): (IsoDate | undefined)[] {
  const known = days.filter((day) => day !== undefined);
  const direction = sum(known.slice(1).map((day, at) => compareText(day, known[at] ?? ''))) < 0 ? -1 : 1;
  let [turns, previous] = [0, 0];
  const offsets = days.map((day) => {
    const month = day ? Number(day.slice(5, 7)) : previous;
    // A leap in the rows' own direction is a quiet spell, unless it is a December row among January's.
    const step = previous && (month - previous) * direction;
    if (step <= -5) turns += direction;
    if (step >= 10) turns -= direction;
    previous = month;
    return turns;
  });
  const parts = [...groupBy(offsets, (offset) => offset)].sort(([a], [b]) => a - b);
  const [anchor] =
    (yearOf(from) < yearOf(to)
      ? parts.length === yearOf(to) - yearOf(from) + 1 && parts[0]
      : parts.find(([, rows]) => rows.length >= days.length * 0.7)) || [];
  return days.map((day, at) =>
    day && anchor !== undefined ? inYear(day, yearOf(from) + (offsets[at] ?? 0) - anchor) : undefined,
  );
}

function complete(cells: GridCell[], period: Period): void {
  const short = cells.map(({ text }) => dayAndMonth(text));
  const wholeYears = period.from.endsWith('-01-01') && period.to.endsWith('-12-31');
  const [dmy, mdy] = ORDERS.map((order) => {
    const days = short.map((date) => date?.readings[order]);
    return wholeYears ? acrossYears(days, period) : days.map((day) => day && nearest(day, period));
  });
  // A title of one month tells 03/04 from 04/03.
  const within = (days: (IsoDate | undefined)[] = []): number =>
    days.filter((day) => day && day >= period.from && day <= period.to).length;
  const lead = isOneMonth(period) ? within(dmy) - within(mdy) : 0;
  for (const [at, cell] of cells.entries()) {
    const day = isOneMonth(period) ? BARE_DAY.exec(cell.text)?.[1] : undefined;
    const certain = day && isoDate(yearOf(period.from), Number(period.from.slice(5, 7)), Number(day));
    const readings = certain
      ? { dmy: certain, mdy: certain }
      : { dmy: lead < 0 ? undefined : dmy?.[at], mdy: lead > 0 ? undefined : mdy?.[at] };
    if (readings.dmy ?? readings.mdy)
      cell.readAs({ date: { ...short[at], start: 0, end: cell.text.length, readings } });
  }
}

const headedAs = (block: Block, pattern: RegExp): Column | undefined =>
  block.columns.find(({ label }) => pattern.test(fold(label)));

/** Each row's period: from columns of months and years, from the section that it stands in, or the table's own. */
function periodsOfRows(block: Block, whole: Period | undefined): Map<BlockRow, Period | undefined> {
  const months = headedAs(block, /^(?:month|monat|mois|maand|mes|mese)$/);
  const years = headedAs(block, /^(?:year|jahr|annee|jaar|ano|anno)$/);
  const periods = new Map<BlockRow, Period | undefined>();
  let [current, month] = [whole, 0];
  let year = whole && yearOf(whole.from) === yearOf(whole.to) ? yearOf(whole.from) : 0;
  for (const row of block.rows) {
    const [only] = cellsOf(row);
    const heading =
      row.role === 'note' && row.cells.size === 1 && block.layout !== 'lines' ? only?.text : undefined;
    const written = cellAt(row, months)?.text ?? (heading && heading.length <= 30 ? heading : undefined);
    const own = written ? periodIn(written) : undefined;
    const named =
      written && (heading ? monthsNamedIn(written)[0] : (monthNumber(written) ?? Number(written)));
    const stated = Number(cellAt(row, years)?.text) || (own && yearOf(own.from));
    if (named && !stated && year && month - named >= 8) year++;
    [year, month] = [stated || year, named || month];
    if (own || named || stated) current = own ?? monthPeriod(year, month) ?? whole;
    periods.set(row, current);
  }
  return periods;
}

function dateMeaningOf(column: Column): Pick<Column, 'meaning' | 'rank'> | undefined {
  if (column.stated) return column.type === 'date' ? column : undefined;
  const [first] = candidatesFor(column.label);
  return first &&
    DATE_MEANINGS.includes(first.meaning) &&
    (first.rank < KEYWORD_RANK || first.meaning === 'date')
    ? first
    : undefined;
}

function holdsShortDates(column: Column, headed: boolean, bareDays: boolean): boolean {
  const short = column.cells.filter(({ date }) => !date);
  const texts = short.map(({ text }) => text);
  // "Mar-24" is a month, unless the numbers vary as days do.
  if (texts.every((text) => /^\p{L}+[- ]\d\d$/u.test(text)) && texts.some((text) => text.includes('-')))
    if (unique(texts.map((text) => text.slice(-2))).length < 4) return false;
  const isShort = ({ text, shape }: GridCell): unknown =>
    (bareDays && BARE_DAY.test(text)) || ((shape === 'text' || bareDays) && dayAndMonth(text));
  return share(short.slice(0, 200), isShort) >= (headed ? 0.7 : 0.9);
}

function periodOfDates(cells: GridCell[]): Period | undefined {
  const days = cells.map(({ date }) => date?.readings.dmy ?? date?.readings.mdy);
  const [from, to] = [earliest(days), latest(days)];
  return from && to ? { from, to } : undefined;
}

/** Gives bare days and dates without a year their full dates, from the titles over them or the dates among them. */
export function completeShortDates(block: Block): void {
  for (const column of block.columns) {
    const heading = dateMeaningOf(column);
    // Beside a column of full dates, "30" under "Due" is a term and "1/2" a page.
    const isOnlyDate = !block.columns.some(
      (other) =>
        other !== column && other.type === 'date' && other.cells.some(({ shape }) => shape === 'date'),
    );
    if (!heading && (column.meaning || !isOnlyDate)) continue;
    if (!holdsShortDates(column, heading !== undefined, isOnlyDate && heading?.meaning === 'date')) continue;
    const whole = block.stated.period ?? periodOf(block.titles) ?? periodOfDates(column.cells);
    const periods = periodsOfRows(block, whole);
    const rows = block.data.filter((row) => cellAt(row, column) && !cellAt(row, column)?.date);
    for (const [period, same] of groupBy(rows, (row) => periods.get(row)))
      complete(
        same.flatMap((row) => cellAt(row, column) ?? []),
        period,
      );
    const completed = share(rows, (row) => cellAt(row, column)?.date) >= 0.5;
    block.shortDates = completed ? 'completed' : (block.shortDates ?? 'open');
    if (completed)
      Object.assign(column, { type: 'date', meaning: heading?.meaning, rank: heading?.rank ?? column.rank });
    else if (column.type === 'date')
      column.advice = 'Name the month and year in a title above the table, or in the name of the file.';
  }
}
