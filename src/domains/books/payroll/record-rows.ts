import { parseAllDocuments } from 'yaml';
import { CannotMerge, type Edit } from '../../../anonymise/edited-text.js';
import { type Cell, type Row, type Table, textAt } from '../../../model/content.js';

/** What may stand between two records of one list. */
const SEPARATOR = /^[\s,-]*$/;
const unfit = (): CannotMerge => new CannotMerge('its records cannot be taken out one by one');

/**
 * Takes records of JSON, YAML or XML out, each with one separator, so that the list keeps its syntax. A heading that
 * was a key of a dropped record moves to the same key in one that stays.
 */
export function recordRemovals(text: string, table: Table, dropped: ReadonlySet<Row>): Edit[] {
  const rows = table.rows.filter(({ start, end }) => end > start);
  const left = rows.filter((row) => !dropped.has(row));
  const isLost = ({ start }: Cell): boolean =>
    [...dropped].some((row) => row.start <= start && start < row.end);
  if (left.some(({ cells }) => cells.some(isLost))) throw unfit();
  for (const key of table.headed ? (table.rows[0]?.cells.filter(isLost) ?? []) : []) {
    const name = textAt({ text }, key);
    const row = left.find(({ cells }) => cells.some(({ column }) => column === key.column));
    const value = row?.cells.find(({ column }) => column === key.column);
    const start = value ? text.lastIndexOf(name, value.start - name.length) : -1;
    if (row && start >= row.start) Object.assign(key, { start, end: start + name.length });
  }
  const lastLeft = left.at(-1)?.start ?? 0;
  return rows.flatMap((row, position) => {
    if (!dropped.has(row)) return [];
    const isBefore = row.start < lastLeft;
    const [from, to] = isBefore ? [row, rows[position + 1]] : [rows[position - 1], row];
    if (!from || !to || !SEPARATOR.test(text.slice(from.end, to.start))) throw unfit();
    return { start: isBefore ? from.start : from.end, end: isBefore ? to.start : to.end, text: '' };
  });
}

/** What stands in a record for a value that is taken out. JSON has no empty number. */
export function emptyValue(text: string, { start }: Cell): string {
  return /"\s*:\s*$/.test(text.slice(Math.max(0, start - 8), start)) ? 'null' : '';
}

/** YAML's syntax holds JSON's, so one parser tells whether either was broken. */
export function assertStillParses(before: string, after: string): void {
  const parses = (text: string): boolean =>
    parseAllDocuments(text).every(({ errors }) => errors.length === 0);
  if (!parses(after) && parses(before)) throw unfit();
}
