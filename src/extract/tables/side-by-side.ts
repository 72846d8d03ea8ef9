import { fold } from '../../text/folding.js';
import { cellsOf, type GridRow, RowCells } from './grid.js';
import { labelOf, type Section } from './headers.js';
import { candidatesFor } from './labels.js';
import { MONEY_MEANINGS } from './vocabulary.js';

/** The columns at which a further table starts: each has a date and money of its own, under a repeated heading. */
function laterStarts({ headers }: Section): number[] {
  const columns = headers
    .slice(-1)
    .flatMap(cellsOf)
    .map(({ column }) => column);
  const labels = columns.map((column) => fold(headers.at(-1)?.cells.get(column)?.text ?? ''));
  const meanings = columns.map((column, at) =>
    [...candidatesFor(labels[at] ?? ''), ...candidatesFor(labelOf(headers, column))].map(
      ({ meaning }) => meaning,
    ),
  );
  const starts = labels.flatMap((label, at) => (label === labels[0] ? [at] : []));
  const isTable = (start: number, position: number): boolean => {
    const own = meanings.slice(start, starts[position + 1]);
    return (
      own.length >= 2 &&
      own.some(([first]) => first === 'date') &&
      own.some((some) => some.some((meaning) => MONEY_MEANINGS.includes(meaning)))
    );
  };
  return starts.length > 1 && starts.every(isTable) ? starts.slice(1).flatMap((at) => columns[at] ?? []) : [];
}

function slice(rows: GridRow[], from: number, to: number): GridRow[] {
  return rows.flatMap((row) => {
    const own = cellsOf(row).filter(({ column }) => column >= from && column < to);
    const cells = new RowCells(own);
    const [first, last] = [own[0], own.at(-1)];
    return first && last ? [{ index: row.index, start: first.start, end: last.end, cells }] : [];
  });
}

/** Parts tables that stand side by side, as receipts and payments do in a cash book. */
export function splitSideBySide(section: Section): Section[] {
  const starts = laterStarts(section);
  if (starts.length === 0) return [section];
  const bounds = [0, ...starts, Number.POSITIVE_INFINITY];
  const parts = bounds.slice(1).map((to, at) => [bounds[at] ?? 0, to] as const);
  // A title row belongs to all the tables, unless each has its own words in it.
  const isShared = (row: GridRow): boolean => parts.some((part) => slice([row], ...part).length === 0);
  return parts.map((part) => {
    const [upper, lower] = slice(section.headers, ...part);
    const isTitle = upper && lower && cellsOf(upper).length === 1;
    return {
      titles: [
        ...section.titles.flatMap((row) => (isShared(row) ? [row] : slice([row], ...part))),
        ...(isTitle ? [upper] : []),
      ],
      headers: isTitle ? [lower] : slice(section.headers, ...part),
      body: slice(section.body, ...part),
    };
  });
}
