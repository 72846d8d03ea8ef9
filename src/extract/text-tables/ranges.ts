import type { Cell, Row, Table, TextRange } from '../../model/content.js';

/** The range without the white space around it, or nothing if it holds no more than that. */
export function trimmed(text: string, { start, end }: TextRange): TextRange | undefined {
  const raw = text.slice(start, end);
  const from = end - raw.trimStart().length;
  return from < end ? { start: from, end: start + raw.trimEnd().length } : undefined;
}

/** From the first of these to the last. */
export function spanOf(ranges: readonly TextRange[]): TextRange | undefined {
  const [first, last] = [ranges[0], ranges.at(-1)];
  return first && last && { start: first.start, end: last.end };
}

/** A row whose cells are given by column, with nothing for an empty one. */
export interface DraftRow extends TextRange {
  cells: (Omit<Cell, 'column'> | undefined)[];
}

export function toTable(drafts: readonly DraftRow[], facts: Omit<Table, 'start' | 'end' | 'rows'>): Table {
  const rows = drafts
    .map(({ start, end, cells }) => ({
      start,
      end,
      cells: cells.flatMap((cell, column): Cell[] => (cell ? [cellAt(cell, column)] : [])),
    }))
    .filter(({ cells }) => cells.length > 0)
    .map((row, index): Row => ({ ...row, index }));
  return { ...(spanOf(rows) ?? { start: 0, end: 0 }), ...facts, rows };
}

function cellAt({ start, end, type, escapes, columnSpan }: Omit<Cell, 'column'>, column: number): Cell {
  return {
    start,
    end,
    column,
    ...(type && { type }),
    ...(escapes && { escapes }),
    ...(columnSpan && { columnSpan }),
  };
}

/** The header row of a table whose headings are keys: it has no text of its own. */
export function keysAsHeader(at: number, keys: DraftRow['cells']): DraftRow {
  return { start: at, end: at, cells: keys };
}
