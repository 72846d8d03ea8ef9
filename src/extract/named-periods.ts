import { addDays, type IsoDate, latest } from '../model/dates.js';
import { findDates } from '../text/dates.js';
import { lengthInMonths, type Period, periodNamed, periodOfFile } from '../text/periods.js';
import type { EstateDocument, Revision } from './revision.js';

/** A book that is named for a longer period is in use all through it, so its totals are as old as its last row. */
const MOST_MONTHS_OF_A_BOOK = 3;
/** A short line that is no row of a table. */
const TITLE = /^(?=.*\p{L})[^\t;|,]{4,100}(?:,[^\t;|,]{1,30})?$/u;

/**
 * Says when the undated parts of a document were known at the earliest, if its path or title names a period.
 * Otherwise a year's report would fall into a half by chance, and could tell the training half the held-out months.
 */
export const dateByNamedPeriod: Revision = function* (estate) {
  const paths = new Set(estate.map(({ path }) => path));
  // An attachment was known when its message came, even if it is next year's budget.
  const isAttached = (path: string): boolean =>
    [...path.matchAll(/\//g)].some(({ index }) => paths.has(path.slice(0, index)));
  for (const of of estate) {
    const notBefore = isAttached(of.path) ? undefined : earliestDayOf(of);
    if (notBefore) yield { of, extraction: { ...of.extraction(), notBefore } };
  }
};

function earliestDayOf(of: EstateDocument): IsoDate | undefined {
  const named = periodOfFile(of.path);
  if (!named && of.kind !== 'other' && of.kind !== 'table') return undefined;
  const lastRow = latest(of.readings().flatMap(({ rows }) => rows.map((row) => row.date)));
  if (lastRow) {
    const endsLater = named && named.to > lastRow && lengthInMonths(named) <= MOST_MONTHS_OF_A_BOOK;
    return endsLater ? named.to : undefined;
  }
  const { date, records } = of.extraction();
  if (date || records.some((record) => record.date)) return undefined;

  const { text } = of.document();
  const period = named ?? periodOfTitle(text);
  if (!period) return undefined;
  // A report is written after its period. A file that was kept up for longer shows it by the days that it mentions.
  const mentioned = findDates(text).flatMap(({ readings }) => Object.values(readings));
  return latest([period.from < period.to ? addDays(period.to, 1) : period.to, ...mentioned]);
}

function periodOfTitle(text: string): Period | undefined {
  const [line = ''] = text.trimStart().split('\n', 1);
  return TITLE.test(line.trim()) ? periodNamed(line) : undefined;
}
