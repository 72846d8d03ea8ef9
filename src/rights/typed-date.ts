import { type IsoDate, isoDate } from '../model/dates.js';
import { monthNumber } from '../text/months.js';

/** Every calendar date that typed text can mean: none, one, or two where day and month could swap. */
export function datesMeant(typed: string): IsoDate[] {
  const parts = typed
    .toLowerCase()
    .replace(/[t ]\d{2}:\d{2}(:[\d.]+)?(z|[+-][\d:]+)?$/, '')
    .replace(/^(\d{4})(\d{2})(\d{2})$/, '$1-$2-$3')
    .replace(/(?<=\d)(st|nd|rd|th|er)\b/, '')
    .split(/[\s,./\u2010-\u2015-]+/)
    .filter(Boolean);
  if (parts.length !== 3) return [];
  const [first = '', second = '', third = ''] = parts;
  const readings = /^\d{4}$/.test(first)
    ? [dateOf(first, second, third)]
    : [dateOf(third, second, first), dateOf(third, first, second)];
  return [...new Set(readings.filter((date) => date !== undefined))];
}

function dateOf(year: string, month: string, day: string): IsoDate | undefined {
  if (!/^\d{4}$/.test(year) || !/^\d{1,2}$/.test(day)) return undefined;
  const number = /^\d{1,2}$/.test(month)
    ? Number(month)
    : (monthNumber(month) ?? monthNumber(month.slice(0, 3)) ?? 0);
  return isoDate(Number(year), number, Number(day));
}
