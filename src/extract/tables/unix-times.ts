import { parseDate } from '../../text/dates.js';
import type { GridCell } from './grid.js';

const TIME_HEADING = /date|datum|time|epoch|created|posted|^ts$|[_ ](?:at|ts|on)$/i;
/** Seconds or milliseconds since 1970, for a day from 2001 to 2033. */
const UNIX_TIME = /^1\d{9}(?:\d{3}|\.\d+)?$/;

/** Gives the cells their days in UTC, if they are Unix times. Only the heading tells those from ids. */
export function dateUnixTimes(label: string, cells: GridCell[]): boolean {
  const isTime = TIME_HEADING.test(label) || /\p{Ll}At$/u.test(label);
  if (!isTime || cells.length === 0 || !cells.every(({ text }) => UNIX_TIME.test(text))) return false;
  for (const cell of cells) {
    const day = new Date(Number(cell.text.slice(0, 10)) * 1000).toISOString().slice(0, 10);
    cell.readAs({ shape: 'date', amount: undefined, date: parseDate(day) });
  }
  return true;
}
