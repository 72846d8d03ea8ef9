import type { TextRange } from '../../model/content.js';
import { type IsoDate, latest } from '../../model/dates.js';
import { findDates, readDate, type WrittenDate } from '../../text/dates.js';
import { isOneMonth, periodIn } from '../../text/periods.js';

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
  if (own) return latest([last, readDate(own)]) ?? last;
  // A report on a month gives its closing figures.
  const titles = text.slice(0, Math.min(end, HEAD_CHARACTERS)).split('\n');
  const month = titles.map(periodIn).find((period) => period && isOneMonth(period) && period.from <= last);
  return latest([last, month?.to]) ?? last;
}
