import { z } from 'zod';
import { columnLetters } from './world.js';

/** A cell of a workbook. All three count from 0. */
export interface Place {
  table: number;
  row: number;
  column: number;
}

/** A rectangle of cells, with both ends included. */
export const areaSchema = z.object({
  table: z.int(),
  top: z.int(),
  left: z.int(),
  bottom: z.int(),
  right: z.int(),
});
export type Area = z.infer<typeof areaSchema>;

export const SHEET_ROWS = 2 ** 20;
export const SHEET_COLUMNS = 2 ** 14;

/** Reads `B2`, `$B$2` or `A1:F20`. */
export function parseArea(text: string, table: number): Area | undefined {
  const [from = '', to = from, ...rest] = text.split(':');
  const [first, last] = [parsePlace(from, table), parsePlace(to, table)];
  if (!first || !last || rest.length > 0 || first.row > last.row || first.column > last.column)
    return undefined;
  return { table, top: first.row, left: first.column, bottom: last.row, right: last.column };
}

export function parsePlace(text: string, table: number): Place | undefined {
  const address = text.trim().toUpperCase();
  if (!/^\$?[A-Z]{1,3}\$?[1-9]\d{0,6}$/.test(address)) return undefined;
  let [row, column] = [0, 0];
  for (let at = 0; at < address.length; at++) {
    const code = address.charCodeAt(at);
    if (code >= 65) column = column * 26 + code - 64;
    else if (code >= 48) row = row * 10 + code - 48;
  }
  return row <= SHEET_ROWS && column <= SHEET_COLUMNS
    ? { table, row: row - 1, column: column - 1 }
    : undefined;
}

export function placeName({ row, column }: Pick<Place, 'row' | 'column'>): string {
  return `${columnLetters(column)}${row + 1}`;
}

export function areaName(area: Area): string {
  const first = placeName(cornerOf(area));
  return sizeOf(area) === 1 ? first : `${first}:${placeName({ row: area.bottom, column: area.right })}`;
}

export function cornerOf({ table, top, left }: Area): Place {
  return { table, row: top, column: left };
}

export function areaAt({ table, row, column }: Place): Area {
  return { table, top: row, left: column, bottom: row, right: column };
}

export function sizeOf({ top, left, bottom, right }: Area): number {
  return (bottom - top + 1) * (right - left + 1);
}

/** Row by row. */
export function placesIn({ table, top, left, bottom, right }: Area): Place[] {
  const places: Place[] = [];
  for (let row = top; row <= bottom; row++)
    for (let column = left; column <= right; column++) places.push({ table, row, column });
  return places;
}

export function holds({ table, top, left, bottom, right }: Area, place: Place): boolean {
  const { row, column } = place;
  return place.table === table && row >= top && row <= bottom && column >= left && column <= right;
}

export function meet(a: Area, b: Area): boolean {
  return (
    a.table === b.table && a.top <= b.bottom && b.top <= a.bottom && a.left <= b.right && b.left <= a.right
  );
}

/** A number for use as a map's key. */
export function placeKey({ table, row, column }: Place): number {
  return (table * SHEET_ROWS + row) * SHEET_COLUMNS + column;
}
