import { type TextRange, textAt } from '../../model/content.js';
import { parseAmount } from '../../text/amounts.js';
import { parseDate } from '../../text/dates.js';
import { continuedLabel } from '../tables/continued.js';
import { directionOf } from '../tables/titles.js';
import type { DraftRow } from './ranges.js';
import { BALANCE } from './runs.js';

export const MOST_WRAPPED_LINES = 3;

const filled = ({ cells }: DraftRow): [number, TextRange][] =>
  cells.flatMap((cell, column) => (cell ? [[column, cell] as [number, TextRange]] : []));

/** Whether `line` holds the rest of `row`: more of its words, or the figures that its first line had no room for. */
function continues(text: string, row: DraftRow, line: DraftRow): boolean {
  if (!/^[^\S\n]*\n$/.test(text.slice(row.end, line.start))) return false;
  const wordsOf = (cell: TextRange): string => textAt({ text }, cell);
  const has = (one: DraftRow, parse: (words: string) => unknown): boolean =>
    filled(one).some(([, cell]) => parse(wordsOf(cell)));
  const [lead = 0, opening] = filled(row)[0] ?? [];
  const [column = 0, first] = filled(line)[0] ?? [];
  if (!opening || !first || has(line, parseDate) || BALANCE.test(textAt({ text }, line))) return false;
  const isUnderWords = filled(line).every(([at, cell]) => {
    const above = row.cells[at];
    return above ? !parseAmount(wordsOf(above)) && !parseDate(wordsOf(above)) : parseAmount(wordsOf(cell));
  });
  const isFinished = filled(row).some(([at, cell]) => at > column && parseAmount(wordsOf(cell)));
  if (!isUnderWords) return false;
  if (!isFinished) return has(row, parseDate) && column > lead;
  if (filled(line).some(([at]) => !row.cells[at])) return false;
  if (/^\p{Ll}/u.test(wordsOf(first))) return true;
  // A section's title starts at the margin, or says which way the money under it went.
  const isInset = column > lead || first.start - line.start > opening.start - row.start;
  return isInset && !directionOf(wordsOf(first), true);
}

/**
 * Joins each row of a fixed-width table with the lines that it wraps onto. A cell is one range of the text, so
 * the further lines of a column become columns of their own, after the table's `width`.
 */
export function joinWrapped(
  text: string,
  lines: readonly DraftRow[],
  width: number,
): { rows: DraftRow[]; labels: Record<number, string> } {
  const rows: DraftRow[] = [];
  const extra = new Map<string, number>();
  const labels: Record<number, string> = {};
  let wraps = 0;
  for (const line of lines) {
    const row = rows.at(-1);
    if (!row || wraps === MOST_WRAPPED_LINES || !continues(text, row, line)) {
      rows.push({ ...line, cells: [...line.cells] });
      wraps = 0;
      continue;
    }
    wraps++;
    row.end = line.end;
    for (const [column, cell] of filled(line)) {
      const key = `${column} ${wraps}`;
      const target = row.cells[column] ? (extra.get(key) ?? width + extra.size) : column;
      row.cells[target] = cell;
      if (target === column) continue;
      extra.set(key, target);
      labels[target] = continuedLabel(column);
    }
  }
  return { rows, labels };
}
