import Database from 'better-sqlite3';
import type { IsoDate } from '../../model/dates.js';
import type { MiningWindow } from '../../tasks/mine.js';

/**
 * Cuts a half into windows of about `size` documents, oldest first. Each asks about its later half, and has its earlier
 * half as history. `days` has each dated document's last day, in order. A half that fits needs no window. Nothing before
 * `start` belongs to the half, so no window is opened for that alone.
 */
export function planWindows(days: readonly IsoDate[], size: number, start = ''): MiningWindow[] {
  const windows: MiningWindow[] = [];
  let until: IsoDate | undefined;
  for (let end = days.length; days.length > size; ) {
    const from = end > size ? days[end - size] : undefined;
    const asksFrom = from && days[end - Math.ceil(size / 2)];
    if (!asksFrom || asksFrom <= start || asksFrom === days[0]) return [{ from, until }, ...windows];
    windows.unshift({ from, until, asksFrom });
    [until, end] = [asksFrom, days.indexOf(asksFrom)];
  }
  return windows;
}

/** The last day of each dated document of a world, in order. */
export function lastDaysIn(file: string): IsoDate[] {
  const database = new Database(file, { readonly: true });
  try {
    const sql =
      'SELECT max(known_at) AS day FROM segments GROUP BY document HAVING day NOT NULL ORDER BY day';
    return database.prepare<[], IsoDate>(sql).pluck().all();
  } finally {
    database.close();
  }
}
