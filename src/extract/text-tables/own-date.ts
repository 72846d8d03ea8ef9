import type { TextRange } from '../../model/content.js';
import { type IsoDate, isoDate, latest } from '../../model/dates.js';
import { findDates, readDate, type WrittenDate } from '../values/dates.js';
import { monthNumber } from '../values/months.js';

const HEAD_CHARACTERS = 1200;
const OTHER_DAY =
  /\b(?:previous|last|next|approved|dated|since|until|ended|ending|from|précédente?|prochaine?|letzten?|nächsten?)\b[^\n]{0,30}$/i;

/**
 * The day that minutes, a report or an export give for themselves: the first in their head, before `end`.
 * It needs its year in full, since `4.3.11` is more often a paragraph's number.
 */
export function ownDate(text: string, end: number): (WrittenDate & TextRange) | undefined {
  const head = text.slice(0, Math.min(end, HEAD_CHARACTERS));
  return findDates(head).find(
    (date) =>
      /\d{4}/.test(head.slice(date.start, date.end)) &&
      !OTHER_DAY.test(head.slice(Math.max(0, date.start - 45), date.start)),
  );
}

/** The day before which the prose around a table cannot have been written, given the table's `last` day. */
export function writtenOn(text: string, end: number, last: IsoDate): IsoDate {
  const own = ownDate(text, end);
  const [year, month] = last.split('-').map(Number) as [number, number];
  const named = [
    ...text.slice(0, Math.min(end, HEAD_CHARACTERS)).matchAll(/(?<!\p{L})(\p{L}{3,10}) (\d{4})\b/gu),
  ];
  // A report on a month gives its closing figures.
  const onMonth =
    !own && named.some(([, name = '', digits]) => monthNumber(name) === month && Number(digits) === year);
  const monthEnd = onMonth
    ? isoDate(year, month, new Date(Date.UTC(year, month, 0)).getUTCDate())
    : undefined;
  return latest([last, own && readDate(own), monthEnd]) ?? last;
}
